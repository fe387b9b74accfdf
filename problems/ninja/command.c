#include "ninja.h"

typedef struct {
    Solutions solutions;
    City city; /* until it is mapped */
} NinjaState;

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    return ninja_read(&((NinjaState *)run->state)->city, input, error);
}

static bool take(Run *run, const void *streets, GError **error)
{
    return ninja_take(&((NinjaState *)run->state)->city, *(const NumberTable *)streets,
                      &run->monitor, error);
}

static bool solve(Run *run, GError **error)
{
    NinjaState *state = run->state;
    g_autoptr(Grid) grid =
        ninja_solve(&state->city, &run->monitor, &state->solutions.witness, error);
    city_clear(&state->city);
    return grid && solutions_add_views(run, grid, true, error);
}

static NumberTable crossings_of(const Grid *grid)
{
    return (NumberTable){grid->cells, grid->rows, grid->columns, 0, UINT32_MAX};
}

static void write_text_map(const Run *run, const Grid *grid, Writer *output)
{
    (void)run;
    write_table(output, crossings_of(grid));
}

static void write_json_map(const Run *run, const Grid *grid, Writer *output)
{
    (void)run;
    write_format(output,
                 "{\"status\": \"solved\", \"shape\": [%u, %u], \"crossings\": ", grid->rows,
                 grid->columns);
    write_json_table(output, crossings_of(grid));
    write_string(output, "}\n");
}

static bool write_plain(const Run *run, Output *output, GError **error)
{
    (void)error;
    return write_solutions(run, false, write_text_map, output->writer);
}

static bool write_json(const Run *run, Output *output, GError **error)
{
    (void)error;
    return write_solutions(run, true, write_json_map, output->writer);
}

static int64_t cell_field(const Run *run, const Grid *grid, Port crossing, GridrecField field)
{
    (void)run, (void)grid;
    return field == GRIDREC_FIELD_CONTENTS ? crossing : 0;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const Solutions *solutions = run->state;
    return tabulate_grids(run, solutions->grids, solutions->count, cell_field, field, table, error);
}

static void clear(void *data)
{
    NinjaState *state = data;
    solutions_clear(&state->solutions);
    city_clear(&state->city);
}

static const Format FORMATS[] = {
    {"text", .write = write_plain},
    {"json", .write = write_json, .write_verdict = write_json_verdict},
    {"svg", .write = ninja_draw, .write_verdict = write_svg_verdict},
    {0},
};

const Command NINJA_COMMAND = {
    .name = "ninja",
    .operands = "[FILE]",
    .summary = "map a square city from its streets",
    .description =
        "The input is N, then the 2N(N-1) pairs of neighbours in an N x N grid whose crossings are "
        "numbered from 1 in any order. The answer is the smallest of the eight maps, row by row. "
        "Streets that form no such grid end with exit status 1.",
    .example = "echo 2  1 3  3 2  2 4  4 1 | gridrec ninja",
    .state_size = sizeof(NinjaState),
    .options = (const OptionGroup[]){{GOAL_OPTIONS, 0}, {0}},
    .formats = FORMATS,
    .configure = solutions_configure,
    .read = read_input,
    .take = take,
    .solve = solve,
    .tabulate = tabulate,
    .clear = clear,
    .kit = &NINJA_KIT,
};

GridrecGrid *gridrec_ninja_map(const uint32_t *streets, size_t size,
                               const GridrecProgress *progress, GError **error)
{
    if (!check_count(size, "crossings a side", 1, MAX_CITY_SIZE, error))
        return NULL;
    const NumberTable table = {streets, city_street_count(size), 2, 0, UINT32_MAX};
    return solutions_take_grid(answer_of_arrays(&NINJA_COMMAND, &table, NULL, progress, error),
                               error);
}
