/* Where a component's cells go on paper, in units of the shortest bond. A flat lattice has its true
 * angles, turned so that columns count to the right and rows downwards. Layers stand side by side.
 * All cells and offsets here are in users' coordinates. */
#pragma once

#include "layout/layout.h"

typedef struct {
    double x, y;
} Spot;

typedef struct {
    const Component *component;
    Spot axes[2];           /* where those of the pattern point */
    Cell inverse[MAX_AXES]; /* of the component's axes */
    Spot origin, size;      /* of the box round the vertices */
} Projection;

Projection projection_of(const Component *component, const Cell *cell_of);
Spot project(const Projection *projection, Cell cell);

/* Whether the lattice has the cell, and it falls within the box. */
bool projection_has_cell(const Projection *projection, Cell cell);

/* The offsets of a cell's bonds, in an order that does not depend on how the pattern is turned.
 * Returns their number. */
uint32_t projection_bonds(const Projection *projection, Cell cell, Cell offsets[MAX_BONDS]);

/* Whether a bond joins the cells without crossing a seam. */
bool projection_has_bond(const Projection *projection, Cell from, Cell to);
