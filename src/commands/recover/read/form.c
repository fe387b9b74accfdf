/* What the rows of a graph's table are: edges, lists of neighbours, or something else. */
#include "recover/read/table.h"

enum { FEW_ROWS = 3, MOST_UNTITLED = 3, ENOUGH_EVEN_ROWS = 9 };

static const Row *first_row(const Sample *sample, const Dialect *dialect)
{
    return &sample->rows[dialect->leading_rows];
}

/* The share of the names in two columns that stand in both. A graph's ends have many such. */
static double overlap(const Sample *sample, const Dialect *dialect, size_t a, size_t b)
{
    g_autoptr(GHashTable) first = count_fields(sample, dialect->leading_rows, &a, 1);
    g_autoptr(GHashTable) second = count_fields(sample, dialect->leading_rows, &b, 1);
    g_autoptr(GHashTable) both = count_fields(sample, dialect->leading_rows, (size_t[]){a, b}, 2);
    const double all = g_hash_table_size(both);
    return all > 0 ? (g_hash_table_size(first) + g_hash_table_size(second) - all) / all : 0;
}

static size_t count_distinct(const Sample *sample, const Dialect *dialect, size_t column)
{
    g_autoptr(GHashTable) uses = count_fields(sample, dialect->leading_rows, &column, 1);
    return g_hash_table_size(uses);
}

/* Whether the rows are lists that name each edge from both its ends. */
static bool are_mutual(const Sample *sample, GHashTable *firsts)
{
    bool is_mutual = sample->is_whole;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        for (size_t i = 1; is_mutual && i < row->count; i++) {
            const Row *other = g_hash_table_lookup(firsts, row->fields[i].bytes);
            is_mutual = other && row_find_title(other, (const char *[]){row->fields[0].bytes, NULL},
                                                &(size_t){0});
        }
    }
    return is_mutual;
}

/* In an adjacency list no vertex starts two rows, and a third field is a vertex, not a weight. */
static bool looks_like_lists(const Sample *sample)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) thirds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t long_rows = 0;
    bool widths_vary = false;
    for (size_t row = 0; row < sample->count; row++)
        if (!g_hash_table_insert(firsts, g_strdup(sample_field(sample, row, 0)),
                                 &sample->rows[row]))
            return false;
    for (size_t row = 0; row < sample->count; row++) {
        const char *third = sample_field(sample, row, 2);
        widths_vary |= row > 1 && row_width(&sample->rows[row]) != row_width(&sample->rows[1]);
        if (row_width(&sample->rows[row]) <= 2)
            continue;
        if (sample->is_whole ? !g_hash_table_contains(firsts, third) : strchr(third, '.') != NULL)
            return false;
        g_hash_table_add(thirds, g_strdup(third));
        long_rows++;
    }
    /* Weights take few values. Rows of one width are the more suspect, and most of all of three. */
    const size_t distinct = g_hash_table_size(thirds);
    if (!long_rows || are_mutual(sample, firsts))
        return long_rows;
    if (widths_vary)
        return 4 * distinct >= long_rows;
    return long_rows >= ENOUGH_EVEN_ROWS &&
           (row_width(&sample->rows[1]) > 3 ? 10 * distinct >= 3 * long_rows
                                            : distinct == long_rows);
}

/* Whether the rows that start with a comment's mark are none of the graph's: they stand among
 * numbers, or hide a name, or share none. A mark before a second end shows that names have them. */
static bool has_remarks(const Sample *sample, const Dialect *dialect)
{
    g_autoptr(GHashTable) uses = count_fields(sample, dialect->leading_rows, dialect->columns, 2);
    bool are_numbers = true;
    bool hides_name = false;
    bool has_mark = false;
    bool is_linked = false;
    for (size_t row = dialect->leading_rows; row < sample->count; row++) {
        const char *start = sample_field(sample, row, 0);
        const char *end = sample_field(sample, row, dialect->columns[1]);
        const size_t mark = comment_mark_length(text_of(start));
        if (comment_mark_length(text_of(end)) ||
            (sample->input->marks_are_text && mark && *start != '#'))
            return false;
        are_numbers &= mark || is_number(text_of(end));
        hides_name |= mark && g_hash_table_contains(uses, start + mark + strspn(start + mark, " "));
        has_mark |= mark > 0;
        is_linked |= mark && g_hash_table_lookup(uses, end);
    }
    return !dialect->columns[0] && (are_numbers || hides_name || (has_mark && !is_linked));
}

/* Sets the width, and what the sample shows of the form. */
static void survey_rows(const Sample *sample, const TableHints *hints, Dialect *dialect)
{
    const Row *first = first_row(sample, dialect);
    const bool may_be_counts =
        first->count == 2 && is_integer(first->fields[0]) && is_integer(first->fields[1]);
    dialect->form |= (hints->format == GRAPH_EDGES || dialect->has_header ? FORM_WEIGHTS : 0U) |
                     (has_remarks(sample, dialect) ? FORM_REMARKS : 0U);
    dialect->width = dialect->form & FORM_NAMED_ENDS && dialect->has_header
                         ? first[-1].count
                         : row_width(&sample->rows[sample->count - 1]);
    for (const Row *row = first; row < sample->rows + sample->count; row++) {
        const Text next = row_field(row, dialect->columns[1] + 1);
        dialect->form |= is_number(next) && !is_integer(next) ? FORM_WEIGHTS : 0U;
        for (size_t i = 0; i < 2; i++)
            dialect->form |= is_integer(row_field(row, dialect->columns[i])) ? FORM_NUMBERED : 0U;
        if ((row > first || !may_be_counts) && !has_titled_ends(dialect))
            dialect->width = MIN(dialect->width, row_width(row));
    }
}

/* As in "a to b", or after R's row numbers, which have no title. */
static void skip_filler(const Sample *sample, Dialect *dialect)
{
    const Row *first = first_row(sample, dialect);
    if (dialect->columns[1] != 1 || first->count < 3)
        return;
    if (dialect->has_header && first[-1].count + 1 == first->count &&
        sample_numbers_rows(sample, dialect->leading_rows, 0, false)) {
        dialect->columns[0]++;
        dialect->columns[1]++;
    } else if (count_distinct(sample, dialect, 1) == 1 && !is_number(first->fields[1]) &&
               overlap(sample, dialect, 0, 2) > 0) {
        dialect->columns[1] = 2;
    }
}

/* Fractions that seldom recur, or a header of x and y. */
static bool looks_like_points(const Sample *sample, const Dialect *dialect)
{
    const Row *header = dialect->has_header ? first_row(sample, dialect) - 1 : NULL;
    g_autoptr(GHashTable) uses = count_fields(sample, dialect->leading_rows, dialect->columns, 2);
    const size_t rows = sample->count - dialect->leading_rows;
    bool has_fraction = false;
    bool has_loop = false;
    for (const Row *row = first_row(sample, dialect); row < sample->rows + sample->count; row++) {
        const Text a = row_field(row, dialect->columns[0]);
        const Text b = row_field(row, dialect->columns[1]);
        if (!is_number(a) || !is_number(b) || (row_is_quoted(row, dialect->columns[0]) && !header))
            return false;
        has_fraction |= (!parse_integer(a, &(int64_t){0}) && !is_integer(a)) ||
                        (!parse_integer(b, &(int64_t){0}) && !is_integer(b));
        has_loop |= text_equal(a, b);
    }
    return (header && row_find_title(header, (const char *[]){"x", NULL}, &(size_t){0}) &&
            row_find_title(header, (const char *[]){"y", NULL}, &(size_t){0})) ||
           (has_fraction && (has_loop || g_hash_table_size(uses) > rows + 1));
}

/* Whether the ends could as well stand in other columns. Weights resemble any numbered vertices, so
 * they count only after a column of ids. */
static bool has_rival_columns(const Sample *sample, const Dialect *dialect)
{
    const size_t *ends = dialect->columns;
    const size_t rows = sample->count - dialect->leading_rows;
    const Row *last = &sample->rows[sample->count - 1];
    const bool starts_with_ids = count_distinct(sample, dialect, ends[0]) == rows;
    /* Names may hold bars, so those part the ends only if some end then recurs. */
    if (dialect->width <= ends[1] + 1)
        return dialect->syntax.delimiter == '|' && !sample->options->delimiter &&
               !dialect->has_header && (rows > FEW_ROWS || dialect->leading_rows) &&
               starts_with_ids && dialect->merit == 0;
    if (dialect->width > MOST_UNTITLED && !dialect->has_header)
        return true;
    for (size_t column = ends[1] + 1; column < MIN(dialect->width, ends[1] + 4); column++)
        for (size_t i = 0; i < 2; i++)
            if ((!is_number(last->fields[column]) ||
                 (starts_with_ids && i == 1 && rows > FEW_ROWS)) &&
                overlap(sample, dialect, ends[i], column) > dialect->merit)
                return true;
    const Text next = last->fields[ends[1] + 1];
    if (count_distinct(sample, dialect, ends[1]) <= MIN(rows / 2, 2) &&
        (!is_number(last->fields[ends[1]]) || dialect->width > MOST_UNTITLED))
        return true;
    if (rows <= FEW_ROWS)
        return false;
    /* Only in a path do the first ends count the rows, and the second ends nearly so. */
    const bool is_path = dialect->merit * (double)(rows + 2) > (double)(rows - 1);
    const bool is_unlike = is_number(last->fields[ends[0]]) != is_number(next) &&
                           is_number(last->fields[ends[1]]) == is_number(next);
    return (sample_numbers_rows(sample, dialect->leading_rows, ends[0], false) && !is_path) ||
           (starts_with_ids && is_unlike) || count_distinct(sample, dialect, ends[0]) == 1;
}

static bool check_columns(const Sample *sample, const TableHints *hints, const Dialect *dialect,
                          GError **error)
{
    const Place place = first_row(sample, dialect)->line.place;
    if (dialect->form & FORM_NAMED_ENDS || (hints->is_forced && hints->format == GRAPH_EDGES))
        return true;
    if (looks_like_points(sample, dialect))
        return fail_at(
            sample->input, place, error,
            "found what look like coordinates, expected edges; 'gridrec points' finds the grid "
            "of points, and --columns takes the numbers for names");
    return !has_rival_columns(sample, dialect) ||
           fail_at(sample->input, place, error,
                   "found %zu columns, and no sign that the first two hold the ends of an edge; "
                   "name those with --columns, or give --delimiter or --from",
                   dialect->width);
}

bool judge_graph_table(const Sample *sample, const void *data, Dialect *dialect, GError **error)
{
    const TableHints *hints = data;
    const bool is_open = hints->format != GRAPH_EDGES &&
                         !(hints->format == GRAPH_ADJACENCY && hints->is_forced) &&
                         !hints->options->columns[0] && !syntax_marks_lists(dialect->syntax);
    if (is_open &&
        (!find_dense_matrix(sample, hints->format == GRAPH_DENSE_MATRIX, dialect, error) ||
         dialect->form)) {
        dialect->explained = SIZE_MAX;
        dialect->merit = (double)dialect->width;
        return dialect->form;
    }
    if (hints->format == GRAPH_ADJACENCY || syntax_marks_lists(dialect->syntax) ||
        (is_open && !hints->is_forced && looks_like_lists(sample)))
        dialect->form = FORM_LISTS;
    const bool is_lists = dialect->form & FORM_LISTS;
    g_autoptr(GError) doubt = NULL;
    if (!check_list_separator(sample, dialect, error) ||
        !find_graph_header(sample, hints, dialect, &doubt, error))
        return false;
    if (dialect->leading_rows == sample->count)
        return true;
    if (!is_lists && !hints->options->columns[0])
        skip_filler(sample, dialect);
    survey_rows(sample, hints, dialect);
    for (const Row *row = first_row(sample, dialect); row < sample->rows + sample->count;
         row++, dialect->explained++)
        if (!is_remark(row, dialect) && !check_graph_row(row, sample->input, hints, dialect, error))
            return false;

    const size_t *ends = dialect->columns;
    dialect->explained = SIZE_MAX;
    /* No syntax wins by skipping a header that another one splits. */
    dialect->merit = overlap(sample, dialect, ends[0], ends[1]) + has_titled_ends(dialect);
    if (!doubt && (is_lists || check_columns(sample, hints, dialect, &doubt)))
        return true;
    /* Another syntax must do better than this one's best columns. */
    dialect->merit = MAX(dialect->merit, overlap(sample, dialect, ends[1], ends[1] + 1));
    g_propagate_error(error, g_steal_pointer(&doubt));
    return false;
}
