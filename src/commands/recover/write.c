/* A graph's layout as text, JSON, CSV or DOT. */
#include "recover/write.h"

#include "io/escape.h"
#include "io/verdict.h"
#include "layout/listing.h"
#include "layout/projection.h"

#include <stdlib.h>

enum { DOT_PITCH = 72 };

char *describe_component(const Component *component)
{
    static const char *const uniqueness[] = {
        [GRIDREC_UNSETTLED] = "other layouts may exist",
        [GRIDREC_UNIQUE] = "the only layout",
        [GRIDREC_NOT_UNIQUE] = "one of several layouts",
    };
    const Wraps *wraps = &component->wraps;
    GString *text = describe_shape(component);
    g_string_append_printf(text, ", %u %s", component->count,
                           component->count == 1 ? "vertex" : "vertices");
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        if (wraps->size.at[axis])
            g_string_append_printf(text, ", axis %u wraps%s", axis,
                                   axis == wraps->twisted && wraps->mirror ? " mirrored" : "");
        if (axis == wraps->twisted && component_shift(component))
            g_string_append_printf(text, " with shift %d", component_shift(component));
    }
    if (component->edges < component->touching)
        g_string_append_printf(text, ", %zu of %zu bonds used", component->edges,
                               component->touching);
    g_string_append_printf(text, "; %s", uniqueness[component->uniqueness]);
    if (component->runner_up)
        g_string_append_printf(text, "; the %s lattice%s fits nearly as well",
                               component->runner_up->pattern->name,
                               component->runner_up->dimensions == 3 ? " in space" : "");
    return g_string_free(text, FALSE);
}

static Report report_of(const Run *run, const Output *output)
{
    const RecoverState *state = run->state;
    return (Report){&state->network, &state->layout, output->writer, state->options.repairs};
}

static Listing listing_of(Report report)
{
    return (Listing){report.layout, &report.network->names, report.network->name_of, report.output};
}

static char *describe_in_text(const Component *component, const void *data)
{
    (void)data;
    return describe_component(component);
}

static bool write_plain(const Run *run, Output *output, GError **error)
{
    const Report report = report_of(run, output);
    const Listing listing = listing_of(report);
    const Layout *layout = report.layout;
    size_t joined = 0;
    while (joined < layout->count && layout->components[joined].count > 1)
        joined++;
    if (!write_name_tables(&listing, joined, describe_in_text, NULL, error))
        return false;
    if (joined < layout->count)
        write_format(report.output, "%s# without edges: %zu\n", joined ? "\n" : "",
                     layout->count - joined);
    for (size_t i = joined; i < layout->count; i++) {
        write_name(&listing, layout->components[i].vertices[0]);
        write_char(report.output, '\n');
    }
    if (layout->dropped.count)
        write_format(report.output, "\n# dropped edges: %zu\n", layout->dropped.count);
    for (size_t i = 0; i < layout->dropped.count; i++) {
        write_name(&listing, layout->dropped.items[i].ends[0]);
        write_char(report.output, ' ');
        write_name(&listing, layout->dropped.items[i].ends[1]);
        write_char(report.output, '\n');
    }
    return true;
}

static void write_offset(Writer *output, const Component *component, Cell offset,
                         const char *separator)
{
    for (uint32_t axis = 0; axis < component->lattice->dimensions; axis++)
        write_format(output, "%s%d", axis ? separator : "", offset.at[axis]);
}

/* The largest component's, turned as its coordinates are. */
static bool write_lattice(const Run *run, Output *output, GError **error)
{
    const Layout *layout = &((const RecoverState *)run->state)->layout;
    if (!layout->count)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "a graph without vertices has no lattice to write");
    const Component *component = layout->components;
    const Pattern *pattern = component->lattice->pattern;
    write_format(output->writer, "name %s", pattern->name);
    for (uint32_t axis = 0; axis < pattern->dimensions; axis++) {
        write_string(output->writer, "\nperiod ");
        write_offset(output->writer, component, component_offset(component, pattern->periods[axis]),
                     " ");
    }
    for (size_t i = 0; i < 2 * pattern->bond_count; i++) {
        write_string(output->writer, i % 2 ? "  " : "\nbond ");
        write_offset(output->writer, component,
                     component_offset(component, pattern->bonds[i / 2][i % 2]), " ");
    }
    write_char(output->writer, '\n');
    return true;
}

const Format LATTICE_FORMAT = {"lattice", write_lattice, NULL, {0}, false};

static void write_details(Writer *output, const Component *component, const void *data)
{
    static const char *const uniqueness[] = {
        [GRIDREC_UNSETTLED] = "null", [GRIDREC_UNIQUE] = "true", [GRIDREC_NOT_UNIQUE] = "false"};
    (void)data;
    write_format(output, ", \"unique\": %s", uniqueness[component->uniqueness]);
    if (!lattice_is_stencil(component->lattice))
        return;
    Cell steps[MAX_BONDS];
    const uint32_t count = component_steps(component, steps);
    for (uint32_t i = 0; i < count; i++) {
        write_string(output, i ? "], [" : ", \"steps\": [[");
        write_offset(output, component, steps[i], ", ");
    }
    write_string(output, "]]");
}

static bool write_json(const Run *run, Output *output, GError **error)
{
    (void)error;
    const Report report = report_of(run, output);
    const Listing listing = listing_of(report);
    begin_json_layout(&listing, write_details, NULL);
    if (report.is_repair) {
        const Edges *dropped = &report.layout->dropped;
        write_string(report.output, ", \"dropped\": [");
        for (size_t i = 0; i < dropped->count; i++) {
            write_string(report.output, i ? ", " : "");
            write_json_names(&listing, dropped->items[i].ends, 2);
        }
        write_char(report.output, ']');
    }
    write_string(report.output, "}\n");
    return true;
}

/* The dropped edges from both their ends, for the last column of a CSV. */
typedef struct {
    Edges arcs; /* sorted */
    GString *field;
    Writer *writer; /* to the field */
} Losses;

static void list_losses(Losses *losses, const Edges *dropped)
{
    for (size_t i = 0; i < dropped->count; i++) {
        const Edge edge = dropped->items[i];
        losses->arcs.items[losses->arcs.count++] = edge;
        losses->arcs.items[losses->arcs.count++] = (Edge){{edge.ends[1], edge.ends[0]}};
    }
    edges_sort(&losses->arcs);
}

/* The neighbours that a vertex has lost, as a JSON array, since a name may hold any separator. */
static void write_csv_losses(Report report, const Losses *losses, Vertex vertex)
{
    size_t first = 0;
    for (size_t end = losses->arcs.count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (losses->arcs.items[middle].ends[0] < vertex)
            first = middle + 1;
        else
            end = middle;
    }
    write_char(report.output, ',');
    Listing inner = listing_of(report);
    inner.output = losses->writer;
    size_t next = first;
    for (; next < losses->arcs.count && losses->arcs.items[next].ends[0] == vertex; next++) {
        write_string(inner.output, next > first ? ", " : "[");
        write_json_name(&inner, losses->arcs.items[next].ends[1]);
    }
    if (next == first)
        return;
    write_char(inner.output, ']');
    writer_flush(inner.output, NULL);
    write_csv_field(report.output, text_in(losses->field));
    g_string_truncate(losses->field, 0);
}

static void write_csv_rows(Report report, const Losses *losses)
{
    const Layout *layout = report.layout;
    uint32_t dimensions = 2;
    for (size_t i = 0; i < layout->count; i++)
        dimensions = MAX(dimensions, layout->components[i].lattice->dimensions);
    write_format(report.output, "name,component,%srow,column%s\n", dimensions == 2 ? "" : "layer,",
                 report.is_repair ? ",dropped" : "");
    for (uint32_t i = 0; i < layout->count; i++) {
        const Component *component = &layout->components[i];
        for (const Vertex *vertex = component->vertices;
             vertex < component->vertices + component->count; vertex++) {
            Spelling spelling;
            write_csv_field(report.output, network_name(report.network, *vertex, &spelling));
            write_char(report.output, ',');
            write_number(report.output, i + 1);
            write_string(report.output, component->lattice->dimensions < dimensions ? ",0," : ",");
            write_cell(report.output, layout->cell_of[*vertex], component->lattice->dimensions,
                       ",");
            if (report.is_repair)
                write_csv_losses(report, losses, *vertex);
            write_char(report.output, '\n');
        }
    }
}

static bool write_csv(const Run *run, Output *output, GError **error)
{
    const Report report = report_of(run, output);
    auto_array Edge *arcs = array_new(Edge, 2 * report.layout->dropped.count, error);
    if (!arcs)
        return false;
    g_autoptr(GString) field = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(field);
    Losses losses = {.arcs.items = arcs, .field = field, .writer = writer};
    list_losses(&losses, &report.layout->dropped);
    write_csv_rows(report, &losses);
    return true;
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
    const Cell *cell_of = report.layout->cell_of;
    for (const Vertex *vertex = component->vertices;
         vertex < component->vertices + component->count; vertex++) {
        const Spot spot = project(projection, cell_of[*vertex]);
        write_dot_name(report, "  ", *vertex, false);
        write_dot_name(report, " [label=", *vertex, true);
        write_format(report.output, ", pos=\"%lld,%lld!\"];\n",
                     (long long)(spot.x * (double)DOT_PITCH),
                     (long long)((top - spot.y) * (double)DOT_PITCH));
        FOR_EACH_NEIGHBOUR (neighbour, &report.network->graph, *vertex) {
            if (neighbour > *vertex || edges_have(&report.layout->dropped, neighbour, *vertex))
                continue;
            const bool is_seam =
                !projection_has_bond(projection, cell_of[*vertex], cell_of[neighbour]);
            write_dot_name(report, "  ", neighbour, false);
            write_dot_name(report, " -- ", *vertex, false);
            write_string(report.output, is_seam ? " [style=dashed, color=steelblue];\n" : ";\n");
        }
    }
}

static bool write_dot(const Run *run, Output *output, GError **error)
{
    (void)error;
    const Report report = report_of(run, output);
    write_string(report.output, "graph grid {\n  node [shape=circle, fontsize=10];\n");
    double top = 0;
    for (size_t i = report.layout->count; i-- > 0;) {
        const Component *component = &report.layout->components[i];
        const Projection projection = projection_of(component, report.layout->cell_of);
        top += projection.size.y + 1;
        write_dot_component(report, component, &projection, top);
    }
    const Edges *dropped = &report.layout->dropped;
    for (size_t i = 0; i < dropped->count; i++) {
        write_dot_name(report, "  ", dropped->items[i].ends[0], false);
        write_dot_name(report, " -- ", dropped->items[i].ends[1], false);
        write_string(report.output, " [class=dropped, color=red];\n");
    }
    write_string(report.output, "}\n");
    return true;
}

static bool write_json_verdict(const Run *run, Output *output, GError **error)
{
    (void)error;
    const Report report = report_of(run, output);
    const Witness *witness = &report.layout->witness;
    begin_json_verdict(report.output, "not-a-grid", run->verdict);
    if (witness->count) {
        const Listing listing = listing_of(report);
        write_string(report.output, ", \"witness\": ");
        write_json_names(&listing, witness->vertices, witness->count);
    }
    write_string(report.output, "}\n");
    return true;
}

static bool write_svg(const Run *run, Output *output, GError **error)
{
    const Report report = report_of(run, output);
    return run->verdict ? write_verdict_svg(report, run->verdict, error)
                        : write_layout_svg(report, error);
}

const Format RECOVER_FORMATS[] = {
    {"text", .write = write_plain},
    {"json", .write = write_json, .write_verdict = write_json_verdict},
    {"csv", .write = write_csv},
    {"svg", .write = write_svg, .write_verdict = write_svg},
    {"dot", .write = write_dot, .aliases = {"gv"}},
    {0},
};
