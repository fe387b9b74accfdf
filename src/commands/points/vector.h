/* Vectors in space. Points of the plane have z = 0. */
#pragma once

#include <math.h>
#include <stdlib.h>

typedef struct {
    double x, y, z;
} Vector;

static inline Vector vector_add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_subtract(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_times(Vector a, double factor)
{
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

/* a + factor * b */
static inline Vector vector_move(Vector a, Vector b, double factor)
{
    return vector_add(a, vector_times(b, factor));
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(Vector a)
{
    return sqrt(vector_dot(a, a));
}

static inline int compare_reals(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static inline void sort_reals(double *reals, size_t count)
{
    qsort(reals, count, sizeof *reals, compare_reals);
}
