/* Finds where the edges of a table start, and in which two columns their ends stand. */
#include "formats/graph/sample.h"

enum { MOST_LEADING_ROWS = 10 };

static const char *const SOURCE_TITLES[] = {
    "source", "from",   "src",     "u",         "start",      "tail",    "node1",
    "node_1", "node 1", "vertex1", "source_id", "fromnodeid", "control", NULL};
static const char *const TARGET_TITLES[] = {
    "target", "to",     "dst",    "dest",    "destination", "v",        "end", "head",
    "node2",  "node_2", "node 2", "vertex2", "target_id",   "tonodeid", NULL};
static const char *const OTHER_TITLES[] = {"",      "id", "edge",   "edge_id",
                                           "index", "no", "weight", NULL};

/* Whether an end in this row is an end in a later row too, which a title's would not be. */
static bool recurs(const Sample *sample, size_t row, const size_t columns[2])
{
    for (size_t end = 0; end < 2; end++) {
        const char *name = sample_field(sample, row, columns[end]);
        for (size_t later = row + 1; *name && later < sample->count; later++)
            if (g_str_equal(name, sample_field(sample, later, columns[0])) ||
                g_str_equal(name, sample_field(sample, later, columns[1])))
                return true;
    }
    return false;
}

static bool is_numeric(const Sample *sample, size_t row, const size_t columns[2])
{
    return sample_has_integer(sample, row, columns[0]) &&
           sample_has_integer(sample, row, columns[1]);
}

/* The first column from `start` on that the lower half of the sample uses; `limit` if none does. */
static size_t next_filled_column(const Sample *sample, size_t start, size_t limit)
{
    for (size_t row = sample->count / 2; row < sample->count; row++)
        for (size_t column = start; column < limit; column++)
            limit = *sample_field(sample, row, column) ? column : limit;
    return limit;
}

/* A sheet need not start in its first cell. */
static void skip_empty_columns(const Sample *sample, size_t columns[2])
{
    columns[0] = next_filled_column(sample, 0, MAX_FIELDS - 2);
    const size_t second = next_filled_column(sample, columns[0] + 1, MAX_FIELDS);
    columns[1] = second < MAX_FIELDS ? second : columns[0] + 1;
}

static bool find_title(GStrv fields, const char *const *titles, size_t *column)
{
    for (*column = 0; fields[*column]; ++*column)
        if (text_is_among(text_of(fields[*column]), titles))
            return true;
    return false;
}

/* pandas leaves the title of its row numbers empty. */
static bool heads_an_index(const Sample *sample, size_t row)
{
    return !*sample_field(sample, row, 0) && sample_width(sample, row) >= 2 &&
           row + 1 < sample->count && g_str_equal(sample_field(sample, row + 1, 0), "0");
}

/* Looks for a header that says which columns hold the ends. */
static bool find_known_header(const Sample *sample, Dialect *dialect)
{
    for (size_t row = 0; row < MIN(MOST_LEADING_ROWS, sample->count); row++) {
        size_t named[2] = {0};
        const bool is_named = find_title(sample_row(sample, row), SOURCE_TITLES, &named[0]) &&
                              find_title(sample_row(sample, row), TARGET_TITLES, &named[1]);
        if (is_named ? !recurs(sample, row, named)
                     : dialect->columns[0] == 0 && heads_an_index(sample, row)) {
            dialect->columns[0] = is_named ? named[0] : 1;
            dialect->columns[1] = is_named ? named[1] : 2;
            dialect->leading_rows = row + 1;
            return true;
        }
        if (is_numeric(sample, row, dialect->columns) || recurs(sample, row, dialect->columns))
            break;
    }
    return false;
}

/* The row from which on there are only numbers; the count of rows if the last one has a word. */
static size_t start_of_numbers(const Sample *sample, const size_t columns[2])
{
    size_t start = sample->count;
    for (; start > 0; start--) {
        const size_t row = start - 1;
        const bool is_lone_number =
            row > 0 && sample_width(sample, row) == 1 && sample_has_integer(sample, row, 0);
        if (!is_lone_number && !is_numeric(sample, row, columns))
            break;
    }
    return start;
}

/* Above numbers, a row with a word is still an edge if it looks like one and links to them. */
static bool is_edge_above_numbers(const Sample *sample, size_t row, const Dialect *dialect)
{
    const size_t width = sample_width(sample, row);
    const bool looks_like_edge = (width != 1 && sample_has_integer(sample, row, 0)) ||
                                 (width == 2 && dialect->syntax.delimiter);
    return is_numeric(sample, row, dialect->columns) ||
           (looks_like_edge && recurs(sample, row, dialect->columns));
}

/* Whether a row of unknown words shares no name with the later ones, which do share names. */
static bool stands_apart(const Sample *sample, size_t first, const size_t columns[2])
{
    size_t linked = 0;
    for (size_t row = first + 1; row < sample->count; row++)
        linked += recurs(sample, row, columns);
    return linked >= 2 && !recurs(sample, first, columns) && !is_numeric(sample, first, columns);
}

static size_t count_unknown_titles(const Sample *sample, bool is_sheet, const Dialect *dialect)
{
    const size_t most = MIN(MOST_LEADING_ROWS, sample->count);
    const size_t numbers = start_of_numbers(sample, dialect->columns);
    size_t titles = 0;
    if (numbers < sample->count && numbers <= most) {
        while (titles < numbers && !is_edge_above_numbers(sample, titles, dialect))
            titles++;
        return titles;
    }
    while (titles + 1 < most && sample_width(sample, titles) == 1 &&
           !recurs(sample, titles, dialect->columns))
        titles++;
    return titles + (is_sheet && stands_apart(sample, titles, dialect->columns));
}

/* Whether the first column counts the rows from `first` on, from 0 or 1. */
static bool counts_rows(const Sample *sample, size_t first)
{
    const guint64 start = g_ascii_strtoull(sample_field(sample, first, 0), NULL, 10);
    for (size_t row = first; row < sample->count; row++)
        if (!sample_has_integer(sample, row, 0) ||
            g_ascii_strtoull(sample_field(sample, row, 0), NULL, 10) != start + row - first)
            return false;
    return start <= 1;
}

/* Whether the header marks the first column as ids or weights, or gives it no title, as R does with
 * its row numbers. */
static bool starts_with_other_column(const Sample *sample, size_t header)
{
    const size_t titles = sample_width(sample, header);
    const size_t width = sample_width(sample, header + 1);
    return width > 2 &&
           ((width == titles + 1 && counts_rows(sample, header + 1)) ||
            (titles > 1 && text_is_among(text_of(sample_field(sample, header, 0)), OTHER_TITLES)));
}

/* As in "a to b" and "b to c": one word stands between the ends all the way down. */
static bool has_link_word(const Sample *sample)
{
    const char *link = sample_field(sample, 0, 1);
    bool joins_up = false;
    for (size_t row = 0; row < sample->count; row++) {
        if (sample_width(sample, row) < 3 || sample_has_integer(sample, row, 1) ||
            !g_str_equal(link, sample_field(sample, row, 1)))
            return false;
        for (size_t other = 0; !joins_up && other < sample->count; other++)
            joins_up = g_str_equal(sample_field(sample, row, 2), sample_field(sample, other, 0));
    }
    return joins_up;
}

void find_header(const Sample *sample, bool is_sheet, Dialect *dialect)
{
    if (sample->count == 0)
        return;
    skip_empty_columns(sample, dialect->columns);
    if (has_link_word(sample)) {
        dialect->columns[1] = 2;
        return;
    }
    if (!find_known_header(sample, dialect))
        dialect->leading_rows = count_unknown_titles(sample, is_sheet, dialect);
    if (dialect->leading_rows && dialect->leading_rows < sample->count &&
        dialect->columns[0] == 0 && starts_with_other_column(sample, dialect->leading_rows - 1)) {
        dialect->columns[0]++;
        dialect->columns[1]++;
    }
}
