#include "recover/command.h"

#include "driver/table_options.h"
#include "layout/listing.h"
#include "layout/projection.h"
#include "recover/write.h"

static const char *parse_columns(char *text, void *names)
{
    return split_column_names(text, 2, names) ? NULL
                                              : "two different columns, such as from,to or 2,3";
}

static const Option OPTIONS[] = {
    {"lattice", "NAME", AS_CHOICE(RecoverState, lattice, PATTERN_NAMES),
     .help = "else it is recognised"},
    {"lattice-file", "FILE", AS_TEXT(RecoverState, lattice_path),
     .help =
         "a lattice of your own: a line 'name NAME', a line such as 'period 2 0' for each axis, "
         "and lines such as 'bond 0 0 0 1' that join two cells"},
    {"save-lattice", "FILE", AS_TEXT(RecoverState, saved_lattice_path),
     .help = "also write the largest component's lattice, as --lattice-file reads it"},
    {"dims", "2|3", AS_INTEGER(RecoverState, options.dimensions, 2, 3),
     .help = "the number of axes; else the graph's cycles decide"},
    {"no-wrap", AS_FLAG(RecoverState, options.forbids_wraps),
     .help = "rule out cylinders, tori and the like"},
    {"compact", AS_FLAG(RecoverState, options.is_compact),
     .help = "put the smallest box before the other preferences"},
    {"induced", AS_FLAG(RecoverState, options.is_induced),
     .help = "let only cells that are joined touch"},
    {"repair", AS_FLAG(RecoverState, options.repairs),
     .help = "drop and list the edges that do not fit; their number is not proved least"},
    {"time-limit", "SECONDS", AS_REAL(RecoverState, options.seconds),
     .fallback = G_STRINGIFY(DEFAULT_TIME_LIMIT), .help = TIME_LIMIT_HELP},
    {"from", "FORMAT", AS_CHOICE(RecoverState, format, GRAPH_FORMAT_NAMES), .needs_file = true,
     .help = "else the input's content and extension decide"},
    {"columns", "A,B", AS_CUSTOM(RecoverState, table.columns, parse_columns), .needs_file = true,
     .help = "the columns that hold an edge's ends: titles, or numbers from 1"},
    {0},
};

static bool load_lattice(RecoverState *state, const Monitor *monitor, GError **error)
{
    const char *path = state->lattice_path;
    Source source;
    if (!source_open(&source, path, error))
        return false;
    source.is_lenient = true;
    Tokenizer input;
    tokenizer_init(&input, source, BLOCK_BYTES, monitor);
    const bool is_read = read_lattice_file(&input, &state->lattice_file, error);
    tokenizer_clear(&input);
    if (!is_read)
        return false;
    const Pattern *pattern = state->options.pattern = &state->lattice_file.pattern;
    return !state->options.dimensions || state->options.dimensions == pattern->dimensions ||
           fail_usage(error, "found --dims %u, but the lattice in %s has %u axes",
                      state->options.dimensions, path, pattern->dimensions);
}

static bool configure(Run *run, GError **error)
{
    RecoverState *state = run->state;
    state->options.lattice = PATTERN_NAMES[state->lattice];
    run->side_path = state->saved_lattice_path;
    run->side_format = &LATTICE_FORMAT;
    if (run->side_path && !run->output)
        return fail_usage(
            error, "only the program takes --save-lattice; the library has the format 'lattice'");
    if (state->options.lattice && state->lattice_path)
        return fail_usage(error, "found both --lattice and --lattice-file, expected one of them");
    return !state->lattice_path || load_lattice(state, &run->monitor, error);
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    RecoverState *state = run->state;
    return read_graph(input, state->format, &state->table, &state->network, error);
}

static bool take(Run *run, const void *arrays, GError **error)
{
    const GraphArrays *graph = arrays;
    Network *network = &((RecoverState *)run->state)->network;
    return network_of_edges(network, graph->edges, graph->edge_count, graph->vertex_count,
                            &run->monitor, error) &&
           (!graph->vertex_count || !graph->names || network_rename(network, graph->names, error));
}

static bool solve(Run *run, GError **error)
{
    RecoverState *state = run->state;
    if (recover(&state->network, &state->options, &state->layout, &run->monitor, error))
        return true;
    if (is_unsolvable(*error) && !state->options.repairs)
        run->advice = "--repair tries to drop the false edges and lay out the rest";
    return false;
}

static void annotate(const Run *run)
{
    const size_t dropped = ((const RecoverState *)run->state)->layout.dropped.count;
    if (dropped)
        monitor_note(&run->monitor, "dropped %zu edge%s; that number is not proved least", dropped,
                     plural(dropped));
}

static int64_t *put_edges(int64_t *item, const Edges *edges)
{
    for (size_t i = 0; item && i < 2 * edges->count; i++)
        *item++ = (int64_t)edges->items[i / 2].ends[i % 2] - 1;
    return item;
}

static bool list_edges(const Network *network, Table *table, GError **error)
{
    const Graph *graph = &network->graph;
    size_t ends = 0;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++)
        ends += graph_degree(graph, vertex);
    int64_t *item = table_of_integers(table, ends / 2 + network->overflow.count, 2, error);
    for (Vertex vertex = 1; item && vertex <= graph->order; vertex++) {
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
            if (neighbour < vertex)
                continue;
            *item++ = vertex - 1;
            *item++ = neighbour - 1;
        }
    }
    return put_edges(item, &network->overflow) != NULL;
}

static uint32_t learnt_steps(const Component *component, Cell steps[MAX_BONDS])
{
    return lattice_is_stencil(component->lattice) ? component_steps(component, steps) : 0;
}

static bool list_steps(const Layout *layout, Table *table, GError **error)
{
    Cell steps[MAX_BONDS];
    size_t rows = 0;
    for (size_t i = 0; i < layout->count; i++)
        rows += learnt_steps(&layout->components[i], steps);
    int64_t *item = table_of_integers(table, rows, 1 + MAX_AXES, error);
    for (size_t i = 0; item && i < layout->count; i++) {
        const uint32_t count = learnt_steps(&layout->components[i], steps);
        for (uint32_t step = 0; step < count; step++) {
            *item++ = (int64_t)i;
            item = put_cell(item, steps[step], MAX_AXES);
        }
    }
    return item != NULL;
}

static bool list_bonds(const Layout *layout, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, layout->count, 2, error);
    for (size_t i = 0; item && i < layout->count; i++) {
        *item++ = (int64_t)layout->components[i].edges;
        *item++ = (int64_t)layout->components[i].touching;
    }
    return item != NULL;
}

/* As in the picture, but with y upwards and the components side by side. */
static bool list_spots(const Layout *layout, uint32_t order, Table *table, GError **error)
{
    const double gap = 2;
    double *items = table_of_reals(table, order, 2, error);
    double left = 0;
    for (size_t i = 0; items && i < layout->count; i++) {
        const Component *component = &layout->components[i];
        const Projection projection = projection_of(component, layout->cell_of);
        for (uint32_t k = 0; k < component->count; k++) {
            const Vertex vertex = component->vertices[k];
            const Spot spot = project(&projection, layout->cell_of[vertex]);
            double *item = items + 2 * (size_t)(vertex - 1);
            item[0] = left + spot.x;
            item[1] = projection.size.y - spot.y;
        }
        left += projection.size.x + gap;
    }
    return items != NULL;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const RecoverState *state = run->state;
    const Network *network = &state->network;
    const Layout *layout = &state->layout;
    switch (field) {
    case GRIDREC_FIELD_EDGES:
        return list_edges(network, table, error);
    case GRIDREC_FIELD_WITNESS:
        return !run->verdict ||
               table_of_list(table, layout->witness.vertices, layout->witness.count, -1, error);
    case GRIDREC_FIELD_DROPPED:
        return run->verdict || put_edges(table_of_integers(table, layout->dropped.count, 2, error),
                                         &layout->dropped);
    case GRIDREC_FIELD_COORDINATES:
        return run->verdict || list_spots(layout, network->graph.order, table, error);
    case GRIDREC_FIELD_STEPS:
        return run->verdict || list_steps(layout, table, error);
    case GRIDREC_FIELD_BONDS:
        return run->verdict || list_bonds(layout, table, error);
    default:
        return tabulate_layout(
            &(Listing){run->verdict ? NULL : layout, &network->names, network->name_of, NULL},
            network->graph.order, field, table, error);
    }
}

static void clear(void *data)
{
    RecoverState *state = data;
    layout_clear(&state->layout);
    network_clear(&state->network);
    lattice_file_clear(&state->lattice_file);
}

const Command RECOVER_COMMAND = {
    .name = "recover",
    .operands = "[FILE]",
    .summary = "give coordinates to a graph that came off a lattice",
    .description = "Finds the lattice that explains the graph best, or learns one, and a layout in "
                   "which every edge is one step: flat or in space, open or wrapped, with holes "
                   "and missing edges. It reports whether the "
                   "layout is unique. If there is none, it says why, names a witness and ends with "
                   "status 1.",
    .example = "printf 'a b\\nb c\\nc d\\nd a\\n' | gridrec recover",
    .state_size = sizeof(RecoverState),
    .options =
        (const OptionGroup[]){{OPTIONS, 0},
                              {TABLE_OPTIONS, offsetof(RecoverState, table)},
                              {ORIENTATION_OPTIONS, offsetof(RecoverState, options.orientation)},
                              {0}},
    .formats = RECOVER_FORMATS,
    .configure = configure,
    .read = read_input,
    .take = take,
    .solve = solve,
    .annotate = annotate,
    .tabulate = tabulate,
    .clear = clear,
};
