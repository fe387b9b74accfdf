/* Reading what a format expects next, with one wording for every "found this, expected that". */
#pragma once

#include "io/tokenizer.h"

/* Takes a sign, leading zeros, and the ".0" or ".00" that spreadsheets add. */
bool parse_integer(Text text, int64_t *value);

/* An integer of any length in its one plain spelling, which may lie in `storage`. Other text comes
 * back as it is. */
Text plain_integer(Text text, GString *storage);

/* What the tokenizer will make of a line, for formats that must choose before they read. */
typedef struct {
    size_t words;
    size_t first_length; /* of the first word, in characters */
    bool is_numeric, has_letter;
} LineSurvey;

/* Takes the first line off a text from tokenizer_peek(), with the white space after it. */
LineSurvey survey_line(const Tokenizer *tokenizer, Text *ahead);

void set_unexpected(const Tokenizer *tokenizer, const Token *token, GError **error,
                    const char *expected, ...) G_GNUC_PRINTF(4, 5);

/* Fails with "FILE:LINE:COLUMN: found TOKEN, expected …". */
#define fail_expecting(tokenizer, token, error, ...) \
    (set_unexpected(tokenizer, token, error, __VA_ARGS__), failed())

typedef struct {
    const char *meaning; /* such as "the number of pieces" */
    uint32_t least, most;
} Range;

bool token_in_range(const Tokenizer *tokenizer, const Token *token, Range range, uint32_t *value,
                    GError **error);

/* Reads the `count` numbers that open a file. A title above them is skipped, with a note. */
bool expect_header(Tokenizer *tokenizer, const Range *ranges, size_t count, uint32_t *values,
                   GError **error);

/* Call this before allocating for `count` items of `tokens_each` tokens, so that memory follows
 * the data and not a header's claim. If far too little follows, it fails at the input's end. */
bool expect_room(Tokenizer *tokenizer, uint64_t count, unsigned tokens_each, const char *item,
                 GError **error);

/* Fails unless the input ends here, after the `count` items that the header announced. */
bool expect_end(Tokenizer *tokenizer, uint64_t count, const char *item, GError **error);
