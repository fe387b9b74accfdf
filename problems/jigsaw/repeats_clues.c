/* Propagates from the fixed tiles before the search: a joint keeps only the colours that some tile
 * on each side of it can show, and a cell that only one tile fits reserves that tile. */
#include "repeats.h"

typedef struct {
    MoveTable *table;
    const TileSet *tiles;
    Cell size;                 /* the user's */
    uint64_t *colours;         /* by the user's cell and direction: the set that it may show */
    uint16_t fixed[MAX_TILES]; /* by the user's cell: its tile, from 1 */
    uint16_t queue[MAX_TILES];
    bool is_queued[MAX_TILES];
    uint32_t head, count;
} Propagation;

static uint64_t *colours_at(const Propagation *propagation, uint32_t cell, Direction direction)
{
    return propagation->colours +
           ((size_t)cell * DIRECTIONS + direction) * propagation->table->colour_words;
}

static void enqueue(Propagation *propagation, uint32_t cell)
{
    if (!propagation->is_queued[cell])
        propagation->queue[(propagation->head + propagation->count++) % MAX_TILES] = (uint16_t)cell;
    propagation->is_queued[cell] = true;
}

static bool may_lie(const Propagation *propagation, uint32_t cell, uint32_t tile, Pose pose)
{
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        if (!bits_has(colours_at(propagation, cell, direction),
                      tile_colour(propagation->tiles, tile, pose, direction)))
            return false;
    return tile_may_take(propagation->tiles, tile, pose);
}

static void revise(Propagation *propagation, uint32_t cell)
{
    MoveTable *table = propagation->table;
    const TileSet *tiles = propagation->tiles;
    uint64_t met[DIRECTIONS][MAX_COLOURS / 64 + 1] = {0};
    const uint32_t fixed = propagation->fixed[cell];
    const Pose poses = tiles->allows_flips ? POSES : PIECE_SIDES;
    uint32_t fitting = 0;
    uint32_t last = MAX_TILES;
    for (uint32_t tile = fixed ? fixed - 1 : 0; tile < (fixed ? fixed : tiles->count); tile++) {
        const uint32_t home = table->home_of[table->kind_of[tile]];
        for (Pose pose = 0; pose < poses && (home == MAX_TILES || home == cell); pose++) {
            if (!may_lie(propagation, cell, tile, pose))
                continue;
            fitting += last != tile;
            last = tile;
            for (Direction direction = UP; direction < DIRECTIONS; direction++)
                bits_add(met[direction], tiles->mate[tile_colour(tiles, tile, pose, direction)]);
        }
    }
    if (fitting == 1)
        table->home_of[table->kind_of[last]] = (uint16_t)cell;
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const uint32_t next = neighbour_of(propagation->size, cell, direction);
        for (size_t word = 0; next < MAX_TILES && word < table->colour_words; word++) {
            uint64_t *allowed = colours_at(propagation, next, opposite(direction)) + word;
            if (*allowed & ~met[direction][word])
                enqueue(propagation, next);
            *allowed &= met[direction][word];
        }
    }
}

static void open_all(Propagation *propagation)
{
    const TileSet *tiles = propagation->tiles;
    for (uint32_t i = 0; i < propagation->table->cell_count * DIRECTIONS; i++) {
        uint64_t *allowed = colours_at(propagation, i / DIRECTIONS, i % DIRECTIONS);
        const bool is_outer =
            neighbour_of(propagation->size, i / DIRECTIONS, i % DIRECTIONS) == MAX_TILES;
        for (uint32_t colour = 0; colour <= tiles->colours; colour++)
            if (!tiles->is_framed || (is_outer ? !colour : colour || tiles->has_border_inside))
                bits_add(allowed, colour);
    }
}

bool table_propagate(MoveTable *table, Cell size, GError **error)
{
    const TileSet *tiles = table->tiles;
    const size_t words = table->colour_words = tiles->colours / 64 + 1;
    auto_array uint64_t *colours =
        array_new(uint64_t, words * DIRECTIONS * table->cell_count, error);
    if (!colours || !(table->wanted = array_new(uint64_t, words * 2 * table->cell_count, error)))
        return false;
    g_autofree Propagation *propagation = g_new0(Propagation, 1);
    *propagation = (Propagation){.table = table, .tiles = tiles, .size = size, .colours = colours};
    open_all(propagation);
    for (uint32_t kind = 0; kind < table->kind_count; kind++)
        table->home_of[kind] = MAX_TILES;
    for (uint32_t tile = 0; tile < tiles->count; tile++) {
        const Cell at = tiles->clues[tile].cell;
        const uint16_t cell = (uint16_t)(at.row * size.column + at.column);
        if (!tiles->clues[tile].poses)
            continue;
        propagation->fixed[cell] = (uint16_t)(tile + 1);
        table->home_of[table->kind_of[tile]] = cell;
        enqueue(propagation, cell);
    }
    for (; propagation->count; propagation->count--, propagation->head++) {
        const uint32_t cell = propagation->queue[propagation->head % MAX_TILES];
        revise(propagation, cell);
        propagation->is_queued[cell] = false;
    }

    for (uint32_t i = 0; i < 2 * table->cell_count; i++) {
        const Direction way = ((i % 2 ? RIGHT : DOWN) + table->quarters) % DIRECTIONS;
        const uint32_t next = neighbour_of(size, table_user_cell(table, i / 2), way);
        for (size_t word = 0; word < words; word++)
            table->wanted[i * words + word] =
                next < MAX_TILES ? colours_at(propagation, next, opposite(way))[word] : UINT64_MAX;
    }
    return true;
}
