/* The map grows from a corner, one diagonal at a time, each from its top end down. By a crossing's
 * turn, the crossings above it and to its left are placed and, below the top row, so is the one to
 * its right. That leaves one street, which must lead down. In the top row it leaves two, and the
 * crossing of lower degree is the one that stays on the border. */
#include "ninja.h"

static bool send_from_top_row(Placement *placement, Site site)
{
    const Graph *graph = &placement->frontier.graph;
    const Vertex left = layout_at(placement->layout, cell_step(site.cell, LEFT));
    Vertex onward[DIRECTIONS] = {0};
    size_t count = 0;
    for (uint32_t slot = 0; slot < DIRECTIONS; slot++) {
        const Vertex neighbour = graph_neighbour(graph, site.port, slot);
        if (neighbour != NO_VERTEX && neighbour != left)
            onward[count++] = neighbour;
    }
    if (count != 2)
        return placement_refuse(placement, FAULT_MISFIT, site.port, site.cell);

    /* Degrees tie only at the corner, where the lower number gives the smaller map. */
    const uint32_t degrees[2] = {graph_degree(graph, onward[0]), graph_degree(graph, onward[1])};
    const size_t right = degrees[0] != degrees[1] ? degrees[1] < degrees[0] : onward[1] < onward[0];
    return placement_put(placement, onward[right], cell_step(site.cell, RIGHT)) &&
           placement_put(placement, onward[1 - right], cell_step(site.cell, DOWN));
}

static inline bool send_down(void *data, Site site)
{
    Placement *placement = data;
    const Layout *layout = placement->layout;
    if (!layout_contains(layout, cell_step(site.cell, DOWN)))
        return true;
    if (site.cell.row == 0 && layout_contains(layout, cell_step(site.cell, RIGHT)))
        return send_from_top_row(placement, site);

    /* XOR cancels the three placed neighbours out of the four. */
    const Vertex *own = placement->frontier.graph.slots + (size_t)site.port * DIRECTIONS;
    const Vertex below = own[0] ^ own[1] ^ own[2] ^ own[3] ^
                         layout_at(layout, cell_step(site.cell, UP)) ^
                         layout_at(layout, cell_step(site.cell, LEFT)) ^
                         layout_at(layout, cell_step(site.cell, RIGHT));
    const bool is_neighbour =
        (own[0] == below) | (own[1] == below) | (own[2] == below) | (own[3] == below);
    if (below == NO_VERTEX || !is_neighbour)
        return placement_refuse(placement, FAULT_MISFIT, site.port, site.cell);
    return placement_put(placement, below, cell_step(site.cell, DOWN));
}

Layout *ninja_solve(const City *city, const Watch *watch, GError **error)
{
    g_auto(Placement) placement = {0};
    if (city->crowded == NO_VERTEX) {
        if (!placement_init(&placement, &city->graph, city->size, city->size, watch, error) ||
            !placement_run(&placement, graph_least_degree(&city->graph, 2), send_down, error))
            return NULL;
        Layout *layout = placement_take_layout(&placement);
        if (layout)
            return layout;
    }
    ninja_explain(city, placement.fault, error);
    return NULL;
}
