/* Turns pieces into tiles, and the options into their rules. */
#include "halves.h"
#include "pieces.h"
#include "repeats.h"

#include "io/expect.h"

typedef struct {
    TileSet *tiles;
    Names names;
    Place places[MAX_COLOURS + 1]; /* where each colour first shows */
} Palette;

static bool check_colours(uint32_t colours, GError **error)
{
    return colours <= MAX_COLOURS ||
           fail(error, GRIDREC_ERROR_INVALID, "found more different labels than the limit of %d",
                MAX_COLOURS);
}

static bool colour_of(Palette *palette, Text label, uint16_t *colour, GError **error)
{
    uint32_t index = 0;
    if (!names_add_word(&palette->names, label, &index, error) || !check_colours(index + 1, error))
        return false;
    *colour = (uint16_t)(index + 1);
    palette->tiles->colours = palette->names.hashed;
    return true;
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
    palette->tiles->is_second[is_negative ? *colour : mate] = is_signed;
    if (!palette->tiles->labels[*colour]) {
        palette->tiles->labels[*colour] = g_strndup(label.bytes, label.length);
        palette->places[*colour] = token->place;
    }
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

/* Joins a colour with the earlier one of its stem, if there is one. `firsts` has those by stem. */
static bool join_half(TileSet *tiles, const Halving *halving, uint16_t colour, GHashTable *firsts,
                      GError **error)
{
    const char *label = tiles->labels[colour];
    g_autofree char *stem = stem_of(halving, label);
    char **found = g_hash_table_lookup(firsts, stem);
    tiles->mate[colour] = 0;
    tiles->is_second[colour] = half_of(halving, label) == 1;
    if (!found)
        return g_hash_table_insert(firsts, g_steal_pointer(&stem), &tiles->labels[colour]);
    const uint16_t first = (uint16_t)(found - tiles->labels);
    const bool is_same_half = half_of(halving, *found) == half_of(halving, label);
    if (is_same_half || tiles->mate[first])
        return fail(
            error, GRIDREC_ERROR_INVALID,
            "found both '%s' and '%s', expected one spelling of each half",
            excerpt(text_of(is_same_half ? *found : tiles->labels[tiles->mate[first]])).string,
            excerpt(text_of(label)).string);
    tiles->mate[first] = colour;
    tiles->mate[colour] = first;
    return true;
}

/* Applies --pair. Only all the labels together tell at which end the marks are. */
static bool pair_colours(Palette *palette, const PieceReader *reader, GError **error)
{
    TileSet *tiles = palette->tiles;
    const PieceSource *source = reader->source;
    const char *labels[MAX_COLOURS] = {0};
    uint16_t colours[MAX_COLOURS] = {0};
    size_t count = 0;
    for (uint16_t colour = 1; colour <= (uint16_t)tiles->colours; colour++) {
        labels[count] = tiles->labels[colour];
        colours[count] = colour;
        count += !g_str_equal(labels[count], reader->border->str);
    }
    Halving halving = halving_of(source->rules->pair);
    const size_t halves = halving_settle(&halving, labels, count);
    if (halves < count)
        return fail_at(source->input, palette->places[colours[halves]], error,
                       "found '%s', expected a label %s --pair %s",
                       excerpt(text_of(labels[halves])).string,
                       halving.marking == BY_CASE   ? "with a letter in upper or lower case for"
                       : halving.marking == BY_ENDS ? "that ends with a mark of"
                                                    : "that starts with a mark of",
                       excerpt(text_of(source->rules->pair)).string);

    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++)
        if (!join_half(tiles, &halving, colours[i], firsts, error))
            return located(false, source->input, palette->places[colours[i]], error);
    /* A lone half meets a colour that no tile has. */
    for (size_t i = 0; i < count; i++) {
        if (tiles->mate[colours[i]])
            continue;
        if (!check_colours(tiles->colours + 1, error))
            return located(false, source->input, palette->places[colours[i]], error);
        tiles->mate[colours[i]] = (uint16_t)++tiles->colours;
        tiles->mate[tiles->colours] = colours[i];
        tiles->is_second[tiles->colours] = !tiles->is_second[colours[i]];
    }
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
    /* With pieces lost, the board has more cells than there are pieces. */
    if (!tiles->size.row && !rules->is_partial && (uint64_t)clue->row * clue->column > tiles->count)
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
    is_read = is_read && (!rules->pair || pair_colours(&palette, &reader, error));
    tiles->size = reader.size;
    tiles->is_framed = !rules->is_unframed;
    tiles->has_border_inside = rules->has_border_inside;
    tiles->forbids_turns = rules->forbids_turns;
    tiles->allows_flips = rules->allows_flips;
    tiles->is_distinct = rules->is_distinct;
    for (size_t i = 0; is_read && i < rules->clues.count; i++)
        is_read = add_clue(tiles, rules, &rules->clues.items[i], error);
    return is_read;
}

void tiles_free(TileSet *tiles)
{
    for (uint32_t colour = 1; tiles && colour <= tiles->colours; colour++)
        g_free(tiles->labels[colour]);
    g_free(tiles);
}
