/* Finds where the data of a graph's table start, and in which two columns the ends stand. */
#include "recover/read/table.h"

static const char *const SOURCE_TITLES[] = {
    "source",  "from",   "src",    "u",       "start",     "tail",
    "node1",   "node_1", "node 1", "vertex1", "source_id", "fromnodeid",
    "control", "left",   "parent", "node_a",  NULL};
static const char *const TARGET_TITLES[] = {
    "target", "to",     "dst",     "dest",      "destination", "v",     "end",   "head",   "node2",
    "node_2", "node 2", "vertex2", "target_id", "tonodeid",    "right", "child", "node_b", NULL};
static const char *const OTHER_TITLES[] = {"",      "#",  "id",     "edge", "edge_id",
                                           "index", "no", "weight", NULL};

typedef enum { ROW_DATA, ROW_TITLE, ROW_DOUBTFUL } RowKind;

GHashTable *count_fields(const Sample *sample, size_t first_row, const size_t *columns,
                         size_t count)
{
    GHashTable *uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t row = first_row; row < sample->count; row++) {
        /* Joined files repeat their header, which makes no names of its titles. */
        if (row > 0 && first_row == 0 &&
            text_equal(sample->rows[row].line.text, sample->rows[0].line.text))
            continue;
        for (size_t i = 0; i < (columns ? count : sample->rows[row].count); i++) {
            const char *field = sample_field(sample, row, columns ? columns[i] : i);
            if (*field)
                g_hash_table_insert(uses, g_strdup(field),
                                    g_hash_table_contains(uses, field) ? uses : NULL);
        }
    }
    return uses;
}

static bool recurs(GHashTable *uses, const char *name)
{
    return g_hash_table_lookup(uses, name) != NULL;
}

static bool has_digit(Text text)
{
    return strpbrk(text.bytes, "0123456789") != NULL;
}

/* Whether a few rows below this one there starts a body whose ends all pass a test. */
static bool is_above(const Sample *sample, size_t row, const size_t columns[2], bool (*test)(Text))
{
    size_t start = sample->count;
    for (; start > row + 1; start--) {
        const Row *last = &sample->rows[start - 1];
        if (!test(row_field(last, columns[0])) ||
            (last->count > 1 && !test(row_field(last, columns[1]))))
            break;
    }
    return start < sample->count && start <= MAX_LEADING_ROWS;
}

/* A line with a vertex's name, marks of edges or only numbers would be data in another syntax. */
static bool could_be_data(const Row *row, GHashTable *uses)
{
    const Text line = row->line.text;
    g_auto(GStrv) words = g_strsplit_set(line.bytes, " \t,;|", -1);
    size_t numbers = 0;
    size_t others = 0;
    for (GStrv word = words; *word; word++) {
        const bool is_numeric = is_number(text_of(*word));
        if (!is_numeric && (row_find_title(row, (const char *[]){*word, NULL}, &(size_t){0})
                                ? recurs(uses, *word)
                                : g_hash_table_contains(uses, *word)))
            return true;
        numbers += is_numeric;
        others += **word && !is_numeric;
    }
    return (numbers > 1 && !others) || has_edge_marks(line);
}

/* A row of words that shares no name with the rest is an edge of its own, unless it looks unlike
 * them. In a sheet, which mostly has a header, that is too much of a guess. */
static RowKind classify_unlinked(const Sample *sample, size_t index, const Dialect *dialect,
                                 GHashTable *uses)
{
    const Row *row = &sample->rows[index];
    const size_t *ends = dialect->columns;
    const size_t next[2] = {ends[1] + 1, ends[1] + 1};
    const bool is_sheet = dialect->syntax.delimiter != ' ';
    const size_t digits = (size_t)has_digit(row->fields[ends[0]]) + has_digit(row->fields[ends[1]]);
    if (next[0] < row->count && !has_digit(row->fields[next[0]]) &&
        is_above(sample, index, next, is_number))
        return ROW_TITLE;
    if (digits < 2 && is_above(sample, index, ends, has_digit))
        return is_sheet && !digits ? ROW_TITLE : ROW_DOUBTFUL;
    const bool others_are_linked = g_hash_table_size(uses) < 2 * (sample->count - index);
    return sample->is_whole && others_are_linked && (is_sheet || dialect->form & FORM_LISTS)
               ? ROW_DOUBTFUL
               : ROW_DATA;
}

static RowKind classify(const Sample *sample, size_t index, const TableHints *hints,
                        const Dialect *dialect, GHashTable *uses)
{
    const Row *row = &sample->rows[index];
    const Row *last = &sample->rows[sample->count - 1];
    const Text a = row_field(row, dialect->columns[0]);
    const Text b = row_field(row, dialect->columns[1]);
    const bool is_sheet = dialect->syntax.delimiter != ' ';
    const bool is_above_numbers = is_above(sample, index, dialect->columns, is_number);
    if (!a.length && row->count > 2 && g_str_equal(sample_field(sample, index + 1, 0), "0"))
        return ROW_TITLE; /* pandas gives its row numbers no title */
    if (syntax_marks_lists(dialect->syntax) && text_equal(text_trimmed(row->line.text), a) &&
        !recurs(uses, a.bytes))
        return ROW_DOUBTFUL;
    if (row->count == 1 &&
        (is_number(a) ? dialect->form & FORM_LISTS
                      : recurs(uses, a.bytes) || (dialect->form & FORM_LISTS && !is_above_numbers)))
        return ROW_DATA;
    if (!a.length || !b.length)
        return a.length && row->count == last->count ? ROW_DATA
               : could_be_data(row, uses)            ? ROW_DOUBTFUL
                                                     : ROW_TITLE;
    if (is_number(a) && is_number(b))
        return ROW_DATA;

    const bool is_linked = recurs(uses, a.bytes) || recurs(uses, b.bytes);
    if (is_above_numbers && (!is_linked || (row->count < row_width(last) && !is_sheet &&
                                            !is_number(a) && !recurs(uses, a.bytes))))
        return has_edge_marks(row->line.text) && row->count > 2 ? ROW_DOUBTFUL : ROW_TITLE;
    if (is_above_numbers)
        return hints->is_forced || recurs(uses, (is_number(a) ? b : a).bytes) ||
                       (row->count == last->count && (is_sheet || is_number(a)))
                   ? ROW_DATA
                   : ROW_DOUBTFUL;
    return is_linked || hints->format == GRAPH_EDGES
               ? ROW_DATA
               : classify_unlinked(sample, index, dialect, uses);
}

static bool find_named_ends(const Sample *sample, Dialect *dialect, GHashTable *uses)
{
    for (size_t index = 0; index < MIN(MAX_LEADING_ROWS, sample->count); index++) {
        const Row *row = &sample->rows[index];
        size_t named[2] = {0};
        if (row_find_title(row, SOURCE_TITLES, &named[0]) &&
            row_find_title(row, TARGET_TITLES, &named[1]) &&
            (sample->options->header == HEADER_PRESENT ||
             (!recurs(uses, row->fields[named[0]].bytes) &&
              !recurs(uses, row->fields[named[1]].bytes)))) {
            memcpy(dialect->columns, named, sizeof named);
            dialect->leading_rows = index + 1;
            dialect->has_header = true;
            dialect->form |= FORM_NAMED_ENDS;
            return true;
        }
        const Text first = row_field(row, dialect->columns[0]);
        if (row->count > 1 && (sample->options->header == HEADER_PRESENT || is_number(first) ||
                               recurs(uses, first.bytes)))
            break;
    }
    return false;
}

/* A header that users promise is one row: the first, or the first below titles of one field. */
static void count_leading_rows(const Sample *sample, const TableHints *hints, Dialect *dialect,
                               GHashTable *uses, GError **doubt)
{
    const bool is_promised = sample->options->header == HEADER_PRESENT;
    size_t count = is_promised && sample->count;
    for (; count + 1 < sample->count && count < MAX_LEADING_ROWS; count++) {
        const Row *row = &sample->rows[count];
        const RowKind kind = classify(sample, count, hints, dialect, uses);
        if (kind == ROW_DATA || (is_promised && row[-1].count > 1))
            break;
        if (kind == ROW_DOUBTFUL && !is_promised && !*doubt)
            fail_at(sample->input, row->line.place, doubt,
                    "found '%s', which may be a title or data; give --header or --no-header",
                    excerpt(text_trimmed(row->line.text)).string);
    }
    dialect->leading_rows = count;
    dialect->has_header = count && count < sample->count && sample->rows[count - 1].count > 1 &&
                          sample->rows[count - 1].count + 1 >= sample->rows[count].count;
}

/* The comment above the first row may be the header that users promise, or else an edge. */
static bool check_comment(const Sample *sample, const TableHints *hints, const Dialect *dialect,
                          GHashTable *uses, GError **error)
{
    g_auto(Row) row = {.line.text = text_trimmed(text_in(sample->comment))};
    const Text line = row.line.text;
    const size_t mark = comment_mark_length(line);
    if (!mark || !sample->count ||
        !row_split_fields(&row, text_after(line, mark), dialect->syntax.delimiter, NULL) ||
        !row.count || (dialect->syntax.regroup && !dialect->syntax.regroup(&row, NULL)) ||
        row.count < 2 || !row.fields[0].length ||
        (row.count != sample->rows->count && !syntax_marks_lists(dialect->syntax)))
        return true;
    g_autofree char *second = g_strndup(row.fields[1].bytes, row.fields[1].length);
    const bool is_set_off = g_ascii_isspace(line.bytes[mark]) &&
                            (*line.bytes == '#' || dialect->syntax.delimiter == ' ');
    const bool is_promised = sample->options->header == HEADER_PRESENT;
    const bool is_doubtful = classify(sample, 0, hints, dialect, uses) == ROW_DATA &&
                             (is_promised || (!is_set_off && !is_number(row.fields[1]) &&
                                              g_hash_table_contains(uses, second)));
    return !is_doubtful ||
           fail_at(sample->input, sample->rows->line.place, error,
                   "found '%s' above this row, which may be a comment or %s", excerpt(line).string,
                   is_promised ? "the header; remove it, or leave out --header"
                               : "an edge; quote its first name, or start it with '# '");
}

/* The first two columns that have data and, if there are more, no title such as "id". */
static void choose_columns(const Sample *sample, Dialect *dialect)
{
    const Row *header = dialect->has_header ? &sample->rows[dialect->leading_rows - 1] : NULL;
    const size_t width = sample->count ? sample->rows[sample->count - 1].count : 0;
    size_t chosen[2] = {0};
    size_t count = 0;
    for (size_t column = 0; column < width && count < 2; column++) {
        bool has_data = false;
        for (size_t row = sample->count / 2; row < sample->count; row++)
            has_data |= *sample_field(sample, row, column) != '\0';
        if (has_data && !(header && column < header->count && width > 2 &&
                          text_is_among(header->fields[column], OTHER_TITLES)))
            chosen[count++] = column;
    }
    if (count == 2)
        memcpy(dialect->columns, chosen, sizeof chosen);
}

bool find_graph_header(const Sample *sample, const TableHints *hints, Dialect *dialect,
                       GError **doubt, GError **error)
{
    const TableOptions *options = sample->options;
    const bool is_lists = dialect->form & FORM_LISTS;
    dialect->leading_rows = dialect->columns[0] = dialect->has_header = 0;
    dialect->columns[1] = 1;
    if (!is_lists && options->columns[0]) {
        dialect->form |= FORM_NAMED_ENDS;
        if (!sample_find_columns(sample, options->columns, dialect, error))
            return false;
    } else if (!is_lists) {
        choose_columns(sample, dialect);
    }
    if (dialect->has_header || options->header == HEADER_ABSENT ||
        (is_lists && hints->is_forced && options->header == HEADER_GUESSED))
        return true;

    g_autoptr(GHashTable) uses = count_fields(sample, 0, is_lists ? NULL : dialect->columns, 2);
    if (!is_lists && !options->columns[0] && find_named_ends(sample, dialect, uses))
        return true;
    if (!check_comment(sample, hints, dialect, uses, error))
        return false;
    count_leading_rows(sample, hints, dialect, uses, doubt);
    if (!is_lists && !options->columns[0])
        choose_columns(sample, dialect);
    return true;
}
