/* A lattice is a small description that the embedding reads: its steps, and how far a cell is. */
#pragma once

#include "core/cell.h"

#include <stdlib.h>

enum { MAX_STEPS = 8 };

/* A set of a lattice's steps. */
typedef uint32_t Steps;

typedef struct {
    const char *name;
    uint32_t dimensions;
    uint32_t step_count;
    Cell steps[MAX_STEPS]; /* 2k + 1 undoes 2k, and steps 0, 2 and 4 go along the axes */
    bool is_bipartite;

    /* The fewest steps that could cover an offset. */
    int32_t (*distance)(Cell offset);
} Lattice;

extern const Lattice SQUARE_LATTICE, CUBIC_LATTICE;

/* Removes the lowest step from a set that is not empty, and returns it. */
static inline uint32_t take_step(Steps *steps)
{
    const uint32_t step = (uint32_t)__builtin_ctz(*steps);
    *steps &= *steps - 1;
    return step;
}

static inline bool has_several(Steps steps)
{
    return steps & (steps - 1);
}

/* Whether two cells are at most that many steps apart. No lattice needs more than the axes do. */
static inline bool lattice_is_within(const Lattice *lattice, Cell a, Cell b, int32_t steps)
{
    const Cell offset = cell_subtract(a, b);
    return abs(offset.row) + abs(offset.column) + abs(offset.layer) <= steps ||
           lattice->distance(offset) <= steps;
}

static inline Steps lattice_steps(const Lattice *lattice)
{
    return (1U << lattice->step_count) - 1;
}
