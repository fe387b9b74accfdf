/* The formats for programs: JSON, CSV and DOT. */
#include "formats/graph/write.h"

#include "formats/graph/projection.h"
#include "formats/verdict.h"
#include "io/escape.h"

enum { DOT_PITCH = 72 };

char *describe_component(const Component *component)
{
    static const char *const uniqueness[] = {
        [GRIDREC_UNSETTLED] = "other layouts may exist",
        [GRIDREC_UNIQUE] = "the only layout",
        [GRIDREC_NOT_UNIQUE] = "one of several layouts",
    };
    const Wraps *wraps = &component->wraps;
    GString *text = g_string_new(NULL);
    for (uint32_t axis = 0; axis < component->lattice->dimensions; axis++)
        g_string_append_printf(text, axis ? " x %d" : "%d", component->shape.at[axis]);
    g_string_append_printf(text, " %s lattice, %u %s", component->lattice->name, component->count,
                           component->count == 1 ? "vertex" : "vertices");
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        if (wraps->size.at[axis])
            g_string_append_printf(text, ", axis %u wraps%s", axis,
                                   axis == wraps->twisted && wraps->mirror ? " mirrored" : "");
        if (axis == wraps->twisted && component_shift(component))
            g_string_append_printf(text, " with shift %d", component_shift(component));
    }
    g_string_append_printf(text, "; %s", uniqueness[component->uniqueness]);
    return g_string_free(text, FALSE);
}

static void write_cell(Writer *output, Cell cell, uint32_t dimensions, const char *separator)
{
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        if (axis)
            write_string(output, separator);
        write_number(output, (uint32_t)cell.at[axis]);
    }
}

static void write_json_name(Report report, Vertex vertex)
{
    Spelling spelling;
    write_json_string(report.output, network_name(report.network, vertex, &spelling));
}

static void write_json_component(Report report, const Component *component)
{
    static const char *const uniqueness[] = {
        [GRIDREC_UNSETTLED] = "null", [GRIDREC_UNIQUE] = "true", [GRIDREC_NOT_UNIQUE] = "false"};
    Writer *output = report.output;
    const Wraps *wraps = &component->wraps;
    const uint32_t dimensions = component->lattice->dimensions;
    write_format(output, "{\"lattice\": \"%s\", \"shape\": [", component->lattice->name);
    write_cell(output, component->shape, dimensions, ", ");
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        const bool is_twisted = axis == wraps->twisted;
        write_string(output, axis ? ", " : "], \"wraps\": [");
        if (wraps->size.at[axis])
            write_format(output, "{\"shift\": %d, \"mirror\": %s}",
                         is_twisted ? component_shift(component) : 0,
                         is_twisted && wraps->mirror ? "true" : "false");
        else
            write_string(output, "null");
    }
    write_format(output, "], \"unique\": %s, \"positions\": {", uniqueness[component->uniqueness]);
    for (uint32_t i = 0; i < component->count; i++) {
        write_string(output, i ? ", " : "");
        write_json_name(report, component->vertices[i]);
        write_string(output, ": [");
        write_cell(output, report.recovery->cell_of[component->vertices[i]], dimensions, ", ");
        write_char(output, ']');
    }
    write_string(output, "}}");
}

static void write_json(Report report)
{
    write_string(report.output, "{\"status\": \"placed\", \"components\": [");
    for (size_t i = 0; i < report.recovery->count; i++) {
        write_string(report.output, i ? ", " : "");
        write_json_component(report, &report.recovery->components[i]);
    }
    write_string(report.output, "]}\n");
}

static void write_csv(Report report)
{
    const Recovery *recovery = report.recovery;
    uint32_t dimensions = 2;
    for (size_t i = 0; i < recovery->count; i++)
        dimensions = MAX(dimensions, recovery->components[i].lattice->dimensions);
    write_string(report.output, dimensions == 2 ? "name,component,row,column\n"
                                                : "name,component,layer,row,column\n");
    for (uint32_t i = 0; i < recovery->count; i++) {
        const Component *component = &recovery->components[i];
        for (const Vertex *vertex = component->vertices;
             vertex < component->vertices + component->count; vertex++) {
            Spelling spelling;
            write_csv_field(report.output, network_name(report.network, *vertex, &spelling));
            write_char(report.output, ',');
            write_number(report.output, i + 1);
            write_string(report.output, component->lattice->dimensions < dimensions ? ",0," : ",");
            write_cell(report.output, recovery->cell_of[*vertex], component->lattice->dimensions,
                       ",");
            write_char(report.output, '\n');
        }
    }
}

static void write_dot_name(Report report, const char *before, Vertex vertex, bool is_label)
{
    Spelling spelling;
    write_string(report.output, before);
    write_dot_string(report.output, network_name(report.network, vertex, &spelling), is_label);
}

/* Graphviz's y axis points up. Seams are dashed, since they cross the whole picture. */
static void write_dot_component(Report report, const Component *component,
                                const Projection *projection, double top)
{
    const Cell *cell_of = report.recovery->cell_of;
    for (const Vertex *vertex = component->vertices;
         vertex < component->vertices + component->count; vertex++) {
        const Spot spot = project(projection, cell_of[*vertex]);
        write_dot_name(report, "  ", *vertex, false);
        write_dot_name(report, " [label=", *vertex, true);
        write_format(report.output, ", pos=\"%lld,%lld!\"];\n", (long long)(spot.x * DOT_PITCH),
                     (long long)((top - spot.y) * DOT_PITCH));
        FOR_EACH_NEIGHBOUR (neighbour, &report.network->graph, *vertex) {
            if (neighbour > *vertex)
                continue;
            const bool is_seam = component->lattice->distance(
                                     cell_subtract(cell_of[*vertex], cell_of[neighbour])) > 1;
            write_dot_name(report, "  ", neighbour, false);
            write_dot_name(report, " -- ", *vertex, false);
            write_string(report.output, is_seam ? " [style=dashed, color=steelblue];\n" : ";\n");
        }
    }
}

static void write_dot(Report report)
{
    write_string(report.output, "graph grid {\n  node [shape=circle, fontsize=10];\n");
    double top = 0;
    for (size_t i = report.recovery->count; i-- > 0;) {
        const Component *component = &report.recovery->components[i];
        const Projection projection = projection_of(component, report.recovery->cell_of);
        top += projection.size.y + 1;
        write_dot_component(report, component, &projection, top);
    }
    write_string(report.output, "}\n");
}

bool write_recovery(Report report, Format format, GError **error)
{
    if (format == FORMAT_JSON)
        write_json(report);
    else if (format == FORMAT_CSV)
        write_csv(report);
    else if (format == FORMAT_DOT)
        write_dot(report);
    else
        return format == FORMAT_SVG ? write_recovery_svg(report, error)
                                    : write_recovery_text(report, error);
    return true;
}

static void write_json_verdict(Report report, const GError *verdict)
{
    const Witness *witness = &report.recovery->witness;
    begin_json_verdict(report.output, "not-a-grid", verdict);
    for (size_t i = 0; i < witness->count; i++) {
        write_string(report.output, i ? ", " : ", \"witness\": [");
        write_json_name(report, witness->vertices[i]);
    }
    write_string(report.output, witness->count ? "]}\n" : "}\n");
}

bool write_verdict(Report report, Format format, const GError *verdict, GError **error)
{
    if (format == FORMAT_JSON)
        write_json_verdict(report, verdict);
    return format != FORMAT_SVG || write_verdict_svg(report, verdict, error);
}
