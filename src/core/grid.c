#include "core/grid.h"

bool grid_init(Grid *grid, Cell size, uint32_t side_bits, GError **error)
{
    *grid = (Grid){NULL, (uint32_t)size.row, (uint32_t)size.column, side_bits};
    grid->cells = array_allocate(grid->rows, grid->columns * sizeof(Port), error);
    return grid->cells != NULL;
}

Grid *grid_view(const Grid *grid, uint32_t quarters, bool is_mirrored, GError **error)
{
    const Cell old = {.row = (int32_t)grid->rows, .column = (int32_t)grid->columns};
    Grid view;
    if (!grid_init(&view, quarters % 2 ? (Cell){.row = old.column, .column = old.row} : old,
                   grid->side_bits, error))
        return NULL;
    for (Cell cell = {0}; cell.row < old.row; cell.row++) {
        for (cell.column = 0; cell.column < old.column; cell.column++) {
            Cell to = {.row = cell.row,
                       .column = is_mirrored ? old.column - 1 - cell.column : cell.column};
            for (uint32_t turn = 0; turn < quarters; turn++)
                to = (Cell){.row = to.column, .column = old.at[turn % 2] - 1 - to.row};
            const Port port = grid_at(grid, cell);
            *grid_cell(&view, to) = grid->side_bits ? port_facing(port, (Direction)quarters) : port;
        }
    }
    return g_memdup2(&view, sizeof view);
}

size_t gridrec_grid_rows(const GridrecGrid *grid)
{
    return grid->rows;
}

size_t gridrec_grid_columns(const GridrecGrid *grid)
{
    return grid->columns;
}

static Port port_in(const Grid *grid, size_t row, size_t column)
{
    const bool is_inside = row < grid->rows && column < grid->columns;
    return is_inside ? grid->cells[row * grid->columns + column] : NO_VERTEX;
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
