/* Rows and columns for points that lie on a sheet, from their coordinates alone. */
#pragma once

#include "base/monitor.h"
#include "layout/layout.h"
#include "points/chart.h"

enum { MAX_POINTS = MAX_VERTICES };

typedef struct {
    const char *lattice; /* one of POINT_LATTICES, or NULL to recognise it */
    Cell size;           /* of the one grid that is wanted; zero if it is not known */
    bool is_geographic;
    double seconds; /* 0 for no limit; negative for DEFAULT_TIME_LIMIT a million points */
    Orientation orientation;
} PointsOptions;

/* What explains a grid. */
typedef enum { MODEL_AFFINE, MODEL_CURVED, MODEL_SEPARABLE, MODEL_GROWN } Model;

extern const char *const MODEL_NAMES[];

/* An empty cell within a component's outline, and where its point would lie. */
typedef struct {
    Cell cell;
    double at[MAX_AXES];
} MissingCell;

typedef struct {
    Model model;
    double rms, worst;    /* how far the points lie from where the model puts them, in steps */
    double pitch[2];      /* from row to row, and from column to column */
    double angle;         /* in degrees, from +x towards +y, in which the columns count */
    MissingCell *missing; /* row by row */
    size_t missing_count;
    Cell *lanes; /* the rows and columns without a point; the other coordinate is -1 */
    size_t lane_count;
} GridFit;

typedef struct {
    Layout layout;
    GridFit *fits; /* by component */
    size_t fit_count;
    Chart chart; /* in which the grids were found */
} PointGrids;

void point_grids_clear(PointGrids *grids);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PointGrids, point_grids_clear)

/* The names of the lattices that points can show, followed by NULL. */
extern const char *const POINT_LATTICES[];

/* Whether a caller's array makes a PointSet. */
bool check_points(const double *coordinates, size_t count, size_t dimensions, GError **error);

/* Fails with no solution if the points show no grid, and as undecided if they show several. */
bool find_grids(const PointSet *points, const PointsOptions *options, PointGrids *grids,
                const Monitor *monitor, GError **error);

/* Where the other points put one, and how far it lies from there, in the input's units. */
typedef struct {
    double at[MAX_AXES];
    double residual;
} FittedPoint;

/* By the input's vertices; NAN for a stray. Free it with array_free(). In describe.c. */
FittedPoint *fit_points(const PointGrids *grids, uint32_t count, GError **error);
