#include "picture/picture.h"

#include "core/island.h"

#define fail_input(error, ...) fail(error, GRIDREC_ERROR_INVALID, __VA_ARGS__)

void assembly_clear(Assembly *assembly)
{
    g_clear_pointer(&assembly->grid.cells, array_free);
    g_clear_pointer(&assembly->certainty.sure, array_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assembly, assembly_clear)

static bool cut_image(const Raster *image, uint32_t stacked, const PictureOptions *options,
                      Cut *cut, GError **error)
{
    const Cell size = {.at = {(int32_t)image->height, (int32_t)image->width}};
    Cell tile = options->tile;
    if (stacked) {
        tile = (Cell){.at = {size.row / (int32_t)stacked, size.column}};
        if (options->tile.row && !cell_equal(tile, options->tile))
            return fail_input(error, "found tiles of %d x %d pixels, but --tile says otherwise",
                              tile.row, tile.column);
    } else if (!tile.row) {
        if (!find_tile_size(image, &tile, error))
            return false;
        if (cell_equal(tile, size))
            return fail_unsolvable(error, "not a puzzle: no seams show between tiles; if it has "
                                          "any, give their size with --tile");
    }
    if (size.row % tile.row || size.column % tile.column || MIN(tile.row, tile.column) < 2)
        return fail_input(error,
                          "found tiles of %d x %d pixels, expected at least 2 x 2 that divide the "
                          "picture's %d x %d",
                          tile.row, tile.column, size.row, size.column);
    *cut = (Cut){image, tile, {.at = {size.row / tile.row, size.column / tile.column}}};
    if (cut_count(cut) > MAX_TILES)
        return fail_input(error, "found %u tiles, and the limit is %d", cut_count(cut), MAX_TILES);
    if (options->turns == TURNS_ALLOWED && tile.row != tile.column)
        return fail_input(error, "found tiles of %d x %d pixels, but --turned needs square ones",
                          tile.row, tile.column);
    const uint64_t cells = (uint64_t)options->shape.row * (uint64_t)options->shape.column;
    return !cells || (cells >= cut_count(cut) && cells <= 4 * (uint64_t)cut_count(cut)) ||
           fail_input(error,
                      "found %u tiles, but --size has %" G_GUINT64_FORMAT
                      " cells; expected as many, or up to four times that",
                      cut_count(cut), cells);
}

/* Of the ways to turn the grid that have the shape, the one that leaves most tiles as they were. */
static bool turn_upright(Grid *grid, Cell shape, GError **error)
{
    size_t upright[DIRECTIONS] = {0};
    for (size_t i = 0; i < grid_area(grid); i++)
        upright[-grid->cells[i] % DIRECTIONS] += grid->cells[i] != NO_VERTEX;
    Direction best = DIRECTIONS;
    for (Direction turn = UP; turn < DIRECTIONS; turn++)
        if ((!shape.row || (uint32_t)shape.row == (turn % 2 ? grid->columns : grid->rows)) &&
            (best == DIRECTIONS || upright[turn] > upright[best]))
            best = turn;
    g_autoptr(Grid) turned = grid_view(grid, best, false, error);
    if (!turned)
        return false;
    /* A hole has no side to turn. */
    for (size_t i = 0; i < grid_area(turned); i++)
        turned->cells[i] = turned->cells[i] < FIRST_SIDE ? NO_VERTEX : turned->cells[i];
    const Grid old = *grid;
    *grid = *turned;
    *turned = old;
    return true;
}

/* Guesses are no reason to disturb a picture whose own joints hold. */
static bool keep_if_whole(const Matches *matches, Assembly *assembly, GError **error)
{
    const Cell shape = assembly->cut.shape;
    size_t moved = 0;
    size_t kept = 0;
    for (size_t i = 0; i < 2 * grid_area(&assembly->grid); i++) {
        const Direction way = i % 2 ? RIGHT : DOWN;
        const Port top = assembly->grid.cells[i / 2];
        const Port step = way == RIGHT ? 1 : (Port)shape.column;
        const Port other =
            grid_at(&assembly->grid, cell_step(cell_at(&assembly->grid, i / 2), way));
        const bool is_kept = top % DIRECTIONS == UP && other == top + (step << TILE_SIDE_BITS);
        kept += is_kept;
        moved += !is_kept && bits_has(assembly->certainty.sure, port_facing(top, way));
    }
    g_auto(Assembly) given = {.cut = assembly->cut};
    if (moved >= CLAMP(matches->tiles / 2, 1, MOVED_JOINTS))
        return true;
    if (!grid_init(&given.grid, shape, TILE_SIDE_BITS, error))
        return false;
    for (Vertex tile = 1; tile <= matches->tiles; tile++)
        given.grid.cells[tile - 1] = tile << TILE_SIDE_BITS;
    if (!weigh_joints(matches, &given.grid, &given.certainty, error))
        return false;
    /* A shuffle leaves few sure joints, few that the solver makes again, and clear seams. */
    const bool holds = given.certainty.sure_joints ||
                       kept >= MAX(matches->tiles / 2, KEPT_BY_CHANCE) ||
                       measure_seams(matches, &given.grid).are_plain;
    if (holds && given.certainty.sure_joints + MOVED_JOINTS > assembly->certainty.sure_joints) {
        const Assembly solved = *assembly;
        *assembly = given;
        given = solved;
    }
    return true;
}

static bool is_as_given(const Assembly *assembly)
{
    const Grid *grid = &assembly->grid;
    bool is_same = grid->columns == (uint32_t)assembly->cut.shape.column;
    for (size_t i = 0; i < grid_area(grid); i++)
        is_same &= grid->cells[i] == (i + 1) << TILE_SIDE_BITS;
    return is_same;
}

bool assemble_picture(const Raster *image, uint32_t stacked, const PictureOptions *options,
                      const Monitor *monitor, Assembly *assembly, GError **error)
{
    Budget budget = budget_new(monitor, options->seconds, "");
    g_auto(Matches) matches = {0};
    g_autoptr(Grid) island = g_new0(Grid, 1);
    if (!cut_image(image, stacked, options, &assembly->cut, error))
        return false;
    const Cell shape = stacked || options->shape.row ? options->shape : assembly->cut.shape;
    if (!matches_init(&matches, &assembly->cut, options->turns, &budget, error) ||
        !merge_islands(&matches, &budget, island, error) ||
        !frame_island(&matches, island, shape, &budget, &assembly->grid, error) ||
        !turn_upright(&assembly->grid, shape, error) ||
        !weigh_joints(&matches, &assembly->grid, &assembly->certainty, error) ||
        (cell_equal(shape, assembly->cut.shape) && !keep_if_whole(&matches, assembly, error)))
        return false;
    if (!stacked && !options->tile.row && is_as_given(assembly))
        return fail_unsolvable(
            error, "not a puzzle: the lines that look like seams join tiles that already fit");
    const Certainty *certainty = &assembly->certainty;
    /* One faint line in a sky can pass for a seam, but hardly one on each axis. */
    const bool is_cut = stacked || options->tile.row ||
                        MIN(assembly->cut.shape.row, assembly->cut.shape.column) > 1;
    /* Blank sides fit in too many ways to be sure of any, but noise fits in none. */
    if ((float)certainty->likely_joints < LEAST_SURE * (float)certainty->joints &&
        (!is_cut || measure_seams(&matches, &assembly->grid).blank < LEAST_BLANK))
        return fail_unsolvable(
            error, "not a puzzle: with tiles of %d x %d pixels, only %zu of %zu joints are sure",
            assembly->cut.tile.row, assembly->cut.tile.column, certainty->sure_joints,
            certainty->joints);
    return verify_each_piece_once(&assembly->grid, 1, matches.tiles, error);
}
