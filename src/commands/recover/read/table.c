/* Reads edge lists and adjacency lists, holding each row to the dialect of the first ones. */
#include "recover/read/table.h"

#include <inttypes.h>

/* A first row of two numbers, which is an edge or the header `n m`; only the rest can tell. */
typedef struct {
    bool is_held;
    uint32_t n, m;
    uint64_t line;
} FirstRow;

typedef struct {
    Tokenizer *input;
    Collector *collector;
    const TableHints *hints;
    Dialect dialect;
    Row row;
    char *header; /* its line, or NULL */
    FirstRow first;
    uint64_t edges, weighted_edges; /* after a held first row */
    bool has_zero_fractions, has_remarks;
} Reader;

/* Among whole numbers, 2.0 is a spreadsheet's 2. */
static bool take_name(Reader *reader, size_t column, Text *name, GError **error)
{
    const Row *row = &reader->row;
    *name = row->fields[column];
    if (!row_check_name(row, column, reader->input, error))
        return false;
    const char *point = memchr(name->bytes, '.', name->length);
    const bool is_numbered = reader->dialect.form & FORM_NUMBERED;
    if (is_numbered && memchr(name->bytes, '+', name->length) && is_number(*name))
        return fail_at_field(row, column, reader->input, error,
                             "a whole number like the others, written out");
    if (!point)
        return is_numbered || !reader->has_zero_fractions || !is_integer(*name) ||
               fail_at_field(
                   row, column, reader->input, error,
                   "a number with a fraction of zeros like the earlier ones; write them all alike");
    const Text whole = {name->bytes, (size_t)(point - name->bytes)};
    Text fraction = text_after(*name, whole.length + 1);
    while (fraction.length > 1 && fraction.bytes[0] == '0')
        fraction = text_after(fraction, 1);
    if (!is_integer(whole) || !text_is(fraction, "0"))
        return true;
    if (is_numbered && !parse_integer(*name, &(int64_t){0}))
        return fail_at_field(row, column, reader->input, error, "a whole number like the others");
    if (is_numbered && !reader->has_zero_fractions)
        monitor_note(reader->input->monitor,
                     "%s:%" PRIu64 ": took '%s' for %s, and other such names likewise",
                     reader->input->source.name, row->line.place.line, excerpt(*name).string,
                     excerpt(whole).string);
    reader->has_zero_fractions = true;
    *name = is_numbered ? whole : *name;
    return true;
}

static bool add_edge(Reader *reader, size_t from, size_t to, GError **error)
{
    Text ends[2];
    return take_name(reader, from, &ends[0], error) && take_name(reader, to, &ends[1], error) &&
           located(from == to ? collect_vertex(reader->collector, ends[0], error)
                              : collect_edge(reader->collector, ends[0], ends[1], error),
                   reader->input, reader->row.line.place, error);
}

static bool hold_first_row(Reader *reader)
{
    const Row *row = &reader->row;
    uint32_t numbers[2] = {0};
    for (size_t i = 0; i < 2; i++)
        if (row->count != 2 || !text_is_digits(row->fields[i]) || row->fields[i].bytes[0] == '0' ||
            !row_number(row, i, (Range){"", 1, UINT32_MAX}, reader->input, &numbers[i], NULL))
            return false;
    reader->first = (FirstRow){true, numbers[0], numbers[1], row->line.place.line};
    return true;
}

/* Whether the ends are at most n numbers, none above n. */
static bool ends_fit(const Collector *collector, uint32_t n, bool *fit, bool *has_zero, bool *has_n,
                     GError **error)
{
    *fit = *fit && ends_are_within(collector, n, has_zero, has_n);
    if (!*fit || !*has_zero || !*has_n)
        return true;
    auto_array uint64_t *seen = bits_new(n, error);
    size_t distinct = 0;
    for (size_t i = 0; seen && i < collector->end_count; i++) {
        distinct += !bits_has(seen, collector->ends[i]);
        bits_add(seen, collector->ends[i]);
    }
    *fit = distinct <= n;
    return seen != NULL;
}

static bool settle_first_row(Reader *reader, GError **error)
{
    const FirstRow first = reader->first;
    Collector *collector = reader->collector;
    if (!collector_flush(collector, error))
        return false;
    bool may_be_header = reader->edges == first.m;
    bool has_zero = false;
    bool has_n = false;
    if (!ends_fit(collector, first.n, &may_be_header, &has_zero, &has_n, error))
        return false;
    if (!may_be_header && reader->dialect.width > 2 && !(reader->dialect.form & FORM_WEIGHTS))
        return fail_at(
            reader->input, ((Place){first.line, 1}), error,
            "found '%u %u' above longer rows, but those are not %u edges on %u vertices; "
            "use --header, --from edges or --from metis",
            first.n, first.m, first.m, first.n);

    const bool is_header =
        may_be_header && (first.m > first.n || reader->weighted_edges == reader->edges);
    if (may_be_header)
        monitor_note(reader->input->monitor, "%s:%" PRIu64 ": took '%u %u' for %s",
                     reader->input->source.name, first.line, first.n, first.m,
                     is_header
                         ? "the numbers of vertices and edges, not for an edge"
                         : "an edge, though it could be the numbers of vertices and edges; if "
                           "so, use --header");
    if (!is_header)
        return collect_rows(collector, (uint32_t[]){first.n, first.m}, 1, 2, error);
    return (has_zero && has_n) || declare_vertices(reader->input, (Place){first.line, 1}, collector,
                                                   !has_zero, first.n, error);
}

/* A header of unknown words may have passed for the first edge. */
static bool note_lone_first_edge(const Reader *reader, GError **error)
{
    const Collector *collector = reader->collector;
    if (!collector_flush(reader->collector, error))
        return false;
    const uint32_t *ends = collector->ends;
    bool is_suspect = !reader->dialect.leading_rows &&
                      reader->hints->options->header == HEADER_GUESSED && reader->edges > 2 &&
                      MIN(ends[0], ends[1]) >= collector->names.dense && ends[0] != ends[1];
    for (size_t i = 2; is_suspect && i < collector->end_count; i++)
        is_suspect = ends[i] != ends[0] && ends[i] != ends[1];
    if (is_suspect)
        monitor_note(reader->input->monitor,
                     "%s: took the first row for an edge, though it touches no other; if it is a "
                     "header, use --header",
                     reader->input->source.name);
    return true;
}

/* Takes the rows that follow in bulk, while they are plain numbers shaped like the last one. */
static bool add_plain_rows(Reader *reader, GError **error)
{
    const Dialect *dialect = &reader->dialect;
    const size_t columns = reader->row.count;
    const char delimiter = dialect->syntax.delimiter;
    NumberRun run;
    if (dialect->columns[1] != dialect->columns[0] + 1 || !strchr(" \t,;", delimiter) ||
        !(dialect->form & FORM_NUMBERED) ||
        (columns > dialect->width && !(dialect->form & FORM_WEIGHTS)))
        return true;
    if (!tokenizer_rows(reader->input, columns, delimiter == ' ' ? 0 : delimiter, &run, error))
        return false;
    const size_t rows = run.count / columns;
    reader->edges += rows;
    reader->weighted_edges += columns > 2 ? rows : 0;
    return !rows ||
           collect_rows(reader->collector, run.values + dialect->columns[0], rows, columns, error);
}

static void fill_with_word_rows(void *data, NameBatch *batch)
{
    G_STATIC_ASSERT((int)LONGEST_PLAIN_WORD <= (int)MAX_NAME_LENGTH);
    Reader *reader = data;
    for (Text ends[2];
         batch->count < NAME_BATCH &&
         tokenizer_word_pair(reader->input, reader->dialect.syntax.delimiter, reader->header, ends);
         reader->edges++) {
        name_batch_add_word(batch, ends[0], NULL);
        name_batch_add_word(batch, ends[1], NULL);
    }
}

/* The same for plain words, in which no check could find a fault. */
static bool add_word_rows(Reader *reader, GError **error)
{
    const Dialect *dialect = &reader->dialect;
    Tokenizer *input = reader->input;
    if (reader->row.count_above != 2 || reader->row.count != 2 || dialect->columns[0] != 0 ||
        dialect->columns[1] != 1)
        return true;
    const bool is_added = collect_edges(
        reader->collector, (NameSource){fill_with_word_rows, reader}, input->monitor->team, error);
    return located(is_added, input, (Place){input->line, 1}, error);
}

static bool add_row(Reader *reader, bool is_first, GError **error)
{
    const Row *row = &reader->row;
    const Dialect *dialect = &reader->dialect;
    if (is_remark(row, dialect)) {
        if (!reader->has_remarks)
            monitor_note(reader->input->monitor,
                         "%s:%" PRIu64
                         ": skipped the rows that start with %c; quotes make such a name",
                         reader->input->source.name, row->line.place.line, *row->fields[0].bytes);
        return reader->has_remarks = true;
    }
    if (reader->header && text_is(row->line.text, reader->header))
        return fail_at(
            reader->input, row->line.place, error,
            "found the header again, as in files that were joined; remove it, or give --no-header");
    if (!check_graph_row(row, reader->input, reader->hints, dialect, error))
        return false;
    if (dialect->form & FORM_LISTS) {
        bool is_added = true;
        for (size_t i = 0; i < row->count && is_added; i++)
            is_added = !row->fields[i].length || add_edge(reader, 0, i, error);
        return is_added;
    }
    if (is_first && reader->hints->options->header != HEADER_ABSENT && !dialect->has_header &&
        hold_first_row(reader))
        return true;
    reader->edges++;
    reader->weighted_edges += row->count > 2;
    return add_edge(reader, dialect->columns[0], dialect->columns[1], error) &&
           add_plain_rows(reader, error) && add_word_rows(reader, error);
}

/* Says what was guessed. One number after the ends is a weight, which needs no word. */
static void note_form(const Reader *reader)
{
    const Dialect *dialect = &reader->dialect;
    const Tokenizer *input = reader->input;
    const Row *row = &reader->row;
    if (reader->hints->options->columns[0] || syntax_marks_lists(dialect->syntax) ||
        reader->hints->format == GRAPH_ADJACENCY)
        return;
    if (dialect->form & FORM_LISTS)
        monitor_note(
            input->monitor,
            "%s: read as an adjacency list; --from edges takes the extra columns as weights",
            input->source.name);
    else if (row_width(row) > 3 ||
             (row_width(row) == 3 &&
              (dialect->has_header || dialect->columns[1] != 1 || !is_number(row->fields[2]))))
        monitor_note(input->monitor, "%s: took the edges' ends from columns %zu and %zu",
                     input->source.name, dialect->columns[0] + 1, dialect->columns[1] + 1);
}

static bool read_rows(Reader *reader, GError **error)
{
    const bool is_told =
        reader->hints->options->header == HEADER_PRESENT || reader->hints->options->columns[0];
    if (!table_skip_leading_rows(&reader->row, reader->input, &reader->dialect, is_told, error))
        return false;
    if (reader->dialect.has_header &&
        !(reader->dialect.form & FORM_NUMBERED && is_number(reader->row.fields[0])))
        reader->header = g_strndup(reader->row.line.text.bytes, reader->row.line.text.length);
    for (bool is_first = true;
         table_read_row(&reader->row, reader->input, reader->dialect.syntax, error);
         is_first = false) {
        if (reader->row.count == 0)
            return reader->first.is_held ? settle_first_row(reader, error)
                                         : note_lone_first_edge(reader, error);
        if (is_first)
            note_form(reader);
        if (!add_row(reader, is_first, error))
            return false;
    }
    return false;
}

bool read_graph_table(Tokenizer *input, const TableHints *hints, Collector *collector,
                      GError **error)
{
    Reader reader = {.input = input, .collector = collector, .hints = hints};
    if (!table_choose_dialect(input, hints->options, GRAPH_SYNTAXES, judge_graph_table, hints,
                              &reader.dialect, error))
        return false;
    if (reader.dialect.form & FORM_MATRIX) {
        if (hints->format != GRAPH_DENSE_MATRIX)
            monitor_note(input->monitor, "%s: read as an adjacency matrix", input->source.name);
        return read_dense_matrix(input, &reader.dialect, collector, error);
    }
    const bool is_read = read_rows(&reader, error);
    row_clear(&reader.row);
    g_free(reader.header);
    return is_read;
}
