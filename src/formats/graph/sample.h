/* The first rows of a table, as one dialect reads them. */
#pragma once

#include "formats/graph/dialect.h"

typedef struct {
    GPtrArray *rows; /* of GStrv */
    size_t count;
    bool is_whole; /* it has all of the table */
} Sample;

/* `head` is the input's first block. A fault in it only ends the sample, since the dialect may be
 * the wrong one. */
bool sample_take(Sample *sample, Text head, const Dialect *dialect, GError **error);
void sample_clear(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static inline GStrv sample_row(const Sample *sample, size_t row)
{
    return g_ptr_array_index(sample->rows, row);
}

/* "" past the end of the row. */
const char *sample_field(const Sample *sample, size_t row, size_t column);

/* The number of a row's fields, without the empty ones and NetworkX's {attributes}. */
size_t sample_width(const Sample *sample, size_t row);

bool sample_has_integer(const Sample *sample, size_t row, size_t column);

/* header.c: sets the leading rows and the columns of a table of edges. `is_sheet` lets a first row
 * be a header only because it shares no name with the rest. */
void find_header(const Sample *sample, bool is_sheet, Dialect *dialect);
