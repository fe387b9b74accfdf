/* One connected plain graph, with what every search for its layout needs to know. */
#pragma once

#include "core/frontier.h"

typedef struct {
    Graph graph;
    size_t edges;
    uint32_t least_degree, most_degree;
    uint8_t *core_degree; /* in the 2-core, which is what is left without the dangling trees */
    uint8_t *height;      /* of what dangles from a vertex outside the 2-core; it saturates */
    Vertex seed;          /* lies in a dense region, where much is likely to be forced */
} Subgraph;

/* Fills in the rest from `subgraph->graph`. */
bool subgraph_survey(Subgraph *subgraph, const Monitor *monitor, GError **error);

void subgraph_clear(Subgraph *subgraph);

/* Whether each vertex has that many neighbours. With a lattice's degree, no bond is missing. */
static inline bool subgraph_is_regular(const Subgraph *subgraph, uint32_t degree)
{
    return subgraph->least_degree == degree && subgraph->most_degree == degree;
}

/* The number of independent cycles. */
static inline size_t subgraph_cycles(const Subgraph *subgraph)
{
    return subgraph->edges + 1 - subgraph->graph.order;
}
