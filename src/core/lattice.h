/* A lattice is a small description that the embedding reads: its steps, and how far a cell is. */
#pragma once

#include "core/cell.h"

#include <stdlib.h>

enum { MAX_STEPS = 8 };

/* A set of a lattice's steps. */
typedef uint32_t Steps;

/* How a lattice is drawn with its true angles. */
typedef enum {
    GEOMETRY_RIGHT_ANGLES,
    GEOMETRY_SHEARED,
    GEOMETRY_WALL,
    GEOMETRY_HEAVY_WALL
} Geometry;

typedef struct Lattice Lattice;

struct Lattice {
    const char *name;
    uint32_t dimensions;
    uint32_t step_count;
    Cell steps[MAX_STEPS];  /* 2k + 1 undoes 2k, and steps 0, 2 and 4 go along the axes */
    uint32_t degree;        /* the most neighbours that a cell has */
    uint32_t corner_degree; /* some vertex of any finite piece has no more than this */
    bool is_bipartite;
    bool may_wrap;
    Geometry geometry;

    /* The fewest steps that could cover an offset. */
    int32_t (*distance)(Cell offset);

    /* The steps that a cell has; NULL if every cell has all. */
    Steps (*steps_at)(Cell cell);

    /* How many cells differ by more than a symmetry: those from the origin on along axis 0. */
    uint32_t kinds_of_cell;

    /* Honeycombs are slices of the cubic lattice, which keeps their symmetries linear. This is the
     * lattice that they are reported on, as a brick wall; NULL for the others. */
    const Lattice *wall;
};

extern const Lattice SQUARE_LATTICE, CUBIC_LATTICE, TRIANGULAR_LATTICE, KING_LATTICE,
    HONEYCOMB_LATTICE, HEAVY_HEX_LATTICE;

/* Those that a user can name; ends with NULL. */
enum { MAX_NAMED_LATTICES = 5 };
extern const Lattice *const LATTICES[MAX_NAMED_LATTICES + 1];

/* Lays a honeycomb's cell on its wall, with the edges along axis `upright` as the vertical ones. */
static inline Cell wall_cell(Cell cell, uint32_t upright)
{
    return (Cell){.row = cell.at[upright],
                  .column = cell.at[(upright + 1) % 3] - cell.at[(upright + 2) % 3]};
}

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

static inline Steps lattice_steps(const Lattice *lattice, Cell cell)
{
    return lattice->steps_at ? lattice->steps_at(cell) : (1U << lattice->step_count) - 1;
}
