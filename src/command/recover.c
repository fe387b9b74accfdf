#include "command/solver.h"

#include "recover/write.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Points the options to the pattern that --lattice-file names, if it does. */
static bool load_lattice(Run *run, GError **error)
{
    const char *path = argument(run->arguments, OPTION_LATTICE_FILE);
    LatticeFile *file = &run->graph.lattice;
    RecoverOptions *options = &run->graph.options;
    if (!path)
        return true;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_system(error, errno, "read", path);
    Tokenizer input;
    tokenizer_init(&input, source_of_descriptor(path, descriptor), BLOCK_BYTES, run->monitor);
    const bool is_read = read_lattice_file(&input, file, error);
    tokenizer_clear(&input);
    close(descriptor);
    if (!is_read)
        return false;
    options->pattern = &file->pattern;
    return !options->dimensions || options->dimensions == file->pattern.dimensions ||
           fail_usage(error, "found --dims %u, but the lattice in %s has %u axes",
                      options->dimensions, path, file->pattern.dimensions);
}

static bool configure(Run *run, GError **error)
{
    Arguments *arguments = run->arguments;
    RecoverOptions *options = &run->graph.options;
    size_t from = GRAPH_UNKNOWN;
    size_t lattice = PATTERN_COUNT;
    const char *names[PATTERN_COUNT + 1] = {NULL};
    list_pattern_names(names);
    uint64_t dimensions = 0;
    *options = (RecoverOptions){.forbids_wraps = arguments->flags[OPTION_NO_WRAP],
                                .is_compact = arguments->flags[OPTION_COMPACT],
                                .is_induced = arguments->flags[OPTION_INDUCED],
                                .repairs = arguments->flags[OPTION_REPAIR],
                                .seconds = DEFAULT_TIME_LIMIT};
    if (argument(arguments, OPTION_LATTICE) && argument(arguments, OPTION_LATTICE_FILE))
        return fail_usage(error, "found both --lattice and --lattice-file, expected one of them");
    if (!argument_choice(arguments, OPTION_FROM, GRAPH_FORMAT_NAMES, &from, error) ||
        !argument_choice(arguments, OPTION_LATTICE, names, &lattice, error) ||
        !argument_number(arguments, OPTION_DIMS, 2, 3, &dimensions, error) ||
        !argument_real(arguments, OPTION_TIME_LIMIT, &options->seconds, error) ||
        !argument_orientation(arguments, &options->orientation, error))
        return false;
    run->graph.format = (GraphFormat)from;
    options->dimensions = (uint32_t)dimensions;
    options->lattice = names[lattice];
    return argument_table(arguments, 2, &run->graph.reading, error) && load_lattice(run, error);
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    return read_graph(input, run->graph.format, &run->graph.reading, &run->graph.network, error);
}

static bool solve(Run *run, GError **error)
{
    GraphWork *work = &run->graph;
    if (recover(&work->network, &work->options, &work->layout, run->monitor, error))
        return true;
    if (is_unsolvable(*error) && !work->options.repairs)
        run->advice = "--repair tries to drop the false edges and lay out the rest";
    return false;
}

static void annotate(const Run *run, Format format)
{
    (void)format;
    const size_t dropped = run->graph.layout.dropped.count;
    if (dropped)
        monitor_note(run->monitor, "dropped %zu edge%s; that number is not proved least", dropped,
                     plural(dropped));
}

static Report report_of(const Run *run, Writer *output)
{
    return (Report){&run->graph.network, &run->graph.layout, output, run->graph.options.repairs};
}

static bool write_solution(const Run *run, Format format, Writer *output, GError **error)
{
    return write_layout(report_of(run, output), format, error);
}

static bool write_refusal(const Run *run, Format format, Writer *output, GError **error)
{
    return write_verdict(report_of(run, output), format, run->verdict, error);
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

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const Network *network = &run->graph.network;
    const Layout *layout = &run->graph.layout;
    switch (field) {
    case GRIDREC_FIELD_EDGES:
        return list_edges(network, table, error);
    case GRIDREC_FIELD_WITNESS:
        return !run->verdict ||
               table_of_list(table, layout->witness.vertices, layout->witness.count, -1, error);
    case GRIDREC_FIELD_DROPPED:
        return run->verdict || put_edges(table_of_integers(table, layout->dropped.count, 2, error),
                                         &layout->dropped);
    default:
        return tabulate_layout((NamedLayout){run->verdict ? NULL : layout, &network->names,
                                             network->name_of, network->graph.order},
                               field, table, error);
    }
}

static void clear(Run *run)
{
    layout_clear(&run->graph.layout);
    network_clear(&run->graph.network);
    lattice_file_clear(&run->graph.lattice);
}

const Solver GRAPH_SOLVER = {configure,     read_input, solve,    write_solution,
                             write_refusal, annotate,   tabulate, clear};
