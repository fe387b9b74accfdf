/* gridrec recover */
#include "cli/filter.h"

#include "formats/graph/read.h"
#include "formats/graph/write.h"
#include "formats/lattice_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool parse_options(const Arguments *arguments, RecoverOptions *options, GraphFormat *format,
                          GError **error)
{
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
    *format = (GraphFormat)from;
    options->dimensions = (uint32_t)dimensions;
    options->lattice = names[lattice];
    return true;
}

/* Points the options to the pattern in `file`, if --lattice-file names one. */
static bool load_lattice(const Call *call, LatticeFile *file, RecoverOptions *options,
                         GError **error)
{
    const char *path = argument(&call->arguments, OPTION_LATTICE_FILE);
    if (!path)
        return true;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_system(error, errno, "read", path);
    Tokenizer input;
    tokenizer_init(&input, source_of_descriptor(path, descriptor), BLOCK_BYTES,
                   &call->console.watch);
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

/* Fails with `failure`, once the formats that can have shown it. */
static bool refuse(Report report, Filter *filter, const GError *failure, GError **error)
{
    if (filter_shows(filter, failure) && !(write_verdict(report, filter->format, failure, error) &&
                                           output_commit(&filter->output, error)))
        return false;
    g_set_error(error, failure->domain, failure->code, "%s%s", failure->message,
                is_unsolvable(failure) && !report.is_repair
                    ? "; --repair tries to drop the false edges and lay out the rest"
                    : "");
    return false;
}

static bool answer(Call *call, GError **error)
{
    RecoverOptions options;
    GraphFormat format = GRAPH_UNKNOWN;
    TableOptions table;
    g_auto(LatticeFile) lattice = {0};
    g_auto(Filter) filter = {0};
    g_auto(Network) network = {0};
    if (!parse_options(&call->arguments, &options, &format, error) ||
        !argument_table(&call->arguments, 2, &table, error) ||
        !load_lattice(call, &lattice, &options, error) || !filter_open(&filter, call, error) ||
        !read_graph(&filter.input, format, &table, &network, error))
        return false;

    g_auto(Layout) layout = {0};
    g_autoptr(GError) failure = NULL;
    const Watch *watch = &call->console.watch;
    const Report report = {&network, &layout, filter.output.writer, options.repairs};
    if (!recover(&network, &options, &layout, watch, &failure))
        return refuse(report, &filter, failure, error);
    if (!write_layout(report, filter.format, error) || !output_commit(&filter.output, error))
        return false;
    if (layout.dropped.count)
        watch_note(watch, "dropped %zu edge%s; that number is not proved least",
                   layout.dropped.count, plural(layout.dropped.count));
    return true;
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
                   "status 1. --from takes edges, csv, tsv, adjlist, matrix, dimacs, metis, mtx, "
                   "graphml or json.",
    .example = "printf 'a b\\nb c\\nc d\\nd a\\n' | gridrec recover",
    .options = OPTIONS_OF_EVERY_COMMAND | OPTIONS_OF_TABLES | OPTION_BIT(OPTION_OUTPUT) |
               OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_LATTICE) |
               OPTION_BIT(OPTION_LATTICE_FILE) | OPTION_BIT(OPTION_DIMS) |
               OPTION_BIT(OPTION_NO_WRAP) | OPTION_BIT(OPTION_COMPACT) |
               OPTION_BIT(OPTION_INDUCED) | OPTION_BIT(OPTION_REPAIR) |
               OPTION_BIT(OPTION_TRANSPOSE) | OPTION_BIT(OPTION_FLIP) |
               OPTION_BIT(OPTION_TIME_LIMIT) | OPTION_BIT(OPTION_THREADS),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_CSV) |
               FORMAT_BIT(FORMAT_SVG) | FORMAT_BIT(FORMAT_DOT),
    .list_lattices = list_pattern_names,
    .run = run_recover,
};
