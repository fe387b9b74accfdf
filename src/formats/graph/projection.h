/* Where a component's cells go on paper, in units of one step. Layers stand side by side. */
#pragma once

#include "recover/recover.h"

typedef struct {
    double x, y;
} Spot;

typedef struct {
    const Component *component;
    Spot origin, size; /* of the box round the vertices */
} Projection;

Projection projection_of(const Component *component, const Cell *cell_of);
Spot project(const Projection *projection, Cell cell);

/* A wall leaves out some of the cells of its box, and some of the steps between the others. */
bool projection_has_cell(const Projection *projection, Cell cell);
bool projection_has_step(const Projection *projection, Cell from, Cell to);
