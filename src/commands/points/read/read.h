/* Reading a table of points. */
#pragma once

#include "core/names.h"
#include "io/table.h"
#include "points/points.h"

typedef struct {
    TableOptions table;
    const char *name; /* the column of names, by title or number; NULL to number the points */
    bool keeps_fields;
} PointTableOptions;

typedef struct {
    double *coordinates;
    uint32_t count, dimensions;
    bool is_geographic; /* by the titles */
    Names names;        /* in the order of the points */

    /* If they are kept: `width` titles, and as many fields for each point. Each ends with a NUL. */
    char *fields;
    size_t field_bytes, width;
    char delimiter;
} PointTable;

void point_table_clear(PointTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PointTable, point_table_clear)

static inline PointSet point_table_set(const PointTable *table)
{
    return (PointSet){table->coordinates, table->count, table->dimensions};
}

bool read_points(Tokenizer *input, const PointTableOptions *options, PointTable *table,
                 GError **error);
