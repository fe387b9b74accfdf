#include "core/graph.h"

#include "core/scatter.h"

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

/* Edges on their way into a graph. The ends are the keys of a scatter. */
typedef struct {
    Graph graph;
    const Vertex *ends;
    size_t count;
    size_t first_refused;
} Arrivals;

static inline bool append_end(const Arrivals *arrivals, size_t at)
{
    const uint32_t degree = graph_degree(&arrivals->graph, arrivals->ends[at]);
    if (G_UNLIKELY(degree == arrivals->graph.width))
        return false;
    graph_slots(&arrivals->graph, arrivals->ends[at])[degree] = arrivals->ends[at ^ 1];
    return true;
}

static inline bool add_end(void *data, size_t at)
{
    Arrivals *arrivals = data;
    if (!append_end(arrivals, at))
        arrivals->first_refused = MIN(arrivals->first_refused, at);
    return true;
}

static inline bool merge_end(void *data, size_t at)
{
    const Arrivals *arrivals = data;
    const Vertex *ends = arrivals->ends;
    return ends[at] == ends[at ^ 1] || graph_has_edge(&arrivals->graph, ends[at], ends[at ^ 1]) ||
           append_end(arrivals, at);
}

G_ALWAYS_INLINE static inline size_t scatter_ends(Arrivals arrivals, uint32_t width, Share share,
                                                  Update update)
{
    arrivals.graph = (Graph){.slots = arrivals.graph.slots, .width = width};
    const Scatter scatter = {arrivals.ends, arrivals.count, arrivals.graph.slots,
                             width * sizeof(Port)};
    const size_t stop = scatter_share(scatter, share, update, &arrivals);
    return MIN(stop, arrivals.first_refused);
}

/* A constant width lets the compiler count the slots without a loop. */
G_ALWAYS_INLINE static inline size_t take_share(const Arrivals *arrivals, Share share,
                                                Update update)
{
    return arrivals->graph.width == 4
               ? scatter_ends(*arrivals, 4, share, update)
               : scatter_ends(*arrivals, arrivals->graph.width, share, update);
}

static size_t add_share(void *arrivals, Share share)
{
    return take_share(arrivals, share, add_end);
}

static size_t merge_share(void *arrivals, Share share)
{
    return take_share(arrivals, share, merge_end);
}

Vertex graph_add_edges(Graph *graph, const Vertex *ends, size_t count, Team *team)
{
    Arrivals arrivals = {*graph, ends, 2 * count, 2 * count};
    const size_t refused = scatter_run(team, 2 * count, graph->order, add_share, &arrivals);
    return refused < 2 * count ? ends[refused] : NO_VERTEX;
}

size_t graph_merge_edges(Graph *graph, const Vertex *ends, size_t count, Team *team)
{
    Arrivals arrivals = {*graph, ends, 2 * count, 2 * count};
    return scatter_run(team, 2 * count, graph->order, merge_share, &arrivals);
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
        return least_degree((Graph){.slots = graph->slots, .order = graph->order, .width = 4},
                            enough);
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
