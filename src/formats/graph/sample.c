#include "formats/graph/sample.h"

enum { SAMPLE_ROWS = 500, SLACK_BYTES = 8 };

static GStrv copy_fields(const Row *row)
{
    GStrv fields = g_new0(char *, row->count + 1);
    for (size_t i = 0; i < row->count; i++)
        fields[i] = g_strndup(row->fields[i].bytes, row->fields[i].length);
    return fields;
}

bool sample_take(Sample *sample, Text head, const Dialect *dialect, GError **error)
{
    const bool is_cut = head.length > BLOCK_BYTES - SLACK_BYTES;
    while (is_cut && head.length && !strchr("\r\n", head.bytes[head.length - 1]))
        head.length--;

    const Watch silent = {0};
    g_auto(Tokenizer) input = {0};
    g_auto(Row) row = {0};
    g_autoptr(GError) fault = NULL;
    tokenizer_init(&input, source_of_text("", head), head.length + SLACK_BYTES, &silent);
    *sample = (Sample){.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    for (;
         sample->count < SAMPLE_ROWS && read_table_row(&row, &input, dialect, &fault) && row.count;
         sample->count++)
        g_ptr_array_add(sample->rows, copy_fields(&row));
    sample->is_whole = !is_cut && sample->count < SAMPLE_ROWS;

    if (!g_error_matches(fault, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM))
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

void sample_clear(Sample *sample)
{
    g_clear_pointer(&sample->rows, g_ptr_array_unref);
}

const char *sample_field(const Sample *sample, size_t row, size_t column)
{
    GStrv fields = sample_row(sample, row);
    return column < g_strv_length(fields) ? fields[column] : "";
}

size_t sample_width(const Sample *sample, size_t row)
{
    size_t count = 0;
    for (GStrv field = sample_row(sample, row); *field; field++)
        count += **field && **field != '{';
    return count;
}

bool sample_has_integer(const Sample *sample, size_t row, size_t column)
{
    const char *field = sample_field(sample, row, column);
    return text_is_digits(text_of(field + (*field == '-')));
}
