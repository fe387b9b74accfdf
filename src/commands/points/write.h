/* Writing the grids of some points, or the verdict that there are none. */
#pragma once

#include "points/command.h"

typedef struct {
    const PointTable *table;
    const PointGrids *grids;
    Writer *output;
} PointReport;

extern const Format POINTS_FORMATS[];

static inline const GridFit *fit_of(const PointGrids *grids, const Component *component)
{
    return &grids->fits[component - grids->layout.components];
}

/* As on a plate: rows A to Z and then AA, and columns from 1. The result lies in `well`. */
enum { WELL_BYTES = 24 };
const char *spell_well(Cell cell, char well[WELL_BYTES]);

/* Such as "8 x 11 square lattice, 86 points, bent; fit in steps: rms 0.012, worst 0.040". `data`
 * is the PointGrids. The caller frees it. */
char *describe_grid(const Component *component, const void *data);

/* In write_svg.c. With a verdict, it shows the bare points and the reason. */
bool write_grids_svg(PointReport report, const GError *verdict, GError **error);
