/* Guesses what parts a table's fields, and whether its rows are edges or lists of neighbours. */
#include "formats/graph/sample.h"

/* In "1,2,10:30" or "1,2,{'weight': 3}" the colon belongs to a later field. */
static bool ends_name_with_colon(const char *word, bool is_alone)
{
    const size_t name = strcspn(word, strchr("([\"", *word) ? ":" : ":,;|");
    return word[name] == ':' && (!word[name + 1] || (is_alone && g_ascii_isdigit(*word)));
}

/* `words` is the head, split at white space. */
static bool has_colons(const Sample *words, Text head)
{
    size_t with_colon = 0;
    for (size_t row = 0; row < words->count; row++) {
        const char *second = sample_field(words, row, 1);
        with_colon +=
            ends_name_with_colon(sample_field(words, row, 0), !*second) || g_str_equal(second, ":");
    }
    return 2 * with_colon > words->count || (g_strstr_len(head.bytes, (gssize)head.length, "->") &&
                                             text_matches(head, "^[^#,\\s]+ *-> *\\w+, *\\w"));
}

static bool is_hyphenated(const Sample *words)
{
    size_t hyphenated = 0;
    for (size_t row = 0; row < words->count; row++) {
        Text ends[2];
        hyphenated += sample_width(words, row) == 1 &&
                      split_hyphenated(text_of(sample_field(words, row, 0)), ends);
    }
    return 2 * hyphenated > words->count;
}

/* The number of spaces in a field of several numbers, or else 0. */
static size_t count_gaps(const Sample *sample, size_t row, size_t column)
{
    const char *field = sample_field(sample, row, column);
    size_t gaps = 0;
    if (g_ascii_isdigit(*field) && !field[strspn(field, "0123456789 .-")])
        for (; *field; field++)
            gaps += *field == ' ';
    return gaps;
}

/* In "1 2 0,5" the comma is a decimal one, and in "0,0 0,1" part of a name; but "0 0,0 1" has two
 * names alike. */
static bool is_parted_by_spaces(const Sample *sample, size_t row)
{
    const size_t width = sample_width(sample, row);
    const size_t gaps = count_gaps(sample, row, 0);
    if (!gaps)
        return width % 2 && count_gaps(sample, row, width / 2);
    return gaps != count_gaps(sample, row, 1) || count_gaps(sample, row, 2) ||
           strstr(sample_field(sample, row, 0), "- ");
}

/* How many rows the delimiter has split, or 0 if it is not the right one. */
static size_t rate_delimiter(const Sample *sample, char delimiter)
{
    size_t split = 0;
    size_t spaced = 0;
    for (size_t row = 0; row < sample->count; row++) {
        split += sample_width(sample, row) >= 2;
        spaced += is_parted_by_spaces(sample, row);
    }
    /* Typists mix tabs with spaces. */
    const bool is_plausible = delimiter == '\t' ? spaced == 0 : 2 * spaced < sample->count;
    return is_plausible && 2 * split + 1 >= sample->count ? split : 0;
}

static bool guess_delimiter(Text head, GraphFormat format, Syntax *syntax, GError **error)
{
    size_t best = 0;
    for (const char *delimiter = format == GRAPH_CSV ? ";,\t|" : "\t;,|"; *delimiter; delimiter++) {
        g_auto(Sample) sample = {0};
        if (!memchr(head.bytes, *delimiter, head.length))
            continue;
        if (!sample_take(&sample, head,
                         &(Dialect){.syntax.delimiter = *delimiter, .is_adjacency = true}, error))
            return false;
        const size_t rating = rate_delimiter(&sample, *delimiter);
        if (rating > best)
            syntax->delimiter = *delimiter;
        best = MAX(best, rating);
    }
    return true;
}

/* If names in the second column start with #, those in the first are no comments either. */
static bool guess_comments(Text head, Syntax *syntax, GError **error)
{
    g_auto(Sample) sample = {0};
    if (syntax->delimiter &&
        !sample_take(&sample, head, &(Dialect){.syntax = {syntax->delimiter, true}}, error))
        return false;
    for (size_t row = 0; row < sample.count; row++) {
        const char *name = sample_field(&sample, row, 1);
        syntax->hash_is_text |= name[0] == '#' && (guchar)name[1] > ' ';
    }
    return true;
}

/* In an adjacency list no vertex starts two rows, and a third field is a vertex, not a weight. */
static bool looks_like_adjacency(const Sample *sample)
{
    enum { ENOUGH_EVEN_ROWS = 9 };
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) thirds = g_hash_table_new(g_str_hash, g_str_equal);
    size_t long_rows = 0;
    bool widths_vary = false;
    for (size_t row = 0; row < sample->count; row++) {
        if (!g_hash_table_add(firsts, sample_row(sample, row)[0]))
            return false;
        widths_vary |= row > 1 && sample_width(sample, row) != sample_width(sample, 1);
    }
    for (size_t row = 0; row < sample->count; row++) {
        if (sample_width(sample, row) <= 2)
            continue;
        char *third = sample_row(sample, row)[2];
        if (sample->is_whole ? !g_hash_table_contains(firsts, third) : strchr(third, '.') != NULL)
            return false;
        g_hash_table_add(thirds, third);
        long_rows++;
    }

    /* Weights take few values. Rows of one width are the more suspect, and most of all of three. */
    const size_t distinct = g_hash_table_size(thirds);
    if (widths_vary)
        return long_rows && 4 * distinct >= long_rows;
    return long_rows >= ENOUGH_EVEN_ROWS &&
           (sample_width(sample, 1) > 3 ? 10 * distinct >= 3 * long_rows : distinct == long_rows);
}

/* Such as (1, 2) or 1-2, which could be a whole edge. */
static bool is_pair(const char *field)
{
    return strpbrk(field, "([-") &&
           text_matches(text_of(field),
                        "^([(\\[].*,.*[)\\]]|\\w+(--|<?->)\\w+|(\\d+|\\w)-(\\d+|\\w))$");
}

/* Pairs in a row, or whole numbers in rows that are few and long or of unequal length, are not
 * edges with weights. */
static bool is_ragged(const Sample *sample)
{
    enum { FEW_ROWS = 3 };
    if (sample->count == 0)
        return false;
    const size_t last = sample->count - 1;
    if (is_pair(sample_field(sample, 0, 2)) && is_pair(sample_field(sample, 0, 1)))
        return true;
    if (sample->count <= FEW_ROWS && sample_has_integer(sample, 0, 2) &&
        sample_width(sample, last) > 3 * sample->count)
        return true;
    size_t pairs = 0;
    size_t longer = 0;
    for (size_t row = 1; row < sample->count; row++) {
        pairs += sample_width(sample, row) == 2;
        longer += sample_width(sample, row) > 2 && sample_has_integer(sample, row, 2);
    }
    return MIN(pairs, longer) >= 2 && 4 * MIN(pairs, longer) >= sample->count;
}

/* About as many columns as rows, and mostly zeros. */
static bool looks_like_matrix(const Sample *sample)
{
    const size_t rows = sample->count;
    size_t zeros = 0;
    size_t fields = 0;
    for (size_t row = 0; row < rows; row++)
        for (GStrv field = sample_row(sample, row); *field; field++, fields++)
            zeros += **field == '0' && g_ascii_strtod(*field, NULL) == 0;
    return rows >= 4 && fields + 1 >= rows * MIN(rows, MAX_FIELDS - 1) &&
           2 * zeros >= fields - 2 * rows;
}

/* One number after the ends is a weight, which needs no word. */
static bool has_other_columns(const Sample *sample, const Dialect *dialect)
{
    const size_t last = sample->count - 1;
    const size_t width = sample_width(sample, last);
    const char *third = sample_field(sample, last, 2);
    return width > 3 || (width == 3 && (dialect->leading_rows || dialect->columns[1] != 1 ||
                                        third[strspn(third, "0123456789+-.,eE")]));
}

/* With the syntax known: what the rows are, and where they start. */
static bool guess_contents(const Sample *sample, const Tokenizer *input, GraphFormat format,
                           Dialect *dialect, GError **error)
{
    if (format != GRAPH_EDGES && looks_like_matrix(sample))
        return fail_at(input, tokenizer_place(input), error,
                       "found what looks like a full adjacency matrix, expected edges; save it in "
                       "Matrix Market format");
    if (format == GRAPH_UNKNOWN && looks_like_adjacency(sample)) {
        dialect->is_adjacency = true;
        watch_note(input->watch,
                   "%s: read as an adjacency list; --from edges takes the extra columns as weights",
                   input->source.name);
        return true;
    }
    if (format == GRAPH_UNKNOWN && is_ragged(sample))
        return fail_at(input, tokenizer_place(input), error,
                       "found rows that are not each one edge; if the further fields are weights "
                       "use --from edges, and if each row starts with its vertex, --from adjlist");
    find_header(sample, sample->is_whole && dialect->syntax.delimiter && format != GRAPH_EDGES,
                dialect);
    if (dialect->leading_rows < sample->count && has_other_columns(sample, dialect))
        watch_note(input->watch, "%s: took the edges' ends from columns %zu and %zu",
                   input->source.name, dialect->columns[0] + 1, dialect->columns[1] + 1);
    return true;
}

bool guess_dialect(Tokenizer *input, GraphFormat format, Dialect *dialect, GError **error)
{
    Text head;
    g_auto(Sample) words = {0};
    *dialect = (Dialect){.columns = {0, 1}};
    if (!tokenizer_head(input, &head, error) || !sample_take(&words, head, dialect, error))
        return false;
    dialect->has_colons = has_colons(&words, head);
    dialect->is_adjacency = dialect->has_colons || format == GRAPH_ADJACENCY;
    if (dialect->has_colons)
        return true;

    if (!guess_delimiter(head, format, &dialect->syntax, error) ||
        !guess_comments(head, &dialect->syntax, error))
        return false;
    if (dialect->is_adjacency)
        return true;

    dialect->is_hyphenated = !dialect->syntax.delimiter && is_hyphenated(&words);
    g_auto(Sample) sample = {0};
    return sample_take(&sample, head, dialect, error) &&
           guess_contents(&sample, input, format, dialect, error);
}
