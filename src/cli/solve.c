/* The program's front end to the driver: from a file to a file. */
#include "cli/call.h"
#include "cli/destination.h"

#include <sys/stat.h>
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
    for (const Command *const *command = COMMANDS; *command; command++)
        if (format_named(*command, extension))
            return true;
    return text_matches(text_of(extension), foreign);
}

static bool choose_format(Call *call, GError **error)
{
    Run *run = &call->run;
    const char *extension = call->path ? strrchr(call->path, '.') : NULL;
    const char *name = call->format                                 ? call->format
                       : extension && names_a_format(extension + 1) ? extension + 1
                                                                    : NULL;
    run->format = name ? format_named(run->command, name) : run->command->formats;
    if (run->format)
        return !run->format->has_several_files || (call->path && !g_str_equal(call->path, "-")) ||
               fail_usage(error, "the format %s takes several files, so it needs -o",
                          run->format->name);
    g_autofree char *known = list_formats(run->command);
    return fail_usage(error, "%s cannot write the format '%s'; --format takes %s",
                      run->command->name, name, known);
}

static bool write_answer(const Run *run, Destination *destination, GError **error)
{
    if (run->verdict && console_is_interrupted())
        return true;
    if (!run_write(run, run->format, run->output, error))
        return false;
    /* A verdict that the format cannot show, or a stream that is cut short, replaces no file. */
    if (run->verdict &&
        (writer_is_empty(run->output->writer) || (run->streams && !is_unsolvable(run->verdict))))
        return true;
    return destination_commit(destination, error);
}

/* It is written first, so that a failure leaves no answer behind. */
static bool write_side_file(const Run *run, GError **error)
{
    g_auto(Destination) side = {0};
    return !run->side_path || run->verdict ||
           (destination_open(&side, run->side_path, run->side_format, error) &&
            run_write(run, run->side_format, &side.output, error) &&
            destination_commit(&side, error));
}

static bool open_operand(const Call *call, Source *source, GError **error)
{
    const char *path = call->operands[0];
    if (path && call->operands[1])
        return fail_usage(error, "%s reads one file, but '%s' is a second; use -o for the answer",
                          call->run.command->name, call->operands[1]);
    if (path && !g_str_equal(path, "-"))
        return source_open(source, path, error);
    *source = source_of_descriptor("<stdin>", STDIN_FILENO);
    return true;
}

/* By identity, so that links and a redirected standard input count. */
static bool is_input(const Source *source, const char *path)
{
    struct stat input;
    struct stat named;
    return path && !g_str_equal(path, "-") && fstat(source->descriptor, &input) == 0 &&
           S_ISREG(input.st_mode) && stat(path, &named) == 0 && input.st_dev == named.st_dev &&
           input.st_ino == named.st_ino;
}

static bool ends_in_failure(const Run *run)
{
    return run->verdict && !(run->command->unsolvable_answer && is_unsolvable(run->verdict));
}

/* The side file is in place before the answer is written, which may yet fail. */
static bool check_side_path(const Run *run, const Source *source, GError **error)
{
    return !is_input(source, run->side_path) ||
           fail_usage(error, "'%s' is the input itself; save to another file", run->side_path);
}

static bool solve_operand(Call *call, Destination *destination, GError **error)
{
    Run *run = &call->run;
    Source source = {0};
    if (!open_operand(call, &source, error) || !check_side_path(run, &source, error) ||
        !destination_open(destination, call->path, run->format, error)) {
        source_clear(&source);
        return false;
    }
    run->output->writer->team = &run->team;
    const bool replaces_input = is_input(&source, call->path);
    const bool is_written =
        run_solve_source(run, source, BLOCK_BYTES, error) && write_side_file(run, error) &&
        ((replaces_input && ends_in_failure(run)) || write_answer(run, destination, error));
    /* A stream ends after a whole solution. */
    if (run->streams)
        writer_flush(run->output->writer, NULL);
    return is_written;
}

bool call_solve(Call *call, Console *console, GError **error)
{
    Run *run = &call->run;
    g_auto(Destination) destination = {0};
    run->output = &destination.output;
    const bool is_written = choose_format(call, error) && run_configure(run, error) &&
                            solve_operand(call, &destination, error);
    run->output = NULL;
    if (!is_written)
        return false;
    run_annotate(run);
    if (!run->verdict)
        return true;
    if (!ends_in_failure(run)) {
        console_remark(console, run->verdict->message);
        return true;
    }
    add_advice(&run->verdict, (GridrecError)run->verdict->code, run->advice);
    g_propagate_error(error, g_steal_pointer(&run->verdict));
    return false;
}
