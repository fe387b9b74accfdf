#include "layout/projection.h"

#include <math.h>
#include <stdlib.h>

enum { LAYER_GAP = 1 };

/* NULL for a cell that the lattice leaves empty. */
static const Sublattice *sublattice_at(const Component *component, Cell cell)
{
    const uint32_t index =
        lattice_sublattice(component->lattice, component_pattern_cell(component, cell));
    return index == NO_SUBLATTICE ? NULL : &component->lattice->sublattices[index];
}

static Spot map_spot(const Spot axes[2], double row, double column)
{
    return (Spot){row * axes[0].x + column * axes[1].x, row * axes[0].y + column * axes[1].y};
}

/* Removes rounding noise, which would move a whole coordinate to the pixel before. */
static double settle(double value)
{
    const double quarters = rint(4 * value);
    return fabs(4 * value - quarters) < 1e-7 ? quarters / 4 : value;
}

Spot project(const Projection *projection, Cell cell)
{
    const Component *component = projection->component;
    if (component->lattice->dimensions == 3)
        return (Spot){(double)cell.at[0] * (component->shape.at[2] + LAYER_GAP) + cell.at[2],
                      cell.at[1]};
    const Sublattice *own = sublattice_at(component, cell);
    const Cell at = combine(component->axes, cell);
    const Spot spot = map_spot(projection->axes, at.row + (own ? own->displacement[0] : 0),
                               at.column + (own ? own->displacement[1] : 0));
    return (Spot){settle(spot.x - projection->origin.x), settle(spot.y - projection->origin.y)};
}

/* Turns and mirrors the lattice's drawing until it is the same way up as the component. */
static void turn_drawing(Projection *projection)
{
    const Lattice *lattice = projection->component->lattice;
    const Cell *axes = projection->component->axes;
    const Spot drawn[2] = {{lattice->drawing[1][0], lattice->drawing[0][0]},
                           {lattice->drawing[1][1], lattice->drawing[0][1]}};
    const Spot down = map_spot(drawn, axes[0].row, axes[0].column);
    const Spot right = map_spot(drawn, axes[1].row, axes[1].column);
    const double length = hypot(right.x, right.y);
    const double sense = right.x * down.y - right.y * down.x < 0 ? -1 : 1;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Spot own = drawn[axis];
        projection->axes[axis] =
            (Spot){settle((right.x * own.x + right.y * own.y) / length),
                   settle((right.x * own.y - right.y * own.x) / length) * sense};
    }
}

/* By cofactors. The axes map the grid onto itself, so their determinant is 1 or -1. */
static void invert_axes(Projection *projection)
{
    const Component *component = projection->component;
    const Cell axes[MAX_AXES] = {component->axes[0], component->axes[1],
                                 component->lattice->dimensions == 3 ? component->axes[2]
                                                                     : (Cell){.layer = 1}};
    int32_t determinant = 0;
    for (uint32_t i = 0; i < MAX_AXES; i++) {
        for (uint32_t k = 0; k < MAX_AXES; k++) {
            const Cell a = axes[(k + 1) % 3];
            const Cell b = axes[(k + 2) % 3];
            projection->inverse[i].at[k] =
                a.at[(i + 1) % 3] * b.at[(i + 2) % 3] - a.at[(i + 2) % 3] * b.at[(i + 1) % 3];
        }
        determinant += axes[0].at[i] * projection->inverse[i].at[0];
    }
    assert(abs(determinant) == 1);
    for (uint32_t i = 0; i < MAX_AXES; i++)
        projection->inverse[i] = cell_times(projection->inverse[i], determinant);
}

Projection projection_of(const Component *component, const Cell *cell_of)
{
    Projection projection = {.component = component};
    invert_axes(&projection);
    if (component->lattice->dimensions == 3) {
        projection.size =
            project(&projection, cell_subtract(component->shape, (Cell){.at = {1, 1, 1}}));
        return projection;
    }
    turn_drawing(&projection);
    Spot least = project(&projection, cell_of[component->vertices[0]]);
    Spot most = least;
    for (uint32_t i = 1; i < component->count; i++) {
        const Spot spot = project(&projection, cell_of[component->vertices[i]]);
        least = (Spot){MIN(least.x, spot.x), MIN(least.y, spot.y)};
        most = (Spot){MAX(most.x, spot.x), MAX(most.y, spot.y)};
    }
    projection.origin = least;
    projection.size = (Spot){settle(most.x - least.x), settle(most.y - least.y)};
    return projection;
}

bool projection_has_cell(const Projection *projection, Cell cell)
{
    const Spot spot = project(projection, cell);
    return sublattice_at(projection->component, cell) && spot.x > -0.01 && spot.y > -0.01 &&
           spot.x < projection->size.x + 0.01 && spot.y < projection->size.y + 0.01;
}

/* Short offsets first, then by their first axis; each is followed by its opposite. */
static int rank_offset(Cell offset)
{
    const int first = offset.row ? 0 : offset.column ? 1 : 2;
    const int sign = offset.at[first] < 0 ? -1 : 1;
    int rank = (abs(offset.row) + abs(offset.column) + abs(offset.layer)) * MAX_AXES + first;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        rank = rank * (4 * MAX_BOND_LENGTH + 1) + sign * offset.at[axis];
    return 2 * rank + (sign < 0);
}

static int compare_offsets(const void *a, const void *b)
{
    return rank_offset(*(const Cell *)a) - rank_offset(*(const Cell *)b);
}

uint32_t projection_bonds(const Projection *projection, Cell cell, Cell offsets[MAX_BONDS])
{
    const Sublattice *own = sublattice_at(projection->component, cell);
    assert(own);
    for (uint32_t bond = 0; bond < own->degree; bond++)
        offsets[bond] = combine(projection->inverse, own->bonds[bond].offset);
    qsort(offsets, own->degree, sizeof *offsets, compare_offsets);
    return own->degree;
}

bool projection_has_bond(const Projection *projection, Cell from, Cell to)
{
    const Component *component = projection->component;
    const Lattice *lattice = component->lattice;
    const uint32_t own = lattice_sublattice(lattice, component_pattern_cell(component, from));
    assert(own != NO_SUBLATTICE);
    return lattice_nearby(lattice, own, combine(component->axes, cell_subtract(to, from))).to;
}
