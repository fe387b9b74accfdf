#include "formats/graph/projection.h"

enum { LAYER_GAP = 1 };

Spot project(const Projection *projection, Cell cell)
{
    const Component *component = projection->component;
    if (component->lattice->dimensions == 3)
        return (Spot){(double)cell.at[0] * (component->shape.at[2] + LAYER_GAP) + cell.at[2],
                      cell.at[1]};
    return (Spot){cell.column, cell.row};
}

Projection projection_of(const Component *component, const Network *network, const Cell *cell_of)
{
    (void)network, (void)cell_of;
    Projection projection = {.component = component};
    projection.size =
        project(&projection, cell_subtract(component->shape, (Cell){.at = {1, 1, 1}}));
    return projection;
}
