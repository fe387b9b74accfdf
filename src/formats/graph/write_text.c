/* A layout for people: each component as a table of names, with a dot for an empty cell. */
#include "formats/graph/write.h"

#include "io/escape.h"

/* A component that fills less of its box than this is listed instead. */
enum { CELLS_A_VERTEX = 8, SPARE_CELLS = 10000 };

/* The cells of a component's table; 0 if it is too sparse for one. */
static size_t table_cells(const Component *component)
{
    const Cell shape = component->shape;
    const double volume = (double)shape.row * shape.column * shape.layer;
    return volume > (double)CELLS_A_VERTEX * component->count + SPARE_CELLS ? 0 : (size_t)volume;
}

/* Whether a bare name would read as two, as an empty cell or as a heading. */
static bool needs_quotes(Text name)
{
    if (!name.length || text_is(name, ".") || name.bytes[0] == '#' || name.bytes[0] == '"')
        return true;
    while (name.length)
        if (is_space_character(text_take_character(&name)))
            return true;
    return false;
}

static size_t quoted_width(Text name)
{
    size_t width = text_width(name) + 2;
    for (size_t i = 0; i < name.length; i++)
        width += name.bytes[i] == '"' || name.bytes[i] == '\\';
    return width;
}

static size_t width_of(Report report, Vertex vertex)
{
    const uint32_t index = report.network->name_of[vertex];
    size_t width = 1;
    if (index < report.network->names.dense) {
        for (uint64_t power = 10; power <= index; power *= 10)
            width++;
        return width;
    }
    Spelling spelling;
    const Text name = network_name(report.network, vertex, &spelling);
    return needs_quotes(name) ? quoted_width(name) : text_width(name);
}

static void write_name(Report report, Vertex vertex)
{
    const uint32_t index = report.network->name_of[vertex];
    if (index < report.network->names.dense) {
        write_number(report.output, index);
        return;
    }
    Spelling spelling;
    const Text name = network_name(report.network, vertex, &spelling);
    (needs_quotes(name) ? write_json_string : write_printable)(report.output, name);
}

static void write_list(Report report, const Component *component)
{
    for (uint32_t i = 0; i < component->count; i++) {
        write_name(report, component->vertices[i]);
        for (uint32_t axis = 0; axis < component->lattice->dimensions; axis++) {
            write_char(report.output, ' ');
            write_number(report.output,
                         (uint32_t)report.layout->cell_of[component->vertices[i]].at[axis]);
        }
        write_char(report.output, '\n');
    }
}

typedef struct {
    Vertex vertex;
    uint32_t width;
} Entry;

static void write_grid(Report report, const Component *component, Entry *entries, uint32_t *widths)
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
        const Cell cell = report.layout->cell_of[*vertex];
        const Entry entry = {*vertex, (uint32_t)width_of(report, *vertex)};
        entries[cell_index(cell, shape)] = entry;
        widths[cell.at[dimensions - 1]] = MAX(widths[cell.at[dimensions - 1]], entry.width);
    }

    for (size_t row = 0; row < count / columns; row++) {
        if (dimensions == 3 && row % rows == 0)
            write_format(report.output, "# layer %zu\n", row / rows);
        for (size_t column = 0; column < columns; column++, entries++) {
            if (column + FETCH_DISTANCE < columns)
                __builtin_prefetch(&report.network->name_of[entries[FETCH_DISTANCE].vertex]);
            write_spaces(report.output, (column > 0) + MAX(widths[column], 1) -
                                            (entries->vertex ? entries->width : 1));
            if (entries->vertex)
                write_name(report, entries->vertex);
            else
                write_char(report.output, '.');
        }
        write_char(report.output, '\n');
    }
}

static void write_dropped(Report report)
{
    const Edges *dropped = &report.layout->dropped;
    if (dropped->count)
        write_format(report.output, "\n# dropped edges: %zu\n", dropped->count);
    for (size_t i = 0; i < dropped->count; i++) {
        write_name(report, dropped->items[i].ends[0]);
        write_char(report.output, ' ');
        write_name(report, dropped->items[i].ends[1]);
        write_char(report.output, '\n');
    }
}

bool write_layout_text(Report report, GError **error)
{
    const Component *component = report.layout->components;
    const Component *const end = component + report.layout->count;
    size_t cells = 0;
    for (const Component *other = component; other < end; other++)
        cells = MAX(cells, table_cells(other));
    auto_array Entry *entries = array_new(Entry, cells, error);
    auto_array uint32_t *widths = entries ? array_new(uint32_t, cells, error) : NULL;
    if (!widths)
        return false;

    const char *gap = "";
    for (; component < end && component->count > 1; component++, gap = "\n") {
        const bool is_table = table_cells(component) > 0;
        g_autofree char *description = describe_component(component);
        write_format(report.output, "%s# %s%s\n", gap, description,
                     is_table ? "" : "; too sparse for a table, so each name has its cell");
        if (is_table)
            write_grid(report, component, entries, widths);
        else
            write_list(report, component);
    }
    if (component < end)
        write_format(report.output, "%s# without edges: %td\n", gap, end - component);
    for (; component < end; component++) {
        write_name(report, component->vertices[0]);
        write_char(report.output, '\n');
    }
    write_dropped(report);
    return true;
}
