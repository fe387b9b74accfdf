/* The plane in which points are drawn: their chart's, or the one that fits a sheet in space best.
 */
#pragma once

#include "layout/projection.h"
#include "points/chart.h"

typedef struct {
    const Chart *chart;
    double centre[MAX_AXES];
    double axes[2][MAX_AXES];
} Plane;

Plane plane_of(const Chart *chart);

/* From the input's coordinates. */
Spot plane_project(const Plane *plane, const double *coordinates);
