/* What the problems' formats and tables share. */
#include "solutions.h"

#include "io/svg.h"
#include "io/verdict.h"

bool write_solutions(const Run *run, bool is_json, WriteGrid write, Writer *output)
{
    const Solutions *solutions = run->state;
    if (solutions->goal == GOAL_COUNT)
        write_format(output, is_json ? "{\"status\": \"solved\", \"count\": \"%s\"}\n" : "%s\n",
                     solutions->total);
    for (size_t i = 0; i < solutions->count; i++) {
        if (!is_json && (i || run->emitted))
            write_char(output, '\n');
        write(run, &solutions->grids[i], output);
    }
    return true;
}

bool check_drawable(const Solutions *solutions, GError **error)
{
    return solutions->count || fail_usage(error, "found only a count, expected a solution to draw");
}

bool write_text_verdict(const Run *run, Output *output, GError **error)
{
    (void)error;
    const char *answer = run->command->unsolvable_answer;
    if (answer && is_unsolvable(run->verdict))
        write_string(output->writer,
                     ((const Solutions *)run->state)->goal == GOAL_COUNT ? "0\n" : answer);
    return true;
}

bool write_json_verdict(const Run *run, Output *output, GError **error)
{
    (void)error;
    begin_json_verdict(output->writer, "impossible", run->verdict);
    write_string(output->writer, "}\n");
    return true;
}

bool write_svg_verdict(const Run *run, Output *output, GError **error)
{
    (void)error;
    svg_verdict(output->writer, run->verdict->message);
    return true;
}

static bool list_shapes(const Grid *grids, size_t count, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, count, MAX_AXES, error);
    for (const Grid *grid = grids; item && grid != grids + count; grid++)
        item =
            put_cell(item, (Cell){.row = (int32_t)grid->rows, .column = (int32_t)grid->columns}, 2);
    return item != NULL;
}

static bool list_counts(const Solutions *solutions, Table *table, GError **error)
{
    const size_t rows = solutions->classes ? 2 : solutions->total ? 1 : 0;
    if (!table_of_strings(table, rows, error))
        return false;
    for (size_t row = 0; row < rows; row++)
        table_set_string(table, row, text_of(row ? solutions->classes : solutions->total));
    return true;
}

static bool list_cells(const Run *run, const Grid *grids, size_t count, CellField cell_field,
                       GridrecField field, Table *table, GError **error)
{
    size_t cells = 0;
    for (size_t i = 0; i < count; i++)
        cells += grid_area(&grids[i]);
    int64_t *item = table_of_integers(table, cells, 1, error);
    for (size_t i = 0; item && i < count; i++)
        for (const Port *port = grids[i].cells; port < grids[i].cells + grid_area(&grids[i]);
             port++)
            *item++ = *port ? cell_field(run, &grids[i], *port, field) : -1;
    return item != NULL;
}

static bool list_witness(const Faulty *witness, Table *table, GError **error)
{
    size_t count = 0;
    while (count < MAX_FAULTY && witness->vertices[count])
        count++;
    return table_of_list(table, witness->vertices, count, 0, error);
}

bool tabulate_grids(const Run *run, const Grid *grids, size_t count, CellField cell_field,
                    GridrecField field, Table *table, GError **error)
{
    const Solutions *solutions = run->state;
    if (run->verdict)
        return field != GRIDREC_FIELD_WITNESS || list_witness(&solutions->witness, table, error);
    switch (field) {
    case GRIDREC_FIELD_SHAPES:
        return !count || list_shapes(grids, count, table, error);
    case GRIDREC_FIELD_COUNTS:
        return list_counts(solutions, table, error);
    case GRIDREC_FIELD_CONTENTS:
    case GRIDREC_FIELD_TURNS:
    case GRIDREC_FIELD_FLIPPED:
    case GRIDREC_FIELD_CHIPS:
        return list_cells(run, grids, count, cell_field, field, table, error);
    case GRIDREC_FIELD_WHOLE:
        return table_of_list(table, &(uint32_t){1}, 1, 0, error);
    default:
        return true;
    }
}
