#include "ninja.h"

#include "io/svg.h"

enum { PITCH = 60, RADIUS = 19 };

static Point centre_of(int row, int column)
{
    return (Point){RADIUS + column * PITCH, RADIUS + row * PITCH};
}

bool ninja_draw(const Run *run, Output *picture, GError **error)
{
    const Solutions *solutions = run->state;
    const Grid *grid = solutions->grids;
    Writer *output = picture->writer;
    if (!check_drawable(solutions, error) || !svg_check_size(grid->rows, grid->columns, error))
        return false;
    const int size = (int)grid->rows;
    const int last = size - 1;
    g_autofree char *largest = g_strdup_printf("%d", size * size);
    const int font = svg_font_to_fit(strlen(largest), 2 * RADIUS - 6, 17);
    g_autofree char *caption = g_strdup_printf("%d x %d crossings", size, size);

    const int extent = last * PITCH + 2 * RADIUS;
    svg_begin(output, (Point){extent, extent}, caption);
    svg_rectangle(output, svg_tint(2), centre_of(0, 0), (Point){last * PITCH, last * PITCH}, 0);
    for (int i = 0; i < size; i++) {
        svg_line(output, "road", centre_of(i, 0), centre_of(i, last));
        svg_line(output, "road", centre_of(0, i), centre_of(last, i));
    }
    for (Cell cell = {0}; cell.row < size; cell.row++) {
        for (cell.column = 0; cell.column < size; cell.column++) {
            const Point centre = centre_of(cell.row, cell.column);
            svg_circle(output, "paper outlined", centre, RADIUS);
            svg_number(output, "label", centre, font, grid_at(grid, cell));
        }
    }
    svg_end(output);
    return true;
}
