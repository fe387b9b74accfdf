/* Breadth-first placement: from one vertex, a rule sends each placed vertex's neighbours to their
 * cells. Bounds, conflicts and the final check are handled here, so a rule holds none of them. */
#pragma once

#include "core/frontier.h"
#include "core/layout.h"

typedef struct {
    Frontier frontier;
    Layout *layout;
    uint64_t *placed;
    size_t placed_count;
    Fault fault; /* the first one; it ends the placement */
} Placement;

bool placement_init(Placement *placement, const Graph *graph, uint32_t rows, uint32_t columns,
                    const Watch *watch, GError **error);
void placement_clear(Placement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placement, placement_clear)

/* Records a fault and returns false, for a rule to pass on. */
bool placement_refuse(Placement *placement, FaultKind kind, Port port, Cell cell);

/* Puts a vertex in a cell and queues it for the rule. Putting it there again does no harm. */
static inline bool placement_put(Placement *placement, Port port, Cell cell)
{
    const Layout *layout = placement->layout;
    if (G_UNLIKELY(!layout_contains(layout, cell)))
        return placement_refuse(placement, FAULT_OUTSIDE, port, cell);
    Port *occupant = layout_cell(layout, cell);
    if (*occupant != NO_VERTEX)
        return *occupant == port || placement_refuse(placement, FAULT_CELL_TAKEN, port, cell);
    const Vertex vertex = port >> layout->side_bits;
    if (G_UNLIKELY(bits_has(placement->placed, vertex)))
        return placement_refuse(placement, FAULT_PLACED_TWICE, port, cell);

    *occupant = port;
    bits_add(placement->placed, vertex);
    placement->placed_count++;
    frontier_push(&placement->frontier, (Site){port, cell});
    return true;
}

/* Puts `corner` at the top left and applies `rule`, whose data is the placement, to each vertex as
 * it is placed. Failing to place is no error: it leaves a fault. */
G_ALWAYS_INLINE static inline bool placement_run(Placement *placement, Port corner, Visit rule,
                                                 GError **error)
{
    placement_put(placement, corner, (Cell){0});
    return frontier_spread(&placement->frontier, rule, placement, error);
}

/* Hands over the layout if it holds every vertex and passes layout_check(). Else returns NULL,
 * and leaves a fault unless the only trouble is vertices left over. */
Layout *placement_take_layout(Placement *placement);
