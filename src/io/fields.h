/* Lines split into fields, as in CSV or in a table parted by white space.
 *
 * A field may stand in double quotes, with "" for a quote. One that opens with a bracket runs to
 * the matching one, so that Python's (0, 1) and {'weight': 2} stay whole. */
#pragma once

#include "io/row.h"

/* Further fields are dropped. */
enum { MAX_FIELDS = 64 };

typedef struct {
    char delimiter;    /* 0 for white space, which a comma or semicolon may precede */
    bool hash_is_text; /* else # starts a comment, as do % and // at the start of a line */
} Syntax;

/* Splits a text that lies in `row->line`. Empty fields at the end are dropped. False if a quote is
 * left open. */
bool row_split(Row *row, Text text, Syntax syntax);

/* Reads on to the next line that has a field. */
bool row_read(Row *row, Tokenizer *input, Syntax syntax, GError **error);
