/* Edge lists and adjacency lists, in whatever dialect. */
#include "formats/graph/dialect.h"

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
    Dialect dialect;
    Row row;
    FirstRow first;
    uint64_t edges, weighted_edges; /* after a held first row */
} Reader;

static bool add_neighbours(Reader *reader, GError **error)
{
    const Row *row = &reader->row;
    if (!row->fields[0].length) {
        const Token token = row_token(row, 0);
        return fail_expecting(reader->input, &token, error, "a vertex");
    }
    bool is_added = collect_vertex(reader->collector, row->fields[0], error);
    for (size_t i = 1; i < row->count && is_added; i++)
        is_added = !row->fields[i].length ||
                   collect_edge(reader->collector, row->fields[0], row->fields[i], error);
    return located(is_added, reader->input, row->line.place, error);
}

static bool add_edge(Reader *reader, GError **error)
{
    const Row *row = &reader->row;
    const size_t *columns = reader->dialect.columns;
    for (size_t i = 0; i < 2; i++) {
        if (columns[i] < row->count && row->fields[columns[i]].length)
            continue;
        const Token token = row_token(row, columns[i]);
        return fail_expecting(reader->input, &token, error, "the %s end of an edge%s",
                              i ? "second" : "first",
                              row->count == 1 ? "; for lone vertices, use --from adjlist" : "");
    }
    reader->edges++;
    reader->weighted_edges += row->count > 2;
    return located(
        collect_edge(reader->collector, row->fields[columns[0]], row->fields[columns[1]], error),
        reader->input, row->line.place, error);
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

static bool settle_first_row(Reader *reader, GError **error)
{
    const FirstRow first = reader->first;
    Collector *collector = reader->collector;
    if (!collector_flush(collector, error))
        return false;
    bool may_be_header = reader->edges == first.m && collector->names.hashed == 0;
    bool has_zero = false;
    bool has_n = false;
    for (size_t i = 0; may_be_header && i < collector->end_count; i++) {
        may_be_header = collector->ends[i] <= first.n;
        has_zero |= collector->ends[i] == 0;
        has_n |= collector->ends[i] == first.n;
    }

    const bool is_header =
        may_be_header && (first.m > first.n || reader->weighted_edges == reader->edges);
    if (may_be_header)
        watch_note(reader->input->watch, "%s:%" PRIu64 ": took '%u %u' for %s",
                   reader->input->source.name, first.line, first.n, first.m,
                   is_header ? "the numbers of vertices and edges, not for an edge"
                             : "an edge, though it could be the numbers of vertices and edges; if "
                               "so, delete the line");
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
    bool is_suspect = !reader->dialect.leading_rows && reader->edges > 2 &&
                      MIN(ends[0], ends[1]) >= collector->names.dense && ends[0] != ends[1];
    for (size_t i = 2; is_suspect && i < collector->end_count; i++)
        is_suspect = ends[i] != ends[0] && ends[i] != ends[1];
    if (is_suspect)
        watch_note(reader->input->watch,
                   "%s: took the first row for an edge, though it touches no other; if it is a "
                   "header, delete it or name its columns source and target",
                   reader->input->source.name);
    return true;
}

static bool skip_leading_rows(Reader *reader, GError **error)
{
    for (size_t i = 0; i < reader->dialect.leading_rows; i++) {
        if (!read_table_row(&reader->row, reader->input, &reader->dialect, error))
            return false;
        watch_note(reader->input->watch, "%s:%" PRIu64 ": skipped '%s' as a title or header",
                   reader->input->source.name, reader->row.line.place.line,
                   excerpt(text_trimmed(reader->row.line.text)).string);
    }
    return true;
}

/* Takes the rows that follow in bulk, while they are plain numbers shaped like the last one. */
static bool add_plain_rows(Reader *reader, GError **error)
{
    const Dialect *dialect = &reader->dialect;
    const size_t columns = reader->row.count;
    NumberRun run;
    if (dialect->columns[1] != dialect->columns[0] + 1 || dialect->syntax.delimiter == '|')
        return true;
    if (!tokenizer_rows(reader->input, columns, dialect->syntax.delimiter, &run, error))
        return false;
    const size_t rows = run.count / columns;
    reader->edges += rows;
    reader->weighted_edges += columns > 2 ? rows : 0;
    return !rows ||
           collect_rows(reader->collector, run.values + dialect->columns[0], rows, columns, error);
}

static bool read_rows(Reader *reader, GError **error)
{
    if (!skip_leading_rows(reader, error))
        return false;
    for (bool is_first = true; read_table_row(&reader->row, reader->input, &reader->dialect, error);
         is_first = false) {
        if (reader->row.count == 0)
            return reader->first.is_held ? settle_first_row(reader, error)
                                         : note_lone_first_edge(reader, error);
        if (reader->dialect.is_adjacency) {
            if (!add_neighbours(reader, error))
                return false;
        } else if (!(is_first && hold_first_row(reader)) &&
                   (!add_edge(reader, error) || !add_plain_rows(reader, error))) {
            return false;
        }
    }
    return false;
}

bool read_graph_table(Tokenizer *input, GraphFormat format, Collector *collector, GError **error)
{
    Reader reader = {.input = input, .collector = collector};
    const bool is_read =
        guess_dialect(input, format, &reader.dialect, error) && read_rows(&reader, error);
    row_clear(&reader.row);
    return is_read;
}
