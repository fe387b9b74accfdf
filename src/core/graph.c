#include "core/graph.h"

bool graph_init(Graph *graph, size_t order, uint32_t width, GError **error)
{
    *graph = (Graph){.order = (uint32_t)order, .width = width};
    graph->slots = array_allocate(order + 1, width * sizeof(Port), error);
    return graph->slots != NULL;
}

bool graph_init_sided(Graph *graph, size_t order, uint32_t side_bits, GError **error)
{
    if (!graph_init(graph, order, UINT32_C(1) << side_bits, error))
        return false;
    graph->side_bits = side_bits;
    return true;
}

void graph_clear(Graph *graph)
{
    array_free(graph->slots);
    *graph = (Graph){0};
}

G_ALWAYS_INLINE static inline Vertex add_edges(Graph graph, const Vertex *ends, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        if (i + FETCH_DISTANCE < 2 * count)
            __builtin_prefetch(graph_slots(&graph, ends[i + FETCH_DISTANCE]), 1);
        const uint32_t degree = graph_degree(&graph, ends[i]);
        if (G_UNLIKELY(degree == graph.width))
            return ends[i];
        graph_slots(&graph, ends[i])[degree] = ends[i ^ 1];
    }
    return NO_VERTEX;
}

Vertex graph_add_edges(Graph *graph, const Vertex *ends, size_t count)
{
    /* A constant width lets the compiler count the slots without a loop. */
    if (graph->width == 4)
        return add_edges((Graph){.slots = graph->slots, .width = 4}, ends, count);
    return add_edges(*graph, ends, count);
}

G_ALWAYS_INLINE static inline size_t merge_edges(Graph graph, const Vertex *ends, size_t begin,
                                                 size_t end)
{
    for (size_t i = begin; i < end; i++) {
        if (i + FETCH_DISTANCE < end)
            __builtin_prefetch(graph_slots(&graph, ends[i + FETCH_DISTANCE]), 1);
        if (ends[i] == ends[i ^ 1] || graph_has_edge(&graph, ends[i], ends[i ^ 1]))
            continue;
        const uint32_t degree = graph_degree(&graph, ends[i]);
        if (G_UNLIKELY(degree == graph.width))
            return i;
        graph_slots(&graph, ends[i])[degree] = ends[i ^ 1];
    }
    return end;
}

size_t graph_merge_edges(Graph *graph, const Vertex *ends, size_t begin, size_t end)
{
    if (graph->width == 4)
        return merge_edges((Graph){.slots = graph->slots, .width = 4}, ends, begin, end);
    return merge_edges(*graph, ends, begin, end);
}

bool graph_resize(Graph *graph, uint32_t width, GError **error)
{
    Graph resized;
    if (!graph_init(&resized, graph->order, width, error))
        return false;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++)
        for (uint32_t slot = 0; slot < MIN(width, graph->width); slot++)
            graph_slots(&resized, vertex)[slot] = graph_slots(graph, vertex)[slot];
    graph_clear(graph);
    *graph = resized;
    return true;
}

bool graph_is_on_square(const Graph *graph, Vertex a, Vertex b)
{
    FOR_EACH_NEIGHBOUR (beside, graph, a)
        if (beside != b && graph_common_neighbour(graph, beside, b, a))
            return true;
    return false;
}

Vertex graph_common_neighbour(const Graph *graph, Vertex a, Vertex b, Vertex except)
{
    for (uint32_t slot = 0; slot < graph->width; slot++) {
        const Vertex candidate = graph_neighbour(graph, a, slot);
        if (candidate != NO_VERTEX && candidate != except && graph_has_edge(graph, b, candidate))
            return candidate;
    }
    return NO_VERTEX;
}

G_ALWAYS_INLINE static inline Vertex least_degree(Graph graph, uint32_t enough)
{
    Vertex best = NO_VERTEX;
    uint32_t least = UINT32_MAX;
    for (Vertex vertex = 1; vertex <= graph.order && least > enough; vertex++) {
        const uint32_t degree = graph_degree(&graph, vertex);
        if (degree < least) {
            least = degree;
            best = vertex;
        }
    }
    return best;
}

Vertex graph_least_degree(const Graph *graph, uint32_t enough)
{
    if (graph->width == 4)
        return least_degree((Graph){graph->slots, graph->order, 4, 0}, enough);
    return least_degree(*graph, enough);
}

static void remove_neighbour(Graph *graph, Vertex vertex, Vertex gone)
{
    Vertex *slots = graph_slots(graph, vertex);
    const uint32_t last = graph_degree(graph, vertex) - 1;
    for (uint32_t slot = 0; slot < last; slot++)
        if (slots[slot] == gone)
            slots[slot] = slots[last];
    slots[last] = NO_VERTEX;
}

void graph_remove_edge(Graph *graph, Vertex a, Vertex b)
{
    assert(graph_has_edge(graph, a, b));
    remove_neighbour(graph, a, b);
    remove_neighbour(graph, b, a);
}

bool graph_narrow(Graph *graph, GError **error)
{
    uint32_t width = 4;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++)
        while (width < graph->width && graph_slots(graph, vertex)[width])
            width *= 2;
    return width >= graph->width || graph_resize(graph, width, error);
}
