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

/* A cell of a table. */
typedef struct {
    uint32_t name;
    uint16_t width;
    bool is_taken, is_plain;
} Entry;

static inline Entry entry_of(const Names *names, uint32_t index)
{
    Entry entry = {index, 1, true, true};
    if (index < names->dense) {
        for (uint64_t power = 10; power <= index; power *= 10)
            entry.width++;
        return entry;
    }
    Spelling spelling;
    const Text name = names_text(names, index, &spelling);
    entry.is_plain = name.length && text_is_plain(name);
    entry.width = (uint16_t)(entry.is_plain       ? name.length
                             : needs_quotes(name) ? quoted_width(name)
                                                  : text_width(name));
    return entry;
}

static inline void write_entry(const Listing *listing, Entry entry)
{
    if (entry.name < listing->names->dense) {
        write_number(listing->output, entry.name);
        return;
    }
    Spelling spelling;
    const Text name = names_text(listing->names, entry.name, &spelling);
    (entry.is_plain       ? write_text
     : needs_quotes(name) ? write_json_string
                          : write_printable)(listing->output, name);
}

void write_name(const Listing *listing, Vertex vertex)
{
    write_entry(listing, (Entry){.name = listing_name_index(listing, vertex)});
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
    const Listing *listing;
    const Component *component;
    Entry *entries;
} NameTable;

static void fill_entries(const void *data, size_t begin, size_t end)
{
    const NameTable *table = data;
    const Listing *listing = table->listing;
    for (size_t i = begin; i < end; i++) {
        const Vertex *member = table->component->vertices + i;
        const Vertex vertex = *member;
        /* The components' vertices follow each other, so this serves the next one too. */
        if (listing->layout->strays - member > FETCH_DISTANCE)
            prefetch(&listing->layout->cell_of[member[FETCH_DISTANCE]]);
        table->entries[cell_index(listing->layout->cell_of[vertex], table->component->shape)] =
            entry_of(listing->names, listing_name_index(listing, vertex));
    }
}

static void write_grid(const Listing *listing, const Component *component, Entry *entries,
                       uint16_t *widths)
{
    const Cell shape = component->shape;
    const uint32_t dimensions = component->lattice->dimensions;
    const size_t columns = (size_t)shape.at[dimensions - 1];
    const size_t rows = (size_t)shape.at[dimensions - 2];
    const Entry *const end = entries + cell_volume(shape);
    memset(entries, 0, cell_volume(shape) * sizeof *entries);
    memset(widths, 0, columns * sizeof *widths);
    team_run_ranges(listing->output->team, component->count, VERTICES_PER_TASK, fill_entries,
                    &(NameTable){listing, component, entries});
    for (const Entry *row = entries; row < end; row += columns)
        for (size_t column = 0; column < columns; column++)
            widths[column] = MAX(widths[column], MAX(row[column].width, 1));

    for (size_t row = 0; entries < end; row++) {
        if (dimensions == 3 && row % rows == 0)
            write_format(listing->output, "# layer %zu\n", row / rows);
        for (size_t column = 0; column < columns; column++, entries++) {
            if (listing->names->hashed && end - entries > FETCH_DISTANCE)
                names_fetch(listing->names, entries[FETCH_DISTANCE].name,
                            entries[FETCH_DISTANCE / 2].name);
            write_spaces(listing->output, (size_t)(column > 0) + widths[column] -
                                              (entries->is_taken ? entries->width : 1));
            if (entries->is_taken)
                write_entry(listing, *entries);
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
    auto_array uint16_t *widths = entries ? array_new(uint16_t, cells, error) : NULL;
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
