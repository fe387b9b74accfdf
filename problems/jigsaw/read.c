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
    tokenizer_locate_error(input, tokenizer_token_in_run(input, added).place, error);
    return false;
}

static bool batch_token(Puzzle *puzzle, Tokenizer *input, const Token *token, GError **error)
{
    const Port side = puzzle->pairing.next + (Port)puzzle->batch->count;
    int64_t number = 0;
    if (!token->text.bytes)
        return fail_expecting(input, token, error, "side %u of piece %u of %u",
                              side % PIECE_SIDES + 1, piece_of(side), puzzle->graph.order);
    if (parse_integer(token->text, &number)) {
        name_batch_add_number(puzzle->batch, number);
        return true;
    }
    return located(name_batch_add_word(puzzle->batch, token->text, error), input, token->place,
                   error);
}

static bool read_batch(Puzzle *puzzle, Tokenizer *input, GError **error)
{
    Place places[NAME_BATCH] = {0};
    for (size_t i = 0; i < MIN(NAME_BATCH, sides_missing(puzzle)); i++) {
        Token token;
        if (!tokenizer_next(input, &token, error) || !batch_token(puzzle, input, &token, error))
            return false;
        places[i] = token.place;
    }
    size_t added = 0;
    if (puzzle_add_batch(puzzle, &added, error))
        return true;
    tokenizer_locate_error(input, places[added], error);
    return false;
}

bool jigsaw_read(Puzzle *puzzle, Tokenizer *input, GError **error)
{
    uint32_t pieces = 0;
    if (!expect_header(input, &(Range){"the number of pieces", 1, MAX_VERTICES}, 1, &pieces,
                       error) ||
        !expect_room(input, pieces, PIECE_SIDES, "piece", error) ||
        !puzzle_init(puzzle, pieces, error))
        return false;
    while (sides_missing(puzzle))
        if (!read_run(puzzle, input, error) || !read_batch(puzzle, input, error))
            return false;
    return expect_end(input, pieces, "piece", error);
}
