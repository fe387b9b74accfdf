/* gridrec points */
#include "cli/filter.h"

#include "formats/points/write.h"

static bool parse_options(const Arguments *arguments, PointsOptions *options, GError **error)
{
    size_t lattice = PATTERN_COUNT;
    const char *names[PATTERN_COUNT + 1] = {NULL};
    list_point_lattices(names);
    *options = (PointsOptions){.seconds = -1};
    if (!argument_choice(arguments, OPTION_LATTICE, names, &lattice, error) ||
        !argument_real(arguments, OPTION_TIME_LIMIT, &options->seconds, error) ||
        !argument_orientation(arguments, &options->orientation, error))
        return false;
    options->lattice = names[lattice];
    return !options->orientation.flips[2] ||
           fail_usage(
               error,
               "found a third axis after --flip, expected 0 for the rows or 1 for the columns");
}

static bool answer(Call *call, GError **error)
{
    PointsOptions options;
    PointTableOptions reading = {.name = argument(&call->arguments, OPTION_NAME)};
    g_auto(Filter) filter = {0};
    g_auto(PointTable) table = {0};
    if (!parse_options(&call->arguments, &options, error) ||
        !argument_table(&call->arguments, MAX_AXES, &reading.table, error) ||
        !filter_open(&filter, call, error))
        return false;
    reading.keeps_fields = filter.format == FORMAT_CSV;
    if (!read_points(&filter.input, &reading, &table, error))
        return false;

    g_auto(PointGrids) grids = {0};
    g_autoptr(GError) failure = NULL;
    const PointSet points = point_table_set(&table);
    const PointReport report = {&table, &grids, filter.output.writer};
    if (find_grids(&points, &options, &grids, &call->console.watch, &failure))
        return write_grids(report, filter.format, error) && output_commit(&filter.output, error);
    if (!filter_shows(&filter, failure) ||
        (write_grids_verdict(report, filter.format, failure, error) &&
         output_commit(&filter.output, error)))
        g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static int run_points(Call *call, GError **error)
{
    return answer(call, error) ? 0 : status_of(error);
}

const Command POINTS_COMMAND = {
    .name = "points",
    .operands = "[FILE]",
    .summary = "give rows and columns to points that lie on a grid",
    .description = "Reads a table of points on a sheet, in the plane or in space, and finds each "
                   "one's row and column without being told the size, pitch or angle. It takes the "
                   "columns headed x, y and z, or all of a table of two or three numbers; else say "
                   "--columns X,Y or X,Y,Z. It reports the fit, the missing cells and the strays. "
                   "Points that show no grid end with status 1.",
    .example = "printf '%s %s\\n' 0 0 5 0 10 0 0 5 5 5 10 5 0 10 5 10 10 10 | gridrec points",
    .options = OPTIONS_OF_EVERY_COMMAND | OPTIONS_OF_TABLES | OPTION_BIT(OPTION_OUTPUT) |
               OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_NAME) | OPTION_BIT(OPTION_LATTICE) |
               OPTION_BIT(OPTION_TRANSPOSE) | OPTION_BIT(OPTION_FLIP) |
               OPTION_BIT(OPTION_TIME_LIMIT) | OPTION_BIT(OPTION_THREADS),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_CSV) |
               FORMAT_BIT(FORMAT_SVG),
    .list_lattices = list_point_lattices,
    .run = run_points,
};
