/* Turns pieces into tiles, and the options into their rules. */
#include "pieces.h"
#include "repeats.h"

#include "io/expect.h"

typedef struct {
    TileSet *tiles;
    Names names;
} Palette;

static bool colour_of(Palette *palette, Text label, uint16_t *colour, GError **error)
{
    uint32_t index = 0;
    if (!names_add_word(&palette->names, label, &index, error))
        return false;
    *colour = (uint16_t)(index + 1);
    palette->tiles->colours = palette->names.hashed;
    return index < MAX_COLOURS ||
           fail(error, GRIDREC_ERROR_INVALID, "found more different labels than the limit of %d",
                MAX_COLOURS);
}

static bool add_side(Palette *palette, const PieceSource *source, const Token *token,
                     uint16_t *colour, GError **error)
{
    /* With two signs, --a would meet -a, which meets a. */
    const Text label = token->text;
    const bool is_signed = source->rules->is_signed && !text_is(label, "0");
    const Text name = text_after(label, is_signed && text_has_sign(label));
    if (is_signed && (!name.length || text_has_sign(name)))
        return fail_expecting(source->input, token, error, "a label after at most one sign");
    g_autoptr(GString) negative =
        g_string_append_len(g_string_new("-"), name.bytes, (gssize)name.length);
    const Text halves[] = {name, is_signed ? text_in(negative) : name};
    const bool is_negative = is_signed && text_starts_with(label, "-");
    uint16_t mate = 0;
    if (!colour_of(palette, halves[is_negative], colour, error) ||
        !colour_of(palette, halves[!is_negative], &mate, error))
        return located(false, source->input, token->place, error);
    palette->tiles->mate[*colour] = mate;
    palette->tiles->mate[mate] = *colour;
    return true;
}

static bool add_tile(const PieceReader *reader, const Piece *piece, void *data, GError **error)
{
    Palette *palette = data;
    uint16_t *colours = palette->tiles->sides[palette->tiles->count++];
    for (size_t side = 0; side < PIECE_SIDES; side++)
        if (!piece->is_straight[side] &&
            !add_side(palette, reader->source, &piece->labels[side], &colours[side], error))
            return false;
    return true;
}

static bool add_clue(TileSet *tiles, const Rules *rules, const Clue *clue, GError **error)
{
    if (clue->piece > tiles->count)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found piece %u after --fix, expected one from 1 to %u", clue->piece,
                    tiles->count);
    const Cell cell = {.row = (int32_t)clue->row - 1, .column = (int32_t)clue->column - 1};
    if (tiles->size.row && (cell.row >= tiles->size.row || cell.column >= tiles->size.column))
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found the cell %u,%u after --fix, expected one on the board of %dx%d",
                    clue->row, clue->column, tiles->size.row, tiles->size.column);
    if (!tiles->size.row && (uint64_t)clue->row * clue->column > tiles->count)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found the cell %u,%u after --fix, expected one on a board of %u piece%s",
                    clue->row, clue->column, tiles->count, plural(tiles->count));
    const Pose pose = (Pose)(listed_direction(rules, clue->turn) + clue->is_flipped * FLIPPED);
    tiles->clues[clue->piece - 1].poses = clue->has_turn ? (uint8_t)(1U << pose) : UINT8_MAX;
    tiles->clues[clue->piece - 1].cell = cell;
    return true;
}

bool tiles_read(TileSet *tiles, const PieceSource *source, GError **error)
{
    const Rules *rules = source->rules;
    g_auto(PieceReader) reader = {0};
    Palette palette = {.tiles = tiles};
    bool is_read = pieces_hinted(pieces_open(&reader, source, MAX_TILES, error) &&
                                     pieces_read(&reader, add_tile, &palette, error),
                                 &reader, error);
    names_clear(&palette.names);
    tiles->size = reader.size;
    tiles->is_framed = !rules->is_unframed;
    tiles->has_border_inside = rules->has_border_inside;
    tiles->forbids_turns = rules->forbids_turns;
    tiles->allows_flips = rules->allows_flips;
    for (size_t i = 0; is_read && i < rules->clues.count; i++)
        is_read = add_clue(tiles, rules, &rules->clues.items[i], error);
    return is_read;
}
