#include "lattice/wraps.h"

#include <stdlib.h>

/* A stout box is nicer than a thin one, and a small shift than a large one. */
static void rank_wraps(const Wraps *wraps, int64_t keys[8])
{
    const Cell size = wraps->size;
    const int32_t width = size.at[1 - wraps->twisted];
    int32_t shortest = INT32_MAX;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        shortest = size.at[axis] ? MIN(shortest, size.at[axis]) : shortest;
    keys[0] = wraps_count(wraps);
    keys[1] = wraps->mirror ? 2 : wraps->shift != 0;
    keys[2] = -shortest;
    keys[3] = wraps->mirror ? modulo(wraps->shift, 2 - width % 2)
              : width       ? MIN(modulo(wraps->shift, width), modulo(-wraps->shift, width))
                            : abs(wraps->shift);
    keys[4] = (int64_t)size.row + size.column + size.layer;
    keys[5] = MAX(MAX(size.row, size.column), size.layer);
    keys[6] = wraps->mirror ? width : 0;
    keys[7] = 0;
}

int wraps_compare(const Wraps *a, const Wraps *b)
{
    int64_t keys[2][8];
    rank_wraps(a, keys[0]);
    rank_wraps(b, keys[1]);
    size_t first = 0;
    while (first < 7 && keys[0][first] == keys[1][first])
        first++;
    return (keys[0][first] > keys[1][first]) - (keys[0][first] < keys[1][first]);
}

int32_t wraps_untwist(const Wraps *wraps, int32_t along, int32_t across)
{
    const int32_t width = wraps->size.at[1 - wraps->twisted];
    const int64_t windings = floor_divide(along, wraps->size.at[wraps->twisted]);
    int64_t moved = across;
    if (!wraps->mirror)
        moved += windings * wraps->shift;
    else if (windings % 2)
        moved = wraps->shift - moved;
    return width ? modulo(moved, width) : (int32_t)moved;
}

bool periods_add(Periods *periods, Period period)
{
    if (!period.glide && !periods->glide)
        return basis_add(&periods->basis, period.offset);
    if (period.glide && periods->glide && period.glide != periods->glide)
        return false;

    const uint32_t across = 2 - (uint32_t)MAX(period.glide, periods->glide);
    if (period.glide && !periods->glide) {
        periods->glide = period.glide;
        periods->mirror_sum = period.offset.at[across];
    }
    /* Two glides differ by a translation, and a mirror splits each translation along the axes. */
    period.offset.at[across] -= period.glide ? periods->mirror_sum : 0;
    const Cell translations[] = {periods->basis.rows[0], periods->basis.rows[1], period.offset};
    periods->basis = (Basis){0};
    for (size_t i = 0; i < G_N_ELEMENTS(translations); i++) {
        basis_add(&periods->basis, (Cell){.row = translations[i].row});
        basis_add(&periods->basis, (Cell){.column = translations[i].column});
    }
    const int32_t width = periods->basis.rows[across].at[across];
    periods->mirror_sum = width ? modulo(periods->mirror_sum, width) : periods->mirror_sum;
    return periods->basis.rows[1 - across].at[1 - across] > 0;
}

Periods wraps_periods(const Wraps *wraps)
{
    Periods periods = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        Period period = {0};
        period.offset.at[axis] = wraps->size.at[axis];
        if (axis == wraps->twisted && wraps_are_twisted(wraps)) {
            period.offset.at[1 - axis] = wraps->mirror ? wraps->shift : -wraps->shift;
            period.glide = wraps->mirror ? (Glide)(axis + 1) : NO_GLIDE;
        }
        periods_add(&periods, period);
    }
    return periods;
}

/* Cuts a group of translations open along the axes. Only `twisted` may get a shift. */
static bool cut_open(const Cell translations[MAX_AXES], uint32_t twisted, Wraps *wraps)
{
    Basis basis = {0};
    for (const Cell *own = translations; own < translations + MAX_AXES; own++)
        if (!basis_add(&basis, (Cell){.at = {own->at[twisted], own->at[1 - twisted], own->layer}}))
            return false;
    const int32_t width = basis.rows[1].column;
    *wraps = (Wraps){.size.layer = basis.rows[2].layer};
    wraps->size.at[twisted] = basis.rows[0].row;
    wraps->size.at[1 - twisted] = width;
    wraps->shift = width ? modulo(-basis.rows[0].column, width) : -basis.rows[0].column;
    wraps->twisted = wraps->shift ? twisted : 0;
    return !basis.rows[0].layer && !basis.rows[1].layer;
}

bool periods_wraps(const Periods *periods, const Lattice *lattice, uint32_t symmetry, Wraps *wraps)
{
    if (periods->glide) {
        *wraps = (Wraps){.size.at = {periods->basis.rows[0].row, periods->basis.rows[1].column},
                         .twisted = (uint32_t)periods->glide - 1,
                         .shift = periods->mirror_sum,
                         .mirror = true};
        return symmetry == 0;
    }
    Cell turned[MAX_AXES];
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        turned[axis] = symmetry_map_translation(lattice, symmetry, periods->basis.rows[axis]);
    Wraps other;
    if (!cut_open(turned, 0, wraps) || !cut_open(turned, 1, &other))
        return false;
    if (wraps_compare(&other, wraps) < 0)
        *wraps = other;
    return lattice->dimensions == 2 || !wraps->shift;
}

uint32_t periods_simplest_wraps(const Periods *periods, const Lattice *lattice, Wraps *wraps)
{
    uint32_t best = NO_SYMMETRY;
    for (uint32_t symmetry = 0; symmetry < lattice->symmetry_count; symmetry++) {
        Wraps turned;
        if (periods_wraps(periods, lattice, symmetry, &turned) &&
            (best == NO_SYMMETRY || wraps_compare(&turned, wraps) < 0)) {
            best = symmetry;
            *wraps = turned;
        }
    }
    return best;
}
