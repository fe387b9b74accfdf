#include "points/command.h"

#include "driver/table_options.h"
#include "layout/listing.h"
#include "points/write.h"

#include <math.h>

static const char *parse_columns(char *text, void *names)
{
    return split_column_names(text, MAX_AXES, names)
               ? NULL
               : "two or three different columns, such as x,y or 2,3";
}

static const Option OPTIONS[] = {
    {"lattice", "NAME", AS_CHOICE(PointsState, lattice, POINT_LATTICES),
     .help = "else it is recognised"},
    {"size", "HxW", AS_SIZE(PointsState, options.size),
     .help = "find one grid of that many rows and columns; the other points are strays"},
    {"geographic", AS_FLAG(PointsState, options.is_geographic),
     .help = "x and y are longitude and latitude in degrees; such titles imply it"},
    {"details", AS_FLAG(PointsState, shows_details),
     .help = "add each point's well, fitted place and residual to CSV and JSON"},
    {"time-limit", "SECONDS", AS_REAL(PointsState, options.seconds),
     .help = ("end as undecided after this long; by default " G_STRINGIFY(
         DEFAULT_TIME_LIMIT) " for each million points, 0 for never")},
    {"name", "COLUMN", AS_TEXT(PointsState, reading.name), .needs_file = true,
     .help = "the column that names the points; else they count from 0"},
    {"columns", "X,Y[,Z]", AS_CUSTOM(PointsState, reading.table.columns, parse_columns),
     .needs_file = true,
     .help = "the columns that hold the coordinates: titles, or numbers from 1"},
    {0},
};

static bool configure(Run *run, GError **error)
{
    PointsState *state = run->state;
    state->options.lattice = POINT_LATTICES[state->lattice];
    state->options.seconds = isnan(state->options.seconds) ? -1 : state->options.seconds;
    state->reading.keeps_fields = run_may_write(run, "csv");
    return !state->options.orientation.flips[2] ||
           fail_usage(
               error,
               "found a third axis after --flip, expected 0 for the rows or 1 for the columns");
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    PointsState *state = run->state;
    return read_points(input, &state->reading, &state->table, error);
}

static bool take(Run *run, const void *arrays, GError **error)
{
    const PointArrays *points = arrays;
    PointTable *table = &((PointsState *)run->state)->table;
    if (!check_points(points->coordinates, points->count, points->dimensions, error) ||
        !(table->coordinates = array_new(double, points->count * points->dimensions, error)))
        return false;
    memcpy(table->coordinates, points->coordinates, array_bytes(table->coordinates));
    table->count = (uint32_t)points->count;
    table->dimensions = (uint32_t)points->dimensions;
    table->delimiter = ',';
    names_init(&table->names, MAX_POINTS);
    return true;
}

static bool solve(Run *run, GError **error)
{
    PointsState *state = run->state;
    const PointSet points = point_table_set(&state->table);
    state->options.is_geographic |= state->table.is_geographic;
    return find_grids(&points, &state->options, &state->grids, &run->monitor, error);
}

static void annotate(const Run *run)
{
    const PointTable *table = &((const PointsState *)run->state)->table;
    const char *title = table->fields;
    for (size_t i = 0; run_writes(run, "csv") && i < table->width; i++, title += strlen(title) + 1)
        if (g_strv_contains((const char *[]){"component", "row", "column", NULL}, title))
            monitor_note(&run->monitor, "two columns are headed '%s'; the second is the result",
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

static bool list_missing(const PointsState *state, bool wants_places, Table *table, GError **error)
{
    const PointGrids *grids = &state->grids;
    const size_t dimensions = state->table.dimensions;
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

static bool list_spacings(const PointGrids *grids, Table *table, GError **error)
{
    double *item = table_of_reals(table, grids->layout.count, 3, error);
    for (size_t i = 0; item && i < grids->layout.count; i++) {
        *item++ = grids->fits[i].pitch[0];
        *item++ = grids->fits[i].pitch[1];
        *item++ = grids->fits[i].angle;
    }
    return item != NULL;
}

static bool list_models(const PointGrids *grids, Table *table, GError **error)
{
    if (!table_of_strings(table, grids->layout.count, error))
        return false;
    for (size_t i = 0; i < grids->layout.count; i++)
        table_set_string(table, i, text_of(MODEL_NAMES[grids->fits[i].model]));
    return true;
}

static bool list_fitted(const PointsState *state, Table *table, GError **error)
{
    const uint32_t dimensions = state->table.dimensions;
    auto_array FittedPoint *fitted = fit_points(&state->grids, state->table.count, error);
    double *item = fitted ? table_of_reals(table, state->table.count, 1 + dimensions, error) : NULL;
    for (Vertex vertex = 1; item && vertex <= state->table.count; vertex++, item += dimensions) {
        *item++ = fitted[vertex].residual;
        memcpy(item, fitted[vertex].at, dimensions * sizeof *item);
    }
    return item != NULL;
}

static bool list_wells(const PointsState *state, Table *table, GError **error)
{
    const Layout *layout = &state->grids.layout;
    if (!table_of_strings(table, state->table.count, error))
        return false;
    for (const Vertex *vertex = layout->vertices; vertex < layout->vertices + state->table.count;
         vertex++) {
        char well[WELL_BYTES];
        table_set_string(
            table, *vertex - 1,
            text_of(vertex < layout->strays ? spell_well(layout->cell_of[*vertex], well) : ""));
    }
    return true;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const PointsState *state = run->state;
    switch (field) {
    case GRIDREC_FIELD_COORDINATES:
        return list_coordinates(&state->table, table, error);
    case GRIDREC_FIELD_FITS:
        return run->verdict || list_fits(&state->grids, table, error);
    case GRIDREC_FIELD_SPACINGS:
        return run->verdict || list_spacings(&state->grids, table, error);
    case GRIDREC_FIELD_MODELS:
        return run->verdict || list_models(&state->grids, table, error);
    case GRIDREC_FIELD_FITTED:
        return run->verdict || list_fitted(state, table, error);
    case GRIDREC_FIELD_WELLS:
        return run->verdict || list_wells(state, table, error);
    case GRIDREC_FIELD_MISSING:
    case GRIDREC_FIELD_MISSING_AT:
        return run->verdict || list_missing(state, field == GRIDREC_FIELD_MISSING_AT, table, error);
    default:
        return tabulate_layout(
            &(Listing){run->verdict ? NULL : &state->grids.layout, &state->table.names, NULL, NULL},
            state->table.count, field, table, error);
    }
}

static void clear(void *data)
{
    PointsState *state = data;
    point_grids_clear(&state->grids);
    point_table_clear(&state->table);
}

const Command POINTS_COMMAND = {
    .name = "points",
    .operands = "[FILE]",
    .summary = "give rows and columns to points that lie on a grid",
    .description =
        "Reads a table of points on a sheet, in the plane or in space, and finds each "
        "one's row and column without being told the size, pitch or angle. It takes the "
        "columns headed x, y and z, or all of a table of two or three numbers; else say "
        "--columns X,Y or X,Y,Z. It reports the fit, the missing cells and the strays. "
        "Points that show no grid end with status 1, and those that show two equally well with 3.",
    .example = "printf '%s %s\\n' 0 0 5 0 10 0 0 5 5 5 10 5 0 10 5 10 10 10 | gridrec points",
    .state_size = sizeof(PointsState),
    .options =
        (const OptionGroup[]){{OPTIONS, 0},
                              {TABLE_OPTIONS, offsetof(PointsState, reading.table)},
                              {ORIENTATION_OPTIONS, offsetof(PointsState, options.orientation)},
                              {0}},
    .formats = POINTS_FORMATS,
    .configure = configure,
    .read = read_input,
    .take = take,
    .solve = solve,
    .annotate = annotate,
    .tabulate = tabulate,
    .clear = clear,
};
