#include "core/part.h"

#include <string.h>

enum { SEED_SAMPLES = 2048 };

typedef struct {
    Frontier frontier;
    uint8_t *degree;
} Pruning;

static bool prune_leaf(void *data, Site site)
{
    Pruning *pruning = data;
    pruning->degree[site.port] = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &pruning->frontier.graph, site.port)
        if (pruning->degree[neighbour] && --pruning->degree[neighbour] == 1)
            frontier_push(&pruning->frontier, (Site){.port = neighbour});
    return true;
}

/* The number of walks of `length` steps that stay on cycles. */
static uint32_t count_walks(const Part *part, Vertex vertex, uint32_t length)
{
    if (length == 1 || part->cycle_degree[vertex] == 0)
        return part->cycle_degree[vertex];
    uint32_t walks = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex)
        walks += count_walks(part, neighbour, length - 1);
    return walks;
}

static Vertex find_seed(const Part *part)
{
    Vertex seed = 1;
    uint32_t best = 0;
    for (Vertex vertex = 1; vertex <= part->graph.order;
         vertex += 1 + part->graph.order / SEED_SAMPLES) {
        const uint32_t density = count_walks(part, vertex, 4) + graph_degree(&part->graph, vertex);
        if (density > best) {
            best = density;
            seed = vertex;
        }
    }
    return seed;
}

bool part_survey(Part *part, const Watch *watch, GError **error)
{
    const Graph *graph = &part->graph;
    Pruning pruning = {.degree = array_new(uint8_t, (size_t)graph->order + 1, error)};
    if (!(part->cycle_degree = pruning.degree))
        return false;
    frontier_init(&pruning.frontier, graph, watch);

    size_t ends = 0;
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        const uint32_t degree = graph_degree(graph, vertex);
        pruning.degree[vertex] = (uint8_t)degree;
        ends += degree;
        least = MIN(least, degree);
        most = MAX(most, degree);
        if (degree == 1)
            frontier_push(&pruning.frontier, (Site){.port = vertex});
    }
    const bool has_run = frontier_spread(&pruning.frontier, prune_leaf, &pruning, error);
    frontier_clear(&pruning.frontier);
    part->edges = ends / 2;
    part->least_degree = least;
    part->most_degree = most;
    part->seed = most > 2 ? find_seed(part) : 1;
    return has_run;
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

bool part_without_edge(const Part *part, Vertex a, Vertex b, Part *copy, const Watch *watch,
                       GError **error)
{
    const Graph *graph = &part->graph;
    if (!graph_init(&copy->graph, graph->order, graph->width, error))
        return false;
    memcpy(copy->graph.slots, graph->slots,
           ((size_t)graph->order + 1) * graph->width * sizeof(Vertex));
    remove_neighbour(&copy->graph, a, b);
    remove_neighbour(&copy->graph, b, a);
    return part_survey(copy, watch, error);
}

void part_clear(Part *part)
{
    graph_clear(&part->graph);
    g_clear_pointer(&part->cycle_degree, array_free);
}
