#include "domino.h"

#include "io/expect.h"

typedef struct {
    Figure *figure;
    Tokenizer *input;
    Place place_of[MAX_CELLS + 1]; /* [NO_VERTEX] is where the board starts */
} Reader;

static bool add_cell(Reader *reader, Cell cell, Token token, GError **error)
{
    if (text_equal(token.text, text_of(".")))
        return true;
    if (!figure_add_cell(reader->figure, cell, token.text, error)) {
        tokenizer_locate_error(reader->input, token.place, error);
        return false;
    }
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
        if (!g_ascii_isalnum(*letter.text.bytes) && *letter.text.bytes != '.')
            return fail_expecting(reader->input, &letter, error, "a chip's letter or '.'");
        if (!add_cell(reader, (Cell){.row = row, .column = (int32_t)column}, letter, error))
            return false;
    }
    return true;
}

bool domino_read(Figure *figure, Tokenizer *input, GError **error)
{
    static const Range header[] = {
        {"the number of rows", 1, MAX_BOARD_SIDE},
        {"the number of columns", 1, MAX_BOARD_SIDE},
    };
    uint32_t size[2] = {0};
    Text ahead;
    if (!expect_header(input, header, 2, size, error) ||
        !figure_init(figure, size[0], size[1], error) || !tokenizer_peek(input, &ahead, error))
        return false;

    Reader reader = {figure, input, {tokenizer_place(input)}};
    for (int32_t row = 0; row < (int32_t)figure->rows; row++)
        if (!read_row(&reader, row, error))
            return false;
    if (!expect_end(input, figure->rows, "row", error))
        return false;

    Vertex culprit = NO_VERTEX;
    if (figure_finish(figure, &culprit, error))
        return true;
    tokenizer_locate_error(input, reader.place_of[culprit], error);
    return false;
}
