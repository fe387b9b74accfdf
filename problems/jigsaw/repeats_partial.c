/* Makes a partial answer of the cells that a search has filled. The given tiles always lie in their
 * cells, and any other tile makes way for them. */
#include "repeats.h"

/* Given tiles leave each other few turns, so this many tries are spent only on a contradiction. */
enum { MOST_TURNS_TRIED = 1 << 22 };

typedef struct {
    const TileSet *tiles;
    Tiling *tiling;
    bool is_used[MAX_TILES + 1];
    uint16_t given[MAX_TILES]; /* by cell: its tile, from 1 */

    Tiling clues;                /* the given tiles alone */
    uint16_t cluster[MAX_TILES]; /* cells of given tiles that touch, breadth first */
    bool is_clustered[MAX_TILES];
    uint32_t tries;
} Draft;

static Cell size_of(const Tiling *tiling)
{
    return (Cell){.at = {(int32_t)tiling->rows, (int32_t)tiling->columns}};
}

/* The sides that would not match the border or the tiles round a cell. */
static uint32_t count_clashes(const TileSet *tiles, const Tiling *tiling, uint32_t cell,
                              uint32_t tile, Pose pose)
{
    uint32_t clashes = 0;
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const uint16_t colour = tile_colour(tiles, tile, pose, direction);
        const uint32_t next = neighbour_of(size_of(tiling), cell, direction);
        if (next == MAX_TILES)
            clashes += colour && tiles->is_framed;
        else
            clashes +=
                (!colour && !tiles->has_border_inside) ||
                (tiling->pieces[next] &&
                 tiles->mate[colour] != tile_colour(tiles, tiling->pieces[next] - 1U,
                                                    tiling->poses[next], opposite(direction)));
    }
    return clashes;
}

static uint32_t home_of(const TileSet *tiles, const Tiling *tiling, uint32_t tile)
{
    const Cell cell = tiles->clues[tile].cell;
    return (uint32_t)cell.row * tiling->columns + (uint32_t)cell.column;
}

bool lies_well(const TileSet *tiles, const Tiling *tiling, uint32_t cell)
{
    const uint32_t tile = tiling->pieces[cell] - 1U;
    return tile_may_take(tiles, tile, tiling->poses[cell]) &&
           (!tiles->clues[tile].poses || home_of(tiles, tiling, tile) == cell) &&
           !count_clashes(tiles, tiling, cell, tile, tiling->poses[cell]);
}

static void fill_hole(Draft *draft, uint32_t cell)
{
    Tiling *tiling = draft->tiling;
    const uint32_t given = draft->given[cell];
    for (uint32_t i = given ? (given - 1) * POSES : 0;
         i < (given ? given : draft->tiles->count) * POSES; i++) {
        tiling->pieces[cell] = (uint16_t)(i / POSES + 1);
        tiling->poses[cell] = i % POSES;
        if (!draft->is_used[i / POSES + 1] && lies_well(draft->tiles, tiling, cell)) {
            draft->is_used[i / POSES + 1] = true;
            return;
        }
    }
    tiling->pieces[cell] = NO_VERTEX;
}

/* Each takes the first tile that fits. Returns the number of tiles on the board. */
static uint32_t fill_holes(Draft *draft, const MoveTable *table)
{
    const uint16_t *pieces = draft->tiling->pieces;
    uint32_t count = 0;
    memset(draft->is_used, false, sizeof draft->is_used);
    for (uint32_t cell = 0; cell < table->cell_count; cell++)
        draft->is_used[pieces[cell]] = true;
    for (uint32_t i = 0; i < table->cell_count; i++) {
        const uint32_t cell = table_user_cell(table, i);
        if (!pieces[cell])
            fill_hole(draft, cell);
        count += pieces[cell] != NO_VERTEX;
    }
    return count;
}

/* Turns the rest of a cluster to match. Poses that suit the draft are tried first. */
static bool turn_cluster(Draft *draft, uint32_t done, uint32_t count)
{
    if (done == count)
        return true;
    const uint32_t cell = draft->cluster[done];
    const uint32_t tile = draft->given[cell] - 1U;
    draft->clues.pieces[cell] = draft->given[cell];
    for (uint32_t i = 0; i < (DIRECTIONS + 1) * POSES && draft->tries < MOST_TURNS_TRIED; i++) {
        const Pose pose = draft->clues.poses[cell] = i % POSES;
        if (count_clashes(draft->tiles, draft->tiling, cell, tile, pose) != i / POSES)
            continue;
        draft->tries++;
        if (lies_well(draft->tiles, &draft->clues, cell) && turn_cluster(draft, done + 1, count))
            return true;
    }
    draft->clues.pieces[cell] = NO_VERTEX;
    return false;
}

static uint32_t list_cluster(Draft *draft, uint32_t start)
{
    uint32_t count = 1;
    draft->cluster[0] = (uint16_t)start;
    draft->is_clustered[start] = true;
    for (uint32_t i = 0; i < count * DIRECTIONS; i++) {
        const uint32_t next =
            neighbour_of(size_of(draft->tiling), draft->cluster[i / DIRECTIONS], i % DIRECTIONS);
        if (next < MAX_TILES && draft->given[next] && !draft->is_clustered[next]) {
            draft->is_clustered[next] = true;
            draft->cluster[count++] = (uint16_t)next;
        }
    }
    return count;
}

/* Lays every given tile, and lifts the others that then clash. */
static bool lay_clues(Draft *draft, uint32_t cell_count)
{
    Tiling *tiling = draft->tiling;
    for (uint32_t cell = 0; cell < cell_count; cell++)
        if (draft->given[cell] && !draft->is_clustered[cell] &&
            !turn_cluster(draft, 0, list_cluster(draft, cell)))
            return false;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        if (draft->given[cell]) {
            tiling->pieces[cell] = draft->given[cell];
            tiling->poses[cell] = draft->clues.poses[cell];
        }
    }
    for (uint32_t cell = 0; cell < cell_count; cell++)
        if (tiling->pieces[cell] && !draft->given[cell] && !lies_well(draft->tiles, tiling, cell))
            tiling->pieces[cell] = NO_VERTEX;
    return true;
}

bool tiling_complete(const MoveTable *table, Tiling *tiling, uint32_t *count)
{
    const TileSet *tiles = table->tiles;
    g_autofree Draft *draft = g_new0(Draft, 1);
    draft->tiles = tiles;
    draft->tiling = tiling;
    draft->clues.rows = tiling->rows;
    draft->clues.columns = tiling->columns;
    for (uint32_t tile = 0; tile < tiles->count; tile++)
        if (tiles->clues[tile].poses)
            draft->given[home_of(tiles, tiling, tile)] = (uint16_t)(tile + 1);
    *count = fill_holes(draft, table);
    if (!tiles_have_clues(tiles))
        return true;
    if (!lay_clues(draft, table->cell_count))
        return false;
    *count = fill_holes(draft, table);
    return true;
}
