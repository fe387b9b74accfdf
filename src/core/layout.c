#include "core/layout.h"

bool layout_init(Layout *layout, Cell size, uint32_t side_bits, GError **error)
{
    *layout = (Layout){NULL, (uint32_t)size.row, (uint32_t)size.column, side_bits};
    layout->cells = array_allocate(layout->rows, layout->columns * sizeof(Port), error);
    return layout->cells != NULL;
}

size_t gridrec_grid_rows(const GridrecGrid *grid)
{
    return grid->rows;
}

size_t gridrec_grid_columns(const GridrecGrid *grid)
{
    return grid->columns;
}

static Port port_in(const Layout *layout, size_t row, size_t column)
{
    const bool is_inside = row < layout->rows && column < layout->columns;
    return is_inside ? layout->cells[row * layout->columns + column] : NO_VERTEX;
}

uint32_t gridrec_grid_at(const GridrecGrid *grid, size_t row, size_t column)
{
    return port_in(grid, row, column) >> grid->side_bits;
}

unsigned gridrec_grid_turn(const GridrecGrid *grid, size_t row, size_t column)
{
    return port_in(grid, row, column) & ((1U << grid->side_bits) - 1);
}

void gridrec_grid_free(GridrecGrid *grid)
{
    if (grid)
        array_free(grid->cells);
    g_free(grid);
}
