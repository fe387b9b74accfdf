/* DIMACS: `p edge N M`, then `e U V` or `a U V WEIGHT`; `c` starts a comment. PACE's variant leaves
 * the letter out. */
#include "formats/graph/read.h"

#include <inttypes.h>

static bool next_row(Row *row, Tokenizer *input, GError **error)
{
    static const char *const ignored[] = {"c", "n", "v", "x", "d", NULL};
    while (row_read(row, input, (Syntax){0}, error))
        if (!row->count || !text_is_among(row->fields[0], ignored))
            return true;
    return false;
}

bool read_dimacs(Tokenizer *input, Collector *collector, GError **error)
{
    g_auto(Row) row = {0};
    uint32_t vertices = 0;
    uint32_t edges = 0;
    if (!next_row(&row, input, error))
        return false;
    const Token start = row_token(&row, 0);
    if (!row.count || !text_is(start.text, "p"))
        return fail_expecting(input, &start, error, "the problem line, 'p edge VERTICES EDGES'");
    if (!row_number(&row, 2, (Range){"the number of vertices", 1, MAX_VERTICES}, input, &vertices,
                    error) ||
        !row_number(&row, 3, (Range){"the number of edges", 0, MAX_EDGES}, input, &edges, error))
        return false;

    uint64_t found = 0;
    for (;; found++) {
        if (!next_row(&row, input, error))
            return false;
        if (!row.count)
            break;
        const size_t first = text_is_among(row.fields[0], (const char *[]){"e", "a", NULL});
        uint32_t ends[2];
        for (size_t i = 0; i < 2; i++)
            if (!row_number(&row, first + i, (Range){"a vertex", 1, vertices}, input, &ends[i],
                            error))
                return false;
        if (!collect_rows(collector, ends, 1, 2, error))
            return false;
    }

    /* Files differ on whether an edge that is listed both ways counts once. */
    if (found != edges && 2 * found != edges && found != 2 * (uint64_t)edges)
        return fail_at(input, row.line.place, error,
                       "found %" PRIu64 " edge%s, expected the %u of the problem line", found,
                       plural(found), edges);
    if (found != edges)
        watch_note(
            input->watch,
            "%s: found %" PRIu64
            " edges where the problem line has %u; right only if one of them counts both ways",
            input->source.name, found, edges);
    return declare_vertices(input, start.place, collector, 1, vertices, error);
}
