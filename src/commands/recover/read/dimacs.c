/* DIMACS: `p PROBLEM N M`, then `e U V` or `a U V WEIGHT`. Any line that starts with `c` is a
 * comment. PACE's variant leaves the letter out. */
#include "recover/read/read.h"

#include <inttypes.h>

/* Passes over comments, also in the style of other formats, and over what describes a vertex. */
static bool next_row(Row *row, Tokenizer *input, GError **error)
{
    static const char *const ignored[] = {"n", "v", "x", "d", NULL};
    while (row_read_words(row, input, '#', error))
        if (!row->count ||
            !(strchr("cC%", row->fields[0].bytes[0]) || text_starts_with(row->fields[0], "//") ||
              text_is_among(row->fields[0], ignored)))
            return true;
    return false;
}

static bool check_problem(const Row *row, const Tokenizer *input, GError **error)
{
    static const struct {
        const char *problems[12], *content;
    } others[] = {
        {{"cnf", "wcnf", "gcnf", "pcnf", "knf", "dnf", "xnf", "sat", "sate", "satx", "satex"},
         "a logical formula"},
        {{"hs", "htd"}, "a hypergraph"},
        {{"aux", "geom"}, "coordinates or queries"},
    };
    const Token start = row_token(row, 0);
    if (!row->count || !text_is(start.text, "p"))
        return fail_expecting(input, &start, error, "the problem line, 'p edge VERTICES EDGES'");
    const Token problem = row_token(row, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (text_is_among(problem.text, others[i].problems))
            return fail_at(
                input, problem.place, error,
                "found the problem '%s', which holds %s, expected a graph, as in 'p edge'",
                excerpt(problem.text).string, others[i].content);
    return true;
}

/* Without its letter, a longer line may be a clause or a hyperedge, so it has at most `most_bare`
 * words. */
static bool take_edge(const Row *row, const Tokenizer *input, uint32_t vertices, size_t most_bare,
                      Collector *collector, GError **error)
{
    const size_t first = text_is_among(row->fields[0], (const char *[]){"e", "a", NULL});
    uint32_t ends[2];
    for (size_t i = 0; i < 2; i++)
        if (!row_number(row, first + i, (Range){"a vertex", 1, vertices}, input, &ends[i], error))
            return false;
    if (!first && row->count > most_bare) {
        const Token surplus = row_token(row, most_bare);
        return fail_expecting(input, &surplus, error, "the end of the line after an edge");
    }
    return collect_rows(collector, ends, 1, 2, error);
}

bool read_dimacs(Tokenizer *input, Collector *collector, GError **error)
{
    g_auto(Row) row = {0};
    uint32_t vertices = 0;
    uint32_t edges = 0;
    if (!next_row(&row, input, error) || !check_problem(&row, input, error) ||
        !row_number(&row, 2, (Range){"the number of vertices", 1, MAX_VERTICES}, input, &vertices,
                    error) ||
        !row_number(&row, 3, (Range){"the number of edges", 0, MAX_EDGES}, input, &edges, error))
        return false;
    const Place start = row_token(&row, 0).place;
    const bool may_have_weights =
        text_is_among(row.fields[1], (const char *[]){"edge", "edges", "col", "sp", "max", NULL});

    uint64_t found = 0;
    for (;; found++) {
        if (!next_row(&row, input, error))
            return false;
        if (!row.count)
            break;
        if (!take_edge(&row, input, vertices, may_have_weights ? 3 : 2, collector, error))
            return false;
    }

    /* Files differ on whether an edge that is listed both ways counts once. */
    if (found != edges && 2 * found != edges && found != 2 * (uint64_t)edges)
        return fail_at(input, row.line.place, error,
                       "found %" PRIu64 " edge%s, expected the %u of the problem line", found,
                       plural(found), edges);
    if (found != edges)
        monitor_note(
            input->monitor,
            "%s: found %" PRIu64
            " edges where the problem line has %u; right only if one of them counts both ways",
            input->source.name, found, edges);
    return declare_vertices(input, start, collector, 1, vertices, error);
}
