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

Frame surface_frame(const Surface *surface, Cell cell);

/* The variance of the surface at a cell, in units of the jitter's: as it is, and if it had the
 * next degree, which the points may need without showing it yet. */
void surface_leverage(const Surface *surface, Cell cell, double leverage[2]);
