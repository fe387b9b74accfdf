#include "repeats.h"

#include "io/expect.h"

typedef struct {
    TileSet *tiles;
    const Job *job;
    Names names;
    size_t sides;
} Reader;

static bool colour_of(Reader *reader, Text label, uint16_t *colour, GError **error)
{
    uint32_t index = 0;
    if (!names_add_word(&reader->names, label, &index, error))
        return false;
    *colour = (uint16_t)(index + 1);
    reader->tiles->colours = reader->names.hashed;
    return index < MAX_COLOURS ||
           fail(error, GRIDREC_ERROR_INVALID, "found more different labels than the limit of %d",
                MAX_COLOURS);
}

static bool add_side(Reader *reader, const Token *token, GError **error)
{
    TileSet *tiles = reader->tiles;
    uint16_t *colour = &tiles->sides[reader->sides / PIECE_SIDES][reader->sides % PIECE_SIDES];
    g_autoptr(GString) storage = g_string_new(NULL);
    const Text label = plain_integer(token->text, storage);
    const bool is_zero = text_is(label, "0");
    reader->sides++;
    if (is_zero && tiles->is_framed)
        return true;

    /* With two signs, --a would meet -a, which meets a. */
    const bool is_signed = reader->job->request.is_signed && !is_zero;
    const Text name = text_after(label, is_signed && text_has_sign(label));
    if (is_signed && (!name.length || text_has_sign(name)))
        return fail_expecting(reader->job->input, token, error, "a label after at most one sign");
    g_autoptr(GString) negative =
        g_string_append_len(g_string_new("-"), name.bytes, (gssize)name.length);
    const Text halves[] = {name, is_signed ? text_in(negative) : name};
    const bool is_negative = is_signed && text_starts_with(label, "-");
    uint16_t mate = 0;
    if (!colour_of(reader, halves[is_negative], colour, error) ||
        !colour_of(reader, halves[!is_negative], &mate, error))
        return located(false, reader->job->input, token->place, error);
    tiles->mate[*colour] = mate;
    tiles->mate[mate] = *colour;
    return true;
}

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

static bool read_header(TileSet *tiles, const Job *job, GError **error)
{
    Tokenizer *input = job->input;
    bool has_two = false;
    if (!expect_header(input, &(Range){"the number of pieces, or the height", 1, MAX_TILES}, 1,
                       &tiles->count, error))
        return false;
    const Place place = tokenizer_place(input);
    if (!has_two_numbers(input, place.line, &has_two, error))
        return false;
    tiles->size = job->request.size;
    if (has_two) {
        Token token;
        uint32_t width = 0;
        if (!tokenizer_next(input, &token, error) ||
            !token_in_range(input, &token, (Range){"the width", 1, MAX_TILES / tiles->count},
                            &width, error))
            return false;
        tiles->size = tiles->size.row
                          ? tiles->size
                          : (Cell){.row = (int32_t)tiles->count, .column = (int32_t)width};
        tiles->count *= width;
    }
    return !tiles->size.row || (int64_t)tiles->size.row * tiles->size.column == tiles->count ||
           fail_at(input, ((Place){place.line, 1}), error, "found %u pieces, but --size is %dx%d",
                   tiles->count, tiles->size.row, tiles->size.column);
}

bool tiles_read(TileSet *tiles, const Job *job, GError **error)
{
    Reader reader = {.tiles = tiles, .job = job};
    tiles->is_framed = !job->request.is_unframed;
    bool is_read = read_header(tiles, job, error);
    while (is_read && reader.sides < (size_t)tiles->count * PIECE_SIDES) {
        Token token;
        is_read = tokenizer_next(job->input, &token, error) &&
                  (token.text.bytes
                       ? add_side(&reader, &token, error)
                       : fail_expecting(job->input, &token, error, "side %zu of piece %zu of %u",
                                        reader.sides % PIECE_SIDES + 1,
                                        reader.sides / PIECE_SIDES + 1, tiles->count));
    }
    names_clear(&reader.names);
    return is_read && expect_end(job->input, tiles->count, "piece", error);
}
