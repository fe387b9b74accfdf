/* Matrix Market. Each entry off the diagonal that is not zero is an edge. */
#include "recover/read/read.h"

#include <inttypes.h>

typedef struct {
    Tokenizer *input;
    Row row;
    bool is_dense;
    uint32_t values;  /* an entry's: none for a pattern, two if complex */
    uint32_t skipped; /* a dense column starts at row (column + skipped - 1); 0 if it is whole */
    uint32_t order;
    uint64_t entries;
} Matrix;

/* Passes over comments, also those that start with #. */
static bool next_row(Matrix *matrix, GError **error)
{
    Row *row = &matrix->row;
    while (row_read_words(row, matrix->input, '%', error))
        if (!row->count || row->fields[0].bytes[0] != '#')
            return true;
    return false;
}

static bool choose(Matrix *matrix, size_t field, const char *const *words, const char *expected,
                   uint32_t *index, GError **error)
{
    const Token token = row_token(&matrix->row, field);
    for (*index = 0; words[*index]; ++*index)
        if (token.text.bytes && text_is_among(token.text, (const char *[]){words[*index], NULL}))
            return true;
    return fail_expecting(matrix->input, &token, error, "%s", expected);
}

static bool read_banner(Matrix *matrix, GError **error)
{
    Row *row = &matrix->row;
    if (!tokenizer_next_line(matrix->input, &row->line, error))
        return false;
    Text banner = row->line.text.bytes ? text_trimmed(row->line.text) : text_of("");
    while (text_starts_with(banner, "%"))
        banner = text_after(banner, 1);
    if (!row_split_words(row, banner, '\0', error))
        return false;

    uint32_t storage = 0;
    uint32_t field = 0;
    uint32_t symmetry = 0;
    if (!choose(matrix, 0, (const char *[]){"MatrixMarket", NULL}, "%%MatrixMarket", &storage,
                error) ||
        !choose(matrix, 1, (const char *[]){"matrix", NULL}, "matrix", &storage, error) ||
        !choose(matrix, 2, (const char *[]){"coordinate", "array", NULL}, "coordinate or array",
                &storage, error) ||
        !choose(matrix, 3,
                (const char *[]){"pattern", "complex", "real", "double", "integer",
                                 "unsigned-integer", NULL},
                "real, integer, complex or pattern", &field, error) ||
        !choose(matrix, 4,
                (const char *[]){"general", "skew-symmetric", "symmetric", "hermitian", NULL},
                "general, symmetric, skew-symmetric or hermitian", &symmetry, error))
        return false;
    matrix->is_dense = storage == 1;
    matrix->values = field == 1 ? 2 : field > 0 || matrix->is_dense;
    matrix->skipped = symmetry == 1 ? 2 : symmetry > 0;
    return true;
}

static bool read_size(Matrix *matrix, GError **error)
{
    Tokenizer *input = matrix->input;
    Row *row = &matrix->row;
    uint32_t columns = 0;
    uint32_t entries = 0;
    if (!next_row(matrix, error) ||
        !row_number(row, 0, (Range){"the number of rows", 1, MAX_VERTICES}, input, &matrix->order,
                    error) ||
        !row_number(row, 1, (Range){"as many columns as rows", matrix->order, matrix->order}, input,
                    &columns, error) ||
        (!matrix->is_dense && !row_number(row, 2, (Range){"the number of entries", 0, MAX_EDGES},
                                          input, &entries, error)))
        return false;
    const uint64_t longest = matrix->order - (matrix->skipped == 2);
    matrix->entries = !matrix->is_dense ? entries
                      : matrix->skipped ? longest * (longest + 1) / 2
                                        : longest * longest;
    return true;
}

static bool read_values(Matrix *matrix, size_t first, bool *is_zero, GError **error)
{
    *is_zero = matrix->values > 0;
    for (size_t i = first; i < first + matrix->values; i++) {
        const Text value = i < matrix->row.count ? matrix->row.fields[i] : text_of("");
        /* Only zero matters, and that shows before the exponent. */
        size_t at = 0;
        for (; at < value.length && strchr("+-.,0", value.bytes[at]); at++)
            continue;
        const bool has_zeros_only = at == value.length || strchr("eEdD", value.bytes[at]);
        if (has_zeros_only ? !memchr(value.bytes, '0', at)
                           : !strchr("123456789nNiI", value.bytes[at])) {
            const Token token = row_token(&matrix->row, i);
            return fail_expecting(matrix->input, &token, error, "the entry's value");
        }
        *is_zero &= has_zeros_only;
    }
    /* A further value may be the one that is not zero. Patterns do come with stray weights. */
    const size_t end = first + matrix->values;
    if (!matrix->values || matrix->row.count == end || matrix->row.fields[end].bytes[0] == '#')
        return true;
    const Token surplus = row_token(&matrix->row, end);
    return fail_expecting(matrix->input, &surplus, error, "the end of the line after an entry");
}

static bool read_entries(Matrix *matrix, Collector *collector, GError **error)
{
    Tokenizer *input = matrix->input;
    Row *row = &matrix->row;
    uint32_t ends[2] = {matrix->skipped == 2, 1};
    uint64_t zeros = 0;
    for (uint64_t entry = 0; entry < matrix->entries; entry++) {
        bool is_zero = false;
        if (!next_row(matrix, error))
            return false;
        if (!row->count)
            return fail_expecting(input, &row->line, error, "entry %" PRIu64 " of %" PRIu64,
                                  entry + 1, matrix->entries);
        if (matrix->is_dense && ++ends[0] > matrix->order) {
            ends[0] = matrix->skipped ? ends[1] + matrix->skipped : 1;
            ends[1]++;
        }
        for (size_t i = 0; i < 2 && !matrix->is_dense; i++)
            if (!row_number(row, i, (Range){i ? "a column" : "a row", 1, matrix->order}, input,
                            &ends[i], error))
                return false;
        if (!read_values(matrix, matrix->is_dense ? 0 : 2, &is_zero, error) ||
            (!is_zero && ends[0] != ends[1] && !collect_rows(collector, ends, 1, 2, error)))
            return false;
        zeros += is_zero && ends[0] != ends[1] && !matrix->is_dense;
    }
    if (zeros)
        monitor_note(input->monitor, "%s: stored zeros are no edges; ignored %" PRIu64,
                     input->source.name, zeros);
    return next_row(matrix, error) &&
           (!row->count ||
            fail_expecting(input, &row->line, error,
                           "the end of the input after %" PRIu64 " entries", matrix->entries));
}

bool read_matrix_market(Tokenizer *input, Collector *collector, GError **error)
{
    Matrix matrix = {.input = input};
    const bool has_size = read_banner(&matrix, error) && read_size(&matrix, error);
    const Place size_place = matrix.row.line.place;
    const bool is_read = has_size && read_entries(&matrix, collector, error) &&
                         declare_vertices(input, size_place, collector, 1, matrix.order, error);
    row_clear(&matrix.row);
    return is_read;
}
