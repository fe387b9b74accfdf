#include "points/plane.h"

#include <float.h>
#include <math.h>

enum { SQUARINGS = 20 };

typedef struct {
    double at[MAX_AXES][MAX_AXES];
} Matrix;

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void normalise(double *vector)
{
    const double length = sqrt(dot(vector, vector));
    for (uint32_t axis = 0; length > 0 && axis < MAX_AXES; axis++)
        vector[axis] /= length;
}

static void remove_part(double *vector, const double *direction)
{
    const double part = dot(vector, direction);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        vector[axis] -= part * direction[axis];
}

static void offset_from_centre(const Plane *plane, const double *place, double *offset)
{
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        offset[axis] = place[axis] - plane->centre[axis];
}

/* Of a symmetric matrix, scaled to stay in range. */
static Matrix squared(Matrix matrix)
{
    const double trace = MAX(matrix.at[0][0] + matrix.at[1][1] + matrix.at[2][2], DBL_MIN);
    Matrix square;
    for (uint32_t i = 0; i < MAX_AXES; i++)
        for (uint32_t k = 0; k < MAX_AXES; k++)
            matrix.at[i][k] /= trace;
    for (uint32_t i = 0; i < MAX_AXES; i++)
        for (uint32_t k = 0; k < MAX_AXES; k++)
            square.at[i][k] = dot(matrix.at[i], matrix.at[k]);
    return square;
}

/* A sheet's normal is its axis of greatest inertia, which is all that high powers keep. */
static void face_sheet(Plane *plane, const KdTree *tree)
{
    Matrix inertia = {0};
    for (Vertex point = 1; point <= tree->count; point++) {
        double offset[MAX_AXES];
        offset_from_centre(plane, tree->points[point].at, offset);
        for (uint32_t i = 0; i < MAX_AXES; i++)
            for (uint32_t k = 0; k < MAX_AXES; k++)
                inertia.at[i][k] += (i == k ? dot(offset, offset) : 0) - offset[i] * offset[k];
    }
    for (int round = 0; round < SQUARINGS; round++)
        inertia = squared(inertia);
    uint32_t hidden = 2;
    for (uint32_t axis = 0; axis < 2; axis++)
        hidden = inertia.at[axis][axis] > inertia.at[hidden][hidden] ? axis : hidden;
    double *normal = inertia.at[hidden];
    normalise(normal);

    /* The two other axes keep their directions as well as they can. */
    memset(plane->axes, 0, sizeof plane->axes);
    for (uint32_t i = 0; i < 2; i++) {
        plane->axes[i][i + (i >= hidden)] = 1;
        remove_part(plane->axes[i], normal);
        remove_part(plane->axes[i], plane->axes[1 - i]);
        normalise(plane->axes[i]);
    }
}

Plane plane_of(const Chart *chart)
{
    /* On a map, north is up. */
    Plane plane = {chart, .axes = {{1}, {0, chart_is_geographic(chart) ? -1 : 1}}};
    for (Vertex point = 1; point <= chart->tree.count; point++)
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            plane.centre[axis] += chart->tree.points[point].at[axis] / chart->tree.count;
    if (chart->dimensions == MAX_AXES)
        face_sheet(&plane, &chart->tree);
    return plane;
}

Spot plane_project(const Plane *plane, const double *coordinates)
{
    double offset[MAX_AXES];
    const Vector place = chart_place(plane->chart, coordinates);
    offset_from_centre(plane, (double[]){place.x, place.y, place.z}, offset);
    return (Spot){dot(offset, plane->axes[0]), dot(offset, plane->axes[1])};
}
