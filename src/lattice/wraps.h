/* How a lattice is rolled up. `Periods` is the group of motions that carry each cell onto its own
 * copies, and is easy to extend and compare. `Wraps` says the same in the terms that users get. */
#pragma once

#include "lattice/symmetry.h"

typedef struct {
    Cell size; /* along each axis; 0 if it is open */

    /* In the plane, one axis may be twisted: stepping off its far end turns the other coordinate
     * c into (mirror ? -c : c) + shift. */
    uint32_t twisted;
    int32_t shift;
    bool mirror;
} Wraps;

static inline uint32_t wraps_count(const Wraps *wraps)
{
    return (uint32_t)(!!wraps->size.row + !!wraps->size.column + !!wraps->size.layer);
}

static inline bool wraps_are_twisted(const Wraps *wraps)
{
    return wraps->mirror || wraps->shift;
}

/* Orders wraps from the simplest: fewer, then plain before shifted before mirrored. */
int wraps_compare(const Wraps *a, const Wraps *b);

/* Where a coordinate across the twisted axis goes, once the one along that axis is folded. */
int32_t wraps_untwist(const Wraps *wraps, int32_t along, int32_t across);

static inline int32_t fold_coordinate(int32_t coordinate, int32_t size)
{
    return size ? modulo(coordinate, size) : coordinate;
}

/* Brings any cell into range along the wrapped axes. */
static inline Cell wraps_fold(const Wraps *wraps, Cell cell)
{
    if (wraps_are_twisted(wraps) && wraps->twisted)
        cell.row = wraps_untwist(wraps, cell.column, cell.row);
    else if (wraps_are_twisted(wraps))
        cell.column = wraps_untwist(wraps, cell.row, cell.column);
    return (Cell){.at = {fold_coordinate(cell.row, wraps->size.row),
                         fold_coordinate(cell.column, wraps->size.column),
                         fold_coordinate(cell.layer, wraps->size.layer)}};
}

typedef enum { NO_GLIDE, GLIDE_ALONG_ROWS, GLIDE_ALONG_COLUMNS } Glide;

/* A translation; or a glide, which moves along axis `glide - 1` by that coordinate of `offset`, and
 * takes the other coordinate from `offset`'s. */
typedef struct {
    Cell offset;
    Glide glide;
} Period;

/* With a glide the basis is diagonal, and its row along the glide is the glide's length. Equal
 * groups have equal bytes. */
typedef struct {
    Basis basis;
    Glide glide;
    int32_t mirror_sum; /* of a coordinate across the glide and its mirror image */
} Periods;

/* False, with the group spoiled, if no wraps could have both. */
bool periods_add(Periods *periods, Period period);

Periods wraps_periods(const Wraps *wraps);

/* The wraps of a group once a symmetry has turned it. False if they cannot be told to users, who
 * know no shift in space. */
bool periods_wraps(const Periods *periods, const Lattice *lattice, uint32_t symmetry, Wraps *wraps);

/* The simplest such wraps, and the symmetry that gives them; or NO_SYMMETRY. */
uint32_t periods_simplest_wraps(const Periods *periods, const Lattice *lattice, Wraps *wraps);
