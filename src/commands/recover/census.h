/* What a sample of a graph's short cycles says about its lattice. */
#pragma once

#include "embed/embed.h"
#include "recover/tunables.h"

typedef struct {
    uint32_t ends;                        /* of the sample's edges; each end counts below */
    uint32_t by_cycle[LONGEST_CYCLE + 1]; /* the shortest through the edge; 0 if it is longer */
    uint32_t by_triangles[MAX_BONDS + 1]; /* that share the edge */
    uint32_t around_tubes;                /* on one triangle and a square */
    uint32_t by_degree[MAX_BONDS + 1];    /* vertices */
    uint32_t cube_corners;                /* likewise */
} Census;

void census_take(Census *census, const Subgraph *subgraph);

/* How many ends lie on a cycle of at most this length. */
uint32_t census_on_cycles(const Census *census, uint32_t length);

/* About how many ends contradict a lattice. */
uint32_t census_misfit(const Census *census, const Lattice *lattice);

/* The length of the shortest cycle through an edge, or 0 if it is above `longest`. */
uint32_t shortest_cycle(const Graph *graph, Vertex a, Vertex b, uint32_t longest);

uint32_t count_common_neighbours(const Graph *graph, Vertex a, Vertex b);

/* Two-colours a graph whose vertices are in breadth-first order. `clash` gets the ends of an edge
 * that closes an odd cycle, or NO_VERTEX. */
bool find_odd_edge(const Graph *graph, Edge *clash, GError **error);
