/* The grid near one cell, and points as it sees them. */
#pragma once

#include "core/graph.h"
#include "points/tunables.h"
#include "points/vector.h"

/* Where a cell's point should lie, and the steps to the next row and column. */
typedef struct {
    Vector origin, steps[2];
    double sigma; /* of the origin along each axis, in steps */
} Frame;

/* An offset from a frame's origin, in steps. */
typedef struct {
    Vertex point;
    double row, column, height;
} Hit;

/* The vectors whose products with an offset are its row, column and height. */
typedef struct {
    Vector row, column, height;
    double step; /* the root of a cell's area */
} Dual;

static inline double frame_area(const Frame *frame)
{
    return vector_length(vector_cross(frame->steps[0], frame->steps[1]));
}

static inline Dual frame_dual(const Frame *frame)
{
    const Vector normal = vector_cross(frame->steps[0], frame->steps[1]);
    const double square = vector_dot(normal, normal);
    const double step = sqrt(sqrt(square));
    const Vector scaled = vector_times(normal, 1 / square);
    return (Dual){vector_cross(frame->steps[1], scaled), vector_cross(scaled, frame->steps[0]),
                  vector_times(scaled, step * HEIGHT_WEIGHT), step};
}

static inline Hit dual_locate(const Dual *dual, Vector offset, Vertex point)
{
    return (Hit){point, vector_dot(offset, dual->row), vector_dot(offset, dual->column),
                 vector_dot(offset, dual->height)};
}

static inline double hit_error(Hit hit)
{
    return sqrt(hit.row * hit.row + hit.column * hit.column + hit.height * hit.height);
}

/* Of an error in the sheet, for each square step. It is Student's t with four degrees of freedom,
 * since real errors have long tails. */
static inline double error_density(double error, double sigma)
{
    const double tail = 1 + error * error / (4 * sigma * sigma);
    return 1 / (2 * G_PI * sigma * sigma * tail * tail * tail);
}

/* Whether a point is likelier its cell's own than a stray. `prior` is the cell's chance of having
 * one, and `clutter` the strays for each cell. */
static inline bool is_likelier_placed(double error, double sigma, double prior, double clutter)
{
    return prior * error_density(error, MAX(sigma, LEAST_SIGMA)) > (1 - prior) * clutter;
}
