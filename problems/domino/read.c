#include "domino.h"

#include "io/expect.h"

typedef struct {
    Figure *figure;
    Tokenizer *input;
    Place place_of[MAX_CELLS + 1]; /* [NO_VERTEX] is where the board starts */
} Reader;

static bool add_cell(Reader *reader, Cell cell, Token token, GError **error)
{
    if (text_is(token.text, "."))
        return true;
    if (reader->figure->is_outline && !text_is(token.text, "#"))
        return fail_expecting(reader->input, &token, error, "'#' or '.' in an outline");
    if (!located(figure_add_cell(reader->figure, cell, token.text, error), reader->input,
                 token.place, error))
        return false;
    reader->place_of[reader->figure->cell_count] = token.place;
    return true;
}

static bool read_row(Reader *reader, int32_t row, GError **error)
{
    const Figure *figure = reader->figure;
    Token token;
    if (!tokenizer_next(reader->input, &token, error))
        return false;
    if (token.text.length != figure->columns)
        return fail_expecting(reader->input, &token, error, "row %d of %u, with %u character%s",
                              row + 1, figure->rows, figure->columns, plural(figure->columns));

    for (uint32_t column = 0; column < figure->columns; column++) {
        const Token letter = {{token.text.bytes + column, 1},
                              {token.place.line, token.place.column + column}};
        if (!figure->is_outline && !g_ascii_isalnum(*letter.text.bytes) &&
            *letter.text.bytes != '.')
            return fail_expecting(reader->input, &letter, error,
                                  "a chip's letter or '.'; for '#', use --outline");
        if (!add_cell(reader, (Cell){.row = row, .column = (int32_t)column}, letter, error))
            return false;
    }
    return true;
}

static bool read_spaced_row(Reader *reader, int32_t row, GError **error)
{
    for (Cell cell = {.row = row}; cell.column < (int32_t)reader->figure->columns; cell.column++) {
        Token token;
        if (!tokenizer_next(reader->input, &token, error))
            return false;
        if (!token.text.bytes)
            return fail_expecting(reader->input, &token, error, "column %d of row %d",
                                  cell.column + 1, row + 1);
        if (!add_cell(reader, cell, token, error))
            return false;
    }
    return true;
}

/* Whether the first row is a word for each cell rather than one word. */
static bool is_spaced(LineSurvey row, const Figure *figure)
{
    return row.first_length == figure->columns
               ? row.words == figure->columns && row.words != figure->rows && row.words > 1
               : row.words >= figure->columns;
}

bool domino_read(Figure *figure, Tokenizer *input, bool is_outline, GError **error)
{
    static const Range header[] = {
        {"the number of rows", 1, MAX_BOARD_SIDE},
        {"the number of columns", 1, MAX_BOARD_SIDE},
    };
    uint32_t size[2] = {0};
    Text ahead;
    input->hash_is_text = is_outline;
    if (!expect_header(input, header, 2, size, error) ||
        !figure_init(figure, size[0], size[1], error) || !tokenizer_peek(input, &ahead, error))
        return false;

    figure->is_outline = is_outline;
    figure->is_spaced = is_spaced(survey_line(input, &ahead), figure);
    Reader reader = {figure, input, {tokenizer_place(input)}};
    for (int32_t row = 0; row < (int32_t)figure->rows; row++)
        if (!(figure->is_spaced ? read_spaced_row : read_row)(&reader, row, error))
            return false;
    if (!expect_end(input, figure->rows, "row", error))
        return false;

    Vertex lone_half = NO_VERTEX;
    const bool is_whole = figure_finish(figure, &lone_half, error);
    return located(is_whole, input, reader.place_of[lone_half], error);
}

bool domino_take(Figure *figure, NumberTable board, GError **error)
{
    const uint32_t *cells = board.items;
    const size_t rows = board.rows;
    const size_t columns = board.columns;
    if (!check_count(rows, "rows", 1, MAX_BOARD_SIDE, error) ||
        !check_count(columns, "columns", 1, MAX_BOARD_SIDE, error) ||
        !check_given(cells, "cells", error) ||
        !figure_init(figure, (uint32_t)rows, (uint32_t)columns, error))
        return false;
    for (size_t i = 0; i < rows * columns; i++) {
        if (cells[i] == 0)
            continue;
        g_autofree char *chip = g_strdup_printf("%u", cells[i]);
        const Cell cell = {.row = (int32_t)(i / columns), .column = (int32_t)(i % columns)};
        if (!figure_add_cell(figure, cell, text_of(chip), error))
            return false;
    }
    Vertex lone_half = NO_VERTEX;
    return figure_finish(figure, &lone_half, error);
}
