/* An assembled picture as text, JSON or PNG. */
#include "picture/command.h"

#include "io/escape.h"
#include "io/verdict.h"

typedef enum { SHOW_TILES, SHOW_TURNS, SHOW_BOTH } Shown;

static void write_cells(Writer *writer, const Grid *grid, Shown shown, const char *hole,
                        const char *between_cells, const char *between_rows)
{
    for (size_t i = 0; i < grid_area(grid); i++) {
        const Port top = grid->cells[i];
        write_string(writer, !i ? "" : i % grid->columns ? between_cells : between_rows);
        if (top && shown == SHOW_BOTH)
            write_format(writer, "%u/%u", top >> TILE_SIDE_BITS, top % DIRECTIONS);
        else if (top)
            write_number(writer, shown == SHOW_TURNS ? top % DIRECTIONS : top >> TILE_SIDE_BITS);
        else
            write_string(writer, hole);
    }
}

static bool write_plain(const Run *run, Output *output, GError **error)
{
    (void)error;
    const PictureState *state = run->state;
    const Grid *grid = &state->assembly.grid;
    write_format(output->writer, "%u %u\n", grid->rows, grid->columns);
    write_cells(output->writer, grid, state->shows_turns ? SHOW_BOTH : SHOW_TILES, ".", " ", "\n");
    write_char(output->writer, '\n');
    return true;
}

static bool write_json(const Run *run, Output *output, GError **error)
{
    (void)error;
    const PictureState *state = run->state;
    const GPtrArray *files = state->files;
    const Assembly *assembly = &state->assembly;
    const Grid *grid = &assembly->grid;
    Writer *writer = output->writer;
    write_format(writer,
                 "{\"status\": \"solved\", \"tile\": [%d, %d], \"shape\": [%u, %u], \"pieces\": [[",
                 assembly->cut.tile.row, assembly->cut.tile.column, grid->rows, grid->columns);
    write_cells(writer, grid, SHOW_TILES, "null", ", ", "], [");
    write_string(writer, "]], \"turns\": [[");
    write_cells(writer, grid, SHOW_TURNS, "null", ", ", "], [");
    write_string(writer, "]], \"doubtful\": [");
    for (size_t i = 0, count = 0; i < 2 * grid_area(grid); i++) {
        Vertex pair[2];
        if (doubtful_pair(assembly, i, pair))
            write_format(writer, "%s[%u, %u]", count++ ? ", " : "", pair[0], pair[1]);
    }
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *name = g_utf8_make_valid(files->pdata[i], -1);
        write_string(writer, i ? ", " : "], \"files\": [");
        write_json_string(writer, text_of(name));
    }
    write_string(writer, "]}\n");
    return true;
}

static bool write_json_refusal(const Run *run, Output *output, GError **error)
{
    (void)error;
    begin_json_verdict(output->writer, "not-a-puzzle", run->verdict);
    write_string(output->writer, "}\n");
    return true;
}

static void paint_tile(Raster *whole, const Assembly *assembly, const Cut *cut, Cell cell,
                       bool marks)
{
    static const Colour RED = {{UINT16_MAX, 0, 0, UINT16_MAX}};
    const Cell size = cut->tile;
    bool is_marked[DIRECTIONS];
    for (Direction way = UP; way < DIRECTIONS; way++)
        is_marked[way] = marks && doubtful_neighbour(assembly, cell, way);
    for (int32_t row = 0; row < size.row; row++) {
        for (int32_t column = 0; column < size.column; column++) {
            const bool is_red =
                (is_marked[UP] && row == 0) || (is_marked[DOWN] && row == size.row - 1) ||
                (is_marked[LEFT] && column == 0) || (is_marked[RIGHT] && column == size.column - 1);
            const uint8_t *from = cut_pixel(cut, grid_at(&assembly->grid, cell), row, column);
            const Cell to = {.at = {cell.row * size.row + row, cell.column * size.column + column}};
            pixel_paint(raster_pixel(whole, (size_t)to.row, (size_t)to.column), whole->format,
                        is_red ? RED : pixel_colour(from, cut->image->format));
        }
    }
}

/* A hole is black, or transparent if the tiles have alpha. */
static bool write_png(const Run *run, Output *output, GError **error)
{
    const PictureState *state = run->state;
    const Grid *grid = &state->assembly.grid;
    Cut cut = state->assembly.cut;
    cut.image = decoded_shown(&state->input);
    g_auto(Raster) whole = {
        NULL, grid->rows * (uint32_t)cut.tile.row, grid->columns * (uint32_t)cut.tile.column,
        format_union(cut.image->format, (PixelFormat){state->marks ? 3 : 1, 1})};
    if (!raster_allocate(&whole, error))
        return false;
    for (size_t i = 0; i < grid_area(grid); i++)
        if (grid->cells[i])
            paint_tile(&whole, &state->assembly, &cut, cell_at(grid, i), state->marks);
    return encode_png(&whole, output->writer, error);
}

const Format PICTURE_FORMATS[] = {
    {.name = "text", .write = write_plain},
    {.name = "json", .write = write_json, .write_verdict = write_json_refusal},
    {.name = "png", .write = write_png},
    {0},
};
