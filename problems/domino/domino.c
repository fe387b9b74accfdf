/* The problem's two doors: its descriptor and its library call. */
#include "domino.h"

#include <gridrec/puzzles.h>
#include <inttypes.h>

/* How one form spells a table of numbers. */
typedef struct {
    const char *row_start, *between_cells, *empty_cell, *row_end, *between_rows;
} Punctuation;

static void write_filling(const Figure *figure, const Fillings *fillings, Punctuation marks,
                          Writer *output)
{
    for (Cell cell = {0}; cell.row < (int32_t)figure->rows; cell.row++) {
        write_string(output, cell.row ? marks.between_rows : "");
        write_string(output, marks.row_start);
        for (cell.column = 0; cell.column < (int32_t)figure->columns; cell.column++) {
            const Vertex vertex = figure_at(figure, cell);
            write_string(output, cell.column ? marks.between_cells : "");
            if (vertex)
                write_number(output, fillings->number_of_cell[vertex]);
            else
                write_string(output, marks.empty_cell);
        }
        write_string(output, marks.row_end);
    }
}

static bool answer(const Job *job, GError **error)
{
    g_auto(Figure) figure = {0};
    Squares squares;
    Fillings fillings;
    if (!domino_read(&figure, job->input, error) ||
        !domino_find_squares(&figure, &squares, job->watch, error) ||
        !domino_solve(&figure, &squares, &fillings, job->watch, error))
        return false;
    if (job->format == FORMAT_SVG)
        return domino_draw(&figure, &squares, &fillings, job->output, error);

    g_autofree char *count = domino_count(&figure, &fillings);
    if (job->format == FORMAT_JSON) {
        write_format(job->output,
                     "{\"status\": \"solved\", \"shape\": [%u, %u], \"count\": \"%s\", "
                     "\"classes\": \"%" PRIu64 "\", \"pips\": [",
                     figure.rows, figure.columns, count, fillings.classes);
        write_filling(&figure, &fillings, (Punctuation){"[", ", ", "null", "]", ", "}, job->output);
        write_string(job->output, "]}\n");
    } else {
        write_format(job->output, "%s\n", count);
        write_filling(&figure, &fillings, (Punctuation){"", "", ".", "\n", ""}, job->output);
    }
    return true;
}

const Problem DOMINO = {
    .name = "domino",
    .summary = "count and find the magic fillings of a domino figure",
    .description =
        "The input is the numbers of rows and columns, then the rows: '.' for an empty cell, and "
        "one letter on both cells of each chip. The answer is the number of ways to lay a full set "
        "of dominoes on the chips so that the figure splits into 2x2 squares of one number, then "
        "one such filling. A board without any gets 0, and the reason on standard error.",
    .example = "gridrec domino figure.in -o figure.svg",
    .unsolvable_answer = "0\n",
    .answer = answer,
    .kit = &DOMINO_KIT,
};

static bool fill_figure(Figure *figure, const uint32_t *cells, size_t rows, size_t columns,
                        GError **error)
{
    if (MIN(rows, columns) < 1 || MAX(rows, columns) > MAX_BOARD_SIDE)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found %zu x %zu cells, expected sides of 1 to %d", rows, columns,
                    MAX_BOARD_SIDE);
    if (!figure_init(figure, (uint32_t)rows, (uint32_t)columns, error))
        return false;
    for (size_t i = 0; i < rows * columns; i++) {
        if (cells[i] == 0)
            continue;
        g_autofree char *chip = g_strdup_printf("%u", cells[i]);
        const Cell cell = {.row = (int32_t)(i / columns), .column = (int32_t)(i % columns)};
        if (!figure_add_cell(figure, cell, text_of(chip), error))
            return false;
    }
    Vertex culprit = NO_VERTEX;
    return figure_finish(figure, &culprit, error);
}

char *gridrec_domino_count(const uint32_t *cells, size_t rows, size_t columns,
                           const GridrecProgress *progress, GError **error)
{
    const Watch watch = {.progress = progress};
    g_auto(Figure) figure = {0};
    g_autoptr(GError) failure = NULL;
    Squares squares;
    Fillings fillings;
    if (fill_figure(&figure, cells, rows, columns, &failure) &&
        domino_find_squares(&figure, &squares, &watch, &failure) &&
        domino_solve(&figure, &squares, &fillings, &watch, &failure))
        return domino_count(&figure, &fillings);
    if (is_unsolvable(failure))
        return g_strdup("0");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}
