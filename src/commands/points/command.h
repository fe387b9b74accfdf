/* The state of a run of `points`. */
#pragma once

#include "driver/run.h"
#include "points/read/read.h"

extern const Command POINTS_COMMAND;

typedef struct {
    PointsOptions options;
    PointTableOptions reading;
    unsigned lattice; /* among POINT_LATTICES */
    bool shows_details;

    PointTable table;
    PointGrids grids;
} PointsState;

/* What the command takes in place of a file; see gridrec_solve_points(). */
typedef struct {
    const double *coordinates;
    size_t count, dimensions;
} PointArrays;
