#include "cli/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Text under such a name would only mislead, and might replace a real file of that format. */
static bool names_a_format(const char *extension)
{
    static const char foreign[] =
        "\\A(png|jpe?g|gif|bmp|tiff?|webp|svgz|e?ps|pdf|html?|docx?|odt|rtf|pptx?" /* for people */
        "|xml|ya?ml|toml|jsonl|ndjson|geojson|tsv|xls[xmb]?|ods"                   /* records */
        "|mat|h5|hdf5?|nc4?|cdf|npy|parquet|feather|arrow|avro|orc|fits"           /* arrays */
        "|pkl|pickle|rds|rdata|dta|sav|sqlite3?|db|zarr|shp"                       /* stores */
        "|mtx|graphml|gml|gexf|gxl|dimacs|metis|g6"                                /* graphs */
        "|obj|stl|ply|off|gltf|glb|fbx|dae|3mf|usd[acz]?|dxf|ste?p|ige?s"          /* surfaces */
        "|msh|su2|cgns|p?vt[iprsu]|vtkhdf|pvd|xdmf|xmf|exo|ex2|med|meshb?|unv|bdf|nas|plt|foam"
        "|zip|tar|t?gz|bz2|xz|zst|7z)\\z"; /* archives */
    return format_named(extension) < FORMATS_END || text_matches(text_of(extension), foreign);
}

static bool choose_format(const Call *call, Format *format, GError **error)
{
    const char *name = argument(&call->arguments, OPTION_FORMAT);
    const char *path = argument(&call->arguments, OPTION_OUTPUT);
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (!name)
        name = extension && names_a_format(extension + 1) ? extension + 1 : "text";
    *format = format_named(name);
    if (call->command->formats & FORMAT_BIT(*format))
        return *format != FORMAT_VTM || (path && !g_str_equal(path, "-")) ||
               fail_usage(error, "the format vtm takes several files, so it needs -o");
    g_autofree char *known = list_formats(call->command->formats);
    return fail_usage(error, "%s cannot write the format '%s'; --format takes %s",
                      call->command->name, name, known);
}

bool filter_open(Filter *filter, Call *call, GError **error)
{
    char *const *operands = call->arguments.operands;
    const char *path = operands[0];
    if (path && operands[1])
        return fail_usage(error, "%s reads one file, but '%s' is a second; use -o for the answer",
                          call->command->name, operands[1]);
    if (!choose_format(call, &filter->format, error))
        return false;

    const bool is_standard = !path || g_str_equal(path, "-");
    const int descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_system(error, errno, "read", path);
    filter->owns_input = !is_standard;
    tokenizer_init(&filter->input, source_of_descriptor(is_standard ? "<stdin>" : path, descriptor),
                   BLOCK_BYTES, &call->console.monitor);
    if (!output_open(&filter->output, argument(&call->arguments, OPTION_OUTPUT), error))
        return false;
    filter->output.writer->team = call->console.monitor.team;
    return true;
}

bool filter_solve(Filter *filter, Run *run, Call *call, GError **error)
{
    run->arguments = &call->arguments;
    run->monitor = &call->console.monitor;
    if (!run->solver->configure(run, error) || !filter_open(filter, call, error))
        return false;
    GError *trouble = NULL;
    run->format = filter->format;
    run->solver->read(run, &filter->input, &trouble);
    return run_solve(run, trouble, error);
}

bool filter_answer(Filter *filter, const Run *run, GError **error)
{
    const GError *verdict = run->verdict;
    if (run_shows(run, filter->format) && !(verdict && console_is_interrupted()) &&
        !(run_write(run, filter->format, filter->output.writer, error) &&
          output_commit(&filter->output, error)))
        return false;
    run_annotate(run, filter->format);
    if (verdict)
        g_set_error(error, verdict->domain, verdict->code, "%s%s%s", verdict->message,
                    run->advice ? "; " : "", run->advice ? run->advice : "");
    return !verdict;
}

int filter_run(Call *call, GError **error)
{
    g_auto(Filter) filter = {0};
    g_auto(Run) run = {.solver = call->command->solver};
    return filter_solve(&filter, &run, call, error) && filter_answer(&filter, &run, error)
               ? 0
               : status_of(error);
}

void filter_clear(Filter *filter)
{
    output_clear(&filter->output);
    tokenizer_clear(&filter->input);
    if (filter->owns_input)
        close(filter->input.source.descriptor);
}
