#include "io/fields.h"

enum { MAX_LINES_IN_QUOTES = 100 };

/* Copies a quoted field to the row's storage. False if it does not end. */
static bool take_quoted(Row *row, Text *rest, Text *field)
{
    GString *storage = row->unquoted;
    *field = (Text){storage->str + storage->len, 0};
    for (size_t i = 1; i < rest->length; i++) {
        if (rest->bytes[i] == '"' && (++i == rest->length || rest->bytes[i] != '"')) {
            *rest = text_after(*rest, i);
            return true;
        }
        g_string_append_c(storage, rest->bytes[i]);
        field->length++;
    }
    return false;
}

/* The length of a leading group in brackets, or 0. */
static size_t group_length(Text text)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char byte = text.bytes[i];
        depth += byte == '(' || byte == '[' || byte == '{';
        if (depth == 0)
            return 0;
        if ((byte == ')' || byte == ']' || byte == '}') && --depth == 0)
            return i + 1;
    }
    return 0;
}

/* A bare field's length. A separator within brackets does not count, unless they never close. */
static size_t field_length(Text text, char delimiter)
{
    bool brackets_close = true;
    Text rest = text;
    while (rest.length && rest.bytes[0] != delimiter) {
        const char byte = rest.bytes[0];
        if (byte >= '-' && byte <= '9') {
            rest = text_after(rest, 1);
            continue;
        }
        const bool opens = brackets_close && (byte == '(' || byte == '[' || byte == '{');
        const size_t group = opens ? group_length(rest) : 0;
        brackets_close &= !opens || group;
        Text next = text_after(rest, MAX(group, 1));
        if (!delimiter && (guchar)byte - 0x21U >= 0x5F) {
            next = rest;
            if (is_space_character(text_take_character(&next)))
                break;
        }
        rest = next;
    }
    return text.length - rest.length;
}

/* Takes a field's bare text, and the delimiter after it. */
static Text take_bare(Text *rest, char delimiter)
{
    if (delimiter) {
        const Text field = {rest->bytes, field_length(*rest, delimiter)};
        *rest = text_after(*rest, MIN(field.length + 1, rest->length));
        return text_trimmed(field);
    }
    Text field = {rest->bytes, field_length(*rest, 0)};
    *rest = text_after(*rest, field.length);
    while (field.length &&
           (field.bytes[field.length - 1] == ',' || field.bytes[field.length - 1] == ';'))
        field.length--;
    return field;
}

static Text after_padding(Text text, char delimiter)
{
    while (text.length && text.bytes[0] == ' ')
        text = text_after(text, 1);
    if (!text.length || g_ascii_isgraph(text.bytes[0]) || delimiter == '\t')
        return text;
    return text_after(text, text_leading_space(text));
}

static bool starts_comment(Text rest, Syntax syntax, size_t field)
{
    if (rest.bytes[0] == '#')
        return !syntax.hash_is_text && (field == 0 || !syntax.delimiter);
    return field == 0 && (rest.bytes[0] == '%' || text_starts_with(rest, "//")) &&
           (!syntax.delimiter || rest.length < 3 || rest.bytes[1] == ' ' || rest.bytes[1] == '%' ||
            rest.bytes[2] == ' ');
}

bool row_split(Row *row, Text text, Syntax syntax)
{
    if (memchr(text.bytes, '"', text.length)) {
        /* Sized first, so that fields can point into it. */
        row->unquoted =
            g_string_set_size(row->unquoted ? row->unquoted : g_string_new(NULL), text.length);
        g_string_truncate(row->unquoted, 0);
    }
    size_t count = 0;
    row->count = 0;
    if (!array_reserve(&row->fields, MAX_FIELDS, NULL) ||
        !array_reserve(&row->offsets, MAX_FIELDS, NULL))
        return false;
    while (count < MAX_FIELDS && (text = after_padding(text, syntax.delimiter)).length &&
           !starts_comment(text, syntax, count)) {
        Text *field = &row->fields[count];
        row->offsets[count] = (uint32_t)(text.bytes - row->line.text.bytes);
        const Text before = text;
        const bool is_quoted = text.bytes[0] == '"';
        if (is_quoted && !take_quoted(row, &text, field))
            return false;
        const Text bare = take_bare(&text, syntax.delimiter);
        /* Text after the closing quote shows that the quotes were part of the name. */
        if (!is_quoted || bare.length)
            *field = (Text){before.bytes,
                            bare.length ? (size_t)(bare.bytes - before.bytes) + bare.length : 0};
        if (!is_quoted && syntax.delimiter == '\t')
            *field = bare;
        count += field->length || syntax.delimiter;
        row->count = field->length ? count : row->count;
    }
    return true;
}

/* Joins lines while a quote is open, as spreadsheets write a cell that has a line break. */
static bool split_joined(Row *row, Tokenizer *input, Syntax syntax, GError **error)
{
    if (!row->joined)
        row->joined = g_string_new(NULL);
    g_string_append_len(g_string_truncate(row->joined, 0), row->line.text.bytes,
                        (gssize)row->line.text.length);
    for (size_t lines = 0;
         syntax.delimiter && lines < MAX_LINES_IN_QUOTES && row->joined->len < MAX_TOKEN_LENGTH;
         lines++) {
        Token next;
        if (!tokenizer_next_line(input, &next, error))
            return false;
        if (!next.text.bytes)
            break;
        g_string_append_len(g_string_append_c(row->joined, '\n'), next.text.bytes,
                            (gssize)next.text.length);
        row->line.text = text_in(row->joined);
        if (row_split(row, row->line.text, syntax))
            return true;
    }
    return fail_at(input, row->line.place, error, "found a quote that is never closed");
}

bool row_read(Row *row, Tokenizer *input, Syntax syntax, GError **error)
{
    do {
        row->count = 0;
        if (!tokenizer_next_line(input, &row->line, error))
            return false;
        if (row->line.text.bytes && !row_split(row, row->line.text, syntax) &&
            !split_joined(row, input, syntax, error))
            return false;
    } while (row->line.text.bytes && row->count == 0);
    return true;
}
