#include "domino.h"

#include <inttypes.h>

static const Option OPTIONS[] = {
    {"outline", AS_FLAG(DominoState, is_outline), .needs_file = true,
     .help = "read only a shape, with # for a cell, and find the chips too"},
    {0},
};

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    DominoState *state = run->state;
    return domino_read(&state->figure, input, state->is_outline, error);
}

static bool take(Run *run, const void *board, GError **error)
{
    return domino_take(&((DominoState *)run->state)->figure, *(const NumberTable *)board, error);
}

/* Numbers the chips in reading order. */
static bool add_filling(const Fillings *fillings, void *data, GError **error)
{
    Run *run = data;
    const Figure *figure = &((const DominoState *)run->state)->figure;
    auto_array Port *cells = array_new(Port, (size_t)figure->rows * figure->columns, error);
    const Grid grid = {cells, figure->rows, figure->columns, PIP_BITS};
    for (Vertex half = 1, chips = 0; cells && half <= figure->cell_count; half++) {
        const Vertex partner = fillings->partner[half];
        const Vertex chip =
            partner < half ? grid_at(&grid, figure->cells[partner]) >> PIP_BITS : ++chips;
        *grid_cell(&grid, figure->cells[half]) = chip << PIP_BITS | fillings->number_of_cell[half];
    }
    return cells && solutions_add(run, &grid, error);
}

static bool solve(Run *run, GError **error)
{
    DominoState *state = run->state;
    Solutions *solutions = &state->solutions;
    const Goal goal = solutions->goal;
    SearchOptions options = {goal == GOAL_FIRST, goal == GOAL_ALL ? add_filling : NULL, run,
                             solutions_budget(run)};
    if (!domino_find_squares(&state->figure, &state->squares, &run->monitor, error) ||
        !domino_solve(&state->figure, &state->squares, &options, &state->fillings, error))
        return false;
    if (goal != GOAL_FIRST) {
        solutions->total = domino_count(&state->figure, &state->fillings);
        solutions->classes = g_strdup_printf("%" PRIu64, state->fillings.classes);
    }
    return goal == GOAL_ALL || goal == GOAL_COUNT || add_filling(&state->fillings, run, error);
}

static int64_t cell_field(const Run *run, const Grid *grid, Port port, GridrecField field)
{
    (void)run, (void)grid;
    return field == GRIDREC_FIELD_CONTENTS ? port & PIP_MASK
           : field == GRIDREC_FIELD_CHIPS  ? (port >> PIP_BITS) - 1
                                           : 0;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const Solutions *solutions = run->state;
    return tabulate_grids(run, solutions->grids, solutions->count, cell_field, field, table, error);
}

static void clear(void *data)
{
    DominoState *state = data;
    solutions_clear(&state->solutions);
    figure_clear(&state->figure);
}

const Command DOMINO_COMMAND = {
    .name = "domino",
    .operands = "[FILE]",
    .summary = "count and find the magic fillings of a domino figure",
    .description =
        "The input is the numbers of rows and columns, then the rows: '.' for an empty cell, and "
        "one letter on both cells of each chip. The answer is the number of ways to lay a full set "
        "of dominoes on the chips so that the figure splits into 2x2 squares of one number, then "
        "one such filling. The set follows from the number of chips: 6, 28, 66 or 120; rows may "
        "also be separated names. A board without a filling gets 0, and the reason on standard "
        "error. --all leaves out fillings that only rename the numbers.",
    .example = "gridrec domino figure.in -o figure.svg",
    .state_size = sizeof(DominoState),
    .options = (const OptionGroup[]){{GOAL_OPTIONS, 0}, {OPTIONS, 0}, {0}},
    .formats = DOMINO_FORMATS,
    .configure = solutions_configure,
    .read = read_input,
    .take = take,
    .solve = solve,
    .tabulate = tabulate,
    .clear = clear,
    .unsolvable_answer = "0\n",
    .kit = &DOMINO_KIT,
};

char *gridrec_domino_count(const uint32_t *cells, size_t rows, size_t columns,
                           const GridrecProgress *progress, GError **error)
{
    g_autoptr(GridrecAnswer) answer =
        answer_of_arrays(&DOMINO_COMMAND, &(NumberTable){cells, rows, columns, 0, UINT32_MAX},
                         (const char *[]){"count", "time-limit=0", NULL}, progress, error);
    if (answer && is_unsolvable(answer->run.verdict))
        return g_strdup("0");
    const Solutions *solutions = answer_solution(answer, error);
    return solutions ? g_strdup(solutions->total) : NULL;
}
