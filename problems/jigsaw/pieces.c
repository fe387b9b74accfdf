#include "pieces.h"

#include "io/expect.h"

/* The header is `H W` if its line has just two words, or if all is on one line and that fits. */
static bool has_two_numbers(Tokenizer *input, uint64_t header_line, bool *has_two, GError **error)
{
    Text ahead;
    if (!tokenizer_peek(input, &ahead, error))
        return false;
    *has_two = tokenizer_place(input).line == header_line &&
               survey_line(input, &ahead).words % PIECE_SIDES == 1;
    return true;
}

static bool read_width(PieceReader *reader, GError **error)
{
    Tokenizer *input = reader->source->input;
    const uint32_t height = reader->count;
    Token token;
    uint32_t width = 0;
    if (!tokenizer_next(input, &token, error) ||
        !token_in_range(input, &token, (Range){"the width", 1, reader->most / height}, &width,
                        error))
        return false;
    if (!reader->size.row)
        reader->size = (Cell){.row = (int32_t)height, .column = (int32_t)width};
    reader->count = reader->source->rules->is_partial ? 0 : height * width;
    return true;
}

static bool check_demand(const Rules *rules, uint32_t count, GError **error)
{
    return !pieces_demanded(rules) || pieces_demanded(rules) == count ||
           fail_usage(error, "found %u pieces, but --size is %dx%d", count, rules->size.row,
                      rules->size.column);
}

static bool read_header(PieceReader *reader, GError **error)
{
    Tokenizer *input = reader->source->input;
    const Rules *rules = reader->source->rules;
    const bool takes_size = rules->has_repeats || rules->is_partial;
    const Range first = {takes_size ? "the number of pieces, or the height"
                                    : "the number of pieces",
                         1, reader->most};
    if (!expect_header(input, &first, 1, &reader->count, error))
        return false;
    const Place place = {tokenizer_place(input).line, 1};
    bool has_two = false;
    if ((takes_size && !has_two_numbers(input, place.line, &has_two, error)) ||
        (has_two && !read_width(reader, error)))
        return false;
    return located(check_demand(rules, reader->count, error), input, place, error);
}

static bool open_numbers(PieceReader *reader, GError **error)
{
    const Rules *rules = reader->source->rules;
    const NumberTable *numbers = &reader->source->numbers;
    if (!check_count(numbers->rows, "pieces", 1, reader->most, error) ||
        !check_given(numbers->items, "labels", error))
        return false;
    reader->count = (uint32_t)numbers->rows;
    reader->shape.has_header = true;
    return check_demand(rules, reader->count, error);
}

static bool open_text(PieceReader *reader, GError **error)
{
    reader->source->input->hash_is_text = reader->border->str[0] == '#';
    return file_shape_find(&reader->shape, reader->source, error) &&
           (!reader->shape.has_header || read_header(reader, error));
}

bool pieces_open(PieceReader *reader, const PieceSource *source, uint32_t most, GError **error)
{
    const Rules *rules = source->rules;
    *reader = (PieceReader){.source = source, .most = most, .size = rules->size};
    reader->storage = g_string_new(NULL);
    const Text border =
        plain_integer(text_of(rules->border ? rules->border : "0"), reader->storage);
    reader->border = g_string_new_len(border.bytes, (gssize)border.length);
    if (!(source->input ? open_text : open_numbers)(reader, error))
        return false;
    if ((int64_t)reader->size.row * reader->size.column > most)
        return fail(error, GRIDREC_ERROR_INVALID, "found --size %dx%d, expected at most %u cells",
                    reader->size.row, reader->size.column, most);
    if (!reader->shape.has_header)
        reader->count = (uint32_t)pieces_demanded(rules);
    if (reader->shape.is_list)
        return piece_list_open(&reader->list, source->input, error);
    return !reader->shape.has_titles || piece_row_read(&reader->row, source->input, error);
}

void pieces_clear(PieceReader *reader)
{
    piece_row_clear(&reader->row);
    piece_list_clear(&reader->list);
    if (reader->border)
        g_string_free(g_steal_pointer(&reader->border), TRUE);
    if (reader->storage)
        g_string_free(g_steal_pointer(&reader->storage), TRUE);
}

static bool read_loose_sides(PieceReader *reader, GError **error)
{
    PieceRow *row = &reader->row;
    for (row->count = 0; row->count < PIECE_SIDES;) {
        Token token;
        if (!tokenizer_next(reader->source->input, &token, error))
            return false;
        if (!token.text.bytes && !reader->count)
            return fail_expecting(reader->source->input, &token, error, "side %zu of piece %u",
                                  row->count + 1, reader->taken);
        if (!token.text.bytes)
            return fail_expecting(reader->source->input, &token, error,
                                  "side %zu of piece %u of %u", row->count + 1, reader->taken,
                                  reader->count);
        piece_row_add(row, token);
    }
    return true;
}

static bool read_listed_sides(PieceReader *reader, GError **error)
{
    for (reader->row.count = 0; reader->row.count < PIECE_SIDES;) {
        if (!piece_list_expect_side(&reader->list, error))
            return false;
        piece_row_add(&reader->row, reader->list.item);
        if (!piece_list_advance(&reader->list, error))
            return false;
    }
    return true;
}

static bool check_piece_number(PieceReader *reader, GError **error)
{
    const Token token = {text_in(reader->row.words[0]), reader->row.places[0]};
    int64_t number = 0;
    const bool is_number = parse_integer(token.text, &number);
    reader->counts_from_zero |= reader->taken == 1 && is_number && number == 0;
    const uint32_t expected = reader->taken - reader->counts_from_zero;
    return (is_number && number == expected) ||
           fail_expecting(reader->source->input, &token, error,
                          "%u: of five columns, the first must number the pieces in order",
                          expected);
}

static bool read_line_of_sides(PieceReader *reader, GError **error)
{
    Tokenizer *input = reader->source->input;
    const FileShape *shape = &reader->shape;
    PieceRow *row = &reader->row;
    if (!piece_row_read(row, input, error))
        return false;
    if (!row->count)
        return fail_at(input, tokenizer_place(input), error,
                       "found the end of the input, expected piece %u of %u", reader->taken,
                       MAX(reader->count, 1));
    if (row->count == shape->columns && row->is_packed == shape->is_packed)
        return shape->columns == PIECE_SIDES || check_piece_number(reader, error);
    const size_t words = row->is_packed ? 1 : row->count;
    return fail_at(input, row->places[0], error, "found a line of %zu word%s, expected %s", words,
                   plural(words),
                   shape->is_packed                ? "one word of four characters"
                   : shape->columns == PIECE_SIDES ? "the four sides of a piece"
                                                   : "a piece's number and its four sides");
}

static void take_row(PieceReader *reader)
{
    const uint32_t *labels =
        reader->source->numbers.items + (size_t)(reader->taken - 1) * PIECE_SIDES;
    for (reader->row.count = 0; reader->row.count < PIECE_SIDES; labels++) {
        g_string_printf(reader->storage, "%u", *labels);
        piece_row_add(&reader->row, (Token){.text = text_in(reader->storage)});
    }
}

static bool read_piece(PieceReader *reader, Piece *piece, GError **error)
{
    const Rules *rules = reader->source->rules;
    const PieceRow *row = &reader->row;
    if (reader->taken++ == reader->most)
        return fail_at(reader->source->input, tokenizer_place(reader->source->input), error,
                       "found more pieces than the limit of %u", reader->most);
    if (!reader->source->input)
        take_row(reader);
    else if (!(reader->shape.is_list   ? read_listed_sides
               : reader->shape.columns ? read_line_of_sides
                                       : read_loose_sides)(reader, error))
        return false;
    for (size_t i = 0; i < PIECE_SIDES; i++) {
        const size_t column = row->count - PIECE_SIDES + i;
        GString *word = row->words[column];
        const Text plain = plain_integer(text_in(word), reader->storage);
        const bool is_border = text_equal(plain, text_in(reader->border));
        /* A sign or a leading zero may be the mark of a half. */
        if (is_border || !rules->pair) {
            memmove(word->str, plain.bytes, plain.length);
            g_string_truncate(word, plain.length);
        }
        const Direction side = listed_direction(rules, i);
        piece->labels[side] = (Token){text_in(word), row->places[column]};
        piece->is_straight[side] = !rules->is_unframed && is_border;
    }
    return true;
}

static void add_notes(const PieceReader *reader, bool has_straight)
{
    const PieceSource *source = reader->source;
    if (reader->counts_from_zero)
        monitor_note(source->monitor,
                     "%s numbers its pieces from 0, but they are numbered from 1 here",
                     source->input->source.name);
    if (!has_straight && !source->rules->is_unframed)
        monitor_note(source->monitor,
                     "no side has the border's label '%s'; --border names another, and --unframed "
                     "needs none",
                     excerpt(text_in(reader->border)).string);
}

bool pieces_read(PieceReader *reader, TakePiece take, void *data, GError **error)
{
    Tokenizer *input = reader->source->input;
    bool has_straight = false;
    Text ahead = {0};
    do {
        Piece piece = {0};
        if (!read_piece(reader, &piece, error) || !take(reader, &piece, data, error) ||
            (!reader->count && !tokenizer_peek(input, &ahead, error)))
            return false;
        for (size_t side = 0; side < PIECE_SIDES; side++)
            has_straight |= piece.is_straight[side];
    } while (reader->taken < reader->count || ahead.length ||
             (!reader->count && reader->list.kind != ITEM_END));
    if (reader->list.kind != ITEM_END)
        return fail_expecting(input, &reader->list.item, error,
                              "the end of the list after %u piece%s", reader->taken,
                              plural(reader->taken));
    if (input && !expect_end(input, reader->taken, "piece", error))
        return false;
    add_notes(reader, has_straight);
    return true;
}

bool pieces_hinted(bool succeeded, const PieceReader *reader, GError **error)
{
    if (!succeeded)
        add_advice(error, GRIDREC_ERROR_INVALID, reader->shape.hint);
    return succeeded;
}
