/* All that follows from a pattern: its kinds of cell, their bonds, distances and symmetries. */
#pragma once

#include "base/array.h"
#include "lattice/basis.h"
#include "lattice/pattern.h"

enum {
    MAX_SUBLATTICES = 64,
    MAX_BONDS = 32,      /* at one cell */
    MAX_BOND_LENGTH = 8, /* along one axis */
    MAX_COORDINATE = 64, /* in a pattern, either way from 0 */
    MAX_SYMMETRIES = 64,
    MAX_FACE = 32,
    NO_SUBLATTICE = MAX_SUBLATTICES,
    NO_SYMMETRY = MAX_SYMMETRIES,
};

/* The vectors whose coordinates are -1, 0 or 1, and the walks that are tabled along them. Twelve
 * is a multiple of the short zigzags. */
enum { HEADINGS = 27, TABLED_WALK = 12 };

/* A set of one cell's bonds. */
typedef uint32_t Bonds;

/* A set of a lattice's symmetries. */
typedef uint64_t Symmetries;

typedef struct {
    Cell offset;
    uint32_t sublattice; /* of the far end */
    Bonds opposite;      /* the one that makes a straight line with it, if any */
} Bond;

/* What a symmetry makes of a sublattice's first cell and its bonds. */
typedef struct {
    Cell cell;
    uint8_t sublattice;
    uint8_t bonds[MAX_BONDS];
} Image;

/* For one offset from a cell. */
typedef struct {
    Bonds to;      /* the bond that ends there */
    Bonds towards; /* those that end beside it */
} Nearby;

/* The cells that the periods carry onto each other. */
typedef struct {
    Cell cell; /* the least of them */
    uint32_t degree;
    Bonds all;
    Bond bonds[MAX_BONDS];
    Nearby *nearby;                             /* by lattice_nearby_index() */
    int16_t advance[HEADINGS][TABLED_WALK + 1]; /* how far a walk can get along a heading */
    double displacement[MAX_AXES];              /* from the cell to where it is drawn */
    Image images[MAX_SYMMETRIES];
} Sublattice;

typedef struct {
    const Pattern *pattern; /* borrowed */
    uint32_t dimensions;
    Basis periods; /* all of them, even if the pattern gives multiples */
    Sublattice *sublattices;
    uint32_t sublattice_count;

    uint32_t degree;    /* the most bonds at a cell */
    uint32_t triangles; /* the most that share a bond */
    uint32_t girth;     /* the length of the shortest cycle */
    uint32_t face;      /* cycles up to this length tie all the bonds of a cell together */
    bool is_bipartite;

    int32_t reach; /* the longest bond, along one axis */
    Cell nearby_radius, nearby_shape;
    Nearby *nearby; /* behind the sublattices' */

    uint32_t symmetry_count; /* up to translation; the identity is the first */
    Cell period_images[MAX_SYMMETRIES][MAX_AXES];
    double drawing[MAX_AXES][MAX_AXES]; /* maps a displaced cell to true angles */
} Lattice;

/* A faulty pattern is invalid input; `*faulty_bond`, unless NULL, then gets the bond that shows it
 * or, for a fault of the whole, `bond_count`. */
Lattice *lattice_new(const Pattern *pattern, size_t *faulty_bond, GError **error);
void lattice_free(Lattice *lattice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lattice, lattice_free)

/* Whether it was learnt from a graph, now or before it was saved. */
static inline bool lattice_is_stencil(const Lattice *lattice)
{
    return lattice->sublattice_count == 1 && g_str_equal(lattice->pattern->name, STENCIL_NAME);
}

/* NO_SUBLATTICE for a cell that the pattern leaves empty. */
static inline uint32_t lattice_find_sublattice(const Lattice *lattice, Cell cell)
{
    cell = basis_reduce(&lattice->periods, cell, NULL);
    for (uint32_t index = 0; index < lattice->sublattice_count; index++)
        if (cell_equal(lattice->sublattices[index].cell, cell))
            return index;
    return NO_SUBLATTICE;
}

static inline uint32_t lattice_sublattice(const Lattice *lattice, Cell cell)
{
    const Cell *rows = lattice->periods.rows;
    const bool fills_grid = (rows[0].row | rows[1].column | rows[2].layer) == 1;
    return fills_grid ? 0 : lattice_find_sublattice(lattice, cell);
}

/* One index past the table stands for all offsets that two bonds cannot span. */
static inline size_t lattice_nearby_index(const Lattice *lattice, Cell offset)
{
    const Cell shape = lattice->nearby_shape;
    const Cell at = cell_add(offset, lattice->nearby_radius);
    const bool is_near = ((uint32_t)at.row < (uint32_t)shape.row) &
                         ((uint32_t)at.column < (uint32_t)shape.column) &
                         ((uint32_t)at.layer < (uint32_t)shape.layer);
    return is_near ? cell_index(at, shape) : cell_volume(shape);
}

static inline Nearby lattice_nearby(const Lattice *lattice, uint32_t sublattice, Cell offset)
{
    return lattice->sublattices[sublattice].nearby[lattice_nearby_index(lattice, offset)];
}

/* Removes the lowest bond from a set that is not empty, and returns it. */
static inline uint32_t take_bond(Bonds *bonds)
{
    assert(*bonds);
    const uint32_t bond = (uint32_t)__builtin_ctz(*bonds);
    *bonds &= *bonds - 1;
    return bond;
}

static inline bool has_several(Bonds bonds)
{
    return bonds & (bonds - 1);
}

/* In distance.c. */

/* Fills in `advance`, `triangles`, `girth`, `face` and `is_bipartite`. */
void lattice_measure(Lattice *lattice);

/* False only if no walk of that many steps or fewer covers the offset. */
bool lattice_may_reach(const Lattice *lattice, uint32_t sublattice, Cell offset, uint32_t steps);
