#include "domino.h"

#include "io/svg.h"

enum { PITCH = 44, GAP = 3, PIP_STEP = 10, PIP_RADIUS = 4 };

static void draw_pips(Writer *output, Point corner, uint8_t number)
{
    /* A bit for each place of a 3x3 pattern, row by row. */
    static const uint16_t patterns[] = {0000, 0020, 0104, 0124, 0505, 0525, 0555, 0575, 0757, 0777};
    if (number >= G_N_ELEMENTS(patterns)) {
        svg_number(output, "label", (Point){corner.x + PITCH / 2, corner.y + PITCH / 2}, PITCH / 2,
                   number);
        return;
    }
    for (int place = 0; place < 9; place++)
        if (patterns[number] >> place & 1)
            svg_circle(output, "ink",
                       (Point){corner.x + PITCH / 2 + (place % 3 - 1) * PIP_STEP,
                               corner.y + PITCH / 2 + (place / 3 - 1) * PIP_STEP},
                       PIP_RADIUS);
}

static void draw_chip(Writer *output, Point first, Point second)
{
    const Point size = {second.x - first.x + PITCH - 2 * GAP, second.y - first.y + PITCH - 2 * GAP};
    svg_rectangle(output, "ivory outlined", (Point){first.x + GAP, first.y + GAP}, size, 6);
    const Point along = first.y == second.y ? (Point){0, 1} : (Point){1, 0};
    const int near = 3 * GAP;
    const int far = PITCH - near;
    svg_line(output, "divider", (Point){second.x + along.x * near, second.y + along.y * near},
             (Point){second.x + along.x * far, second.y + along.y * far});
}

static Point corner_of(Cell cell, Cell origin)
{
    return (Point){(cell.column - origin.column) * PITCH, (cell.row - origin.row) * PITCH};
}

bool domino_draw(const Run *run, Output *picture, GError **error)
{
    const DominoState *state = run->state;
    const Figure *figure = &state->figure;
    const Fillings *fillings = &state->fillings;
    const char *count = state->solutions.total;
    Writer *output = picture->writer;
    Cell origin = figure->cells[1];
    Cell end = cell_step(figure->cells[figure->cell_count], DOWN);
    for (Vertex vertex = 1; vertex <= figure->cell_count; vertex++) {
        origin.column = MIN(origin.column, figure->cells[vertex].column);
        end.column = MAX(end.column, figure->cells[vertex].column + 1);
    }
    if (!svg_check_size((uint64_t)(end.row - origin.row), (uint64_t)(end.column - origin.column),
                        error))
        return false;

    g_autofree char *caption =
        count ? g_strdup_printf("One of %s fillings", count) : g_strdup("One filling");
    svg_begin(output, corner_of(end, origin), caption);
    for (uint32_t square = 0; square < state->squares.count; square++) {
        const Cell corner = state->squares.corner[square];
        svg_rectangle(output, svg_tint(fillings->number_of_cell[figure_at(figure, corner)]),
                      corner_of(corner, origin), (Point){2 * PITCH, 2 * PITCH}, 0);
    }
    for (Vertex vertex = 1; vertex <= figure->cell_count; vertex++) {
        const Point corner = corner_of(figure->cells[vertex], origin);
        if (vertex < fillings->partner[vertex])
            draw_chip(output, corner, corner_of(figure->cells[fillings->partner[vertex]], origin));
        draw_pips(output, corner, fillings->number_of_cell[vertex]);
    }
    svg_end(output);
    return true;
}
