/* Choosing a table's dialect from its first rows. */
#include "io/table.h"

#include <inttypes.h>
#include <math.h>

enum { SAMPLE_ROWS = 500, SLACK_BYTES = 8 };

/* A line that starts with a name, and has a later field that starts as a comment would. */
static const char MARKED_NAME[] = "^ *+(%|//)?+[^\\s\\d#%/][^\\r\\n]*?[ \\t,;|](%|//)[^\\s%/,;|]";

static void sample_clear(Sample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        row_clear(&sample->rows[i]);
    array_free(sample->rows);
    g_string_chunk_free(sample->storage);
    g_string_free(sample->comment, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static void keep_text(Sample *sample, Text *text)
{
    text->bytes = g_string_chunk_insert_len(sample->storage, text->bytes, (gssize)text->length);
}

/* A fault in the head only ends the sample; if the syntax is chosen, reading will meet it again. */
static bool sample_take(Sample *sample, Text head, Syntax syntax, GError **error)
{
    const bool is_cut = head.length > BLOCK_BYTES - SLACK_BYTES;
    while (is_cut && head.length && !strchr("\r\n", head.bytes[head.length - 1]))
        head.length--;

    const Monitor silent = {0};
    g_auto(Tokenizer) input = {0};
    g_autoptr(GError) fault = NULL;
    tokenizer_init(&input, source_of_text("", head), head.length + SLACK_BYTES, &silent);
    input.marks_are_text = sample->input->marks_are_text;
    while (sample->count < SAMPLE_ROWS && array_reserve(&sample->rows, sample->count + 1, &fault)) {
        Row *row = &sample->rows[sample->count];
        row->count_above = sample->count ? row[-1].count_above : 0;
        GString *comment = sample->count ? NULL : sample->comment;
        if (!table_read_commented_row(row, &input, syntax, comment, &fault) || !row->count) {
            row_clear(row);
            break;
        }
        for (size_t i = 0; i < row->count; i++)
            keep_text(sample, &row->fields[i]);
        keep_text(sample, &row->line.text);
        sample->count++;
    }
    sample->has_replaced = input.has_replaced;
    sample->is_whole = !is_cut && !fault && sample->count < SAMPLE_ROWS;
    if (!g_error_matches(fault, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM))
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

static bool splits_most_rows(const Sample *sample)
{
    size_t split = 0;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        size_t filled = 0;
        for (size_t i = 0; i < row->count; i++)
            filled += row->fields[i].length > 0;
        split += filled >= 2;
    }
    return split && 2 * split + 1 >= sample->count;
}

bool table_choose_dialect(Tokenizer *input, const TableOptions *options, const Syntax *syntaxes,
                          Judgement judge, const void *data, Dialect *dialect, GError **error)
{
    const Syntax given[] = {{options->delimiter, NULL}, {0}};
    g_autoptr(GError) best_fault = NULL;
    Text head;
    if (!tokenizer_head(input, &head, error))
        return false;
    input->marks_are_text = text_matches(head, MARKED_NAME);
    *dialect = (Dialect){0};
    for (const Syntax *syntax = options->delimiter ? given : syntaxes; syntax->delimiter;
         syntax++) {
        const bool is_last = !syntax[1].delimiter;
        if (!is_last && syntax->delimiter != ' ' &&
            !memchr(head.bytes, syntax->delimiter, head.length))
            continue;
        g_auto(Sample) sample = {input, options, .storage = g_string_chunk_new(BLOCK_BYTES),
                                 .comment = g_string_new(NULL)};
        if (!sample_take(&sample, head, *syntax, error))
            return false;
        if (!splits_most_rows(&sample) && (!is_last || dialect->syntax.delimiter))
            continue;
        Dialect rival = {.syntax = *syntax};
        g_autoptr(GError) fault = NULL;
        if (judge(&sample, data, &rival, &fault))
            rival.explained = SIZE_MAX;
        if (g_error_matches(fault, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return false;
        }
        if (!dialect->syntax.delimiter || rival.explained > dialect->explained ||
            (rival.explained == dialect->explained && rival.merit > dialect->merit)) {
            *dialect = rival;
            g_clear_error(&best_fault);
            best_fault = g_steal_pointer(&fault);
        }
    }
    if (!best_fault)
        return true;
    g_propagate_error(error, g_steal_pointer(&best_fault));
    return false;
}

bool numbers_next_row(Text field, bool allows_gaps, double *last)
{
    const double before = *last;
    return parse_decimal(field, last) && *last == floor(*last) && *last > before &&
           (allows_gaps || *last <= MAX(before, 0) + 1);
}

bool sample_numbers_rows(const Sample *sample, size_t first, size_t column, bool allows_gaps)
{
    double last = -1;
    for (size_t i = first; i < sample->count; i++)
        if (!numbers_next_row(row_field(&sample->rows[i], column), allows_gaps, &last))
            return false;
    return first < sample->count;
}

bool row_find_title(const Row *row, const char *const *titles, size_t *column)
{
    for (size_t i = 0; i < row->count; i++) {
        /* NumPy and gnuplot put a # before the header. */
        const Text title = row->fields[i];
        if (text_is_among(title, titles) || (i == 0 && text_starts_with(title, "#") &&
                                             text_is_among(text_after(title, 1), titles))) {
            *column = i;
            return true;
        }
    }
    return false;
}

/* A title that matches exactly is preferred. */
static bool find_column(const Row *header, const char *name, size_t *column)
{
    for (*column = 0; *column < header->count; ++*column)
        if (text_is(header->fields[*column], name))
            return true;
    return row_find_title(header, (const char *[]){name, NULL}, column);
}

bool sample_find_columns(const Sample *sample, const char *const *names, Dialect *dialect,
                         GError **error)
{
    const size_t rows =
        sample->options->header == HEADER_ABSENT ? 0 : MIN(sample->count, MAX_LEADING_ROWS);
    size_t header = dialect->has_header ? dialect->leading_rows - 1 : 0;
    for (size_t i = 0; names[i]; i++) {
        guint64 number = 0;
        if (g_ascii_string_to_unsigned(names[i], 10, 1, MAX_TOKEN_LENGTH, &number, NULL)) {
            dialect->columns[i] = number - 1;
            continue;
        }
        bool is_found = false;
        while (header < rows &&
               !(is_found = find_column(&sample->rows[header], names[i], &dialect->columns[i])) &&
               !dialect->has_header)
            header++;
        if (!is_found)
            return fail_at(sample->input, ((Place){1, 1}), error,
                           "found no column that is headed '%s'; give a title from the header, or "
                           "a number from 1%s",
                           excerpt(text_of(names[i])).string,
                           sample->has_replaced ? "; the text is not UTF-8, so state its --encoding"
                                                : "");
        dialect->leading_rows = header + 1;
        dialect->has_header = true;
    }
    return true;
}

bool table_skip_leading_rows(Row *row, Tokenizer *input, const Dialect *dialect, bool uses_header,
                             GError **error)
{
    for (size_t i = 1; i <= dialect->leading_rows; i++) {
        if (!table_read_row(row, input, dialect->syntax, error))
            return false;
        if (i < dialect->leading_rows || !dialect->has_header || !uses_header)
            monitor_note(input->monitor, "%s:%" PRIu64 ": skipped '%s' as a title or header",
                         input->source.name, row->line.place.line,
                         excerpt(text_trimmed(row->line.text)).string);
    }
    return true;
}
