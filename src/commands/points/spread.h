/* A surface that spreads from three neighbouring points.
 *
 * In turn, it is fitted to the points that have cells, and gives cells to all the points that it
 * reaches with confidence. That needs no search, crosses any gap, and averages the jitter of the
 * whole sheet. */
#pragma once

#include "points/explanation.h"
#include "points/surface.h"

enum { POINTS_PER_TASK = 1 << 14 };

typedef struct {
    Vertex points[3]; /* the centre, and those a row and a column on */
    double evidence;
} Seed;

/* The cells are on the sheet's board. */
typedef struct {
    Sheet *sheet;
    Surface surface;
    Cell least, most; /* of the cells */
    double sigma;
    uint32_t reached;      /* the points that lay within the last round's box */
    float *errors, *areas; /* by point */
    Cell *found;           /* likewise, without a layer; only where there is an area */
    Vertex *sample;
} Spread;

/* Gives cells anew to some points, or to all if they are NULL, within a margin round the old. */
void spread_assign(Spread *spread, const Vertex *points, uint32_t count, Cell margin,
                   bool is_trusted);

/* The box and the jitter of the placed points. */
void spread_measure(Spread *spread);

/* Of the terms of one coordinate beyond the even grid's three. */
double cost_of_bending(uint32_t terms, uint32_t points);

/* Spreads from a seed over some points. Returns the evidence. */
double spread_over(Spread *spread, const Seed *seed, const Vertex *points, uint32_t count);
