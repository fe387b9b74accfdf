/* --size: the window of known size that holds the most points of a grid. */
#include "points/explanation.h"

typedef struct {
    int32_t layer;
    Cell corner;
    bool is_exchanged, is_tied;
    uint32_t count;
} Window;

/* `sums` holds the points above and left of each corner of a cell. */
static void slide(const uint32_t *sums, const SheetGrid *grid, Cell size, Window window,
                  Window *best)
{
    const size_t width = (size_t)grid->shape.column + 1;
    /* A window that is larger than the grid could hang over either side. */
    const bool is_loose = size.row > grid->shape.row || size.column > grid->shape.column;
    const size_t rows = (size_t)MIN(size.row, grid->shape.row);
    const size_t columns = (size_t)MIN(size.column, grid->shape.column);
    for (size_t top = 0; top + rows <= (size_t)grid->shape.row; top++) {
        for (size_t left = 0; left + columns < width; left++) {
            const uint32_t *above = sums + top * width + left;
            const uint32_t *below = above + rows * width;
            window.count = below[columns] - below[0] - above[columns] + above[0];
            window.corner = (Cell){.at = {(int32_t)top, (int32_t)left}};
            window.is_tied = is_loose;
            if (window.count > best->count)
                *best = window;
            else if (window.count == best->count && window.is_exchanged == best->is_exchanged)
                best->is_tied = true;
        }
    }
}

static bool search_grid(const Explanation *explanation, const SheetGrid *grid, Cell size,
                        Window *best, GError **error)
{
    const size_t width = (size_t)grid->shape.column + 1;
    if (cell_volume(grid->shape) > (size_t)SPARSEST_BOX * grid->count)
        return true;
    auto_array uint32_t *sums = array_new(uint32_t, width * ((size_t)grid->shape.row + 1), error);
    if (!sums)
        return false;
    for (uint32_t i = 0; i < grid->count; i++) {
        const Cell cell = explanation->cells[explanation->members[grid->first + i]];
        sums[((size_t)cell.row + 1) * width + (size_t)cell.column + 1] = 1;
    }
    for (size_t i = width; i < width * ((size_t)grid->shape.row + 1); i++)
        sums[i] += i % width ? sums[i - 1] + sums[i - width] - sums[i - width - 1] : 0;
    const int32_t layer = (int32_t)(grid - explanation->grids) + 1;
    slide(sums, grid, size, (Window){.layer = layer}, best);
    slide(sums, grid, (Cell){.at = {size.column, size.row}}, (Window){layer, .is_exchanged = true},
          best);
    return true;
}

bool explanation_cut_window(Explanation *explanation, Inquiry *inquiry, GError **error)
{
    const Cell size = inquiry->options->size;
    Window best = {0};
    for (uint32_t i = 0; i < explanation->grid_count; i++)
        if (!search_grid(explanation, &explanation->grids[i], size, &best, error))
            return false;
    for (uint32_t i = 0; i < explanation->placed; i++) {
        Cell *cell = &explanation->cells[explanation->members[i]];
        const Cell own = cell_subtract(*cell, best.corner);
        *cell = (Cell){.at = {own.at[best.is_exchanged], own.at[!best.is_exchanged], own.layer}};
        if (own.layer != best.layer || (uint32_t)cell->row >= (uint32_t)size.row ||
            (uint32_t)cell->column >= (uint32_t)size.column)
            cell->layer = 0;
    }
    if (best.layer) {
        explanation->grids[best.layer - 1].shape = (Cell){.at = {size.row, size.column, 1}};
        explanation->grids[best.layer - 1].lanes = (Cell){0};
    }
    if (best.is_tied)
        explanation->doubt =
            "several windows of that size hold equally many points, as when an outer row is empty; "
            "without --size, the points get their cells from the first row that has one";
    return explanation_group(explanation, &inquiry->sheet, error);
}
