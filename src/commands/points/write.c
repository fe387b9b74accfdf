/* The grids of some points as text, JSON or CSV. */
#include "points/write.h"

#include "io/escape.h"
#include "io/real.h"
#include "io/verdict.h"
#include "layout/listing.h"

#include <math.h>

typedef struct {
    char string[G_ASCII_DTOSTR_BUF_SIZE];
} Digits;

static Digits spell_steps(double steps)
{
    Digits digits;
    g_ascii_formatd(digits.string, sizeof digits.string, "%.3f", rint(1000 * steps) / 1000 + 0.0);
    return digits;
}

/* `absent` stands for one that is not known. */
static void write_estimate(Writer *output, double value, const char *absent)
{
    if (isfinite(value))
        write_rounded(output, value);
    else
        write_string(output, absent);
}

static void write_location(Writer *output, const double *at, uint32_t dimensions,
                           const char *separator)
{
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        write_string(output, axis ? separator : "");
        write_estimate(output, at[axis], "null");
    }
}

const char *spell_well(Cell cell, char well[WELL_BYTES])
{
    char *start = well + WELL_BYTES / 2;
    g_snprintf(start, WELL_BYTES / 2, "%d", cell.column + 1);
    for (int32_t rest = cell.row; rest >= 0; rest = rest / 26 - 1)
        *--start = (char)('A' + rest % 26);
    return start;
}

char *describe_grid(const Component *component, const void *data)
{
    static const char *const models[] = {[MODEL_AFFINE] = "evenly spaced",
                                         [MODEL_CURVED] = "smoothly curved",
                                         [MODEL_SEPARABLE] = "on uneven lines",
                                         [MODEL_GROWN] = "bent"};
    const PointGrids *grids = data;
    const GridFit *fit = fit_of(grids, component);
    GString *text = describe_shape(component);
    g_string_append_printf(text, ", %u points, %s%s", component->count, models[fit->model],
                           grids->chart.kind == CHART_FLAT      ? " in x and y"
                           : chart_is_geographic(&grids->chart) ? " on the globe"
                                                                : "");
    for (uint32_t axis = 0; axis < 2; axis++) {
        size_t lanes = 0;
        for (size_t i = 0; i < fit->lane_count; i++)
            lanes += fit->lanes[i].at[axis] >= 0;
        if (lanes)
            g_string_append_printf(text, ", %zu empty %s%s", lanes, axis ? "column" : "row",
                                   plural(lanes));
    }
    g_string_append_printf(text, "; fit in steps: rms %s, worst %s", spell_steps(fit->rms).string,
                           spell_steps(fit->worst).string);
    return g_string_free(text, FALSE);
}

static PointReport report_of(const Run *run, const Output *output)
{
    const PointsState *state = run->state;
    return (PointReport){&state->table, &state->grids, output->writer};
}

static Listing listing_of(PointReport report)
{
    return (Listing){&report.grids->layout, &report.table->names, NULL, report.output};
}

static void write_missing_cells(PointReport report)
{
    const PointGrids *grids = report.grids;
    size_t count = 0;
    for (size_t i = 0; i < grids->layout.count; i++)
        count += grids->fits[i].missing_count;
    if (count)
        write_format(report.output, "\n# missing cells: %zu (component row column x y%s)\n", count,
                     report.table->dimensions == 3 ? " z" : "");
    for (uint32_t i = 0; i < grids->layout.count; i++) {
        for (size_t k = 0; k < grids->fits[i].missing_count; k++) {
            const MissingCell *missing = &grids->fits[i].missing[k];
            write_number(report.output, i + 1);
            write_char(report.output, ' ');
            write_cell(report.output, missing->cell, 2, " ");
            write_char(report.output, ' ');
            write_location(report.output, missing->at, report.table->dimensions, " ");
            write_char(report.output, '\n');
        }
    }
}

static bool write_plain(const Run *run, Output *output, GError **error)
{
    const PointReport report = report_of(run, output);
    const Listing listing = listing_of(report);
    const Layout *layout = listing.layout;
    if (!write_name_tables(&listing, layout->count, describe_grid, report.grids, error))
        return false;
    write_missing_cells(report);
    if (layout->stray_count)
        write_format(report.output, "\n# strays: %u\n", layout->stray_count);
    for (uint32_t i = 0; i < layout->stray_count; i++) {
        write_name(&listing, layout->strays[i]);
        write_char(report.output, '\n');
    }
    return true;
}

static void write_json_fit(Writer *output, const Component *component, const void *data)
{
    const PointReport *report = data;
    const GridFit *fit = fit_of(report->grids, component);
    write_format(output, ", \"model\": \"%s\", \"pitch\": [", MODEL_NAMES[fit->model]);
    write_location(output, fit->pitch, 2, ", ");
    write_format(output, "], \"angle\": %s, \"fit\": {\"rms\": %s, \"worst\": %s}, \"missing\": [",
                 spell_steps(fit->angle).string, spell_steps(fit->rms).string,
                 spell_steps(fit->worst).string);
    for (size_t i = 0; i < fit->missing_count; i++) {
        write_string(output, i ? ", {\"cell\": [" : "{\"cell\": [");
        write_cell(output, fit->missing[i].cell, 2, ", ");
        write_string(output, "], \"at\": [");
        write_location(output, fit->missing[i].at, report->table->dimensions, ", ");
        write_string(output, "]}");
    }
    write_char(output, ']');
}

/* The columns of --details. A sheet in the plane lacks the last. */
static const char *const DETAILS[] = {"well", "residual", "fit_x", "fit_y", "fit_z"};

static void write_detail(PointReport report, const FittedPoint *fitted, size_t detail,
                         Vertex vertex, bool is_json)
{
    char well[WELL_BYTES];
    if (detail == 0)
        write_format(report.output, is_json ? "\"%s\"" : "%s",
                     spell_well(report.grids->layout.cell_of[vertex], well));
    else
        write_estimate(report.output,
                       detail == 1 ? fitted[vertex].residual : fitted[vertex].at[detail - 2],
                       is_json ? "null" : "");
}

/* Leaves them NULL unless they are wanted. */
static bool find_details(const Run *run, FittedPoint **fitted, GError **error)
{
    const PointsState *state = run->state;
    return !state->shows_details ||
           (*fitted = fit_points(&state->grids, state->table.count, error));
}

static bool write_json(const Run *run, Output *output, GError **error)
{
    const PointReport report = report_of(run, output);
    const Listing listing = listing_of(report);
    const Layout *layout = listing.layout;
    auto_array FittedPoint *fitted = NULL;
    if (!find_details(run, &fitted, error))
        return false;
    begin_json_layout(&listing, write_json_fit, &report);
    write_string(report.output, ", \"strays\": ");
    write_json_names(&listing, layout->strays, layout->stray_count);
    for (size_t detail = 0; fitted && detail < 2 + report.table->dimensions; detail++) {
        write_format(report.output, ", \"%s\": {", DETAILS[detail]);
        for (const Vertex *vertex = layout->vertices; vertex < layout->strays; vertex++) {
            write_string(report.output, vertex > layout->vertices ? ", " : "");
            write_json_name(&listing, *vertex);
            write_string(report.output, ": ");
            write_detail(report, fitted, detail, *vertex, true);
        }
        write_char(report.output, '}');
    }
    write_string(report.output, "}\n");
    return true;
}

/* Each is followed by the delimiter. Returns the fields of the next row. */
static const char *write_fields(Writer *output, const char *fields, size_t count, char delimiter)
{
    for (size_t i = 0; i < count; i++) {
        const Text field = text_of(fields);
        write_table_field(output, field, delimiter);
        write_char(output, delimiter);
        fields += field.length + 1;
    }
    return fields;
}

/* An input of arrays has no fields to give back, so its coordinates stand in. Row 0 is the titles.
 */
static void write_coordinates(Writer *output, const PointTable *table, Vertex row)
{
    for (uint32_t axis = 0; !table->fields && axis < table->dimensions; axis++) {
        if (row)
            write_real(output, table->coordinates[(size_t)(row - 1) * table->dimensions + axis]);
        else
            write_char(output, "xyz"[axis]);
        write_char(output, ',');
    }
}

static bool write_csv(const Run *run, Output *destination, GError **error)
{
    const PointReport report = report_of(run, destination);
    const PointTable *table = report.table;
    const Layout *layout = &report.grids->layout;
    Writer *output = report.output;
    auto_array uint32_t *component_of = layout_number_components(layout, table->count, error);
    auto_array FittedPoint *fitted = NULL;
    if (!component_of || !find_details(run, &fitted, error))
        return false;
    const size_t details = fitted ? 2 + table->dimensions : 0;
    /* Spaces could not show a stray's empty fields. */
    const char mark[] = {table->delimiter == ' ' ? ',' : table->delimiter, '\0'};
    const char *fields = write_fields(output, table->fields, table->width, *mark);
    write_coordinates(output, table, 0);
    write_format(output, "component%srow%scolumn", mark, mark);
    for (size_t detail = 0; detail < details; detail++)
        write_format(output, "%s%s", mark, DETAILS[detail]);
    write_char(output, '\n');
    for (Vertex vertex = 1; vertex <= table->count; vertex++) {
        fields = write_fields(output, fields, table->width, *mark);
        write_coordinates(output, table, vertex);
        if (component_of[vertex])
            write_number(output, component_of[vertex]);
        write_char(output, *mark);
        if (component_of[vertex])
            write_cell(output, layout->cell_of[vertex], 2, mark);
        else
            write_char(output, *mark);
        for (size_t detail = 0; detail < details; detail++) {
            write_char(output, *mark);
            if (component_of[vertex])
                write_detail(report, fitted, detail, vertex, false);
        }
        write_char(output, '\n');
    }
    return true;
}

static bool write_json_verdict(const Run *run, Output *output, GError **error)
{
    (void)error;
    begin_json_verdict(output->writer, "not-a-grid", run->verdict);
    write_string(output->writer, "}\n");
    return true;
}

static bool write_svg(const Run *run, Output *output, GError **error)
{
    return write_grids_svg(report_of(run, output), run->verdict, error);
}

const Format POINTS_FORMATS[] = {
    {"text", .write = write_plain},
    {"json", .write = write_json, .write_verdict = write_json_verdict},
    {"csv", .write = write_csv},
    {"svg", .write = write_svg, .write_verdict = write_svg},
    {0},
};
