/* A domino figure's answers, in every format. */
#include "domino.h"

/* How one form spells a table. */
typedef struct {
    const char *row_start, *between_cells, *empty_cell, *row_end, *between_rows;
    bool uses_letters;
} Punctuation;

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzAB";

static void write_cells(const Grid *grid, bool shows_chips, Punctuation marks, Writer *output)
{
    const Port *cell = grid->cells;
    for (uint32_t row = 0; row < grid->rows; row++) {
        write_string(output, row ? marks.between_rows : "");
        write_string(output, marks.row_start);
        for (uint32_t column = 0; column < grid->columns; column++, cell++) {
            const uint32_t value = shows_chips ? (*cell >> PIP_BITS) - 1 : *cell & PIP_MASK;
            write_string(output, column ? marks.between_cells : "");
            if (!*cell)
                write_string(output, marks.empty_cell);
            else if (marks.uses_letters)
                write_char(output, LETTERS[value]);
            else
                write_number(output, value);
        }
        write_string(output, marks.row_end);
    }
}

/* `grid` is NULL if only the count is wanted. */
static void write_json_filling(const Run *run, const Grid *grid, Writer *output)
{
    const DominoState *state = run->state;
    const Solutions *solutions = &state->solutions;
    write_format(output, "{\"status\": \"solved\", \"shape\": [%u, %u]", state->figure.rows,
                 state->figure.columns);
    if (solutions->total && solutions->goal != GOAL_ALL)
        write_format(output, ", \"count\": \"%s\", \"classes\": \"%s\"", solutions->total,
                     solutions->classes);
    for (int table = 0; grid && table <= state->is_outline; table++) {
        write_string(output, table ? ", \"chips\": [" : ", \"pips\": [");
        write_cells(grid, table, (Punctuation){"[", ", ", "null", "]", ", ", false}, output);
        write_char(output, ']');
    }
    write_string(output, "}\n");
}

static void write_text_filling(const Run *run, const Grid *grid, Writer *output)
{
    const DominoState *state = run->state;
    if (state->solutions.goal == GOAL_CONTEST)
        write_format(output, "%s\n", state->solutions.total);
    const bool is_spaced =
        state->figure.is_spaced || state->figure.cell_count / 2 > strlen(LETTERS);
    for (int table = 0; table <= state->is_outline; table++)
        write_cells(grid, table,
                    (Punctuation){"", is_spaced ? " " : "", ".", "\n", "", table && !is_spaced},
                    output);
}

static bool write_plain(const Run *run, Output *output, GError **error)
{
    (void)error;
    return write_solutions(run, false, write_text_filling, output->writer);
}

static bool write_json(const Run *run, Output *output, GError **error)
{
    (void)error;
    if (((const Solutions *)run->state)->goal != GOAL_COUNT)
        return write_solutions(run, true, write_json_filling, output->writer);
    write_json_filling(run, NULL, output->writer);
    return true;
}

const Format DOMINO_FORMATS[] = {
    {"text", .write = write_plain, .write_verdict = write_text_verdict},
    {"json", .write = write_json, .write_verdict = write_json_verdict},
    {"svg", .write = domino_draw, .write_verdict = write_svg_verdict},
    {0},
};
