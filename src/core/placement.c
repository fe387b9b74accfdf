#include "core/placement.h"

bool placement_init(Placement *placement, const Graph *graph, Cell size, const Watch *watch,
                    GError **error)
{
    *placement = (Placement){0};
    frontier_init(&placement->frontier, graph, watch);
    return grid_init(&placement->grid, size, graph->side_bits, error);
}

void placement_clear(Placement *placement)
{
    frontier_clear(&placement->frontier);
    g_clear_pointer(&placement->grid.cells, array_free);
}

static inline bool step_right(void *data, Site site)
{
    Placement *placement = data;
    const Grid *grid = &placement->grid;
    const int32_t column = site.cell.column;
    grid->cells[column] = site.port;

    const Port around[DIRECTIONS] = {[LEFT] = column > 0 ? grid->cells[column - 1] : NO_VERTEX};
    const Port next = placement->rule(&placement->frontier.graph, site.port, around, RIGHT);
    if (next && (uint32_t)column + 1 < grid->columns)
        frontier_push_at(&placement->frontier, next, 0, column + 1);
    return true;
}

/* Leaves the whole row in the frontier. */
bool placement_lay_top_row(Placement *placement, Port corner, Rule rule, GError **error)
{
    Frontier *frontier = &placement->frontier;
    placement->rule = rule;
    frontier_push(frontier, (Site){.port = corner});
    if (!frontier_spread(frontier, step_right, placement, error))
        return false;
    frontier->visited = 0;
    const Port *top = placement->grid.cells;
    for (uint32_t column = 0; column < placement->grid.columns && top[column]; column++)
        frontier_push_at(frontier, top[column], 0, (int32_t)column);
    return true;
}

static Fault find_gap_or_repeat(const Grid *grid, uint64_t *seen)
{
    const Port *const cells = grid->cells;
    const size_t count = (size_t)grid->rows * grid->columns;
    const uint32_t side_bits = grid->side_bits;
    bits_add(seen, NO_VERTEX);
    for (size_t i = 0; i < count; i++) {
        const Vertex vertex = cells[i] >> side_bits;
        if (G_UNLIKELY(bits_has(seen, vertex)))
            return (Fault){
                vertex ? FAULT_PLACED_TWICE : FAULT_EMPTY_CELL,
                vertex,
                {.row = (int32_t)(i / grid->columns), .column = (int32_t)(i % grid->columns)}};
        bits_add(seen, vertex);
    }
    return (Fault){.kind = FAULT_NONE};
}

bool placement_finish(Placement *placement, Grid **grid, GError **error)
{
    const uint32_t order = placement->frontier.graph.order;
    Fault *fault = &placement->fault;
    *grid = NULL;
    if (fault->kind != FAULT_NONE)
        return true;
    auto_array uint64_t *seen = bits_new(order, error);
    if (!seen)
        return false;

    *fault = find_gap_or_repeat(&placement->grid, seen);
    if (fault->kind == FAULT_NONE && (size_t)placement->grid.rows * placement->grid.columns < order)
        fault->kind = FAULT_LEFT_OVER;
    if (fault->kind == FAULT_NONE) {
        *grid = g_memdup2(&placement->grid, sizeof(Grid));
        placement->grid.cells = NULL;
    }
    return true;
}
