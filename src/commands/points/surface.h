/* A polynomial that takes cells to places, fitted by least squares. Degree 1 is an even grid, and
 * higher ones follow a tilt, a lens or a map's projection. */
#pragma once

#include "points/sheet.h"

enum { MOST_DEGREE = 11, MOST_TERMS = (MOST_DEGREE + 1) * (MOST_DEGREE + 2) / 2 };

typedef struct {
    uint32_t degree;
    double centre[2], scale[2]; /* these bring the cells between -1 and 1 */
    Vector terms[MOST_TERMS];   /* by degree, and then by the power of the column */

    /* The LDL factors of the normal equations, up to a higher degree. */
    uint32_t factored;
    double lower[MOST_TERMS * (MOST_TERMS + 1) / 2], inverse[MOST_TERMS];
} Surface;

static inline uint32_t terms_up_to(uint32_t degree)
{
    return (degree + 1) * (degree + 2) / 2;
}

/* Fits the points on the board, whose cells lie in that box, with the degree that costs least, up
 * to two more than it has now. False if they lie on one line of the grid. */
bool surface_fit(Surface *surface, const Sheet *sheet, Cell least, Cell most);

/* The surface along one row, by the power of the column: its place, and its step to the next row.
 */
typedef struct {
    Vector places[MOST_DEGREE + 1], steps[MOST_DEGREE + 1];
} Curve;

enum { KEPT_ROWS = 64 };

/* Evaluates a surface. It keeps the last rows, since points that follow each other share them. */
typedef struct {
    const Surface *surface;
    uint64_t is_kept; /* a bit for each slot */
    int32_t rows[KEPT_ROWS];
    Curve curves[KEPT_ROWS];
} Tracer;

static inline void tracer_init(Tracer *tracer, const Surface *surface)
{
    tracer->surface = surface;
    tracer->is_kept = 0;
}

void surface_curve(const Surface *surface, int32_t row, Curve *curve);

static inline Frame tracer_frame(Tracer *tracer, Cell cell)
{
    const Surface *surface = tracer->surface;
    const uint32_t slot = (uint32_t)cell.row % KEPT_ROWS;
    Curve *curve = &tracer->curves[slot];
    if (!bits_has(&tracer->is_kept, slot) || tracer->rows[slot] != cell.row) {
        bits_add(&tracer->is_kept, slot);
        tracer->rows[slot] = cell.row;
        surface_curve(surface, cell.row, curve);
    }
    const double column = (cell.column - surface->centre[1]) * surface->scale[1];
    Vector origin = curve->places[surface->degree];
    Vector down = {0};
    Vector across = {0};
    for (uint32_t power = surface->degree; power-- > 0;) {
        across = vector_move(origin, across, column);
        down = vector_move(curve->steps[power], down, column);
        origin = vector_move(curve->places[power], origin, column);
    }
    return (Frame){origin, {down, vector_times(across, surface->scale[1])}, 0};
}

/* The variance of the surface at a cell, in units of the jitter's: as it is, and if it had the
 * next degree, which the points may need without showing it yet. */
void surface_leverage(const Surface *surface, Cell cell, double leverage[2]);
