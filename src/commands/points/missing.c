/* The empty cells of a grid that should have had a point, and where those would lie. */
#include "points/sheet.h"

/* One more than the first and last place along a row or a column that has a point. */
typedef struct {
    int32_t first, last;
} Extent;

static void extend(Extent *extent, int32_t place)
{
    extent->first = extent->first ? MIN(extent->first, place + 1) : place + 1;
    extent->last = MAX(extent->last, place + 1);
}

static bool spans(Extent extent, int32_t place)
{
    return extent.first <= place && place < extent.last;
}

static bool add_missing(Sheet *sheet, Cell cell, Cell own, GridFit *fit, GError **error)
{
    Frame frame;
    const bool is_ringed =
        sheet_count_ring(sheet, own) >= RING - 2 && predict_quickly(sheet, own, &frame);
    if (!is_ringed && !predict_anywhere(sheet, own, &frame))
        return true;
    if (!array_reserve(&fit->missing, fit->missing_count + 1, error))
        return false;
    const Vector at = frame.origin;
    const double scale = sheet->tree.scale;
    const MissingCell missing = {cell, {at.x / scale, at.y / scale, at.z / scale}};
    fit->missing[fit->missing_count] = missing;
    fit->missing_count += isfinite(missing.at[0] + missing.at[1] + missing.at[2]) != 0;
    return budget_spend(&sheet->budget, 0, error);
}

/* A cell is missing if it lies between points of its row or column, or in a box that is a
 * rectangle with few points lost. */
bool list_missing_cells(Sheet *sheet, const Component *component, const Cell *cells, Axes axes,
                        int32_t patch, GridFit *fit, GError **error)
{
    const Cell shape = component->shape;
    const size_t volume = cell_volume(shape);
    if (volume == component->count || volume > (size_t)SPARSEST_BOX * component->count)
        return true;
    auto_array Extent *rows = array_new(Extent, (size_t)shape.row + (size_t)shape.column, error);
    if (!rows)
        return false;
    Extent *columns = rows + shape.row;
    for (uint32_t i = 1; i <= component->count; i++) {
        extend(&rows[cells[i].row], cells[i].column);
        extend(&columns[cells[i].column], cells[i].row);
    }
    const bool is_rectangle =
        !component->lattice->triangles && 10 * (size_t)component->count >= 8 * volume;
    const Cell steps[MAX_AXES] = {axes.steps[0], axes.steps[1]};
    for (Cell cell = {0}; cell.row < shape.row; cell.row++) {
        for (cell.column = 0; cell.column < shape.column; cell.column++) {
            Cell own = combine(steps, component_pattern_cell(component, cell));
            own.layer = patch;
            if ((is_rectangle || spans(rows[cell.row], cell.column) ||
                 spans(columns[cell.column], cell.row)) &&
                !board_at(&sheet->board, own) && !add_missing(sheet, cell, own, fit, error))
                return false;
        }
    }
    return true;
}
