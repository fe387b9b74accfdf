/* The cost of a graph that came off no lattice. */
#include "recover/cost.h"

#include <math.h>

static bool are_twins(const Graph *graph, Vertex a, Vertex b)
{
    const uint32_t degree = graph_degree(graph, a);
    return graph_degree(graph, b) == degree &&
           count_common_neighbours(graph, a, b) + graph_has_edge(graph, a, b) == degree;
}

/* Vertices with the same neighbours may exchange their cells. */
static double twin_bits(const Graph *graph)
{
    double bits = 0;
    for (Vertex vertex = 2; vertex <= graph->order; vertex++) {
        const Vertex pivot = graph_slots(graph, vertex)[0];
        uint32_t count = pivot < vertex && are_twins(graph, vertex, pivot) ? 2 : 1;
        FOR_EACH_NEIGHBOUR (other, graph, pivot)
            count += other < vertex && are_twins(graph, vertex, other);
        bits += log2(count);
    }
    return bits;
}

/* Stirling's formula for log2 of a factorial. */
static double permutation_bits(double count)
{
    return count * log2(count / G_E) + log2(2 * G_PI * count) / 2;
}

double listing_bits(const Subgraph *subgraph)
{
    const double order = subgraph->graph.order;
    const double pairs = order * (order - 1) / 2;
    return log2(pairs) + choice_bits(pairs, (double)subgraph->edges) - permutation_bits(order) +
           (subgraph->graph.order <= OUTLINED_GRAPH ? twin_bits(&subgraph->graph) : 0);
}
