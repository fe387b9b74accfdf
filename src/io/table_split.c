/* From lines to the fields of a table. */
#include "io/table.h"

#include "io/real.h"

#include <inttypes.h>

enum { MAX_LINES_IN_QUOTES = 100, LONGEST_DECIMAL = 64 };

bool parse_decimal(Text text, double *value)
{
    char copy[LONGEST_DECIMAL];
    const char *comma = text.length <= sizeof copy ? memchr(text.bytes, ',', text.length) : NULL;
    if (!comma)
        return parse_real(text, value);
    memcpy(copy, text.bytes, text.length);
    copy[comma - text.bytes] = '.';
    return parse_real((Text){copy, text.length}, value);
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

size_t find_outside_brackets(Text text, const char *mark)
{
    const bool is_space = *mark == ' ';
    const char *quote =
        text_starts_with(text, "\"") ? memchr(text.bytes + 1, '"', text.length - 1) : NULL;
    /* After a bracket that never closes, looking for more would take quadratic time. */
    bool brackets_close = true;
    Text rest = text_after(text, quote ? (size_t)(quote - text.bytes) : 0);
    while (rest.length && !(rest.bytes[0] == *mark && (!mark[1] || text_starts_with(rest, mark)))) {
        const char byte = rest.bytes[0];
        const bool opens = brackets_close && (byte == '(' || byte == '[' || byte == '{');
        const size_t group = opens ? group_length(rest) : 0;
        brackets_close &= !opens || group;
        Text next = text_after(rest, MAX(group, 1));
        if (is_space && (guchar)byte - 0x21U >= 0x5F) {
            next = rest;
            if (is_space_character(text_take_character(&next)))
                break;
        }
        rest = next;
    }
    return text.length - rest.length;
}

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

/* Takes a field's bare text and the delimiter after it. A comma or semicolon may precede a space.
 */
static Text take_bare(Text *rest, char delimiter)
{
    Text field = {rest->bytes, find_outside_brackets(*rest, (char[]){delimiter, 0})};
    *rest = text_after(*rest, MIN(field.length + (delimiter != ' '), rest->length));
    while (delimiter == ' ' && field.length && strchr(",;", field.bytes[field.length - 1]))
        field.length--;
    return delimiter == ' ' ? field : text_trimmed(field);
}

static Text after_padding(Text text, char delimiter)
{
    while (text.length && text.bytes[0] == ' ')
        text = text_after(text, 1);
    if (!text.length || g_ascii_isgraph(text.bytes[0]) || delimiter == '\t')
        return text;
    return text_after(text, text_leading_space(text));
}

bool row_split_fields(Row *row, Text text, char delimiter, GError **error)
{
    if (memchr(text.bytes, '"', text.length)) {
        /* Sized first, so that fields can point into it. */
        row->unquoted =
            g_string_set_size(row->unquoted ? row->unquoted : g_string_new(NULL), text.length);
        g_string_truncate(row->unquoted, 0);
    }
    size_t filled = 0;
    row->count = 0;
    while ((text = after_padding(text, delimiter)).length &&
           !(delimiter == ' ' && text.bytes[0] == '#' &&
             (row->count || text.bytes != after_padding(row->line.text, ' ').bytes))) {
        const char *start = text.bytes;
        Text field = {0};
        if (*start == '"' && !take_quoted(row, &text, &field))
            return fail(error, GRIDREC_ERROR_INVALID, "found a quote that is never closed");
        const Text bare = take_bare(&text, delimiter);
        /* Text after the closing quote shows that the quotes were part of the name. */
        if (*start != '"')
            field = bare;
        else if (bare.length)
            field = (Text){start, (size_t)(bare.bytes - start) + bare.length};
        if ((field.length || delimiter != ' ') && !row_add(row, field, start, error))
            return false;
        filled = field.length ? row->count : filled;
    }
    row->count = filled;
    return true;
}

size_t comment_mark_length(Text text)
{
    return text_starts_with(text, "//") ? 2 : text.length && strchr("#%", *text.bytes);
}

/* Where there is a delimiter, "#1,a" is a row. Below the first row, so is any line that has as many
 * fields, or stands among lists, unless a space sets its mark off from them or follows a #. */
static bool is_comment(Row *row, const Tokenizer *input, char delimiter)
{
    const Text line = after_padding(row->line.text, ' ');
    const size_t mark = comment_mark_length(line);
    if (!mark || line.length == mark)
        return mark;
    const char next = line.bytes[mark];
    if (delimiter != ' ' && memchr(line.bytes, delimiter, line.length) &&
        (next == delimiter || !strchr(" \t#%", next)))
        return false;
    if (input->marks_are_text && *line.bytes != '#' && !strchr(" \t%/", next))
        return false;
    if (!row->count_above || (g_ascii_isspace(next) && (delimiter == ' ' || *line.bytes == '#')))
        return true;
    const bool is_split = delimiter == ' ' ? row_split_words(row, line, 0, NULL)
                                           : row_split_fields(row, line, delimiter, NULL);
    const size_t count = is_split ? row->count : 0;
    row->count = 0;
    const bool fits = count > 1 && (count == row->count_above || row->count_above == ANY_COUNT);
    if (count > 1 && !fits && !row->has_noted) {
        row->has_noted = true;
        monitor_note(input->monitor,
                     "%s:%" PRIu64 ": skipped '%s' as a comment, and others like it",
                     input->source.name, row->line.place.line, excerpt(line).string);
    }
    return !fits;
}

/* Joins lines while a quote is open, as spreadsheets write a cell that has a line break. */
static bool split_lines(Row *row, Tokenizer *input, char delimiter, GError **error)
{
    Token next = row->line;
    for (size_t lines = 0;; lines++) {
        g_autoptr(GError) fault = NULL;
        if (row_split_fields(row, row->line.text, delimiter, &fault))
            return true;
        const uint64_t last_line = next.place.line;
        if (lines == 0) {
            row->joined = g_string_truncate(row->joined ? row->joined : g_string_new(NULL), 0);
            g_string_append_len(row->joined, next.text.bytes, (gssize)next.text.length);
        }
        if (!tokenizer_next_line(input, &next, error))
            return false;
        if (!next.text.bytes || delimiter == ' ' || lines == MAX_LINES_IN_QUOTES ||
            fault->code != GRIDREC_ERROR_INVALID ||
            row->joined->len + (next.place.line - last_line) > MAX_TOKEN_LENGTH) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return located(false, input, row->line.place, error);
        }
        for (uint64_t line = last_line; line < next.place.line; line++)
            g_string_append_c(row->joined, '\n');
        row->line.text =
            text_in(g_string_append_len(row->joined, next.text.bytes, (gssize)next.text.length));
    }
}

static bool is_plain_byte(char byte)
{
    return is_identifier_byte(byte) || byte == '.' || byte == '-' || byte == '+';
}

/* Most lines have only plain words and numbers, with one delimiter between them. This takes such
 * a line in one pass, if the row has room for it already. */
static bool split_plainly(Row *row, char delimiter)
{
    const Text line = row->line.text;
    const size_t room = MIN(array_bytes(row->fields) / sizeof *row->fields,
                            array_bytes(row->offsets) / sizeof *row->offsets);
    for (size_t at = 0, count = 0; count < room; at++) {
        const size_t start = at;
        while (at < line.length && line.bytes[at] != delimiter && is_plain_byte(line.bytes[at]))
            at++;
        if (at == start)
            return false;
        row->fields[count] = (Text){line.bytes + start, at - start};
        row->offsets[count++] = (uint32_t)start;
        if (at == line.length) {
            row->count = count;
            return true;
        }
        if (line.bytes[at] != delimiter)
            return false;
    }
    return false;
}

bool table_read_commented_row(Row *row, Tokenizer *input, Syntax syntax, GString *comment,
                              GError **error)
{
    for (row->count = 0; row->count == 0;) {
        if (!tokenizer_next_line(input, &row->line, error))
            return false;
        const Text line = row->line.text;
        if (!line.bytes)
            return true;
        if (split_plainly(row, syntax.delimiter))
            break;
        if (!is_comment(row, input, syntax.delimiter)) {
            if (!split_lines(row, input, syntax.delimiter, error))
                return false;
        } else if (comment) {
            g_string_append_len(g_string_truncate(comment, 0), line.bytes, (gssize)line.length);
        }
    }
    const Text first = row->fields[0].length ? row->fields[0] : text_of(" ");
    const bool is_numeric =
        g_ascii_isdigit(*first.bytes) || (guchar)(*first.bytes - '+') <= '.' - '+';
    row->count_above = is_numeric                             ? NO_COUNT
                       : first.bytes[first.length - 1] == ':' ? ANY_COUNT
                                                              : row->count;
    return !syntax.regroup || located(syntax.regroup(row, error), input, row->line.place, error);
}

bool table_read_row(Row *row, Tokenizer *input, Syntax syntax, GError **error)
{
    return table_read_commented_row(row, input, syntax, NULL, error);
}
