/* The check of a finished layout against the graph, which trusts nothing that came before it. */
#include "recover/attempt.h"

/* Up to this many cells a vertex, a bit for each cell is smaller and quicker than a board. */
enum { DENSE_ENOUGH = 64 };

static bool edges_are_steps(const Attempt *attempt)
{
    const Component *component = attempt->component;
    const Graph *graph = &attempt->part.graph;
    const Space space = space_new(component->lattice, component->wraps);
    bool is_right = true;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        const Cell cell = attempt->cells[vertex];
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            is_right &= (uint32_t)cell.at[axis] < (uint32_t)component->shape.at[axis];
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            is_right &=
                neighbour > vertex || space_step_between(&space, cell, attempt->cells[neighbour]);
    }
    return is_right;
}

static bool check_cells_differ(const Attempt *attempt, bool *differ, GError **error)
{
    const uint32_t order = attempt->part.graph.order;
    const Cell shape = attempt->component->shape;
    const double volume = (double)shape.row * shape.column * shape.layer;
    g_auto(Board) board = {0};
    auto_array uint64_t *taken = NULL;
    if (volume <= (double)DENSE_ENOUGH * order
            ? !(taken = bits_new((size_t)volume, error))
            : !board_init(&board, order, attempt->component->lattice->dimensions, error))
        return false;
    for (Vertex vertex = 1; vertex <= order && *differ; vertex++) {
        const Cell cell = attempt->cells[vertex];
        *differ = taken ? !bits_has(taken, cell_index(cell, shape)) : !board_at(&board, cell);
        if (taken)
            bits_add(taken, cell_index(cell, shape));
        else
            board_put(&board, vertex, cell);
    }
    return true;
}

bool verify(const Attempt *attempt, bool *is_right, GError **error)
{
    *is_right = edges_are_steps(attempt);
    return !*is_right || check_cells_differ(attempt, is_right, error);
}
