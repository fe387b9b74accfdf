#include "solutions.h"

#include <math.h>

/* Solutions that are collected, and not streamed, would else fill any memory. */
enum { MAX_SOLVED_CELLS = 2 * MAX_VERTICES };

const Option GOAL_OPTIONS[] = {
    {"count", AS_MODE(Solutions, goal, GOAL_COUNT), .help = "print only the number of solutions"},
    {"first", AS_MODE(Solutions, goal, GOAL_FIRST), .help = "print only one solution"},
    {"all", AS_MODE(Solutions, goal, GOAL_ALL),
     .help = "stream all solutions, separated by blank lines"},
    {"time-limit", "SECONDS", AS_REAL(Solutions, seconds), .help = TIME_LIMIT_HELP},
    {0},
};

bool solutions_configure(Run *run, GError **error)
{
    Solutions *solutions = run->state;
    run->streams = solutions->goal == GOAL_ALL && run->output;
    /* A stream is ended by whoever reads it. */
    if (isnan(solutions->seconds))
        solutions->seconds = run->streams ? 0 : DEFAULT_TIME_LIMIT;
    return !run_writes(run, "svg") || solutions->goal == GOAL_CONTEST ||
           solutions->goal == GOAL_FIRST ||
           fail_usage(error, "a picture shows one solution, so it cannot go with --count or --all");
}

void solutions_clear(Solutions *solutions)
{
    array_free(solutions->grids);
    array_free(solutions->cells);
    g_free(solutions->total);
    g_free(solutions->classes);
}

Budget solutions_budget(const Run *run)
{
    const Solutions *solutions = run->state;
    return budget_new(&run->monitor, solutions->seconds,
                      solutions->goal == GOAL_CONTEST || solutions->goal == GOAL_COUNT
                          ? " before the count was complete; --first looks for just one solution"
                          : "");
}

static bool make_room(Solutions *solutions, size_t cells, GError **error)
{
    const size_t old_bytes = array_bytes(solutions->cells);
    if (solutions->cell_count + cells > MAX_SOLVED_CELLS)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found solutions with more cells in all than the limit of %d",
                    MAX_SOLVED_CELLS);
    if (!array_reserve(&solutions->grids, solutions->count + 1, error) ||
        !array_reserve(&solutions->cells, solutions->cell_count + cells, error))
        return false;
    const bool has_moved = array_bytes(solutions->cells) != old_bytes;
    for (size_t i = 0, start = 0; has_moved && i < solutions->count; i++) {
        solutions->grids[i].cells = solutions->cells + start;
        start += grid_area(&solutions->grids[i]);
    }
    return true;
}

/* Lends the grid to the state while it is written. */
static bool stream(Run *run, Grid grid, GError **error)
{
    Solutions *solutions = run->state;
    assert(!solutions->grids);
    solutions->grids = &grid;
    solutions->count = 1;
    const bool is_emitted = run_emit(run, error);
    solutions->grids = NULL;
    solutions->count = 0;
    return is_emitted;
}

bool solutions_add(Run *run, const Grid *grid, GError **error)
{
    Solutions *solutions = run->state;
    if (run->streams)
        return stream(run, *grid, error);
    if (!make_room(solutions, grid_area(grid), error))
        return false;
    Grid *copy = &solutions->grids[solutions->count++];
    *copy = *grid;
    copy->cells = memcpy(solutions->cells + solutions->cell_count, grid->cells,
                         grid_area(grid) * sizeof(Port));
    solutions->cell_count += grid_area(grid);
    return true;
}

static bool keep_only(Solutions *solutions, Grid *grid, GError **error)
{
    assert(!solutions->cells);
    if (!array_reserve(&solutions->grids, 1, error))
        return false;
    solutions->grids[solutions->count++] = *grid;
    solutions->cell_count = grid_area(grid);
    solutions->cells = g_steal_pointer(&grid->cells);
    return true;
}

bool solutions_add_views(Run *run, Grid *grid, bool has_mirrors, GError **error)
{
    Solutions *solutions = run->state;
    if (solutions->goal == GOAL_CONTEST || solutions->goal == GOAL_FIRST)
        return keep_only(solutions, grid, error);

    uint32_t count = 0;
    for (uint32_t view = 0; view < (has_mirrors ? 8U : 4U); view++) {
        if ((view % 2 && grid->rows != grid->columns) || (view && grid_area(grid) == 1))
            continue;
        count++;
        if (solutions->goal == GOAL_COUNT)
            continue;
        g_autoptr(Grid) turned = grid_view(grid, view % 4, view >= 4, error);
        if (!turned || !solutions_add(run, turned, error))
            return false;
    }
    if (solutions->goal == GOAL_COUNT)
        solutions->total = g_strdup_printf("%u", count);
    return true;
}

Grid *solutions_take_grid(GridrecAnswer *answer, GError **error)
{
    Solutions *solutions = answer_solution(answer, error);
    Grid *grid = solutions ? g_memdup2(solutions->grids, sizeof *grid) : NULL;
    if (solutions)
        solutions->cells = NULL;
    gridrec_answer_free(answer);
    return grid;
}

GridrecAnswer *gridrec_solve_puzzle(const char *command, const uint32_t *numbers, size_t rows,
                                    size_t columns, const char *const *options,
                                    const GridrecProgress *progress, GError **error)
{
    const Command *problem = find_command(command, error);
    if (!problem ||
        (!problem->kit &&
         !fail_usage(error, "found '%s', expected one of the problems", command)) ||
        (rows && !check_given(numbers, "numbers", error)))
        return NULL;
    return answer_of_arrays(problem, &(NumberTable){numbers, rows, columns, 0, UINT32_MAX}, options,
                            progress, error);
}
