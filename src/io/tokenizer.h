/* The one tokenizer: streams the tokens of a text, however it was saved or typed.
 *
 * Tokens are separated by white space of any kind, commas and semicolons. A token may stand in
 * double quotes, and `#` at its start begins a comment. Control characters are refused as binary
 * data. Tokens and lines are valid UTF-8. A token that was not is refused; a line gets U+FFFD
 * for such bytes, since it may be a comment, and its reader checks the names that it takes. */
#pragma once

#include "base/monitor.h"
#include "io/blocks.h"

enum { MAX_TOKEN_LENGTH = 1 << 20, LONGEST_PLAIN_WORD = 1024 };

/* Both count from 1; the column counts characters. */
typedef struct {
    uint64_t line, column;
} Place;

typedef struct {
    Text text; /* valid until the tokenizer is next used; `bytes` is NULL at the end of the input */
    Place place;
} Token;

/* Valid until the tokenizer is next used. */
typedef struct {
    const uint32_t *values;
    size_t count;
    uint32_t least, most; /* bounds, which the values need not reach */
} NumberRun;

typedef struct {
    const char *text;
    const uint32_t *ends;
    Place place;
} RunStart;

typedef struct {
    Source source;
    const Monitor *monitor;
    Blocks *blocks;
    Block *block;
    const char *cursor, *end;
    uint64_t end_offset; /* of `end` in the whole text */
    uint64_t line;
    uint64_t line_offset; /* where the line starts, moved up by the extra bytes of its characters */
    uint64_t return_offset; /* just past the last CR, where a LF breaks no further line */
    RunStart run;
    bool hash_is_text;   /* the caller may set this; # then starts no comment */
    bool marks_are_text; /* in a table, names start with % or // */
    GString *spill;      /* a token that crosses blocks */
    bool has_met_wide;   /* a byte beyond ASCII, since a text was last made valid */
    bool has_replaced;   /* a byte that is no UTF-8, by U+FFFD */
    char *valid;         /* the latest text in which that was done */
} Tokenizer;

/* Takes over the source. */
void tokenizer_init(Tokenizer *tokenizer, Source source, size_t block_bytes,
                    const Monitor *monitor);
void tokenizer_clear(Tokenizer *tokenizer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokenizer, tokenizer_clear)

bool tokenizer_next(Tokenizer *tokenizer, Token *token, GError **error);

/* The fast path. Takes up to `most` of the plain numbers (see scan.h) that come next. The run may
 * be empty anywhere; tokenizer_next() then takes one token the slow way. */
bool tokenizer_numbers(Tokenizer *tokenizer, size_t most, NumberRun *run, GError **error);

/* One number of the last run, as a token with its place. Slow; meant for messages. */
Token tokenizer_token_in_run(const Tokenizer *tokenizer, size_t index);

/* Skips to the next token, and shows the text from there to the end of the block. */
bool tokenizer_peek(Tokenizer *tokenizer, Text *ahead, GError **error);

/* Skips to the end of the line. */
bool tokenizer_skip_line(Tokenizer *tokenizer, GError **error);

/* The slow half of tokenizer_check_name(). */
bool tokenizer_check_bytes(const Tokenizer *tokenizer, Token name, GError **error);

/* Fails if a name, out of a line or a text, was not valid in the input's encoding. Without a place,
 * the caller locates the error. */
static inline bool tokenizer_check_name(const Tokenizer *tokenizer, Token name, GError **error)
{
    return !tokenizer || !tokenizer->has_replaced || tokenizer_check_bytes(tokenizer, name, error);
}

/* For formats in which lines matter; in lines.c. */

/* The start of the input, up to a block of it, not decoded. Only before anything else is read. */
bool tokenizer_head(Tokenizer *tokenizer, Text *head, GError **error);

/* The next line that is not empty, as it stands, without its break. */
bool tokenizer_next_line(Tokenizer *tokenizer, Token *line, GError **error);

/* The fast path for lines: takes the next ones that are just `columns` plain numbers, separated by
 * `delimiter` or, if that is 0, by a space or tab. The run may be empty anywhere. */
bool tokenizer_rows(Tokenizer *tokenizer, size_t columns, char delimiter, NumberRun *run,
                    GError **error);

/* The fast path for names. Takes the next token if it is in this block, and a *plain word*:
 * letters, digits and underscores, with no leading zero. Like the next two, it allocates nothing.
 */
bool tokenizer_plain_word(Tokenizer *tokenizer, Text *word);

/* Takes the next line if it is just two plain words that start with letters, with `delimiter`
 * between them, unless it is `unwanted`, which may be NULL. */
bool tokenizer_word_pair(Tokenizer *tokenizer, char delimiter, const char *unwanted, Text words[2]);

/* Likewise if it is just `count` reals of the kinds that parse_plain_real() takes. */
bool tokenizer_real_row(Tokenizer *tokenizer, char delimiter, size_t count, double *reals);

/* Up to `most` bytes as they are; none only at the end of the input. Places are not kept up. */
bool tokenizer_take_bytes(Tokenizer *tokenizer, size_t most, Text *bytes, GError **error);

/* The rest of the block as UTF-8, for a format with a parser of its own; else as above. */
bool tokenizer_take_text(Tokenizer *tokenizer, Text *text, GError **error);

Place tokenizer_place(const Tokenizer *tokenizer);

/* Puts "FILE:LINE:COLUMN: " before the message of an error that is the input's fault. An input of
 * arrays has a NULL tokenizer, and no places. */
void tokenizer_locate_error(const Tokenizer *tokenizer, Place place, GError **error);

/* `succeeded`, having located the error if it is false. */
static inline bool located(bool succeeded, const Tokenizer *tokenizer, Place place, GError **error)
{
    if (!succeeded)
        tokenizer_locate_error(tokenizer, place, error);
    return succeeded;
}

/* Fails as malformed input, with the place. */
#define fail_at(tokenizer, place, error, ...)              \
    (set_error(error, GRIDREC_ERROR_INVALID, __VA_ARGS__), \
     tokenizer_locate_error(tokenizer, place, error), failed())
