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
static inline Cell basis_reduce(const Basis *basis, Cell cell, Cell *multiples)
{
    const Cell *rows = basis->rows;
    Cell times = {0};
    times.row = rows[0].row ? floor_divide(cell.row, rows[0].row) : 0;
    cell = cell_subtract(cell, cell_times(rows[0], times.row));
    times.column = rows[1].column ? floor_divide(cell.column, rows[1].column) : 0;
    cell = cell_subtract(cell, cell_times(rows[1], times.column));
    times.layer = rows[2].layer ? floor_divide(cell.layer, rows[2].layer) : 0;
    if (multiples)
        *multiples = cell_copy(times);
    return cell_subtract(cell, cell_times(rows[2], times.layer));
}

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
    return cell_add(
        cell_add(cell_times(vectors[0], multiples.row), cell_times(vectors[1], multiples.column)),
        cell_times(vectors[2], multiples.layer));
}
