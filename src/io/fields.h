/* Lines split into fields, as in CSV or in a table parted by white space.
 *
 * A field may stand in double quotes, with "" for a quote. One that opens with a bracket runs to
 * the matching one, so that Python's (0, 1) and {'weight': 2} stay whole. */
#pragma once

#include "io/expect.h"

/* Further fields are dropped. */
enum { MAX_FIELDS = 64 };

typedef struct {
    char delimiter;    /* 0 for white space, which a comma or semicolon may precede */
    bool hash_is_text; /* else # starts a comment, as do % and // at the start of a line */
} Syntax;

typedef struct {
    Token line; /* its `bytes` is NULL at the end of the input */
    size_t count;
    Text fields[MAX_FIELDS];
    uint32_t offsets[MAX_FIELDS];
    GString *joined, *unquoted;
} Row;

void row_clear(Row *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

/* Splits a text that lies in `row->line`. Empty fields at the end are dropped. False if a quote is
 * left open. */
bool row_split(Row *row, Text text, Syntax syntax);

/* Reads on to the next line that has a field. */
bool row_read(Row *row, Tokenizer *input, Syntax syntax, GError **error);

/* The field as a number in a range, or else an error with its place. */
bool row_number(const Row *row, size_t index, Range range, const Tokenizer *input, uint32_t *value,
                GError **error);

/* Past the last field, an empty token at the end of the line. */
Token row_token(const Row *row, size_t index);
