/* A chart is one way to take the input's coordinates as places on a sheet. */
#pragma once

#include "points/kdtree.h"

/* Point i is vertex i + 1. All coordinates are finite. */
typedef struct {
    const double *coordinates;
    uint32_t count;
    uint32_t dimensions; /* 2 or 3 */
} PointSet;

typedef enum {
    CHART_GIVEN,
    CHART_FLAT,   /* x and y alone */
    CHART_GLOBE,  /* the stereographic projection about the points' centre, which keeps angles */
    CHART_LONLAT, /* longitude by latitude, cut open at the widest gap */
} ChartKind;

typedef struct {
    ChartKind kind;
    uint32_t input_dimensions;
    uint32_t dimensions; /* in which its points vary */
    double scale;        /* a power of two, so that no square overflows or vanishes */
    Vector centre, east, north;
    double first_longitude;
    bool counts_to_360; /* the input's longitudes do */
    KdTree tree;

    /* Added to an explanation's cost, this makes it one of the input's own coordinates. */
    double cost;
} Chart;

/* Leaves out points that repeat one, or lie too far off to compute with. */
bool chart_init(Chart *chart, ChartKind kind, const PointSet *points, Team *team, GError **error);
void chart_clear(Chart *chart);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chart, chart_clear)

Vector chart_place(const Chart *chart, const double *at);

/* The way back. A coordinate that the chart ignores is NAN. */
void chart_coordinates(const Chart *chart, Vector place, double at[MAX_AXES]);

/* A short step at a place, in the input's units; on the globe in metres east and north. */
Vector chart_true_step(const Chart *chart, Vector place, Vector step);

static inline bool chart_is_geographic(const Chart *chart)
{
    return chart->kind == CHART_GLOBE || chart->kind == CHART_LONLAT;
}
