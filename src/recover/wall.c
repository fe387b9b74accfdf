/* A honeycomb can stand as a brick wall in three directions. */
#include "recover/attempt.h"

/* Up to here each direction is laid out, since tails can decide which box is smallest. */
enum { SMALL_WALL = 5000 };

/* Of two boxes of one area, the wider is the smaller. */
static double measure_wall(const Attempt *attempt, uint32_t upright)
{
    Cell least = wall_cell(attempt->cells[1], upright);
    Cell most = least;
    for (Vertex vertex = 2; vertex <= attempt->part.graph.order; vertex++)
        cell_bound(&least, &most, wall_cell(attempt->cells[vertex], upright));
    const double rows = most.row - least.row + 1;
    return rows * (most.column - least.column + 1) + rows / (rows + 1);
}

static bool lay_upright(Attempt *attempt, uint32_t upright, uint64_t budget, GError **error)
{
    Space space = space_new(attempt->component->lattice, (Wraps){0});
    Outcome outcome;
    space_set_upright(&space, upright);
    const uint32_t order = attempt->part.graph.order;
    if (order <= SMALL_WALL)
        return search_space(attempt, &attempt->part, space, false, budget, &outcome, error);

    /* In a large one, all but the tails stay where they are. */
    Sketch *kept = &attempt->sketch;
    board_clear(&kept->board);
    if (!board_init(&kept->board, order, space.lattice->dimensions, error))
        return false;
    for (Vertex vertex = 1; vertex <= order; vertex++)
        if (attempt->part.cycle_degree[vertex])
            board_put(&kept->board, vertex, attempt->cells[vertex]);
    kept->forced = kept->board.count;
    return search_space(attempt, &attempt->part, space, kept->forced > 0, budget, &outcome, error);
}

bool build_wall(Attempt *attempt, uint64_t budget, GError **error)
{
    const uint32_t order = attempt->part.graph.order;
    const bool is_loose = attempt->component->uniqueness != GRIDREC_UNIQUE;
    uint32_t laid = 0;
    uint32_t best = 0;
    double least = measure_wall(attempt, 0);
    for (uint32_t upright = 1; upright < MAX_AXES; upright++) {
        if (is_loose && order <= SMALL_WALL && !lay_upright(attempt, laid = upright, budget, error))
            return false;
        const double size = measure_wall(attempt, upright);
        best = size < least ? upright : best;
        least = MIN(least, size);
    }
    if (is_loose && laid != best && !lay_upright(attempt, best, budget, error))
        return false;

    for (Vertex vertex = 1; vertex <= order; vertex++)
        attempt->cells[vertex] = wall_cell(attempt->cells[vertex], best);
    attempt->cells[0] = (Cell){0};
    attempt->cells[order + 1] = (Cell){.row = 1};
    attempt->component->lattice = attempt->component->lattice->wall;
    return true;
}
