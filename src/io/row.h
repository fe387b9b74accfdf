/* A line and its fields, and the plainest way to find them: at white space. */
#pragma once

#include "io/expect.h"

/* What else `count_above` may be: no line fits below numbers, and any does below "name:". */
#define NO_COUNT SIZE_MAX
#define ANY_COUNT (SIZE_MAX - 1)

typedef struct {
    Token line; /* its `bytes` is NULL at the end of the input */
    size_t count;
    Text *fields;
    uint32_t *offsets; /* where each starts in the line */
    GString *joined, *unquoted;
    size_t count_above; /* in a table, the fields of the row before; 0 at the top */

    bool has_noted; /* a comment that might be a row */
} Row;

void row_clear(Row *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

/* Adds a field that starts at `start` in the line. */
static inline bool row_add(Row *row, Text field, const char *start, GError **error)
{
    if (!array_reserve(&row->fields, row->count + 1, error) ||
        !array_reserve(&row->offsets, row->count + 1, error))
        return false;
    row->offsets[row->count] = (uint32_t)(start - row->line.text.bytes);
    row->fields[row->count++] = field;
    return true;
}

/* Makes the fields the words of a text that lies in `row->line`. Quotes, commas and brackets mean
 * nothing. A word that starts with `comment`, unless that is 0, ends the text. */
bool row_split_words(Row *row, Text text, char comment, GError **error);

/* Reads on to the next line that has a word. At the end of the input, the count is 0. */
bool row_read_words(Row *row, Tokenizer *input, char comment, GError **error);

/* The field as a number in a range, or else an error with its place. */
bool row_number(const Row *row, size_t index, Range range, const Tokenizer *input, uint32_t *value,
                GError **error);

/* Past the last field, an empty token at the end of the line. */
Token row_token(const Row *row, size_t index);

/* As tokenizer_check_name(). */
static inline bool row_check_name(const Row *row, size_t index, const Tokenizer *input,
                                  GError **error)
{
    return !input->has_replaced || tokenizer_check_name(input, row_token(row, index), error);
}

/* Fails with "FILE:LINE:COLUMN: found FIELD, expected …". */
#define fail_at_field(row, index, input, error, ...) \
    (set_unexpected(input, (Token[]){row_token(row, index)}, error, __VA_ARGS__), failed())
