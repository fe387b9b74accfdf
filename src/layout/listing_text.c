/* A layout for people: each component as a table of names, with a dot for an empty cell. */
#include "layout/listing.h"

#include "io/escape.h"

/* A component that fills less of its box than this is listed instead. */
enum { CELLS_A_VERTEX = 8, SPARE_CELLS = 10000 };

GString *describe_shape(const Component *component)
{
    GString *text = g_string_new(NULL);
    for (uint32_t axis = 0; axis < component->lattice->dimensions; axis++)
        g_string_append_printf(text, axis ? " x %d" : "%d", component->shape.at[axis]);
    g_string_append_c(text, ' ');
    text_append_printable(text, text_of(component->lattice->pattern->name));
    return g_string_append(text, " lattice");
}

void write_cell(Writer *output, Cell cell, uint32_t dimensions, const char *separator)
{
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        if (axis)
            write_string(output, separator);
        write_number(output, (uint32_t)cell.at[axis]);
    }
}

/* The cells of a component's table; 0 if it is too sparse for one. */
static size_t table_cells(const Component *component)
{
    const Cell shape = component->shape;
    const double volume = (double)shape.row * shape.column * shape.layer;
    return volume > (double)CELLS_A_VERTEX * component->count + (double)SPARE_CELLS
               ? 0
               : (size_t)volume;
}

/* Whether a bare name would read as two, as an empty cell or as a heading. */
static bool needs_quotes(Text name)
{
    if (!name.length || text_is(name, ".") || name.bytes[0] == '#' || name.bytes[0] == '"')
        return true;
    return text_word_length(name) < name.length;
}

static size_t quoted_width(Text name)
{
    size_t width = text_width(name) + 2;
    for (size_t i = 0; i < name.length; i++)
        width += name.bytes[i] == '"' || name.bytes[i] == '\\';
    return width;
}

static size_t width_of(const Listing *listing, Vertex vertex)
{
    const uint32_t index = listing_name_index(listing, vertex);
    size_t width = 1;
    if (index < listing->names->dense) {
        for (uint64_t power = 10; power <= index; power *= 10)
            width++;
        return width;
    }
    Spelling spelling;
    const Text name = listing_name(listing, vertex, &spelling);
    return needs_quotes(name) ? quoted_width(name) : text_width(name);
}

void write_name(const Listing *listing, Vertex vertex)
{
    const uint32_t index = listing_name_index(listing, vertex);
    if (index < listing->names->dense) {
        write_number(listing->output, index);
        return;
    }
    Spelling spelling;
    const Text name = listing_name(listing, vertex, &spelling);
    (needs_quotes(name) ? write_json_string : write_printable)(listing->output, name);
}

static void write_list(const Listing *listing, const Component *component)
{
    for (uint32_t i = 0; i < component->count; i++) {
        write_name(listing, component->vertices[i]);
        write_char(listing->output, ' ');
        write_cell(listing->output, listing->layout->cell_of[component->vertices[i]],
                   component->lattice->dimensions, " ");
        write_char(listing->output, '\n');
    }
}

typedef struct {
    Vertex vertex;
    uint32_t width;
} Entry;

/* A name is three accesses away from its vertex, so the next entries each take one. */
static void fetch_names(const Listing *listing, const Entry *entries)
{
    const Vertex later = entries[2 * FETCH_DISTANCE / 3].vertex;
    const Vertex sooner = entries[FETCH_DISTANCE / 3].vertex;
    if (listing->name_of)
        prefetch(&listing->name_of[entries[FETCH_DISTANCE].vertex]);
    if (listing->names->hashed && later && sooner) {
        names_fetch_address(listing->names, listing_name_index(listing, later));
        names_fetch_text(listing->names, listing_name_index(listing, sooner));
    }
}

static void write_grid(const Listing *listing, const Component *component, Entry *entries,
                       uint32_t *widths)
{
    const Cell shape = component->shape;
    const uint32_t dimensions = component->lattice->dimensions;
    const size_t columns = (size_t)shape.at[dimensions - 1];
    const size_t rows = (size_t)shape.at[dimensions - 2];
    const size_t count = cell_volume(shape);
    memset(entries, 0, count * sizeof *entries);
    memset(widths, 0, columns * sizeof *widths);
    for (const Vertex *vertex = component->vertices;
         vertex < component->vertices + component->count; vertex++) {
        const Cell cell = listing->layout->cell_of[*vertex];
        const Entry entry = {*vertex, (uint32_t)width_of(listing, *vertex)};
        entries[cell_index(cell, shape)] = entry;
        widths[cell.at[dimensions - 1]] = MAX(widths[cell.at[dimensions - 1]], entry.width);
    }

    for (size_t row = 0; row < count / columns; row++) {
        if (dimensions == 3 && row % rows == 0)
            write_format(listing->output, "# layer %zu\n", row / rows);
        for (size_t column = 0; column < columns; column++, entries++) {
            if (column + FETCH_DISTANCE < columns)
                fetch_names(listing, entries);
            write_spaces(listing->output, (column > 0) + MAX(widths[column], 1) -
                                              (entries->vertex ? entries->width : 1));
            if (entries->vertex)
                write_name(listing, entries->vertex);
            else
                write_char(listing->output, '.');
        }
        write_char(listing->output, '\n');
    }
}

bool write_name_tables(const Listing *listing, size_t count, Describe describe, const void *data,
                       GError **error)
{
    const Component *components = listing->layout->components;
    size_t cells = 0;
    for (size_t i = 0; i < count; i++)
        cells = MAX(cells, table_cells(&components[i]));
    auto_array Entry *entries = array_new(Entry, cells, error);
    auto_array uint32_t *widths = entries ? array_new(uint32_t, cells, error) : NULL;
    if (!widths)
        return false;

    for (size_t i = 0; i < count; i++) {
        const bool is_table = table_cells(&components[i]) > 0;
        g_autofree char *description = describe(&components[i], data);
        write_format(listing->output, "%s# %s%s\n", i ? "\n" : "", description,
                     is_table ? "" : "; too sparse for a table, so each name has its cell");
        if (is_table)
            write_grid(listing, &components[i], entries, widths);
        else
            write_list(listing, &components[i]);
    }
    return true;
}
