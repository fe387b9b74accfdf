/* A lattice whose axes may wrap: a plane, cylinder, torus, Möbius strip or Klein bottle. */
#pragma once

#include "lattice/wraps.h"

typedef struct {
    const Lattice *lattice;
    Wraps wraps;
    bool has_wraps;
} Space;

/* A cell that the lattice has. */
typedef struct {
    Cell cell;
    uint32_t sublattice;
} Position;

static inline Space space_new(const Lattice *lattice, Wraps wraps)
{
    return (Space){lattice, wraps, wraps_count(&wraps) > 0};
}

/* Whether it is rolled so tightly that two bonds of a cell end together, or one where it began. */
bool space_is_degenerate(const Space *space);

/* How many cells of the lattice it has; UINT64_MAX if an axis is open. */
uint64_t space_volume(const Space *space);

/* Whether both are the same but for a symmetry of their lattice. */
bool spaces_are_alike(const Space *a, const Space *b);

/* The symmetries that map the space onto itself and leave a position where it is. */
Symmetries space_symmetries_about(const Space *space, Position centre);

/* Counts through positions that differ by more than a symmetry, from `*index` = 0, as far as a
 * graph of this order needs. False after the last. */
bool space_next_anchor(const Space *space, uint32_t order, uint32_t *index, Position *anchor);

/* Whether a symmetry of the space takes one position to the other. */
bool space_anchors_are_alike(const Space *space, Position a, Position b);

static inline const Sublattice *space_sublattice(const Space *space, Position position)
{
    return &space->lattice->sublattices[position.sublattice];
}

static inline bool is_clear_along(int32_t size, int32_t coordinate, int32_t margin)
{
    return (size == 0) | ((coordinate >= margin) & (coordinate < size - margin));
}

/* Whether a cell is at least `margin` cells clear of every seam. */
static inline bool space_is_clear(const Space *space, Cell cell, int32_t margin)
{
    const Cell *size = &space->wraps.size;
    return !space->has_wraps || (is_clear_along(size->row, cell.row, margin) &&
                                 is_clear_along(size->column, cell.column, margin) &&
                                 is_clear_along(size->layer, cell.layer, margin));
}

static inline Cell space_fold(const Space *space, Cell cell)
{
    return space_is_clear(space, cell, 0) ? cell_copy(cell)
                                          : cell_copy(wraps_fold(&space->wraps, cell_copy(cell)));
}

static inline Position space_position(const Space *space, Cell cell)
{
    return (Position){space_fold(space, cell), lattice_sublattice(space->lattice, cell)};
}

static inline Position space_step(const Space *space, Position from, uint32_t bond)
{
    const Bond *own = &space_sublattice(space, from)->bonds[bond];
    return (Position){space_fold(space, cell_add(from.cell, own->offset)), own->sublattice};
}

/* The slow half of space_nearby(). */
Nearby space_nearby_over_seam(const Space *space, Position from, Cell to);

/* The bonds of `from` that end at a cell, and beside it. */
static inline Nearby space_nearby(const Space *space, Position from, Cell to)
{
    return space_is_clear(space, from.cell, 2 * space->lattice->reach)
               ? lattice_nearby(space->lattice, from.sublattice, cell_subtract(to, from.cell))
               : space_nearby_over_seam(space, (Position){cell_copy(from.cell), from.sublattice},
                                        cell_copy(to));
}

/* False only if no walk of that many steps or fewer leads there. */
bool space_may_reach(const Space *space, Position from, Cell to, uint32_t steps);
