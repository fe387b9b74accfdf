#include "embed/subgraph.h"

#include "embed/tunables.h"

typedef struct {
    Frontier frontier;
    Subgraph *subgraph;
} Pruning;

/* The site's row is its height. */
static bool prune_leaf(void *data, Site site)
{
    Pruning *pruning = data;
    uint8_t *degree = pruning->subgraph->core_degree;
    degree[site.port] = 0;
    pruning->subgraph->height[site.port] = (uint8_t)MIN(site.cell.row, UINT8_MAX);
    FOR_EACH_NEIGHBOUR (neighbour, &pruning->frontier.graph, site.port)
        if (degree[neighbour] && --degree[neighbour] == 1)
            frontier_push_at(&pruning->frontier, neighbour, site.cell.row + 1, 0);
    return true;
}

/* The number of walks of `length` steps within the 2-core. */
static uint32_t count_walks(const Subgraph *subgraph, Vertex vertex, uint32_t length)
{
    if (length == 1 || subgraph->core_degree[vertex] == 0)
        return subgraph->core_degree[vertex];
    uint32_t walks = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &subgraph->graph, vertex)
        walks += count_walks(subgraph, neighbour, length - 1);
    return walks;
}

static Vertex find_seed(const Subgraph *subgraph)
{
    const Graph *graph = &subgraph->graph;
    const uint32_t length = subgraph->most_degree <= SPARSE_DEGREE ? SPARSE_WALK : DENSE_WALK;
    Vertex seed = 1;
    uint32_t best = 0;
    for (Vertex vertex = 1; vertex <= graph->order; vertex += 1 + graph->order / SEED_SAMPLES) {
        const uint32_t density =
            count_walks(subgraph, vertex, length) + graph_degree(graph, vertex);
        if (density > best) {
            best = density;
            seed = vertex;
        }
    }
    return seed;
}

G_GNUC_UNUSED static bool core_degrees_agree(const Subgraph *subgraph)
{
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++) {
        uint32_t in_core = 0;
        FOR_EACH_NEIGHBOUR (neighbour, &subgraph->graph, vertex)
            in_core += subgraph->core_degree[neighbour] != 0;
        if (subgraph->core_degree[vertex] &&
            (subgraph->core_degree[vertex] != in_core || in_core < 2))
            return false;
    }
    return true;
}

bool subgraph_survey(Subgraph *subgraph, const Monitor *monitor, GError **error)
{
    const Graph *graph = &subgraph->graph;
    assert(graph->order > 0 && graph->side_bits == 0);
    if (!(subgraph->core_degree = array_new(uint8_t, (size_t)graph->order + 1, error)) ||
        !(subgraph->height = array_new(uint8_t, (size_t)graph->order + 1, error)))
        return false;
    Pruning pruning = {.subgraph = subgraph};
    frontier_init(&pruning.frontier, graph, monitor);

    size_t ends = 0;
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        const uint32_t degree = graph_degree(graph, vertex);
        subgraph->core_degree[vertex] = (uint8_t)degree;
        ends += degree;
        least = MIN(least, degree);
        most = MAX(most, degree);
        if (degree == 1)
            frontier_push(&pruning.frontier, (Site){.port = vertex});
    }
    const bool has_run = frontier_spread(&pruning.frontier, prune_leaf, &pruning, error);
    frontier_clear(&pruning.frontier);
    subgraph->edges = ends / 2;
    subgraph->least_degree = least;
    subgraph->most_degree = most;
    subgraph->seed = most > 2 ? find_seed(subgraph) : 1;
    assert(ends % 2 == 0 && subgraph->edges + 1 >= graph->order);
    assert_slowly(!has_run || core_degrees_agree(subgraph));
    return has_run;
}

void subgraph_clear(Subgraph *subgraph)
{
    graph_clear(&subgraph->graph);
    g_clear_pointer(&subgraph->core_degree, array_free);
    g_clear_pointer(&subgraph->height, array_free);
}
