/* The problem's two doors: its descriptor and its library call. */
#include "domino.h"

#include <gridrec/puzzles.h>
#include <inttypes.h>

/* How one form spells a table of numbers. */
typedef struct {
    const char *row_start, *between_cells, *empty_cell, *row_end, *between_rows;
} Punctuation;

static void write_filling(const Board *board, const Fillings *fillings, Punctuation marks,
                          Writer *output)
{
    for (Cell cell = {0}; cell.row < (int32_t)board->rows; cell.row++) {
        write_string(output, cell.row ? marks.between_rows : "");
        write_string(output, marks.row_start);
        for (cell.column = 0; cell.column < (int32_t)board->columns; cell.column++) {
            const Vertex vertex = board_at(board, cell);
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
    g_auto(Board) board = {0};
    Squares squares;
    Fillings fillings;
    if (!domino_read(&board, job->input, error) ||
        !domino_find_squares(&board, &squares, job->watch, error) ||
        !domino_solve(&board, &squares, &fillings, job->watch, error))
        return false;
    if (job->format == FORMAT_SVG)
        return domino_draw(&board, &squares, &fillings, job->output, error);

    g_autofree char *count = domino_count(&board, &fillings);
    if (job->format == FORMAT_JSON) {
        write_format(job->output,
                     "{\"status\": \"solved\", \"shape\": [%u, %u], \"count\": \"%s\", "
                     "\"classes\": \"%" PRIu64 "\", \"pips\": [",
                     board.rows, board.columns, count, fillings.classes);
        write_filling(&board, &fillings, (Punctuation){"[", ", ", "null", "]", ", "}, job->output);
        write_string(job->output, "]}\n");
    } else {
        write_format(job->output, "%s\n", count);
        write_filling(&board, &fillings, (Punctuation){"", "", ".", "\n", ""}, job->output);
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
    .example = "gridrec domino board.in -o figure.svg",
    .unsolvable_answer = "0\n",
    .answer = answer,
};

static bool fill_board(Board *board, const uint32_t *cells, size_t rows, size_t columns,
                       GError **error)
{
    if (MIN(rows, columns) < 1 || MAX(rows, columns) > MAX_BOARD_SIDE)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found %zu x %zu cells, expected sides of 1 to %d", rows, columns,
                    MAX_BOARD_SIDE);
    if (!board_init(board, (uint32_t)rows, (uint32_t)columns, error))
        return false;
    for (size_t i = 0; i < rows * columns; i++) {
        if (cells[i] == 0)
            continue;
        g_autofree char *chip = g_strdup_printf("%u", cells[i]);
        const Cell cell = {.row = (int32_t)(i / columns), .column = (int32_t)(i % columns)};
        if (!board_add_cell(board, cell, text_of(chip), error))
            return false;
    }
    Vertex culprit = NO_VERTEX;
    return board_finish(board, &culprit, error);
}

char *gridrec_domino_count(const uint32_t *cells, size_t rows, size_t columns,
                           const GridrecProgress *progress, GError **error)
{
    const Watch watch = {.progress = progress};
    g_auto(Board) board = {0};
    g_autoptr(GError) failure = NULL;
    Squares squares;
    Fillings fillings;
    if (fill_board(&board, cells, rows, columns, &failure) &&
        domino_find_squares(&board, &squares, &watch, &failure) &&
        domino_solve(&board, &squares, &fillings, &watch, &failure))
        return domino_count(&board, &fillings);
    if (is_unsolvable(failure))
        return g_strdup("0");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}
