/* --size: the window of known size that holds the most points of a grid. */
#include "points/explanation.h"

typedef struct {
    int32_t layer;
    uint32_t
        turns; /* by 60 degrees: among triangles, any two of three directions may be its sides */
    Cell corner;
    bool is_exchanged, is_tied;
    uint32_t count;
} Window;

static Cell turned(Cell cell, uint32_t turns)
{
    for (; turns > 0; turns--)
        cell = (Cell){.at = {cell.row + cell.column, -cell.row, cell.layer}};
    return cell;
}

/* `sums` holds the points above and left of each corner of a cell. */
static void slide(const uint32_t *sums, Cell least, Cell shape, Cell size, Window window,
                  Window *best)
{
    const size_t width = (size_t)shape.column + 1;
    /* A window that is larger than the grid could hang over either side. */
    const bool is_loose = size.row > shape.row || size.column > shape.column;
    const size_t rows = (size_t)MIN(size.row, shape.row);
    const size_t columns = (size_t)MIN(size.column, shape.column);
    for (size_t top = 0; top + rows <= (size_t)shape.row; top++) {
        for (size_t left = 0; left + columns < width; left++) {
            const uint32_t *above = sums + top * width + left;
            const uint32_t *below = above + rows * width;
            window.count = below[columns] - below[0] - above[columns] + above[0];
            window.corner = cell_moved(least, (int32_t)top, (int32_t)left);
            window.is_tied = is_loose;
            if (window.count > best->count)
                *best = window;
            else if (window.count == best->count && window.is_exchanged == best->is_exchanged)
                best->is_tied = true;
        }
    }
}

static bool search_grid(const Explanation *explanation, const SheetGrid *grid, Cell size,
                        uint32_t turns, Window *best, GError **error)
{
    const Vertex *members = explanation->members + grid->first;
    Cell least = turned(explanation->cells[members[0]], turns);
    Cell most = least;
    for (uint32_t i = 1; i < grid->count; i++)
        cell_bound(&least, &most, turned(explanation->cells[members[i]], turns));
    const Cell shape = cell_add(cell_subtract(most, least), (Cell){.at = {1, 1, 1}});
    const size_t width = (size_t)shape.column + 1;
    if (cell_volume(shape) > (size_t)SPARSEST_BOX * grid->count)
        return true;
    auto_array uint32_t *sums = array_new(uint32_t, width * ((size_t)shape.row + 1), error);
    if (!sums)
        return false;
    for (uint32_t i = 0; i < grid->count; i++) {
        const Cell cell = cell_subtract(turned(explanation->cells[members[i]], turns), least);
        sums[((size_t)cell.row + 1) * width + (size_t)cell.column + 1] = 1;
    }
    for (size_t i = width; i < width * ((size_t)shape.row + 1); i++)
        sums[i] += i % width ? sums[i - 1] + sums[i - width] - sums[i - width - 1] : 0;
    Window window = {.layer = least.layer, .turns = turns};
    least.layer = 0;
    slide(sums, least, shape, size, window, best);
    window.is_exchanged = true;
    slide(sums, least, shape, (Cell){.at = {size.column, size.row}}, window, best);
    return true;
}

bool explanation_cut_window(Explanation *explanation, Inquiry *inquiry, GError **error)
{
    const Cell size = inquiry->options->size;
    Window best = {0};
    for (uint32_t i = 0; i < explanation->grid_count; i++)
        for (uint32_t turns = 0; turns < (explanation->grids[i].lattice->triangles ? 3U : 1U);
             turns++)
            if (!search_grid(explanation, &explanation->grids[i], size, turns, &best, error))
                return false;
    for (uint32_t i = 0; i < explanation->placed; i++) {
        Cell *cell = &explanation->cells[explanation->members[i]];
        const Cell own = cell_subtract(turned(*cell, best.turns), best.corner);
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
