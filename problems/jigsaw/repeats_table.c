/* The rules, as a table of moves for the one search. */
#include "repeats.h"

static Pose user_pose(const MoveTable *table, Pose searched)
{
    return pose_moved(searched, (Pose)(-table->quarters % DIRECTIONS));
}

/* The colour that a user's pose shows in a direction of the search. */
static uint16_t searched_colour(const MoveTable *table, uint32_t tile, Pose pose,
                                Direction direction)
{
    return tile_colour(table->tiles, tile, pose, (direction + table->quarters) % DIRECTIONS);
}

static bool looks_alike(const TileSet *tiles, uint32_t a, Pose a_pose, uint32_t b, Pose b_pose)
{
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        if (tile_colour(tiles, a, a_pose, direction) != tile_colour(tiles, b, b_pose, direction))
            return false;
    return true;
}

/* Fills `first_of` with each kind's first tile. A fixed tile is a kind of its own. */
static void sort_into_kinds(MoveTable *table, TableScope scope, uint16_t *first_of)
{
    const TileSet *tiles = table->tiles;
    for (uint32_t tile = 0; tile < tiles->count; tile++) {
        const uint32_t end = POSES * table->kind_count;
        uint32_t i = scope == TABLE_ALL_SOLUTIONS || tiles->clues[tile].poses ? end : 0;
        while (i < end &&
               (!rules_allow(tiles, i % POSES) || tiles->clues[first_of[i / POSES]].poses ||
                !looks_alike(tiles, first_of[i / POSES], 0, tile, i % POSES)))
            i++;
        if (i == end)
            first_of[table->kind_count++] = (uint16_t)tile;
        table->kind_of[tile] = (uint16_t)(i / POSES);
        table->kind_pose[tile] = i % POSES;
        table->stock[i / POSES]++;
    }
}

/* The poses that a tile may take, with one of those that look the same, in the order of the search.
 * Returns their number. */
static size_t list_poses(const MoveTable *table, uint32_t tile, Pose poses[POSES])
{
    size_t count = 0;
    for (Pose searched = 0; searched < (Pose)POSES; searched++) {
        poses[count] = user_pose(table, searched);
        bool is_new = tile_may_take(table->tiles, tile, poses[count]);
        for (size_t i = 0; i < count && is_new; i++)
            is_new = !looks_alike(table->tiles, tile, poses[i], tile, poses[count]);
        count += is_new;
    }
    return count;
}

/* Whether a motion of the whole board turns each solution into another. */
static bool is_symmetry(const MoveTable *table, Pose motion)
{
    return rules_allow(table->tiles, motion) && (motion % 2 == 0 || table->rows == table->columns);
}

/* The cell that a pose ties a corner to, if that is in the first row. */
static uint32_t first_row_cell(const MoveTable *table, uint32_t tile, Pose pose)
{
    const TileSet *tiles = table->tiles;
    if (!tiles->is_framed || tiles->has_border_inside || table->columns == 1 ||
        searched_colour(table, tile, pose, UP))
        return MAX_TILES;
    return !searched_colour(table, tile, pose, LEFT)    ? 0
           : !searched_colour(table, tile, pose, RIGHT) ? (uint32_t)table->columns - 1
                                                        : MAX_TILES;
}

/* Makes a kind the anchor, if no symmetry leaves it looking the same. Of each set of poses that the
 * symmetries turn into each other, it keeps the one that is laid first. */
static void try_anchor(MoveTable *table, uint32_t kind, uint32_t tile)
{
    Pose poses[POSES];
    const size_t count = list_poses(table, tile, poses);
    uint32_t symmetry = 0;
    uint32_t deadline = 0;
    uint8_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t cell = first_row_cell(table, tile, poses[i]);
        bool is_first = true;
        symmetry = 0;
        for (Pose motion = 0; motion < (Pose)POSES; motion++) {
            if (!is_symmetry(table, motion))
                continue;
            size_t image = 0;
            while (
                !looks_alike(table->tiles, tile, poses[image], tile, pose_moved(poses[i], motion)))
                image++;
            assert(image < count);
            if (motion && image == i)
                return;
            const uint32_t other = first_row_cell(table, tile, poses[image]);
            is_first &= cell < other || (cell == other && i <= image);
            symmetry++;
        }
        kept |= (uint8_t)(is_first << poses[i]);
        deadline = is_first ? MAX(deadline, cell) : deadline;
    }
    table->anchor = kind;
    table->anchor_poses = kept;
    table->anchor_deadline = deadline;
    table->symmetry = symmetry;
}

/* Takes a corner if there is one. A clue leaves no symmetry. */
static void choose_anchor(MoveTable *table, const uint16_t *first_of)
{
    if (tiles_have_clues(table->tiles))
        return;
    for (uint32_t kind = 0; kind < table->kind_count && table->anchor_deadline == MAX_TILES; kind++)
        if (table->stock[kind] == 1)
            try_anchor(table, kind, first_of[kind]);
}

/* Which of a cell's sides lie on the border. */
enum { AT_TOP = 8, AT_LEFT = 4, AT_BOTTOM = 2, AT_RIGHT = 1, PLACES = 16 };

static uint32_t place_of(const MoveTable *table, uint32_t cell)
{
    const int32_t row = (int32_t)cell / table->columns;
    const int32_t column = (int32_t)cell % table->columns;
    return (row == 0 ? AT_TOP : 0U) | (column == 0 ? AT_LEFT : 0U) |
           (row + 1 == table->rows ? AT_BOTTOM : 0U) |
           (column + 1 == table->columns ? AT_RIGHT : 0U);
}

/* False if the tile cannot lie so in such a place. A frame's top and left are colours in the key.
 */
static bool make_move(const MoveTable *table, uint32_t tile, Pose pose, uint32_t place,
                      ClueMove *made)
{
    const TileSet *tiles = table->tiles;
    const uint16_t below = tiles->mate[searched_colour(table, tile, pose, DOWN)];
    const uint16_t right = tiles->mate[searched_colour(table, tile, pose, RIGHT)];
    const bool is_free = !tiles->is_framed;
    const bool has_seam = (!below && !(place & AT_BOTTOM)) || (!right && !(place & AT_RIGHT));
    made->move = (Move){table->kind_of[tile], below, right, pose,
                        straight_sides(tiles, tile, pose_moved(pose, (Pose)table->quarters))};
    made->key = (uint32_t)table_key(
        table,
        is_free && place & AT_TOP ? table->free_side : searched_colour(table, tile, pose, UP),
        is_free && place & AT_LEFT ? table->free_side : searched_colour(table, tile, pose, LEFT),
        place & AT_BOTTOM, place & AT_RIGHT);
    return is_free || ((!below || !(place & AT_BOTTOM)) && (!right || !(place & AT_RIGHT)) &&
                       (!has_seam || tiles->has_border_inside));
}

/* Counts each move under each key that it fits, or, once `moves` exists, files it there. */
static void file_moves(MoveTable *table, const uint16_t *first_of)
{
    for (uint32_t kind = 0; kind < table->kind_count; kind++) {
        Pose poses[POSES];
        const uint32_t tile = first_of[kind];
        const size_t count = table->tiles->clues[tile].poses ? 0 : list_poses(table, tile, poses);
        const uint32_t places = table->tiles->is_framed ? AT_LEFT : PLACES;
        for (uint32_t i = 0; i < count * places; i++) {
            ClueMove made;
            const Pose pose = poses[i / places];
            if ((kind == table->anchor && !(table->anchor_poses >> pose & 1)) ||
                !make_move(table, tile, pose, i % places, &made))
                continue;
            if (table->moves)
                table->moves[table->starts[made.key + 1]++] = made.move;
            else
                table->starts[made.key + 2]++;
        }
    }
}

static bool file_clues(MoveTable *table, Cell size, GError **error)
{
    const TileSet *tiles = table->tiles;
    uint16_t fixed[MAX_TILES] = {0}; /* by the user's cell, from 1 */
    for (uint32_t tile = 0; tile < tiles->count; tile++)
        if (tiles->clues[tile].poses)
            fixed[tiles->clues[tile].cell.row * size.column + tiles->clues[tile].cell.column] =
                (uint16_t)(tile + 1);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < table->cell_count; table->clue_starts[++cell] = count) {
        Pose poses[POSES];
        const uint32_t piece = fixed[table_user_cell(table, cell)];
        table->has_clue[cell] = piece;
        for (size_t i = 0, end = piece ? list_poses(table, piece - 1, poses) : 0; i < end; i++) {
            if (!array_reserve(&table->clue_moves, count + 1, error))
                return false;
            count += make_move(table, piece - 1, poses[i], place_of(table, cell),
                               &table->clue_moves[count]);
        }
    }
    return true;
}

/* Of the turns that make the rows short, the one that meets the clues soonest. */
static Direction choose_quarters(const TileSet *tiles, Cell size)
{
    int64_t distances[DIRECTIONS] = {0};
    for (uint32_t tile = 0; tile < tiles->count; tile++) {
        const Cell cell = tiles->clues[tile].cell;
        const int32_t rows[DIRECTIONS] = {cell.row, cell.column, size.row - 1 - cell.row,
                                          size.column - 1 - cell.column};
        for (Direction turn = UP; tiles->clues[tile].poses && turn < DIRECTIONS; turn++)
            distances[turn] += rows[turn];
    }
    Direction best = size.column > size.row ? LEFT : UP;
    for (Direction turn = best; turn < DIRECTIONS; turn += size.row == size.column ? 1 : 2)
        best = distances[turn] < distances[best] ? turn : best;
    return best;
}

bool table_init(MoveTable *table, const TileSet *tiles, Cell size, TableScope scope, GError **error)
{
    *table = (MoveTable){
        .tiles = tiles,
        .quarters = choose_quarters(tiles, size),
        .rows = MAX(size.row, size.column),
        .columns = MIN(size.row, size.column),
        .cell_count = (uint32_t)(size.row * size.column),
        .free_side = tiles->is_framed ? 0 : tiles->colours + 1,
        .span = tiles->colours + 2,
        .symmetry = 1,
        .anchor = MAX_TILES,
        .anchor_deadline = MAX_TILES,
    };
    assert(table->cell_count <= MAX_TILES);
    uint16_t first_of[MAX_TILES] = {0};
    sort_into_kinds(table, scope, first_of);
    if (scope == TABLE_SHORT_CUTS)
        choose_anchor(table, first_of);

    const size_t keys = table_key(table, table->span, 0, false, false);
    const bool prunes = tiles->is_framed && tiles->has_border_inside && scope != TABLE_ALL_BOARDS;
    if (!table_relax(table, prunes, error) || !file_clues(table, size, error) ||
        !(table->starts = array_new(uint32_t, keys + 2, error)))
        return false;
    file_moves(table, first_of);
    for (size_t key = 0; key < keys; key++)
        table->starts[key + 2] += table->starts[key + 1];
    if (!(table->moves = array_new(Move, table->starts[keys + 1], error)))
        return false;
    file_moves(table, first_of);
    return !table->clue_moves || scope == TABLE_ALL_BOARDS || table_propagate(table, size, error);
}

void table_clear(MoveTable *table)
{
    g_clear_pointer(&table->starts, array_free);
    g_clear_pointer(&table->moves, array_free);
    g_clear_pointer(&table->wanted, array_free);
    g_clear_pointer(&table->clue_moves, array_free);
    g_clear_pointer(&table->next_state, array_free);
}
