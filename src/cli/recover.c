/* gridrec recover */
#include "cli/filter.h"

#include "formats/graph/read.h"
#include "formats/graph/write.h"

static bool parse_options(const Arguments *arguments, RecoverOptions *options, GraphFormat *format,
                          GError **error)
{
    size_t from = GRAPH_UNKNOWN;
    size_t lattice = MAX_NAMED_LATTICES;
    const char *names[MAX_NAMED_LATTICES + 1] = {0};
    for (size_t i = 0; LATTICES[i]; i++)
        names[i] = LATTICES[i]->name;
    uint64_t dimensions = 0;
    *options = (RecoverOptions){.forbids_wraps = arguments->flags[OPTION_NO_WRAP],
                                .seconds = DEFAULT_TIME_LIMIT};
    if (!argument_choice(arguments, OPTION_FROM, GRAPH_FORMAT_NAMES, &from, error) ||
        !argument_choice(arguments, OPTION_LATTICE, names, &lattice, error) ||
        !argument_number(arguments, OPTION_DIMS, 2, 3, &dimensions, error) ||
        !argument_real(arguments, OPTION_TIME_LIMIT, &options->seconds, error) ||
        !argument_orientation(arguments, &options->orientation, error))
        return false;
    *format = (GraphFormat)from;
    options->dimensions = (uint32_t)dimensions;
    options->lattice = LATTICES[lattice];
    return true;
}

static bool answer(Call *call, GError **error)
{
    RecoverOptions options;
    GraphFormat format = GRAPH_UNKNOWN;
    g_auto(Filter) filter = {0};
    g_auto(Network) network = {0};
    if (!parse_options(&call->arguments, &options, &format, error) ||
        !filter_open(&filter, call, error) || !read_graph(&filter.input, format, &network, error))
        return false;

    g_auto(Recovery) recovery = {0};
    g_autoptr(GError) failure = NULL;
    const Report report = {&network, &recovery, filter.output.writer};
    if (recover(&network, &options, &recovery, &call->console.watch, &failure))
        return write_recovery(report, filter.format, error) && output_commit(&filter.output, error);

    const bool is_shown =
        is_verdict(failure) && shows_verdicts(filter.format) && !console_is_interrupted();
    if (!is_shown || (write_verdict(report, filter.format, failure, error) &&
                      output_commit(&filter.output, error)))
        g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static int run_recover(Call *call, GError **error)
{
    return answer(call, error) ? 0 : status_of(error);
}

const Command RECOVER_COMMAND = {
    .name = "recover",
    .operands = "[FILE]",
    .summary = "give coordinates to a graph that came off a lattice",
    .description = "Finds the simplest layout in which every edge is one lattice step: flat or in "
                   "space, open or wrapped, with holes and missing edges. It reports whether the "
                   "layout is unique. If there is none, it says why, names a witness and ends with "
                   "status 1. --from takes edges, csv, tsv, adjlist, dimacs, mtx, graphml or json.",
    .example = "printf 'a b\\nb c\\nc d\\nd a\\n' | gridrec recover",
    .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORMAT) |
               OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_LATTICE) | OPTION_BIT(OPTION_DIMS) |
               OPTION_BIT(OPTION_NO_WRAP) | OPTION_BIT(OPTION_TRANSPOSE) | OPTION_BIT(OPTION_FLIP) |
               OPTION_BIT(OPTION_TIME_LIMIT),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_CSV) |
               FORMAT_BIT(FORMAT_SVG) | FORMAT_BIT(FORMAT_DOT),
    .run = run_recover,
};
