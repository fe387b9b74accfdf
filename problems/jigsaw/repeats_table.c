#include "repeats.h"

static uint16_t side_of(const TileSet *tiles, uint32_t tile, uint32_t turn, uint32_t direction)
{
    return tiles->sides[tile][(turn + direction) % PIECE_SIDES];
}

static bool looks_alike(const TileSet *tiles, uint32_t a, uint32_t a_turn, uint32_t b,
                        uint32_t b_turn)
{
    for (uint32_t direction = UP; direction < DIRECTIONS; direction++)
        if (side_of(tiles, a, a_turn, direction) != side_of(tiles, b, b_turn, direction))
            return false;
    return true;
}

/* Fills `first_of` with each kind's first tile. */
static void sort_into_kinds(MoveTable *table, bool keeps_all, uint16_t *first_of)
{
    for (uint32_t tile = 0; tile < table->tiles->count; tile++) {
        uint32_t pose = keeps_all ? 4 * table->kind_count : 0;
        while (pose < 4 * table->kind_count &&
               !looks_alike(table->tiles, first_of[pose / 4], 0, tile, pose % 4))
            pose++;
        if (pose == 4 * table->kind_count)
            first_of[table->kind_count++] = (uint16_t)tile;
        table->kind_of[tile] = (uint16_t)(pose / 4);
        table->kind_turn[tile] = pose % 4;
        table->stock[pose / 4]++;
    }
}

/* Picks a kind with one tile and four different turns, a corner if there is one, and returns the
 * first of the turns that it may take. */
static uint32_t choose_anchor(MoveTable *table, const uint16_t *first_of)
{
    const TileSet *tiles = table->tiles;
    for (uint32_t pose = 0; pose < 4 * table->kind_count; pose++) {
        const uint32_t tile = first_of[pose / 4];
        if (table->stock[pose / 4] > 1 || looks_alike(tiles, tile, 0, tile, 2))
            continue;
        table->anchor = pose / 4;
        table->symmetry = table->rows == table->columns ? 4 : 2;
        if (tiles->is_framed && table->columns > 1 && !side_of(tiles, tile, pose % 4, UP) &&
            !side_of(tiles, tile, pose % 4, LEFT)) {
            table->anchor_deadline = table->symmetry == 4 ? 0 : (uint32_t)table->columns - 1;
            return pose % 4;
        }
    }
    return 0;
}

/* Counts the move under each key that it fits, or, once `moves` exists, files it there. */
static void file_move(MoveTable *table, uint32_t tile, Move move)
{
    const TileSet *tiles = table->tiles;
    const uint32_t top = side_of(tiles, tile, move.turn, UP);
    const uint32_t left = side_of(tiles, tile, move.turn, LEFT);
    for (uint32_t way = 0; way < (tiles->is_framed ? 1U : 16U); way++) {
        const size_t key = tiles->is_framed
                               ? table_key(table, top, left, !move.wanted_below, !move.wanted_right)
                               : table_key(table, way & 8 ? table->free_side : top,
                                           way & 4 ? table->free_side : left, way & 2, way & 1);
        if (table->moves)
            table->moves[table->starts[key + 1]++] = move;
        else
            table->starts[key + 2]++;
    }
}

static void file_moves(MoveTable *table, const uint16_t *first_of, uint32_t anchor_turn)
{
    const TileSet *tiles = table->tiles;
    for (uint32_t kind = 0; kind < table->kind_count; kind++) {
        const uint32_t tile = first_of[kind];
        for (uint16_t turn = 0; turn < 4 && (turn == 0 || !looks_alike(tiles, tile, 0, tile, turn));
             turn++)
            if (kind != table->anchor || (turn + 4U - anchor_turn) % 4 < 4 / table->symmetry)
                file_move(table, tile,
                          (Move){(uint16_t)kind, turn,
                                 tiles->mate[side_of(tiles, tile, turn, DOWN)],
                                 tiles->mate[side_of(tiles, tile, turn, RIGHT)]});
    }
}

bool table_init(MoveTable *table, const TileSet *tiles, Cell size, bool keeps_all, GError **error)
{
    *table = (MoveTable){
        .tiles = tiles,
        .rows = size.row,
        .columns = size.column,
        .cell_count = tiles->count,
        .free_side = tiles->is_framed ? 0 : tiles->colours + 1,
        .span = tiles->colours + 2,
        .symmetry = 1,
        .anchor = MAX_TILES,
        .anchor_deadline = MAX_TILES,
    };
    uint16_t first_of[MAX_TILES] = {0};
    sort_into_kinds(table, keeps_all, first_of);
    const uint32_t anchor_turn = keeps_all ? 0 : choose_anchor(table, first_of);

    const size_t keys = table_key(table, table->span, 0, false, false);
    if (!(table->starts = array_new(uint32_t, keys + 2, error)))
        return false;
    file_moves(table, first_of, anchor_turn);
    for (size_t key = 0; key < keys; key++)
        table->starts[key + 2] += table->starts[key + 1];
    if (!(table->moves = array_new(Move, table->starts[keys + 1], error)))
        return false;
    file_moves(table, first_of, anchor_turn);
    return true;
}

void table_clear(MoveTable *table)
{
    g_clear_pointer(&table->starts, array_free);
    g_clear_pointer(&table->moves, array_free);
}
