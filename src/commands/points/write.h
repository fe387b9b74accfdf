/* Writing the grids of some points, or the verdict that there are none. */
#pragma once

#include "io/verdict.h"
#include "points/read/read.h"

typedef struct {
    const PointTable *table; /* with its fields, for CSV */
    const PointGrids *grids;
    Writer *output;
} PointReport;

/* These write nothing if they fail. */
bool write_grids(PointReport report, Format format, GError **error);
bool write_grids_verdict(PointReport report, Format format, const GError *verdict, GError **error);

static inline const GridFit *fit_of(const PointGrids *grids, const Component *component)
{
    return &grids->fits[component - grids->layout.components];
}

/* Such as "8 x 11 square lattice, 86 points; fit in steps: rms 0.012, worst 0.040". `grids` is the
 * PointGrids. The caller frees it. */
char *describe_grid(const Component *component, const void *grids);

/* In write_svg.c. With a verdict, it shows the bare points and the reason. */
bool write_grids_svg(PointReport report, const GError *verdict, GError **error);
