/* METIS: `N M [FMT [NCON]]`, then a line for each vertex with its neighbours, numbered from 1. The
 * digits of FMT say whether a line starts with a size, then with NCON weights, and whether each
 * neighbour has a weight. `%` starts a comment line; an empty line is a vertex too.
 *
 * Both ends list each edge. Vertices come in order, so the answers to a vertex's sorted list of
 * later neighbours come in order too, and one cursor a vertex checks them. */
#include "io/real.h"
#include "recover/read/read.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_WEIGHTS = 1 << 16, MOST_HEADER_WORDS = 4, SLACK_BYTES = 8 };

/* The part of `later` that a vertex has listed, and that has not yet listed it in turn. */
typedef struct {
    uint32_t next, end;
    uint64_t line;
} Unanswered;

typedef struct {
    Tokenizer *input;
    Row row;
    Place header;
    uint32_t order, size;
    size_t leading, stride; /* words before the first neighbour, and for each one */
    uint32_t vertices;      /* read so far */
    Unanswered *unanswered; /* by vertex */
    uint32_t *later;
    uint32_t edges;
} Metis;

static void metis_clear(Metis *metis)
{
    row_clear(&metis->row);
    array_free(metis->unanswered);
    array_free(metis->later);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Metis, metis_clear)

static bool refuse_word(const Metis *metis, size_t index, const char *expected, GError **error)
{
    const Token token = row_token(&metis->row, index);
    return fail_expecting(metis->input, &token, error, "%s", expected);
}

static bool read_header(Metis *metis, GError **error)
{
    const Row *row = &metis->row;
    Tokenizer *input = metis->input;
    uint32_t format = 0;
    uint32_t weights = 0;
    if (!row_read_words(&metis->row, input, '%', error) ||
        !row_number(row, 0, (Range){"the number of vertices", 1, MAX_VERTICES}, input,
                    &metis->order, error))
        return false;
    const uint64_t pairs = (uint64_t)metis->order * (metis->order - 1) / 2;
    if (!row_number(row, 1, (Range){"the number of edges", 0, (uint32_t)MIN(pairs, MAX_EDGES)},
                    input, &metis->size, error))
        return false;
    if (row->count > 2 && (!row_number(row, 2, (Range){"", 0, 111}, input, &format, NULL) ||
                           format % 10 > 1 || format / 10 % 10 > 1))
        return refuse_word(metis, 2, "METIS's format: up to three digits, each 0 or 1", error);
    const bool has_weights = format / 10 % 10;
    if (row->count > 3 &&
        !row_number(row, 3, (Range){"the number of vertex weights", 0, has_weights * MOST_WEIGHTS},
                    input, &weights, error))
        return false;
    metis->header = row->line.place;
    metis->leading = format / 100 + MAX(weights, (uint32_t)has_weights);
    metis->stride = 1 + format % 10;
    return row->count <= MOST_HEADER_WORDS ||
           refuse_word(metis, MOST_HEADER_WORDS, "the end of the header", error);
}

static bool refuse_one_way(const Metis *metis, Place place, uint32_t from, uint32_t to,
                           GError **error)
{
    return fail_at(metis->input, place, error,
                   "found %u among the neighbours of %u, expected %u among those of %u too, as "
                   "METIS lists each edge at both ends",
                   to, from, from, to);
}

/* Fails if a vertex before `limit` has failed to list this one in turn. */
static bool check_answered(const Metis *metis, uint32_t vertex, uint32_t limit, GError **error)
{
    const Unanswered *list = &metis->unanswered[vertex];
    return list->next == list->end || metis->later[list->next] >= limit ||
           refuse_one_way(metis, (Place){list->line, 1}, vertex, metis->later[list->next], error);
}

static bool take_neighbour(Metis *metis, size_t index, GError **error)
{
    const uint32_t vertex = metis->vertices;
    uint32_t other = 0;
    if (!row_number(&metis->row, index, (Range){"a neighbour", 1, metis->order}, metis->input,
                    &other, error))
        return false;
    if (other == vertex)
        return refuse_word(metis, index, "a neighbour other than the line's own vertex", error);
    if (other > vertex) {
        if (metis->edges == metis->size)
            return refuse_word(metis, index, "no more edges than the header announces", error);
        if (!array_reserve(&metis->later, (size_t)metis->edges + 1, error))
            return false;
        metis->later[metis->edges++] = other;
        return true;
    }
    Unanswered *list = &metis->unanswered[other];
    if (!check_answered(metis, other, vertex, error))
        return false;
    if (list->next == list->end || metis->later[list->next] != vertex)
        return refuse_one_way(metis, row_token(&metis->row, index).place, vertex, other, error);
    list->next++;
    return true;
}

static int compare_vertices(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Takes the first `words` words of the row, which are none for an empty line before it. */
static bool take_vertex(Metis *metis, size_t words, uint64_t line, GError **error)
{
    const Row *row = &metis->row;
    if (metis->vertices == metis->order)
        return !words || refuse_word(metis, 0, "no more vertices than the header announces", error);
    if (!words && metis->leading)
        return fail_at(metis->input, ((Place){line, 1}), error,
                       "found an empty line, expected the size or weight of vertex %u",
                       metis->vertices + 1);
    metis->vertices++;
    if (!array_reserve(&metis->unanswered, (size_t)metis->vertices + 1, error))
        return false;

    const uint32_t first = metis->edges;
    for (size_t i = 0; i < words || i < metis->leading || (i - metis->leading) % metis->stride;
         i++) {
        const bool is_neighbour = i >= metis->leading && (i - metis->leading) % metis->stride == 0;
        if (is_neighbour && !take_neighbour(metis, i, error))
            return false;
        if (!is_neighbour && (i >= words || !parse_real(row->fields[i], &(double){0})))
            return refuse_word(metis, i, "a weight, as the header's format announces", error);
    }
    if (metis->edges > first)
        qsort(metis->later + first, metis->edges - first, sizeof *metis->later, compare_vertices);
    metis->unanswered[metis->vertices] = (Unanswered){first, metis->edges, line};
    return true;
}

/* The tokenizer passes over empty lines, so they show as gaps in the lines' numbers. */
static bool read_vertices(Metis *metis, GError **error)
{
    Row *row = &metis->row;
    for (uint64_t line = metis->header.line + 1;; line++) {
        if (!tokenizer_next_line(metis->input, &row->line, error) ||
            !row_split_words(row, row->line.text, '%', error))
            return false;
        for (; line < row->line.place.line; line++)
            if (!take_vertex(metis, 0, line, error))
                return false;
        if (!row->line.text.bytes)
            return true;
        const bool is_comment = !row->count && text_trimmed(row->line.text).length;
        if (!is_comment && !take_vertex(metis, row->count, line, error))
            return false;
    }
}

static bool check_whole(Metis *metis, GError **error)
{
    /* A last line that is empty and has no break cannot be seen. */
    const Token *end = &metis->row.line;
    if (metis->vertices + (end->place.column == 1 && !metis->leading) < metis->order)
        return fail_expecting(metis->input, end, error, "the line of vertex %u of %u",
                              metis->vertices + 1, metis->order);
    for (uint32_t vertex = 1; vertex <= metis->vertices; vertex++)
        if (!check_answered(metis, vertex, UINT32_MAX, error))
            return false;
    return metis->edges == metis->size || fail_at(metis->input, metis->header, error,
                                                  "found %u edge%s, expected the %u of the header",
                                                  metis->edges, plural(metis->edges), metis->size);
}

static bool read_whole(Metis *metis, GError **error)
{
    return read_header(metis, error) && read_vertices(metis, error) && check_whole(metis, error);
}

bool read_metis(Tokenizer *input, Collector *collector, GError **error)
{
    g_auto(Metis) metis = {.input = input};
    if (!read_whole(&metis, error)) {
        add_advice(error, GRIDREC_ERROR_INVALID,
                   "if this is not METIS, try --from edges or --from adjlist");
        return false;
    }
    for (uint32_t vertex = 1, edge = 0; vertex <= metis.vertices; vertex++)
        for (; edge < metis.unanswered[vertex].end; edge++)
            if (!collect_rows(collector, (uint32_t[]){vertex, metis.later[edge]}, 1, 2, error))
                return false;
    return declare_vertices(input, metis.header, collector, 1, metis.order, error);
}

/* Whether a header is followed by rows of numbers that differ in length, as no edge list's do. */
static bool is_ragged(Metis *metis, GError **error)
{
    Row *row = &metis->row;
    bool differ = false;
    if (!read_header(metis, error))
        return false;
    for (size_t width = 0; row_read_words(row, metis->input, '%', error) && row->count;
         width = row->count) {
        differ |= width && row->count != width;
        for (size_t i = 0; i < row->count; i++)
            if (!parse_real(row->fields[i], &(double){0}))
                return false;
    }
    return differ;
}

static bool starts_well(Metis *metis, GError **error)
{
    return read_header(metis, error) && read_vertices(metis, error);
}

/* Without edges, the header is more likely one edge, as in `1 0`. */
static bool is_well_formed(Metis *metis, GError **error)
{
    return read_whole(metis, error) && metis->size > 0;
}

/* Fails only if the system does. */
static bool try_on(Text text, bool (*test)(Metis *, GError **), bool *passes, GError **error)
{
    const Monitor silent = {0};
    g_autoptr(GError) fault = NULL;
    g_auto(Tokenizer) input = {0};
    tokenizer_init(&input, source_of_text("", text), text.length + SLACK_BYTES, &silent);
    g_auto(Metis) metis = {.input = &input};
    *passes = test(&metis, &fault);
    if (!g_error_matches(fault, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM))
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

bool resembles_metis(Tokenizer *input, bool is_expected, bool *resembles, GError **error)
{
    Text head;
    if (!tokenizer_head(input, &head, error))
        return false;
    const bool is_cut = head.length > BLOCK_BYTES - SLACK_BYTES;
    while (is_cut && head.length && !strchr("\r\n", head.bytes[head.length - 1]))
        head.length--;
    return try_on(head, is_cut && is_expected ? starts_well : is_well_formed, resembles, error) &&
           (*resembles || !is_expected || try_on(head, is_ragged, resembles, error));
}
