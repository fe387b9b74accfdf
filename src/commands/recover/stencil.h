/* Learns the lattice of a graph in which every cell has the same steps. */
#pragma once

#include "recover/unroll.h"

typedef struct {
    uint32_t dimensions, count;
    Cell steps[MAX_BONDS / 2]; /* one of each opposite pair */
} Stencil;

/* False if no neighbourhood shows one. Its steps span the integer grid, along any axes. */
bool learn_stencil(const Subgraph *subgraph, Stencil *stencil);

/* In axes.c. */

/* Whether it is a pattern's, but for the choice of axes. */
bool stencil_is_pattern(const Stencil *stencil, const Pattern *pattern);

/* With the axes that make the steps shortest. NULL without an error if they are still longer than a
 * bond may be. */
const Lattice *stencil_lattice(Layout *layout, Stencil stencil, GError **error);

/* Moves an unrolling on such a lattice, without twists, to the one whose axes follow its laps and
 * give it the smallest box. */
bool stencil_align(Layout *layout, const Subgraph *subgraph, Unrolling *unrolling, GError **error);
