/* The plane in which points are drawn: their own, or the one that fits a sheet in space best. */
#pragma once

#include "layout/projection.h"
#include "points/points.h"

typedef struct {
    uint32_t dimensions;
    double unit; /* the largest coordinate, so that no square overflows */
    double centre[MAX_AXES];
    double axes[2][MAX_AXES];
} Plane;

Plane plane_of(const PointSet *points);
Spot plane_project(const Plane *plane, const double *coordinates);
