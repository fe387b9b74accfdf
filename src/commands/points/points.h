/* Rows and columns for points that lie on a sheet, from their coordinates alone. */
#pragma once

#include "base/monitor.h"
#include "layout/layout.h"

enum { MAX_POINTS = MAX_VERTICES };

/* Point i is vertex i + 1. All coordinates are finite. */
typedef struct {
    const double *coordinates;
    uint32_t count;
    uint32_t dimensions; /* 2 or 3 */
} PointSet;

typedef struct {
    const char *lattice; /* one of POINT_LATTICES, or NULL to recognise it */
    double seconds;      /* 0 for no limit; negative for DEFAULT_TIME_LIMIT a million points */
    Orientation orientation;
} PointsOptions;

/* An empty cell within a component's outline, and where its point would lie. */
typedef struct {
    Cell cell;
    double at[MAX_AXES];
} MissingCell;

typedef struct {
    /* How far the points lie from where their neighbours put them, in steps. */
    double rms, worst;
    MissingCell *missing; /* row by row */
    size_t missing_count;
} GridFit;

typedef struct {
    Layout layout;
    GridFit *fits; /* by component */
} PointGrids;

void point_grids_clear(PointGrids *grids);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PointGrids, point_grids_clear)

/* The names of the lattices that points can show, followed by NULL. */
extern const char *const POINT_LATTICES[];

/* Whether a caller's array makes a PointSet. */
bool check_points(const double *coordinates, size_t count, size_t dimensions, GError **error);

/* Fails with no solution if the points show no grid. */
bool find_grids(const PointSet *points, const PointsOptions *options, PointGrids *grids,
                const Monitor *monitor, GError **error);
