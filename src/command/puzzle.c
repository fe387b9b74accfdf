#include "command/request.h"
#include "command/solver.h"

static bool configure(Run *run, GError **error)
{
    Job *job = &run->puzzle.job;
    *job = (Job){.monitor = run->monitor, .kept = &run->puzzle.solutions};
    /* No reader ends the stream here, so even --all has the usual limit. */
    return parse_request(run->arguments, DEFAULT_TIME_LIMIT, &job->request, error);
}

/* A problem reads as it solves. */
static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    (void)error;
    run->puzzle.job.input = input;
    return true;
}

static bool solve(Run *run, GError **error)
{
    return run->problem->answer(&run->puzzle.job, error);
}

static bool write_solution(const Run *run, Format format, Writer *output, GError **error)
{
    const Solutions *solutions = &run->puzzle.solutions;
    const Job job = {.output = output,
                     .format = format,
                     .monitor = run->monitor,
                     .request = run->puzzle.job.request};
    return solutions->draw ? solutions->draw(solutions->scene, &job, error)
                           : fail_usage(error, "found only a count, expected a solution to draw");
}

static bool list_shapes(const Solutions *solutions, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, solutions->shape_count, MAX_AXES, error);
    for (size_t i = 0; item && i < solutions->shape_count; i++)
        item = put_cell(item, solutions->shapes[i], 2);
    return item != NULL;
}

static bool list_counts(const Solutions *solutions, Table *table, GError **error)
{
    const size_t rows = solutions->classes ? 2 : solutions->count ? 1 : 0;
    if (!table_of_strings(table, rows, error))
        return false;
    for (size_t row = 0; row < rows; row++)
        table_set_string(table, row, text_of(row ? solutions->classes : solutions->count));
    return true;
}

static bool list_cells(const Solutions *solutions, GridrecField field, Table *table, GError **error)
{
    int64_t *items = table_of_integers(table, solutions->cell_count, 1, error);
    for (size_t i = 0; items && i < solutions->cell_count; i++) {
        const SolvedCell cell = solutions->cells[i];
        items[i] = cell.content < 0                 ? -1
                   : field == GRIDREC_FIELD_TURNS   ? cell.turn
                   : field == GRIDREC_FIELD_FLIPPED ? cell.is_flipped
                   : field == GRIDREC_FIELD_CHIPS   ? cell.chip
                                                    : cell.content;
    }
    return items != NULL;
}

static bool list_pieces(PieceList list, Table *table, GError **error)
{
    return table_of_list(table, list.pieces, list.count, 0, error);
}

static bool list_witness(const Faulty *witness, Table *table, GError **error)
{
    size_t count = 0;
    while (count < MAX_FAULTY && witness->vertices[count])
        count++;
    return table_of_list(table, witness->vertices, count, 0, error);
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const Solutions *solutions = &run->puzzle.solutions;
    if (run->verdict)
        return field != GRIDREC_FIELD_WITNESS || list_witness(&solutions->witness, table, error);
    switch (field) {
    case GRIDREC_FIELD_SHAPES:
        return list_shapes(solutions, table, error);
    case GRIDREC_FIELD_COUNTS:
        return list_counts(solutions, table, error);
    case GRIDREC_FIELD_CONTENTS:
    case GRIDREC_FIELD_TURNS:
    case GRIDREC_FIELD_FLIPPED:
    case GRIDREC_FIELD_CHIPS:
        return list_cells(solutions, field, table, error);
    case GRIDREC_FIELD_WHOLE:
        return table_of_list(table, &(uint32_t){!solutions->is_partial}, 1, 0, error);
    case GRIDREC_FIELD_FOREIGN:
        return list_pieces(solutions->foreign, table, error);
    case GRIDREC_FIELD_MISFITS:
        return list_pieces(solutions->misfits, table, error);
    default:
        return true;
    }
}

static void clear(Run *run)
{
    solutions_clear(&run->puzzle.solutions);
}

const Solver PUZZLE_SOLVER = {configure, read_input, solve,    write_solution,
                              NULL,      NULL,       tabulate, clear};
