#include "lattice/basis.h"

#include <stdlib.h>

enum { LARGEST_ENTRY = 1 << 28 };

/* Takes from `cell` the multiple of `row` that leaves its coordinate on `axis` least. */
static bool reduce_by(Cell *cell, Cell row, uint32_t axis)
{
    const int64_t times = floor_divide(cell->at[axis], row.at[axis]);
    for (; axis < MAX_AXES; axis++) {
        const int64_t rest = cell->at[axis] - times * row.at[axis];
        if (llabs(rest) > LARGEST_ENTRY)
            return false;
        cell->at[axis] = (int32_t)rest;
    }
    return true;
}

bool basis_add(Basis *basis, Cell translation)
{
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        Cell *row = &basis->rows[axis];
        if (translation.at[axis] < 0)
            translation = cell_times(translation, -1);
        /* Euclid's algorithm, on whole rows. */
        while (translation.at[axis]) {
            Cell rest = *row;
            if (!reduce_by(&rest, translation, axis))
                return false;
            *row = translation;
            translation = rest;
        }
    }
    for (uint32_t axis = 1; axis < MAX_AXES; axis++)
        for (uint32_t above = 0; above < axis && basis->rows[axis].at[axis]; above++)
            if (!reduce_by(&basis->rows[above], basis->rows[axis], axis))
                return false;
    return true;
}
