/* Rows and columns for points that lie on a sheet, from their coordinates alone. */
#pragma once

#include <gridrec/recover.h>

G_BEGIN_DECLS

/* What gridrec_layout_component_of() gives for a point that is on no grid. Its position is 0. */
#define GRIDREC_STRAY SIZE_MAX

/* All zero is the default. */
typedef struct {
    const char *lattice; /* "square" or "triangular"; NULL to recognise it */
    double time_limit;   /* in seconds; 0 for 10 a million points, INFINITY for none */
} GridrecPointsOptions;

/* Finds the grids among `count` points. `coordinates` holds `dimensions` finite numbers for each,
 * 2 or 3. It and `options` are borrowed for the call; `options` may be NULL. The caller owns the
 * result, in which point i is vertex i, axis 0 is the row and axis 1 the column. Points that show
 * no grid are GRIDREC_ERROR_NO_SOLUTION. About linear time. */
GRIDREC_API GridrecLayout *gridrec_points(const double *coordinates, size_t count,
                                          size_t dimensions, const GridrecPointsOptions *options,
                                          const GridrecProgress *progress, GError **error);

/* How far a component's points lie from where their neighbours put them, in steps: the root mean
 * square, and in `*worst`, unless that is NULL, the most. Both are 0 for a graph's layout. O(1). */
GRIDREC_API double gridrec_layout_fit(const GridrecLayout *layout, size_t component, double *worst);

G_END_DECLS
