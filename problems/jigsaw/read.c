#include "jigsaw.h"

#include "io/expect.h"

static size_t sides_missing(const Puzzle *puzzle)
{
    return ((size_t)puzzle->graph.order + 1) * PIECE_SIDES - puzzle->pairing.next;
}

static bool read_run(Puzzle *puzzle, Tokenizer *input, GError **error)
{
    NumberRun run;
    size_t added = 0;
    if (!tokenizer_numbers(input, sides_missing(puzzle), &run, error))
        return false;
    if (!run.count || puzzle_add_numbers(puzzle, run.values, run.count, &added, error))
        return true;
    return located(false, input, tokenizer_token_in_run(input, added).place, error);
}

static bool read_batch(Puzzle *puzzle, Tokenizer *input, GString *storage, GError **error)
{
    Place places[NAME_BATCH] = {0};
    for (Port i = 0; i < MIN(NAME_BATCH, sides_missing(puzzle)); i++) {
        const Port side = puzzle->pairing.next + i;
        Token token;
        if (!tokenizer_next(input, &token, error))
            return false;
        if (!token.text.bytes)
            return fail_expecting(input, &token, error, "side %u of piece %u of %u",
                                  side % PIECE_SIDES + 1, piece_of(side), puzzle->graph.order);
        places[i] = token.place;
        if (!name_batch_add_word(puzzle->batch, plain_integer(token.text, storage), error))
            return located(false, input, token.place, error);
    }
    size_t added = 0;
    return puzzle_add_batch(puzzle, &added, error) || located(false, input, places[added], error);
}

bool jigsaw_read(Puzzle *puzzle, Tokenizer *input, GError **error)
{
    uint32_t pieces = 0;
    if (!expect_header(input, &(Range){"the number of pieces", 1, MAX_VERTICES}, 1, &pieces,
                       error) ||
        !expect_room(input, pieces, PIECE_SIDES, "piece", error) ||
        !puzzle_init(puzzle, pieces, error))
        return false;
    g_autoptr(GString) storage = g_string_new(NULL);
    while (sides_missing(puzzle))
        if (!read_run(puzzle, input, error) || !read_batch(puzzle, input, storage, error))
            return false;
    return expect_end(input, pieces, "piece", error);
}
