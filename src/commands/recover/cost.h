/* The one cost by which explanations of a graph are compared: the bits that it takes to say which
 * bonds are edges, which other pairs are, and what the space is. */
#pragma once

#include "lattice/occupancy.h"
#include "recover/census.h"
#include "recover/unroll.h"

/* A layout of a component, perhaps without some of its edges, and what it costs. */
typedef struct {
    Unrolling layout; /* has no cells until there is one */
    GridrecUniqueness uniqueness;
    bool was_turned; /* to stand upright */

    size_t touching; /* bonds between the vertices' cells */
    bool is_whole;   /* a box with every cell and every bond */
    double bits;
} Reading;

/* log2 of a binomial coefficient. */
double choice_bits(double all, double some);

/* What puts a third axis behind any wrap. It ranks lattices, and is no evidence against one. */
double axis_bits(const Subgraph *subgraph, const Lattice *lattice);

/* The shape of the box round a layout, with a lap along each wrapped axis. */
Cell find_box(const Unrolling *layout, uint32_t order, Cell *corner);

/* Turns the layout upright, and fills in what follows from it. Without rivals the bits are only a
 * bound. */
bool reading_weigh(Reading *reading, const Subgraph *subgraph, bool has_rivals, GError **error);

/* The bonds between the cells of a layout that drops no edge. */
bool count_touching(const Subgraph *subgraph, const Unrolling *layout, size_t *count,
                    GError **error);

/* Whole boxes come first, and then the fewest bits. */
bool reading_beats(const Reading *a, const Reading *b);

/* Whether a layout of all the edges in a space with wraps could, at its best; true without a lead.
 */
bool space_may_beat(const Space *space, const Subgraph *subgraph, const Reading *lead);

/* In outline.c. What it takes to say which cells are taken, and then which bonds between those are
 * edges. For a ragged or stringy piece that is less than to choose among all the bonds of its box.
 */
double outline_bits(const Reading *reading, const Subgraph *subgraph, const Occupancy *taken);

/* In chance.c. What it takes to say which pairs are edges with no lattice at all, less the order of
 * the names: every layout needs that too, and none counts it. */
double listing_bits(const Subgraph *subgraph);

/* The share of the bonds between its cells that are edges, less one for each dropped edge. */
double reading_usage(const Reading *reading, const Subgraph *subgraph);

/* Its short cycles may then all be laps, and say nothing against the lattice. */
static inline bool may_be_small_torus(const Subgraph *subgraph, const Lattice *lattice)
{
    return subgraph->graph.order <= FRAGMENT && subgraph_is_regular(subgraph, lattice->degree);
}

/* What the census foretells of a lattice, before anything is laid out. */
typedef struct {
    double likely_bits; /* if the graph is thick along every axis */
    double least_bits;  /* if it is as thin as its degrees allow */
    double most_usage;  /* likewise */
} Forecast;

Forecast forecast(const Census *census, const Subgraph *subgraph, const Lattice *lattice);
