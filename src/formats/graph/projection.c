#include "formats/graph/projection.h"

#include <math.h>

enum { LAYER_GAP = 1 };

static const double SINE_60 = 0.8660254037844386;

/* A wall's cell from its first landmark: `row` counts towards the second, `column` across. */
static Cell from_landmark(const Component *component, Cell cell, uint32_t *upright, int32_t *sign)
{
    const Cell down = cell_subtract(component->landmarks[1], component->landmarks[0]);
    const Cell offset = cell_subtract(cell, component->landmarks[0]);
    *upright = down.row ? 0 : 1;
    *sign = down.at[*upright];
    return (Cell){.row = *sign * offset.at[*upright], .column = offset.at[1 - *upright]};
}

/* Each row of a wall zigzags: a cell sinks if its upright edge goes down, and rises if up. */
static Spot project_wall(const Component *component, Cell cell)
{
    static const double heavy_zigzag[] = {0.5, 0, -0.5, 0};
    uint32_t upright = 0;
    int32_t sign = 0;
    const Cell at = from_landmark(component, cell, &upright, &sign);
    const int32_t phase = modulo((int64_t)at.row + at.column, 4);
    const double zigzag = component->lattice->geometry == GEOMETRY_WALL ? (phase % 2 ? -0.25 : 0.25)
                                                                        : heavy_zigzag[phase];
    const double along = sign * (1.5 * at.row + zigzag);
    return upright ? (Spot){along, SINE_60 * at.column} : (Spot){SINE_60 * at.column, along};
}

Spot project(const Projection *projection, Cell cell)
{
    const Component *component = projection->component;
    Spot spot = {cell.column, cell.row};
    if (component->lattice->dimensions == 3)
        spot = (Spot){(double)cell.at[0] * (component->shape.at[2] + LAYER_GAP) + cell.at[2],
                      cell.at[1]};
    else if (component->lattice->geometry == GEOMETRY_SHEARED)
        spot = (Spot){cell.column + cell.row / 2.0, cell.row * SINE_60};
    else if (component->lattice->geometry != GEOMETRY_RIGHT_ANGLES)
        spot = project_wall(component, cell);
    return (Spot){spot.x - projection->origin.x, spot.y - projection->origin.y};
}

Projection projection_of(const Component *component, const Cell *cell_of)
{
    Projection projection = {.component = component};
    Spot least = {0, 0};
    Spot most = project(&projection, cell_subtract(component->shape, (Cell){.at = {1, 1, 1}}));
    for (uint32_t i = 0;
         i < component->count && component->lattice->geometry != GEOMETRY_RIGHT_ANGLES; i++) {
        const Spot spot = project(&projection, cell_of[component->vertices[i]]);
        least = i ? (Spot){fmin(least.x, spot.x), fmin(least.y, spot.y)} : spot;
        most = i ? (Spot){fmax(most.x, spot.x), fmax(most.y, spot.y)} : spot;
    }
    projection.origin = least;
    projection.size = (Spot){most.x - least.x, most.y - least.y};
    return projection;
}

bool projection_has_cell(const Projection *projection, Cell cell)
{
    const Spot spot = project(projection, cell);
    if (spot.x < -0.01 || spot.y < -0.01 || spot.x > projection->size.x + 0.01 ||
        spot.y > projection->size.y + 0.01)
        return false;
    if (projection->component->lattice->geometry != GEOMETRY_HEAVY_WALL)
        return true;
    uint32_t upright = 0;
    int32_t sign = 0;
    const Cell at = from_landmark(projection->component, cell, &upright, &sign);
    return at.row % 2 == 0 || modulo((int64_t)at.row + at.column, 4) == 1;
}

bool projection_has_step(const Projection *projection, Cell from, Cell to)
{
    const Spot a = project(projection, from);
    const Spot b = project(projection, to);
    return projection->component->lattice->geometry == GEOMETRY_RIGHT_ANGLES ||
           hypot(a.x - b.x, a.y - b.y) < 1.01;
}
