#include "formats/graph/dialect.h"

enum { SAMPLE_ROWS = 500, MOST_LEADING_ROWS = 10 };

static const char *const SOURCE_WORDS[] = {
    "source", "from",   "src",     "u",         "start",      "tail",    "node1",
    "node_1", "node 1", "vertex1", "source_id", "fromnodeid", "control", NULL};
static const char *const TARGET_WORDS[] = {
    "target", "to",     "dst",    "dest",    "destination", "v",        "end", "head",
    "node2",  "node_2", "node 2", "vertex2", "target_id",   "tonodeid", NULL};

static void drop_field(Row *row, size_t index)
{
    row->count--;
    memmove(row->fields + index, row->fields + index + 1, (row->count - index) * sizeof(Text));
    memmove(row->offsets + index, row->offsets + index + 1,
            (row->count - index) * sizeof(uint32_t));
}

static bool is_bracketed(Text text)
{
    return text.length >= 2 && ((text.bytes[0] == '(' && text.bytes[text.length - 1] == ')') ||
                                (text.bytes[0] == '[' && text.bytes[text.length - 1] == ']'));
}

static Text inside(Text text)
{
    return (Text){text.bytes + 1, text.length - 2};
}

/* Splits "name: a, b" or "name: [a, b]" or "name -> a, b" anew. */
static void split_at_colon(Row *row)
{
    const Text line = text_trimmed(row->line.text);
    const char *colon = g_strstr_len(line.bytes, (gssize)line.length, ": ");
    const char *arrow = colon ? NULL : g_strstr_len(line.bytes, (gssize)line.length, "->");
    colon = colon ? colon : arrow ? arrow : memchr(line.bytes, ':', line.length);
    if (!colon)
        return;
    Text name = text_trimmed((Text){line.bytes, (size_t)(colon - line.bytes)});
    Text rest = text_trimmed(text_after(line, (size_t)(colon - line.bytes) + (arrow ? 2 : 1)));
    name = name.length >= 2 && name.bytes[0] == '"' ? inside(name) : name;
    rest = is_bracketed(rest) && rest.bytes[0] == '[' ? inside(rest) : rest;
    const bool has_commas = memchr(rest.bytes, ',', rest.length) && rest.bytes[0] != '(';
    row_split(row, rest, (Syntax){has_commas ? ',' : 0, false});
    row->count = MIN(row->count + 1, MAX_FIELDS);
    memmove(row->fields + 1, row->fields, (row->count - 1) * sizeof(Text));
    memmove(row->offsets + 1, row->offsets, (row->count - 1) * sizeof(uint32_t));
    row->fields[0] = name;
    row->offsets[0] = 0;
}

bool read_table_row(Row *row, Tokenizer *input, const Dialect *dialect, GError **error)
{
    static const char *const arrows[] = {"--", "->", "<->", "-", NULL};
    if (!row_read(row, input, dialect->syntax, error))
        return false;
    if (row->count && dialect->has_colons)
        split_at_colon(row);
    else if (row->count == 1 && !dialect->is_adjacency && is_bracketed(row->fields[0]) &&
             row->fields[0].bytes == row->line.text.bytes + row->offsets[0])
        row_split(row, inside(row->fields[0]), (Syntax){',', true});
    else if (row->count > 2 && !dialect->syntax.delimiter && text_is_among(row->fields[1], arrows))
        drop_field(row, 1);
    return true;
}

/* The first rows of the input as GStrv, as one dialect reads them. Faults end the sample. */
static GPtrArray *take_sample(Text head, const Dialect *dialect)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_auto(Tokenizer) input = {0};
    g_auto(Row) row = {0};
    const Watch silent = {0};
    tokenizer_init(&input, source_of_text("", head), head.length + 8, &silent);
    while (rows->len < SAMPLE_ROWS && read_table_row(&row, &input, dialect, NULL) && row.count) {
        GStrv fields = g_new0(char *, row.count + 1);
        for (size_t i = 0; i < row.count; i++)
            fields[i] = g_strndup(row.fields[i].bytes, row.fields[i].length);
        g_ptr_array_add(rows, fields);
    }
    return rows;
}

static const char *field_of(const GPtrArray *rows, size_t row, size_t column)
{
    GStrv fields = g_ptr_array_index(rows, row);
    return column < g_strv_length(fields) ? fields[column] : "";
}

static size_t filled_fields(const GPtrArray *rows, size_t row)
{
    size_t count = 0;
    for (GStrv field = g_ptr_array_index(rows, row); *field; field++)
        count += **field && **field != '{';
    return count;
}

static bool is_integer(const char *field)
{
    return text_is_digits(text_of(field + (*field == '-')));
}

static bool is_spaced_numbers(const char *field)
{
    return g_ascii_isdigit(*field) && strchr(field, ' ') && !field[strspn(field, "0123456789 .-")];
}

/* How many rows it splits, or 0 if it is not the delimiter. */
static size_t rate_delimiter(Text head, char delimiter)
{
    if (!memchr(head.bytes, delimiter, head.length))
        return 0;
    g_autoptr(GPtrArray) rows =
        take_sample(head, &(Dialect){.syntax.delimiter = delimiter, .is_adjacency = true});
    size_t split = 0;
    size_t spaced = 0;
    for (size_t i = 0; i < rows->len; i++) {
        split += filled_fields(rows, i) >= 2;
        spaced += is_spaced_numbers(field_of(rows, i, 0));
    }
    /* In "1 2 0,5" the comma is a decimal one; and typists mix tabs with spaces. */
    const bool is_plausible = delimiter == '\t' ? spaced == 0 : 2 * spaced < rows->len;
    return is_plausible && 2 * split + 1 >= rows->len ? split : 0;
}

static bool has_colons(const GPtrArray *rows, Text head)
{
    const bool lists_after_arrows = g_strstr_len(head.bytes, (gssize)head.length, "->") &&
                                    text_matches(head, "^[^#,\\s]+ *-> *\\w+, *\\w");
    size_t with_colon = 0;
    for (size_t i = 0; i < rows->len; i++) {
        const char *first = field_of(rows, i, 0);
        const char *colon = strchr(first, ':');
        const bool is_packed = colon && !*field_of(rows, i, 1) && g_ascii_isdigit(*first);
        with_colon += (colon && !colon[1]) || is_packed || g_str_equal(field_of(rows, i, 1), ":");
    }
    return 2 * with_colon > rows->len || lists_after_arrows;
}

static Syntax guess_syntax(Text head, GraphFormat format)
{
    Syntax syntax = {0};
    size_t best = 0;
    for (const char *delimiter = format == GRAPH_CSV ? ";,\t|" : "\t;,|"; *delimiter; delimiter++) {
        const size_t rating = rate_delimiter(head, *delimiter);
        if (rating > best)
            syntax.delimiter = *delimiter;
        best = MAX(best, rating);
    }
    /* If names in the second column start with #, those in the first are no comments either. */
    g_autoptr(GPtrArray) rows =
        syntax.delimiter ? take_sample(head, &(Dialect){.syntax = {syntax.delimiter, true}})
                         : g_ptr_array_new();
    for (size_t i = 0; i < rows->len; i++)
        syntax.hash_is_text |= field_of(rows, i, 1)[0] == '#' && field_of(rows, i, 1)[1] > ' ';
    return syntax;
}

/* Whether a field of the row names a vertex that a later row names too. */
static bool recurs(const GPtrArray *rows, size_t row, const size_t columns[2])
{
    for (size_t other = row + 1; other < rows->len; other++)
        for (size_t i = 0; i < 4; i++)
            if (*field_of(rows, row, columns[i / 2]) &&
                g_str_equal(field_of(rows, row, columns[i / 2]),
                            field_of(rows, other, columns[i % 2])))
                return true;
    return false;
}

/* Takes the columns from a row that names them, or from the one that pandas writes with an index.
 */
static bool names_columns(GStrv fields, size_t columns[2])
{
    size_t found[2] = {SIZE_MAX, SIZE_MAX};
    for (size_t i = g_strv_length(fields); i-- > 0;) {
        found[0] = text_is_among(text_of(fields[i]), SOURCE_WORDS) ? i : found[0];
        found[1] = text_is_among(text_of(fields[i]), TARGET_WORDS) ? i : found[1];
    }
    if (found[0] == SIZE_MAX || found[1] == SIZE_MAX)
        return false;
    memcpy(columns, found, sizeof found);
    return true;
}

static bool is_numeric_row(const GPtrArray *rows, size_t row, const size_t columns[2])
{
    return is_integer(field_of(rows, row, columns[0])) &&
           is_integer(field_of(rows, row, columns[1]));
}

/* Skips columns that are empty throughout, as when a sheet does not start in its first cell. */
static void find_filled_columns(const GPtrArray *rows, size_t columns[2])
{
    size_t first = MAX_FIELDS - 2;
    for (size_t row = rows->len / 2; row < rows->len; row++)
        for (size_t column = 0; column < first; column++)
            first = *field_of(rows, row, column) ? column : first;
    columns[0] = rows->len ? first : 0;
    size_t second = MAX_FIELDS;
    for (size_t row = rows->len / 2; row < rows->len; row++)
        for (size_t column = first + 1; column < second; column++)
            second = *field_of(rows, row, column) ? column : second;
    columns[1] = second < MAX_FIELDS ? second : columns[0] + 1;
}

/* A first row of unknown words is a header if it alone shares no name with another row. */
static bool stands_apart(const GPtrArray *rows, size_t first, const size_t columns[2],
                         bool is_whole)
{
    size_t linked = 0;
    for (size_t row = first + 1; is_whole && row < rows->len; row++)
        linked += recurs(rows, row, columns);
    return linked >= 2 && !recurs(rows, first, columns) && !is_numeric_row(rows, first, columns);
}

static size_t count_leading_rows(const GPtrArray *rows, Dialect *dialect, bool is_whole_sheet)
{
    const size_t most = MIN(MOST_LEADING_ROWS, rows->len);
    for (size_t row = 0; row < most; row++) {
        GStrv fields = g_ptr_array_index(rows, row);
        size_t columns[2] = {1, 2};
        const bool is_index_header = dialect->columns[0] == 0 && !*fields[0] &&
                                     filled_fields(rows, row) >= 2 && row + 1 < rows->len &&
                                     g_str_equal(field_of(rows, row + 1, 0), "0");
        const bool is_named = names_columns(fields, columns);
        if ((is_named && !recurs(rows, row, columns)) || (is_index_header && !is_named)) {
            memcpy(dialect->columns, columns, sizeof columns);
            return row + 1;
        }
        if (is_numeric_row(rows, row, dialect->columns) || recurs(rows, row, dialect->columns))
            break;
    }

    size_t numeric_from = rows->len;
    while (numeric_from && (is_numeric_row(rows, numeric_from - 1, dialect->columns) ||
                            (numeric_from > 1 && filled_fields(rows, numeric_from - 1) == 1 &&
                             is_integer(field_of(rows, numeric_from - 1, 0)))))
        numeric_from--;
    size_t leading = 0;
    if (numeric_from < rows->len && numeric_from <= most) {
        while (leading < numeric_from &&
               (filled_fields(rows, leading) == 1 || !is_integer(field_of(rows, leading, 0)) ||
                !recurs(rows, leading, dialect->columns)) &&
               (filled_fields(rows, leading) != 2 || !recurs(rows, leading, dialect->columns) ||
                !dialect->syntax.delimiter) &&
               !is_numeric_row(rows, leading, dialect->columns))
            leading++;
        return leading;
    }
    while (leading + 1 < most && filled_fields(rows, leading) == 1 &&
           !recurs(rows, leading, dialect->columns))
        leading++;
    return leading < rows->len && stands_apart(rows, leading, dialect->columns, is_whole_sheet)
               ? leading + 1
               : leading;
}

/* In an adjacency list no vertex starts two rows, and a third field is a vertex, not a weight. */
static bool looks_like_adjacency(const GPtrArray *rows, bool is_whole)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) thirds = g_hash_table_new(g_str_hash, g_str_equal);
    size_t long_rows = 0;
    bool varies = false;
    for (size_t row = 0; row < rows->len; row++) {
        GStrv fields = g_ptr_array_index(rows, row);
        if (!g_hash_table_add(firsts, fields[0]))
            return false;
        varies |= row > 1 && filled_fields(rows, row) != filled_fields(rows, 1);
        if (filled_fields(rows, row) > 2) {
            g_hash_table_add(thirds, fields[2]);
            long_rows++;
        }
    }
    size_t known = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, thirds);
    for (gpointer third = NULL; g_hash_table_iter_next(&iterator, &third, NULL);)
        if (is_whole ? g_hash_table_contains(firsts, third) : !strchr(third, '.'))
            known++;
    const size_t distinct = g_hash_table_size(thirds);
    return long_rows && known == distinct && 4 * distinct >= long_rows &&
           (varies || (long_rows >= 9 &&
                       10 * distinct >= (filled_fields(rows, 1) > 3 ? 3U : 10U) * long_rows));
}

/* Whole numbers in rows of unequal length, or all in one row, are not edges with weights. */
static bool is_ragged(const GPtrArray *rows)
{
    size_t pairs = 0;
    size_t longer = 0;
    for (size_t row = rows->len > 1; row < rows->len; row++) {
        pairs += filled_fields(rows, row) == 2;
        longer += filled_fields(rows, row) > 2 && is_integer(field_of(rows, row, 2));
    }
    return rows->len == 1 ? filled_fields(rows, 0) > 3 && longer
                          : MIN(pairs, longer) >= 2 && 4 * MIN(pairs, longer) >= rows->len;
}

static bool counts_rows(const GPtrArray *rows, size_t first)
{
    const guint64 start =
        first < rows->len ? g_ascii_strtoull(field_of(rows, first, 0), NULL, 10) : 0;
    for (size_t row = first; row < rows->len; row++)
        if (!is_integer(field_of(rows, row, 0)) ||
            g_ascii_strtoull(field_of(rows, row, 0), NULL, 10) != start + row - first)
            return false;
    return start <= 1;
}

/* Passes over the columns that a header marks as no vertices: R's and pandas' row numbers, which
 * have no title, and ids and weights. */
static void pass_over_columns(const GPtrArray *rows, Dialect *dialect)
{
    static const char *const others[] = {"",      "id", "edge",   "edge_id",
                                         "index", "no", "weight", NULL};
    const size_t header = dialect->leading_rows - 1;
    size_t *columns = dialect->columns;
    if (dialect->leading_rows == 0 || dialect->leading_rows == rows->len || columns[0] != 0)
        return;
    const size_t filled = filled_fields(rows, header + 1);
    const bool lacks_first_title =
        filled == filled_fields(rows, header) + 1 && filled > 2 && counts_rows(rows, header + 1);
    if (filled > 2 &&
        (lacks_first_title || (filled_fields(rows, header) > 1 &&
                               text_is_among(text_of(field_of(rows, header, 0)), others)))) {
        columns[0]++;
        columns[1]++;
    }
}

static bool looks_like_matrix(const GPtrArray *rows)
{
    size_t zeros = 0;
    size_t fields = 0;
    for (size_t row = 0; row < rows->len; row++)
        for (GStrv field = g_ptr_array_index(rows, row); *field; field++, fields++)
            zeros += **field == '0' && g_ascii_strtod(*field, NULL) == 0;
    return rows->len >= 4 && fields + 1 >= rows->len * MIN(rows->len, MAX_FIELDS - 1) &&
           2 * zeros >= fields - 2 * rows->len;
}

bool guess_dialect(Tokenizer *input, GraphFormat format, Dialect *dialect, GError **error)
{
    Text head;
    if (!tokenizer_head(input, &head, error))
        return false;
    const bool is_cut = head.length > BLOCK_BYTES - 8;
    while (is_cut && head.length && head.bytes[head.length - 1] != '\n' &&
           head.bytes[head.length - 1] != '\r')
        head.length--;

    *dialect = (Dialect){.columns = {0, 1}};
    g_autoptr(GPtrArray) words = take_sample(head, dialect);
    dialect->has_colons = has_colons(words, head);
    dialect->is_adjacency = dialect->has_colons || format == GRAPH_ADJACENCY;
    if (dialect->has_colons)
        return true;
    dialect->syntax = guess_syntax(head, format);
    if (dialect->is_adjacency)
        return true;

    g_autoptr(GPtrArray) rows = take_sample(head, dialect);
    const bool is_whole = !is_cut && rows->len < SAMPLE_ROWS;
    if (format != GRAPH_EDGES && looks_like_matrix(rows))
        return fail_at(input, tokenizer_place(input), error,
                       "found what looks like a full adjacency matrix, expected edges; save it in "
                       "Matrix Market format");
    if (format == GRAPH_UNKNOWN && looks_like_adjacency(rows, is_whole)) {
        dialect->is_adjacency = true;
        watch_note(input->watch,
                   "%s: read as an adjacency list; --from edges takes the extra columns as weights",
                   input->source.name);
        return true;
    }
    if (format == GRAPH_UNKNOWN && is_ragged(rows))
        return fail_at(input, tokenizer_place(input), error,
                       "found rows that are not each one edge; if the further fields are weights "
                       "use --from edges, and if each row starts with its vertex, --from adjlist");
    find_filled_columns(rows, dialect->columns);
    dialect->leading_rows = count_leading_rows(
        rows, dialect, is_whole && dialect->syntax.delimiter && format != GRAPH_EDGES);
    pass_over_columns(rows, dialect);
    if (dialect->leading_rows && dialect->leading_rows < rows->len &&
        filled_fields(rows, rows->len - 1) > 2)
        watch_note(input->watch, "%s: took the edges' ends from columns %zu and %zu",
                   input->source.name, dialect->columns[0] + 1, dialect->columns[1] + 1);
    return true;
}
