/* Where a component's cells go on paper, in units of one step. Layers stand side by side. */
#pragma once

#include "recover/recover.h"

typedef struct {
    double x, y;
} Spot;

typedef struct {
    const Component *component;
    Spot size; /* from the first spot to the last */
} Projection;

Projection projection_of(const Component *component, const Network *network, const Cell *cell_of);
Spot project(const Projection *projection, Cell cell);
