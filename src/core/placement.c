#include "core/placement.h"

bool placement_init(Placement *placement, const Graph *graph, uint32_t rows, uint32_t columns,
                    const Watch *watch, GError **error)
{
    *placement = (Placement){0};
    frontier_init(&placement->frontier, graph, watch);
    return (placement->layout = layout_new(rows, columns, graph->side_bits, error)) &&
           (placement->placed = bits_new(graph->order, error));
}

void placement_clear(Placement *placement)
{
    frontier_clear(&placement->frontier);
    g_clear_pointer(&placement->layout, gridrec_grid_free);
    g_clear_pointer(&placement->placed, array_free);
}

bool placement_refuse(Placement *placement, FaultKind kind, Port port, Cell cell)
{
    const uint32_t side_bits = placement->layout->side_bits;
    const Vertex occupant = layout_at(placement->layout, cell) >> side_bits;
    placement->fault = (Fault){kind, port >> side_bits, occupant, cell};
    return false;
}

Layout *placement_take_layout(Placement *placement)
{
    const Graph *graph = &placement->frontier.graph;
    if (placement->fault.kind == FAULT_NONE)
        placement->fault = layout_check(placement->layout, graph);
    if (placement->fault.kind != FAULT_NONE || placement->placed_count != graph->order)
        return NULL;
    return g_steal_pointer(&placement->layout);
}
