/* Brings the ways in which people write an edge or a list of neighbours down to plain fields. */
#include "formats/graph/dialect.h"

/* An arrow comes before any that it contains. */
static const char *const ARROWS[] = {"<->", "<=>", "-->", "--", "->", "<-", "=>",
                                     "→",   "←",   "↔",   "–",  "—",  "-",  NULL};

static void drop_field(Row *row, size_t index)
{
    row->count--;
    memmove(row->fields + index, row->fields + index + 1, (row->count - index) * sizeof(Text));
    memmove(row->offsets + index, row->offsets + index + 1,
            (row->count - index) * sizeof(uint32_t));
}

static void prepend_field(Row *row, Text field)
{
    row->count = MIN(row->count + 1, MAX_FIELDS);
    memmove(row->fields + 1, row->fields, (row->count - 1) * sizeof(Text));
    memmove(row->offsets + 1, row->offsets, (row->count - 1) * sizeof(uint32_t));
    row->fields[0] = field;
    row->offsets[0] = 0;
}

static bool is_enclosed(Text text, char open, char close)
{
    return text.length >= 2 && text.bytes[0] == open && text.bytes[text.length - 1] == close;
}

static Text inside(Text text)
{
    return (Text){text.bytes + 1, text.length - 2};
}

/* Gives what stands before and after the first `mark`, if there is one. */
static bool split_at(Text text, const char *mark, Text halves[2])
{
    const char *found = g_strstr_len(text.bytes, (gssize)text.length, mark);
    if (!found)
        return false;
    halves[0] = (Text){text.bytes, (size_t)(found - text.bytes)};
    halves[1] = text_after(text, halves[0].length + strlen(mark));
    return true;
}

bool split_hyphenated(Text word, Text ends[2])
{
    for (const char *const *arrow = ARROWS; *arrow; arrow++) {
        Text again[2];
        if (split_at(word, *arrow, ends))
            return ends[0].length && ends[1].length && !split_at(ends[1], *arrow, again);
    }
    return false;
}

/* Splits "name: a, b" or "name: [a, b]" or "name -> a, b" anew. */
static void split_at_colon(Row *row)
{
    const Text line = text_trimmed(row->line.text);
    Text halves[2];
    if (!split_at(line, ": ", halves) && !split_at(line, "->", halves) &&
        !split_at(line, ":", halves))
        return;
    const Text name = text_trimmed(halves[0]);
    Text list = text_trimmed(halves[1]);
    list = is_enclosed(list, '[', ']') ? inside(list) : list;
    const bool has_commas = memchr(list.bytes, ',', list.length) && list.bytes[0] != '(';
    row_split(row, list, (Syntax){has_commas ? ',' : 0, false});
    prepend_field(row, is_enclosed(name, '"', '"') ? inside(name) : name);
}

/* Splits "(a, b)", "[a, b]" or "a-b". */
static void split_lone_field(Row *row, const Dialect *dialect)
{
    const Text field = row->fields[0];
    const bool was_quoted = field.bytes != row->line.text.bytes + row->offsets[0];
    Text ends[2];
    if (dialect->is_hyphenated && split_hyphenated(field, ends)) {
        row->fields[0] = ends[1];
        prepend_field(row, ends[0]);
    } else if (!was_quoted && (is_enclosed(field, '(', ')') || is_enclosed(field, '[', ']'))) {
        row_split(row, inside(field), (Syntax){',', true});
    }
}

static bool has_arrow_at(const Row *row, size_t index)
{
    return row->count > index + 1 && text_is_among(row->fields[index], ARROWS);
}

static bool drop_arrow(Row *row, const Tokenizer *input, GError **error)
{
    drop_field(row, 1);
    for (size_t i = 2; i < row->count; i++) {
        if (has_arrow_at(row, i)) {
            const Token token = row_token(row, i);
            return fail_expecting(input, &token, error, "one edge a line");
        }
    }
    return true;
}

bool read_table_row(Row *row, Tokenizer *input, const Dialect *dialect, GError **error)
{
    if (!row_read(row, input, dialect->syntax, error))
        return false;
    if (row->count && dialect->has_colons)
        split_at_colon(row);
    else if (row->count == 1 && !dialect->is_adjacency)
        split_lone_field(row, dialect);
    else if (!dialect->syntax.delimiter && has_arrow_at(row, 1))
        return drop_arrow(row, input, error);
    return true;
}
