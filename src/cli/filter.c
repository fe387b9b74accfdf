#include "cli/filter.h"

#include "formats/verdict.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

const char *const FORMAT_NAMES[FORMATS_END] = {
    [FORMAT_TEXT] = "text",     [FORMAT_JSON] = "json", [FORMAT_CSV] = "csv", [FORMAT_SVG] = "svg",
    [FORMAT_DOT] = "dot",       [FORMAT_VTK] = "vtk",   [FORMAT_VTS] = "vts", [FORMAT_VTM] = "vtm",
    [FORMAT_PLOT3D] = "plot3d", [FORMAT_NPZ] = "npz",
};

char *list_formats(Formats formats)
{
    GString *list = g_string_new(NULL);
    for (Format format = 0; format < FORMATS_END; format++)
        if (formats & FORMAT_BIT(format))
            g_string_append_printf(list, list->len ? ", %s" : "%s", FORMAT_NAMES[format]);
    return g_string_free(list, FALSE);
}

static Format format_named(const char *name)
{
    if (text_is_among(text_of(name), (const char *[]){"xyz", "p3d", NULL}))
        return FORMAT_PLOT3D;
    if (g_ascii_strcasecmp(name, "gv") == 0)
        return FORMAT_DOT;
    Format format = 0;
    while (format < FORMATS_END && g_ascii_strcasecmp(name, FORMAT_NAMES[format]) != 0)
        format++;
    return format;
}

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
        return true;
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
                   BLOCK_BYTES, &call->console.watch);
    if (!output_open(&filter->output, argument(&call->arguments, OPTION_OUTPUT), error))
        return false;
    filter->output.writer->team = call->console.watch.team;
    return true;
}

bool filter_shows(const Filter *filter, const GError *failure)
{
    return is_verdict(failure) && shows_verdicts(filter->format) && !console_is_interrupted();
}

void filter_clear(Filter *filter)
{
    output_clear(&filter->output);
    tokenizer_clear(&filter->input);
    if (filter->owns_input)
        close(filter->input.source.descriptor);
}
