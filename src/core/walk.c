#include "core/walk.h"

bool walk_init(Walk *walk, const Graph *graph, const Monitor *monitor, GError **error)
{
    *walk = (Walk){0};
    frontier_init(&walk->frontier, graph, monitor);
    if (!(walk->seen = bits_new(graph->order, error)) ||
        !(walk->order = array_new(Vertex, (size_t)graph->order + 1, error)))
        return false;
    bits_add(walk->seen, NO_VERTEX);
    return true;
}

void walk_clear(Walk *walk)
{
    frontier_clear(&walk->frontier);
    g_clear_pointer(&walk->seen, array_free);
    g_clear_pointer(&walk->order, array_free);
}

static inline void reach(Walk *walk, Vertex vertex)
{
    const bool is_new = !bits_has(walk->seen, vertex);
    bits_add(walk->seen, vertex);
    walk->order[walk->count] = vertex;
    walk->count += is_new;
    frontier_push_if(&walk->frontier, vertex << walk->frontier.graph.side_bits, is_new);
}

static inline bool reach_neighbours(void *data, Site site)
{
    Walk *walk = data;
    const Graph *graph = &walk->frontier.graph;
    for (uint32_t slot = 0; slot < graph->width; slot++)
        reach(walk, graph_neighbour(graph, site.port >> graph->side_bits, slot));
    return true;
}

bool walk_from(Walk *walk, Vertex start, GError **error)
{
    reach(walk, start);
    return frontier_spread(&walk->frontier, reach_neighbours, walk, error);
}
