#include "domino.h"

bool figure_init(Figure *figure, uint32_t rows, uint32_t columns, GError **error)
{
    *figure = (Figure){.rows = rows, .columns = columns};
    names_init(&figure->chips, 0);
    figure->vertex_at = array_new(uint8_t, (size_t)rows * columns, error);
    return figure->vertex_at != NULL;
}

void figure_clear(Figure *figure)
{
    g_clear_pointer(&figure->vertex_at, array_free);
    names_clear(&figure->chips);
}

static size_t index_of(const Figure *figure, Cell cell)
{
    return (size_t)cell.row * figure->columns + (size_t)cell.column;
}

Vertex figure_at(const Figure *figure, Cell cell)
{
    const bool is_inside =
        (uint32_t)cell.row < figure->rows && (uint32_t)cell.column < figure->columns;
    return is_inside ? figure->vertex_at[index_of(figure, cell)] : NO_VERTEX;
}

static uint8_t add_vertex(Figure *figure, Cell cell)
{
    const uint8_t vertex = (uint8_t)++figure->cell_count;
    figure->cells[vertex] = cell;
    figure->vertex_at[index_of(figure, cell)] = vertex;
    return vertex;
}

static bool refuse_count(const char *how_many, uint32_t count, const char *things, GError **error)
{
    return fail(error, GRIDREC_ERROR_INVALID,
                "found %s%u %s, expected 6, 28, 66 or 120 chips: in a double-k set each number "
                "shows k + 2 times, which must make whole 2x2 squares, so k is 2, 6, 10 or 14, and "
                "larger sets are past the limit",
                how_many, count, things);
}

bool figure_add_cell(Figure *figure, Cell cell, Text chip, GError **error)
{
    if (figure->is_outline)
        return figure->cell_count < MAX_CELLS
                   ? add_vertex(figure, cell) != NO_VERTEX
                   : refuse_count("more than ", MAX_CELLS, "cells", error);
    uint32_t index = 0;
    if (!names_add_word(&figure->chips, chip, &index, error))
        return false;
    if (index >= MAX_CHIPS)
        return refuse_count("more than ", MAX_CHIPS, "chips", error);

    const uint8_t first = figure->first_half[index];
    if (first && figure->partner[first])
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found chip '%s' a third time, expected it on two cells", excerpt(chip).string);
    if (first && first != figure_at(figure, cell_step(cell, UP)) &&
        first != figure_at(figure, cell_step(cell, LEFT)))
        return fail(
            error, GRIDREC_ERROR_INVALID,
            "found chip '%s' again, expected it next to its other half in row %d, column %d",
            excerpt(chip).string, figure->cells[first].row + 1, figure->cells[first].column + 1);

    const uint8_t vertex = add_vertex(figure, cell);
    figure->partner[vertex] = first;
    if (first)
        figure->partner[first] = vertex;
    else
        figure->first_half[index] = vertex;
    return true;
}

bool figure_finish(Figure *figure, Vertex *lone_half, GError **error)
{
    const uint32_t chips = figure->chips.hashed;
    for (uint32_t chip = 0; chip < chips; chip++) {
        if (figure->partner[figure->first_half[chip]])
            continue;
        Spelling spelling;
        *lone_half = figure->first_half[chip];
        return fail(error, GRIDREC_ERROR_INVALID, "found chip '%s' on one cell, expected it on two",
                    excerpt(names_text(&figure->chips, chip, &spelling)).string);
    }
    for (figure->numbers = 3; figure->numbers <= MAX_NUMBERS; figure->numbers += 4)
        if (figure->cell_count == figure->numbers * (figure->numbers + 1))
            return true;
    return figure->is_outline ? refuse_count("", figure->cell_count, "cells, two a chip", error)
                              : refuse_count("", chips, chips == 1 ? "chip" : "chips", error);
}
