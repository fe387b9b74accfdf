#include "jigsaw.h"

#include "draw/svg.h"

enum { PITCH = 64, MARK_INSET = 5 };

/* A point of a piece's side: `along` it, counter-clockwise, and `out` from the piece. */
static Point on_side(Cell cell, Direction side, int along, int out)
{
    const Point corner = {cell.column * PITCH, cell.row * PITCH};
    const Point offsets[DIRECTIONS] = {
        [UP] = {PITCH - along, -out},
        [LEFT] = {-out, along},
        [DOWN] = {along, PITCH + out},
        [RIGHT] = {PITCH + out, PITCH - along},
    };
    return (Point){corner.x + offsets[side].x, corner.y + offsets[side].y};
}

static void append_point(GString *path, const char *command, Point point)
{
    g_string_append_printf(path, "%s%d %d", command, point.x, point.y);
}

/* Tabs and sockets alternate like a chessboard, so that neighbours agree. */
static void append_side(GString *path, const Grid *grid, Cell cell, Direction side)
{
    static const Point tab[] = {{30, 4}, {20, 12}, {32, 12}, {44, 12}, {34, 4}, {39, 0}};
    if (grid_contains(grid, cell_step(cell, side))) {
        const int sign = (cell.row + cell.column + (int)side) % 2 ? 1 : -1;
        append_point(path, "L", on_side(cell, side, 25, 0));
        for (size_t i = 0; i < G_N_ELEMENTS(tab); i++)
            append_point(path, i % 3 ? " " : "C", on_side(cell, side, tab[i].x, tab[i].y * sign));
    }
    append_point(path, "L", on_side(cell, side, PITCH, 0));
}

static void draw_piece(Writer *output, const Grid *grid, Cell cell, int font)
{
    g_autoptr(GString) path = g_string_new(NULL);
    append_point(path, "M", on_side(cell, UP, 0, 0));
    for (Direction side = UP; side < DIRECTIONS; side++)
        append_side(path, grid, cell, side);
    g_autofree char *style =
        g_strconcat("outlined ", svg_tint((size_t)(cell.row + cell.column) % 2), NULL);
    svg_path(output, style, path->str);

    const Port top = grid_at(grid, cell);
    const Direction first_side = (Direction)(-top % DIRECTIONS);
    g_string_truncate(path, 0);
    append_point(path, "M", on_side(cell, first_side, 12, -MARK_INSET));
    append_point(path, "L", on_side(cell, first_side, 7, -MARK_INSET - 8));
    append_point(path, "L", on_side(cell, first_side, 17, -MARK_INSET - 8));
    svg_path(output, "mark", path->str);
    svg_number(output, "label", on_side(cell, UP, PITCH / 2, -PITCH / 2), font, piece_of(top));
}

bool jigsaw_draw(const Grid *grid, Writer *output, GError **error)
{
    if (!svg_check_size(grid->rows, grid->columns, error))
        return false;
    const Cell size = {.row = (int32_t)grid->rows, .column = (int32_t)grid->columns};
    g_autofree char *largest = g_strdup_printf("%d", size.row * size.column);
    const int font = svg_font_to_fit(strlen(largest), PITCH - 28, 20);
    g_autofree char *caption = g_strdup_printf(
        "%d x %d pieces; each arrow points at its piece's first side", size.row, size.column);

    svg_begin(output, (Point){size.column * PITCH, size.row * PITCH}, caption);
    for (Cell cell = {0}; cell.row < size.row; cell.row++)
        for (cell.column = 0; cell.column < size.column; cell.column++)
            draw_piece(output, grid, cell, font);
    svg_end(output);
    return true;
}
