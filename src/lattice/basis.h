/* A group of translations, as a basis in Hermite normal form: equal groups have equal bases. */
#pragma once

#include "core/cell.h"

/* Row `a` is zero, or is zero before axis `a` and positive on it. */
typedef struct {
    Cell rows[MAX_AXES];
} Basis;

/* Adds a generator. False, with the basis spoiled, if a number outgrows every possible grid. */
bool basis_add(Basis *basis, Cell translation);

/* The least translate of a cell. `multiples`, unless NULL, gets how often each row was taken. */
Cell basis_reduce(const Basis *basis, Cell cell, Cell *multiples);

static inline uint32_t basis_rank(const Basis *basis)
{
    return (uint32_t)(!!basis->rows[0].row + !!basis->rows[1].column + !!basis->rows[2].layer);
}

static inline bool basis_equal(const Basis *a, const Basis *b)
{
    return cell_equal(a->rows[0], b->rows[0]) && cell_equal(a->rows[1], b->rows[1]) &&
           cell_equal(a->rows[2], b->rows[2]);
}

/* The sum of multiples of three vectors. */
static inline Cell combine(const Cell vectors[MAX_AXES], Cell multiples)
{
    Cell sum = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        sum = cell_add(sum, cell_times(vectors[axis], multiples.at[axis]));
    return sum;
}
