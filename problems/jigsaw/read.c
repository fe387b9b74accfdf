#include "pieces.h"

#include "io/expect.h"

/* What to allow for where no header tells the number of pieces. */
enum { PRESUMED_PIECES = 1 << 18 };

static size_t sides_missing(const Puzzle *puzzle)
{
    return ((size_t)puzzle->graph.order + 1) * PIECE_SIDES - puzzle->pairing.next;
}

static bool read_run(Puzzle *puzzle, Tokenizer *input, NumberRun *run, GError **error)
{
    size_t added = 0;
    if (!tokenizer_numbers(input, sides_missing(puzzle), run, error))
        return false;
    if (!run->count ||
        puzzle_add_numbers(puzzle, run->values, run->count, run->most, &added, error))
        return true;
    return located(false, input, tokenizer_token_in_run(input, added).place, error);
}

typedef struct {
    Tokenizer *input;
    size_t wanted;
} Words;

static void fill_with_words(void *data, NameBatch *batch)
{
    G_STATIC_ASSERT((int)LONGEST_PLAIN_WORD <= (int)MAX_NAME_LENGTH);
    Words *words = data;
    for (Text word;
         batch->count < NAME_BATCH && words->wanted && tokenizer_plain_word(words->input, &word);
         words->wanted--)
        name_batch_add_word(batch, word, NULL);
}

/* Takes the plain words that follow in bulk. Only a fault needs its place, so they are read again
 * for that. */
static bool read_words(Puzzle *puzzle, Tokenizer *input, size_t *added, GError **error)
{
    Tokenizer again = *input;
    if (puzzle_add_labels(puzzle,
                          (NameSource){fill_with_words, &(Words){input, sides_missing(puzzle)}},
                          added, error))
        return true;
    Text word = {0};
    for (size_t i = 0; i <= *added; i++)
        tokenizer_plain_word(&again, &word);
    Place place = tokenizer_place(&again);
    place.column -= word.length;
    return located(false, input, place, error);
}

static bool read_label(Puzzle *puzzle, Tokenizer *input, Place *place, GString *storage,
                       GError **error)
{
    const Port side = puzzle->pairing.next + (Port)puzzle->batch->count;
    Token token;
    if (!tokenizer_next(input, &token, error))
        return false;
    if (!token.text.bytes)
        return fail_expecting(input, &token, error, "side %u of piece %u of %u",
                              side % PIECE_SIDES + 1, piece_of(side), puzzle->graph.order);
    *place = token.place;
    return located(name_batch_add_word(puzzle->batch, plain_integer(token.text, storage), error),
                   input, token.place, error);
}

/* The labels before a fault are added first, so the earliest fault wins wherever batches end. */
static bool read_batch(Puzzle *puzzle, Tokenizer *input, size_t most, GString *storage,
                       GError **error)
{
    Place places[NAME_BATCH] = {0};
    g_autoptr(GError) fault = NULL;
    const size_t count = MIN(most, sides_missing(puzzle));
    for (size_t i = 0; i < count && !fault; i++)
        read_label(puzzle, input, &places[i], storage, &fault);
    size_t added = 0;
    if (!puzzle_add_batch(puzzle, &added, error))
        return located(false, input, places[added], error);
    if (!fault)
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

static bool read_in_bulk(Puzzle *puzzle, Tokenizer *input, GError **error)
{
    g_autoptr(GString) storage = g_string_new(NULL);
    pairing_populate(&puzzle->pairing);
    while (sides_missing(puzzle)) {
        NumberRun run;
        size_t words = 0;
        if (!read_run(puzzle, input, &run, error) ||
            (run.count <= NAME_BATCH && !read_words(puzzle, input, &words, error)))
            return false;
        /* A long run is likely to go on after the words on either side of a block's end. */
        if (!read_batch(puzzle, input, run.count + words > NAME_BATCH ? 2 : NAME_BATCH, storage,
                        error))
            return false;
    }
    return expect_end(input, puzzle->graph.order, "piece", error);
}

static bool add_piece(const PieceReader *reader, const Piece *piece, void *data, GError **error)
{
    Puzzle *puzzle = data;
    Tokenizer *input = reader->source->input;
    for (size_t side = 0; side < PIECE_SIDES; side++) {
        /* Beside another border label 0 is a label like any other, and needs another spelling. */
        const Token *label = &piece->labels[side];
        const Text name = piece->is_straight[side]    ? text_of("0")
                          : text_is(label->text, "0") ? text_of("+0")
                                                      : label->text;
        if (!name_batch_add_word(puzzle->batch, name, error))
            return located(false, input, label->place, error);
    }
    size_t added = 0;
    return puzzle_resize(puzzle, reader->taken, error) &&
           (puzzle_add_batch(puzzle, &added, error) ||
            located(false, input, piece->labels[added].place, error));
}

static bool take_in_bulk(Puzzle *puzzle, const PieceSource *source, GError **error)
{
    const uint32_t *labels = source->numbers.items;
    const size_t count = source->numbers.rows;
    uint32_t most = 0;
    for (size_t i = 0; i < count * PIECE_SIDES; i++)
        most = MAX(most, labels[i]);
    for (size_t done = 0; done < count; done += ITEMS_A_REPORT)
        if (!monitor_pass(source->monitor, "reading", done, count, error) ||
            !puzzle_add_numbers(puzzle, labels + done * PIECE_SIDES,
                                MIN(count - done, ITEMS_A_REPORT) * PIECE_SIDES, most, &(size_t){0},
                                error))
            return false;
    return true;
}

static bool read_pieces(Puzzle *puzzle, PieceReader *reader, GError **error)
{
    const PieceSource *source = reader->source;
    const uint32_t count = reader->count;
    if ((source->input &&
         !expect_room(source->input, count, reader->shape.is_packed ? 1 : PIECE_SIDES, "piece",
                      error)) ||
        !puzzle_init(puzzle, count ? count : PRESUMED_PIECES, source->monitor->team, error))
        return false;
    if (!count || reader->shape.columns || reader->shape.is_list || source->rules->sides ||
        source->rules->border)
        return pieces_read(reader, add_piece, puzzle, error);
    return source->input ? read_in_bulk(puzzle, source->input, error)
                         : take_in_bulk(puzzle, source, error);
}

bool jigsaw_read(Puzzle *puzzle, const PieceSource *source, GError **error)
{
    g_auto(PieceReader) reader = {0};
    return pieces_hinted(pieces_open(&reader, source, MAX_VERTICES, error) &&
                             read_pieces(puzzle, &reader, error),
                         &reader, error);
}
