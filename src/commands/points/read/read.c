#include "points/read/read.h"

#include "points/read/form.h"

enum { PLAIN_COLUMNS = 16 };

typedef struct {
    Tokenizer *input;
    const PointTableOptions *options;
    PointTable *table;
    Dialect dialect;
    Notation notation;
} Reader;

void point_table_clear(PointTable *table)
{
    array_free(table->coordinates);
    array_free(table->fields);
    names_clear(&table->names);
    *table = (PointTable){0};
}

static bool keep_field(PointTable *table, Text field, GError **error)
{
    if (!array_reserve(&table->fields, table->field_bytes + field.length + 1, error))
        return false;
    memcpy(table->fields + table->field_bytes, field.bytes, field.length);
    table->field_bytes += field.length + 1;
    return true;
}

static bool keep_row(const Reader *reader, const Row *row, GError **error)
{
    PointTable *table = reader->table;
    for (size_t column = 0; column < table->width; column++)
        if (!row_check_name(row, column, reader->input, error) ||
            !keep_field(table, row_field(row, column), error))
            return false;
    return true;
}

/* The caller frees it. */
static char *make_title(const Reader *reader, size_t column)
{
    for (uint32_t axis = 0; axis < reader->table->dimensions; axis++)
        if (reader->dialect.columns[axis] == column)
            return g_strdup_printf("%c", "xyz"[axis]);
    return reader->options->name && reader->dialect.columns[NAME_COLUMN] == column
               ? g_strdup("name")
               : g_strdup_printf("field%zu", column + 1);
}

/* A header of another width than the rows' cannot be lined up with them. */
static bool take_titles(const Reader *reader, const Row *header, GError **error)
{
    PointTable *table = reader->table;
    const char *first = reader->options->table.columns[0];
    const bool is_numbered = first && text_is_digits(text_of(first));
    table->is_geographic = reader->dialect.form & FORM_TITLED && !is_numbered &&
                           titles_are_geographic(header, &reader->dialect);
    if (!reader->options->keeps_fields)
        return true;
    if (header->count == table->width)
        return keep_row(reader, header, error);
    for (size_t column = 0; column < table->width; column++) {
        g_autofree char *title = make_title(reader, column);
        if (!keep_field(table, text_of(title), error))
            return false;
    }
    return true;
}

/* Reads up to and including the first point's row. */
static bool read_top(const Reader *reader, Row *row, GError **error)
{
    const Dialect *dialect = &reader->dialect;
    const TableOptions *told = &reader->options->table;
    const bool uses_header =
        dialect->form & FORM_TITLED || told->header == HEADER_PRESENT || told->columns[0];
    if (!table_skip_leading_rows(row, reader->input, dialect, uses_header, error))
        return false;
    if (dialect->has_header)
        return take_titles(reader, row, error) &&
               table_read_row(row, reader->input, dialect->syntax, error);

    g_autoptr(GString) comment = g_string_new(NULL);
    g_auto(Row) header = {0};
    return table_read_commented_row(row, reader->input, dialect->syntax, comment, error) &&
           (!(dialect->form & FORM_COMMENTED) ||
            split_commented_header(&header, text_in(comment), dialect->syntax, dialect->width,
                                   error)) &&
           take_titles(reader, &header, error);
}

static bool add_name(const Reader *reader, const Row *row, GError **error)
{
    const size_t column = reader->dialect.columns[NAME_COLUMN];
    const Text name = row_field(row, column);
    uint32_t index = 0;
    if (!text_trimmed(name).length)
        return fail_at_field(row, column, reader->input, error, "the point's name");
    if (!row_check_name(row, column, reader->input, error))
        return false;
    if (!names_add_word(&reader->table->names, name, &index, error))
        return located(false, reader->input, row_token(row, column).place, error);
    return index == reader->table->count ||
           fail_at_field(row, column, reader->input, error,
                         "a name that no other point has; without --name, points are numbered");
}

static bool add_point(Reader *reader, const Row *row, GError **error)
{
    PointTable *table = reader->table;
    const size_t used = (size_t)table->count * table->dimensions;
    if (table->count == MAX_POINTS)
        return fail_at(reader->input, row->line.place, error,
                       "found more points than the limit of %d", MAX_POINTS);
    if (!array_reserve(&table->coordinates, used + table->dimensions, error) ||
        !read_coordinates(row, &reader->dialect, reader->input, &reader->notation,
                          table->coordinates + used, error) ||
        (reader->options->name && !add_name(reader, row, error)) ||
        (reader->options->keeps_fields && !keep_row(reader, row, error)))
        return false;
    table->count++;
    return true;
}

/* Takes the rows that follow in bulk, while they are plain numbers and there is room for them. */
static void add_plain_points(const Reader *reader, const Row *last)
{
    const Dialect *dialect = &reader->dialect;
    PointTable *table = reader->table;
    double reals[PLAIN_COLUMNS];
    if (!notation_is_plain(&reader->notation) || reader->options->name ||
        reader->options->keeps_fields || last->count != dialect->width ||
        last->count_above != NO_COUNT || dialect->width > PLAIN_COLUMNS)
        return;
    const size_t room =
        MIN(array_bytes(table->coordinates) / sizeof *reals / table->dimensions, MAX_POINTS);
    for (; table->count < room &&
           tokenizer_real_row(reader->input, dialect->syntax.delimiter, dialect->width, reals);
         table->count++)
        for (uint32_t axis = 0; axis < table->dimensions; axis++)
            table->coordinates[(size_t)table->count * table->dimensions + axis] =
                reals[dialect->columns[axis]];
}

bool read_points(Tokenizer *input, const PointTableOptions *options, PointTable *table,
                 GError **error)
{
    Reader reader = {.input = input, .options = options, .table = table};
    const Dialect *dialect = &reader.dialect;
    if (!table_choose_dialect(input, &options->table, POINT_SYNTAXES, judge_point_table, options,
                              &reader.dialect, error))
        return false;
    *table = (PointTable){.dimensions = dialect_dimensions(dialect),
                          .width = dialect->width,
                          .delimiter = dialect->syntax.delimiter};
    names_init(&table->names, options->name ? 0 : MAX_POINTS);

    g_auto(Row) row = {0};
    if (!read_top(&reader, &row, error))
        return false;
    if (!row.count)
        return fail_at_field(&row, 0, input, error, "a point's coordinates");
    if (!dialect->width)
        return fail_at(input, row.line.place, error,
                       "found no whole row in the first %d bytes, expected one there", BLOCK_BYTES);
    while (row.count) {
        if (!add_point(&reader, &row, error))
            return false;
        add_plain_points(&reader, &row);
        if (!table_read_row(&row, input, dialect->syntax, error))
            return false;
    }
    return notation_settle(&reader.notation, table->delimiter, input, error);
}
