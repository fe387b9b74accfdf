/* An adjacency matrix written out in full, perhaps with the vertices' names above and beside it.
 * Each entry off the diagonal that is not zero or empty is an edge. */
#include "recover/read/table.h"

#include <math.h>

static bool parse_entry(Text text, double *value)
{
    *value = text_is_among(text, (const char *[]){"true", NULL});
    return !text.length || (parse_decimal(text, value) && isfinite(*value)) ||
           text_is_among(text, (const char *[]){"true", "false", NULL});
}

/* Whether a row holds names: words, or numbers that count up. */
static bool is_header(const Row *row)
{
    bool has_word = !row->fields[0].length && row->count > 2;
    bool counts_up = row->count > 2;
    double last = 0;
    for (size_t i = 1; i < row->count; i++) {
        double value = 0;
        has_word |= !parse_entry(row->fields[i], &value);
        counts_up &= i == 1 ? value == 0 || value == 1 || value == 2 : value == last + 1;
        last = value;
    }
    return has_word || (counts_up && last > 1);
}

typedef struct {
    size_t count, zeros;
    bool is_symmetric, has_upper, has_lower, has_short_row;
} Entries;

/* False if an entry is no number. */
static bool survey_entries(const Row *rows, size_t count, size_t order, bool has_labels,
                           Entries *seen)
{
    *seen = (Entries){.is_symmetric = true, .count = count * order};
    for (size_t i = 0; i < count; i++) {
        if (rows[i].count > order + has_labels)
            return false;
        seen->has_short_row |= rows[i].count < order + has_labels;
        for (size_t k = 0; k < order; k++) {
            double value = 0;
            double mirrored = 0;
            if (!parse_entry(row_field(&rows[i], k + has_labels), &value))
                return false;
            seen->zeros += value == 0;
            seen->has_upper |= value != 0 && k > i;
            seen->has_lower |= value != 0 && k <= i;
            if (k < count && parse_entry(row_field(&rows[k], i + has_labels), &mirrored))
                seen->is_symmetric &= value == mirrored;
        }
    }
    return true;
}

/* Whether most rows start with a word of the header, and go on with an entry. That is a matrix,
 * even if a faulty one. */
static bool has_header_words_beside(const Row *header, const Row *rows, size_t count)
{
    size_t labelled = 0;
    for (const Row *row = rows; row < rows + count; row++)
        labelled +=
            row->count > 1 && !text_equal(row->fields[0], row[-1].fields[0]) &&
            row->fields[0].length && !is_number(row->fields[0]) &&
            parse_entry(row->fields[1], &(double){0}) &&
            row_find_title(header, (const char *[]){row->fields[0].bytes, NULL}, &(size_t){0});
    return labelled > 2 && 2 * labelled > count;
}

bool find_dense_matrix(const Sample *sample, bool is_certain, Dialect *dialect, GError **error)
{
    size_t top = 0;
    while (top < sample->count && top < MAX_LEADING_ROWS && sample->rows[top].count == 1)
        top++;
    if (top + 1 >= sample->count) {
        dialect->form = is_certain ? FORM_MATRIX : 0;
        return true;
    }
    const Row *first = &sample->rows[top];
    const HeaderRule rule = sample->options->header;
    const bool has_header = rule == HEADER_GUESSED ? is_header(first) : rule == HEADER_PRESENT;
    const Row *rows = first + has_header;
    const size_t count = sample->count - top - has_header;
    /* R leaves the corner out. */
    const bool has_corner = rows->count <= first->count;
    bool has_labels = has_header;
    const bool is_labelled = has_header && has_header_words_beside(first, rows, count);
    for (size_t i = 0; has_labels && i < count; i++)
        has_labels = text_equal(rows[i].fields[0], row_field(first, i + has_corner));
    has_labels |= is_labelled;
    const size_t order = first->count - (has_labels && has_corner);

    /* Lists and weighted edges may start with 1 2 3 and go on with rows that start with 2 and 3. */
    const bool are_labels_proof = has_labels && !(has_corner && is_number(first->fields[0]));
    Entries seen = {0};
    const bool is_square = (sample->is_whole ? count == order : count <= order) &&
                           survey_entries(rows, count, order, has_labels, &seen) &&
                           (are_labels_proof || !seen.has_short_row);
    const bool is_sparse = 2 * seen.zeros >= seen.count;
    const bool is_undirected = seen.is_symmetric || !seen.has_upper || !seen.has_lower;
    if (is_certain || is_labelled ||
        (is_square &&
         (are_labels_proof || (order > 2 && is_undirected &&
                               (is_sparse || (sample->is_whole && seen.zeros >= order)))))) {
        *dialect = (Dialect){dialect->syntax, top + has_header, has_header, .width = order,
                             .form = FORM_MATRIX | (has_labels ? FORM_ROW_LABELS : 0U)};
        return true;
    }
    return !is_square || order < 4 || !is_sparse ||
           fail_at(sample->input, first->line.place, error,
                   "found a square table that may be an adjacency matrix; use --from matrix if it "
                   "is, and --columns if each row is an edge");
}

/* The header's names, or else numbers from 0. */
static GPtrArray *name_vertices(const Row *header, const Dialect *dialect, size_t order)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < order; i++) {
        const Text name =
            dialect->has_header ? header->fields[header->count - order + i] : (Text){0};
        g_ptr_array_add(names, name.bytes ? g_strndup(name.bytes, name.length)
                                          : g_strdup_printf("%zu", i));
    }
    return names;
}

static bool read_entries(const Row *row, size_t index, bool has_label, const GPtrArray *names,
                         const Tokenizer *input, Collector *collector, GError **error)
{
    const Text vertex = text_of(names->pdata[index]);
    if (has_label && !text_equal(row->fields[0], vertex))
        return fail_at_field(row, 0, input, error, "'%s', as in the header",
                             excerpt(vertex).string);
    if (row->count > names->len + has_label || (!has_label && row->count < names->len))
        return fail_at_field(row, MIN(row->count, names->len + has_label), input, error,
                             "%u entries in each row", names->len);
    for (size_t k = has_label; k < row->count; k++) {
        double value = 0;
        if (!text_is(row->fields[k], "0") && !parse_entry(row->fields[k], &value))
            return fail_at_field(row, k, input, error, "an entry of the matrix");
        if (value != 0 && k - has_label != index &&
            !located(collect_edge(collector, vertex, text_of(names->pdata[k - has_label]), error),
                     input, row->line.place, error))
            return false;
    }
    return true;
}

static bool declare_names(const GPtrArray *names, Collector *collector, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
        const Text name = text_of(names->pdata[i]);
        if (!name.length || !g_hash_table_add(seen, names->pdata[i]))
            return fail(error, GRIDREC_ERROR_INVALID,
                        "found '%s' above column %u, expected a name of its own",
                        excerpt(name).string, i + 1);
        if (!collect_vertex(collector, name, error))
            return false;
    }
    return true;
}

bool read_dense_matrix(Tokenizer *input, const Dialect *dialect, Collector *collector,
                       GError **error)
{
    g_auto(Row) row = {0};
    if (!table_skip_leading_rows(&row, input, dialect, true, error) ||
        (!dialect->has_header && !table_read_row(&row, input, dialect->syntax, error)))
        return false;
    const size_t order = dialect->has_header ? dialect->width : row.count;
    if (!tokenizer_check_name(input, row.line, error))
        return false;
    g_autoptr(GPtrArray) names = name_vertices(&row, dialect, order);
    if (!located(declare_names(names, collector, error), input, row.line.place, error))
        return false;
    for (size_t index = 0; index < order; index++) {
        if ((index || dialect->has_header) && !table_read_row(&row, input, dialect->syntax, error))
            return false;
        if (!row.count)
            return fail_expecting(input, &row.line, error, "row %zu of %zu", index + 1, order);
        if (!read_entries(&row, index, dialect->form & FORM_ROW_LABELS, names, input, collector,
                          error))
            return false;
    }
    return table_read_row(&row, input, dialect->syntax, error) &&
           (!row.count ||
            fail_expecting(input, &row.line, error, "the end of the matrix after %zu rows", order));
}
