/* Building the tables in which the library hands an answer out. */
#pragma once

#include "base/array.h"
#include "base/text.h"
#include "core/cell.h"

#include <gridrec/answer.h>

typedef struct {
    GridrecTable items; /* first, so that the caller's pointer leads back here */
    GStringChunk *text; /* behind the strings */
} Table;

/* Each gives an empty table its size and its items, which start as zero. */
int64_t *table_of_integers(Table *table, size_t rows, size_t columns, GError **error);
double *table_of_reals(Table *table, size_t rows, size_t columns, GError **error);
bool table_of_strings(Table *table, size_t rows, GError **error);

void table_set_string(Table *table, size_t row, Text text);

/* One column, with `offset` added to each number. */
bool table_of_list(Table *table, const uint32_t *numbers, size_t count, int64_t offset,
                   GError **error);

/* Stores three numbers, of which the last is 0 on a sheet. Returns the item after them. */
static inline int64_t *put_cell(int64_t *items, Cell cell, uint32_t dimensions)
{
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        *items++ = axis < dimensions ? cell.at[axis] : 0;
    return items;
}
