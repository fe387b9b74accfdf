#include "command/solver.h"

#include "points/write.h"

static bool configure(Run *run, GError **error)
{
    Arguments *arguments = run->arguments;
    PointsOptions *options = &run->points.options;
    size_t lattice = PATTERN_COUNT;
    const char *names[PATTERN_COUNT + 1] = {NULL};
    list_point_lattices(names);
    options->seconds = -1;
    if (!argument_choice(arguments, OPTION_LATTICE, names, &lattice, error) ||
        !argument_real(arguments, OPTION_TIME_LIMIT, &options->seconds, error) ||
        !argument_orientation(arguments, &options->orientation, error))
        return false;
    if (options->orientation.flips[2])
        return fail_usage(
            error, "found a third axis after --flip, expected 0 for the rows or 1 for the columns");
    options->lattice = names[lattice];
    run->points.reading.name = argument(arguments, OPTION_NAME);
    return argument_table(arguments, MAX_AXES, &run->points.reading.table, error);
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    run->points.reading.keeps_fields = run->format == FORMAT_CSV;
    return read_points(input, &run->points.reading, &run->points.table, error);
}

bool take_points(Run *run, const double *coordinates, size_t count, size_t dimensions,
                 GError **error)
{
    PointTable *table = &run->points.table;
    if (!check_points(coordinates, count, dimensions, error) ||
        !(table->coordinates = array_new(double, count *dimensions, error)))
        return false;
    memcpy(table->coordinates, coordinates, count * dimensions * sizeof *coordinates);
    table->count = (uint32_t)count;
    table->dimensions = (uint32_t)dimensions;
    names_init(&table->names, MAX_POINTS);
    return true;
}

static bool solve(Run *run, GError **error)
{
    const PointSet points = point_table_set(&run->points.table);
    return find_grids(&points, &run->points.options, &run->points.grids, run->monitor, error);
}

static bool write_solution(const Run *run, Format format, Writer *output, GError **error)
{
    return write_grids((PointReport){&run->points.table, &run->points.grids, output}, format,
                       error);
}

static bool write_refusal(const Run *run, Format format, Writer *output, GError **error)
{
    return write_grids_verdict((PointReport){&run->points.table, &run->points.grids, output},
                               format, run->verdict, error);
}

static void annotate(const Run *run, Format format)
{
    const PointTable *table = &run->points.table;
    const char *title = table->fields;
    for (size_t i = 0; format == FORMAT_CSV && i < table->width; i++, title += strlen(title) + 1)
        if (g_strv_contains((const char *[]){"component", "row", "column", NULL}, title))
            monitor_note(run->monitor, "two columns are headed '%s'; the second is the result",
                         title);
}

static bool list_coordinates(const PointTable *points, Table *table, GError **error)
{
    double *items = table_of_reals(table, points->count, points->dimensions, error);
    if (items)
        memcpy(items, points->coordinates, array_bytes(items));
    return items != NULL;
}

static bool list_fits(const PointGrids *grids, Table *table, GError **error)
{
    double *item = table_of_reals(table, grids->layout.count, 2, error);
    for (size_t i = 0; item && i < grids->layout.count; i++) {
        *item++ = grids->fits[i].rms;
        *item++ = grids->fits[i].worst;
    }
    return item != NULL;
}

static bool list_missing(const PointWork *work, bool wants_places, Table *table, GError **error)
{
    const PointGrids *grids = &work->grids;
    const size_t dimensions = work->table.dimensions;
    size_t count = 0;
    for (size_t i = 0; i < grids->layout.count; i++)
        count += grids->fits[i].missing_count;
    double *places = wants_places ? table_of_reals(table, count, dimensions, error) : NULL;
    int64_t *item = wants_places ? NULL : table_of_integers(table, count, 3, error);
    if (!places && !item)
        return false;
    for (size_t i = 0, row = 0; i < grids->layout.count; i++) {
        for (size_t k = 0; k < grids->fits[i].missing_count; k++, row++) {
            const MissingCell *missing = &grids->fits[i].missing[k];
            if (places)
                memcpy(places + row * dimensions, missing->at, dimensions * sizeof *places);
            else
                item = put_cell(item,
                                (Cell){.at = {(int32_t)i, missing->cell.row, missing->cell.column}},
                                MAX_AXES);
        }
    }
    return true;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const PointWork *work = &run->points;
    switch (field) {
    case GRIDREC_FIELD_COORDINATES:
        return list_coordinates(&work->table, table, error);
    case GRIDREC_FIELD_FITS:
        return run->verdict || list_fits(&work->grids, table, error);
    case GRIDREC_FIELD_MISSING:
    case GRIDREC_FIELD_MISSING_AT:
        return run->verdict || list_missing(work, field == GRIDREC_FIELD_MISSING_AT, table, error);
    default:
        return tabulate_layout((NamedLayout){run->verdict ? NULL : &work->grids.layout,
                                             &work->table.names, NULL, work->table.count},
                               field, table, error);
    }
}

static void clear(Run *run)
{
    point_grids_clear(&run->points.grids);
    point_table_clear(&run->points.table);
}

const Solver POINT_SOLVER = {configure,     read_input, solve,    write_solution,
                             write_refusal, annotate,   tabulate, clear};
