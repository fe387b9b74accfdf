#include "driver/table.h"

enum { TEXT_CHUNK_BYTES = 4096 };

int64_t *table_of_integers(Table *table, size_t rows, size_t columns, GError **error)
{
    table->items =
        (GridrecTable){rows, columns, .integers = array_new(int64_t, rows * columns, error)};
    return table->items.integers;
}

double *table_of_reals(Table *table, size_t rows, size_t columns, GError **error)
{
    table->items = (GridrecTable){rows, columns, .reals = array_new(double, rows *columns, error)};
    return table->items.reals;
}

bool table_of_strings(Table *table, size_t rows, GError **error)
{
    table->items = (GridrecTable){rows, 1, .strings = array_new(const char *, rows, error)};
    table->text = g_string_chunk_new(TEXT_CHUNK_BYTES);
    return table->items.strings != NULL;
}

void table_set_string(Table *table, size_t row, Text text)
{
    table->items.strings[row] =
        g_string_chunk_insert_len(table->text, text.bytes, (gssize)text.length);
}

bool table_of_list(Table *table, const uint32_t *numbers, size_t count, int64_t offset,
                   GError **error)
{
    int64_t *items = table_of_integers(table, count, 1, error);
    for (size_t i = 0; items && i < count; i++)
        items[i] = numbers[i] + offset;
    return items != NULL;
}

void gridrec_table_free(GridrecTable *table)
{
    if (!table)
        return;
    array_free(table->integers);
    array_free(table->reals);
    array_free(table->strings);
    g_clear_pointer(&((Table *)table)->text, g_string_chunk_free);
    g_free(table);
}
