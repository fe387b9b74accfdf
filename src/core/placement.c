#include "core/placement.h"

enum { CELLS_WORTH_A_THREAD = 1 << 16, LINES_PER_STEP = 4 };

bool placement_init(Placement *placement, const Graph *graph, Cell size, const Monitor *monitor,
                    GError **error)
{
    *placement = (Placement){0};
    frontier_init(&placement->frontier, graph, monitor);
    return grid_init(&placement->grid, size, graph->side_bits, error);
}

void placement_clear(Placement *placement)
{
    frontier_clear(&placement->frontier);
    g_clear_pointer(&placement->grid.cells, array_free);
}

/* Along the top row each look-up waits for the last, and may land anywhere in the graph. Fetching
 * the graph round and round costs nothing meanwhile, and keeps it in the cache if it fits. */
static inline void keep_cached(const Graph *graph, size_t step)
{
    const size_t slots_per_line = CACHE_LINE / sizeof(Port);
    const size_t slots = (size_t)graph->order * graph->width;
    for (size_t line = step * LINES_PER_STEP; line < (step + 1) * LINES_PER_STEP; line++)
        prefetch(graph->slots + line * slots_per_line % slots);
}

static inline bool step_right(void *data, Site site)
{
    Placement *placement = data;
    const Grid *grid = &placement->grid;
    const int32_t column = site.cell.column;
    grid->cells[column] = site.port;
    keep_cached(&placement->frontier.graph, (size_t)column);

    const Port around[DIRECTIONS] = {[LEFT] = column > 0 ? grid->cells[column - 1] : NO_VERTEX};
    const Port next = placement->rule(&placement->frontier.graph, site.port, around, RIGHT);
    if (next && (uint32_t)column + 1 < grid->columns)
        frontier_push_at(&placement->frontier, next, 0, column + 1);
    return true;
}

/* Leaves the whole row in the frontier. */
static bool lay_top_row(Placement *placement, Port corner, GError **error)
{
    Frontier *frontier = &placement->frontier;
    frontier_push(frontier, (Site){.port = corner});
    if (!frontier_spread(frontier, step_right, placement, error))
        return false;
    frontier->visited = 0;
    const Port *top = placement->grid.cells;
    const size_t wave_size = frontier_wave_size(frontier, placement->grid.columns);
    for (uint32_t column = 0; column < placement->grid.columns && top[column]; column++) {
        if (frontier->last && frontier->last->count == wave_size)
            frontier_open_wave(frontier);
        frontier_push_at(frontier, top[column], 0, (int32_t)column);
    }
    return true;
}

/* Each share marks the vertices of some rows in a set of its own. */
typedef struct {
    const Grid *grid;
    uint64_t *sets;
    size_t words, shares;
} Marking;

static void mark_vertices(void *data, size_t share)
{
    const Marking *marking = data;
    const Grid grid = *marking->grid;
    const size_t count = (size_t)grid.rows * grid.columns;
    uint64_t *seen = marking->sets + share * marking->words;
    for (size_t i = count * share / marking->shares, end = count * (share + 1) / marking->shares;
         i < end; i++)
        bits_add(seen, grid.cells[i] >> grid.side_bits);
}

/* Whether there are as many different vertices as cells. */
static bool has_vertex_per_cell(Marking *marking, Team *team)
{
    team_run(team, marking->shares, mark_vertices, marking);
    size_t vertices = 0;
    for (size_t word = 0; word < marking->words; word++) {
        uint64_t seen = 0;
        for (size_t share = 0; share < marking->shares; share++)
            seen |= marking->sets[share * marking->words + word];
        seen &= word ? UINT64_MAX : ~(UINT64_C(1) << NO_VERTEX);
        vertices += count_bits((uint32_t)seen) + count_bits((uint32_t)(seen >> 32));
    }
    return vertices == (size_t)marking->grid->rows * marking->grid->columns;
}

/* There must be one. */
static Fault find_gap_or_repeat(const Grid *grid, uint64_t *seen)
{
    memset(seen, 0, array_bytes(seen));
    bits_add(seen, NO_VERTEX);
    size_t i = 0;
    for (; !bits_has(seen, grid->cells[i] >> grid->side_bits); i++)
        bits_add(seen, grid->cells[i] >> grid->side_bits);
    return (Fault){grid->cells[i] ? FAULT_PLACED_TWICE : FAULT_EMPTY_CELL,
                   grid->cells[i] >> grid->side_bits,
                   {.row = (int32_t)(i / grid->columns), .column = (int32_t)(i % grid->columns)}};
}

static bool check_all_placed(Placement *placement, Grid **grid, GError **error)
{
    Team *team = placement->frontier.monitor->team;
    const uint32_t order = placement->frontier.graph.order;
    const size_t cells = (size_t)placement->grid.rows * placement->grid.columns;
    Marking marking = {&placement->grid, NULL, order / 64 + 1,
                       team_shares(team, cells, CELLS_WORTH_A_THREAD)};
    auto_array uint64_t *sets = marking.sets =
        array_new(uint64_t, marking.shares * marking.words, error);
    if (!sets)
        return false;

    if (!has_vertex_per_cell(&marking, team)) {
        placement->fault = find_gap_or_repeat(&placement->grid, sets);
    } else if (cells < order) {
        placement->fault.kind = FAULT_LEFT_OVER;
    } else {
        *grid = g_memdup2(&placement->grid, sizeof(Grid));
        placement->grid.cells = NULL;
    }
    return true;
}

bool placement_run(Placement *placement, Port corner, Rule rule, Advance advance, Grid **grid,
                   GError **error)
{
    Frontier *frontier = &placement->frontier;
    Site misfit;
    *grid = NULL;
    placement->rule = rule;
    team_populate(frontier->monitor->team, placement->grid.cells,
                  array_bytes(placement->grid.cells));
    if (!lay_top_row(placement, corner, error) ||
        !frontier_spread_parallel(frontier, advance, placement, &misfit, error))
        return false;
    if (!misfit.port)
        return check_all_placed(placement, grid, error);
    placement->fault =
        (Fault){FAULT_MISFIT, misfit.port >> frontier->graph.side_bits, site_cell(misfit)};
    return true;
}
