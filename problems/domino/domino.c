/* The problem's entry points: its descriptor and its library call. */
#include "domino.h"

#include <gridrec/puzzles.h>

static bool fill_figure(Figure *figure, const uint32_t *cells, size_t rows, size_t columns,
                        GError **error)
{
    if (!check_count(rows, "rows", 1, MAX_BOARD_SIDE, error) ||
        !check_count(columns, "columns", 1, MAX_BOARD_SIDE, error) ||
        !check_given(cells, "cells", error) ||
        !figure_init(figure, (uint32_t)rows, (uint32_t)columns, error))
        return false;
    for (size_t i = 0; i < rows * columns; i++) {
        if (cells[i] == 0)
            continue;
        g_autofree char *chip = g_strdup_printf("%u", cells[i]);
        const Cell cell = {.row = (int32_t)(i / columns), .column = (int32_t)(i % columns)};
        if (!figure_add_cell(figure, cell, text_of(chip), error))
            return false;
    }
    Vertex lone_half = NO_VERTEX;
    return figure_finish(figure, &lone_half, error);
}

/* A board and what is known of it. */
typedef struct {
    Figure figure;
    Squares squares;
    Fillings fillings;
    char *count; /* NULL if only one filling was wanted */
} Workings;

static void workings_free(void *data)
{
    Workings *workings = data;
    figure_clear(&workings->figure);
    g_free(workings->count);
    g_free(workings);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workings, workings_free)

static bool draw(const void *data, const Job *job, GError **error)
{
    const Workings *workings = data;
    return domino_draw(&workings->figure, &workings->squares, &workings->fillings, workings->count,
                       job->output, error);
}

typedef struct {
    const Figure *figure;
    const Job *job;
} Stream;

static bool stream_filling(const Fillings *fillings, void *data, GError **error)
{
    const Stream *stream = data;
    if (stream->job->kept)
        return domino_keep(stream->figure, fillings, stream->job->kept, error);
    if (!job_begin_solution(stream->job, fillings->classes - 1, error))
        return false;
    domino_write(stream->figure, fillings, NULL, stream->job);
    return true;
}

/* Takes the workings over. */
static bool keep(Workings *workings, const Job *job, GError **error)
{
    Solutions *kept = job->kept;
    kept->scene = workings;
    kept->free_scene = workings_free;
    kept->draw = draw;
    if (workings->count) {
        kept->count = g_strdup(workings->count);
        kept->classes = g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)workings->fillings.classes);
    }
    return job->request.goal == GOAL_ALL || job->request.goal == GOAL_COUNT ||
           domino_keep(&workings->figure, &workings->fillings, kept, error);
}

static bool answer(const Job *job, GError **error)
{
    const Goal goal = job->request.goal;
    const NumberTable board = job->numbers;
    g_autoptr(Workings) workings = g_new0(Workings, 1);
    Figure *figure = &workings->figure;
    if ((job->input ? !domino_read(figure, job->input, job->request.is_outline, error)
                    : !fill_figure(figure, board.items, board.rows, board.columns, error)) ||
        !domino_find_squares(figure, &workings->squares, job->monitor, error))
        return false;

    Stream stream = {figure, job};
    SearchOptions options = {goal == GOAL_FIRST, goal == GOAL_ALL ? stream_filling : NULL, &stream,
                             job_budget(job)};
    if (!domino_solve(figure, &workings->squares, &options, &workings->fillings, error))
        return false;
    workings->count = goal == GOAL_FIRST ? NULL : domino_count(figure, &workings->fillings);
    if (job->kept)
        return keep(g_steal_pointer(&workings), job, error);
    if (job->format == FORMAT_SVG)
        return draw(workings, job, error);
    if (goal != GOAL_ALL)
        domino_write(figure, &workings->fillings, workings->count, job);
    return true;
}

const Problem DOMINO = {
    .name = "domino",
    .summary = "count and find the magic fillings of a domino figure",
    .description =
        "The input is the numbers of rows and columns, then the rows: '.' for an empty cell, and "
        "one letter on both cells of each chip. The answer is the number of ways to lay a full set "
        "of dominoes on the chips so that the figure splits into 2x2 squares of one number, then "
        "one such filling. The set follows from the number of chips: 6, 28, 66 or 120; rows may "
        "also be separated names. A board without a filling gets 0, and the reason on standard "
        "error. --all leaves out fillings that only rename the numbers.",
    .example = "gridrec domino figure.in -o figure.svg",
    .unsolvable_answer = "0\n",
    .extras = EXTRA_OUTLINE,
    .answer = answer,
    .kit = &DOMINO_KIT,
};

char *gridrec_domino_count(const uint32_t *cells, size_t rows, size_t columns,
                           const GridrecProgress *progress, GError **error)
{
    const Monitor monitor = {.progress = progress};
    g_auto(Figure) figure = {0};
    g_autoptr(GError) failure = NULL;
    Squares squares;
    Fillings fillings;
    if (fill_figure(&figure, cells, rows, columns, &failure) &&
        domino_find_squares(&figure, &squares, &monitor, &failure) &&
        domino_solve(&figure, &squares, &(SearchOptions){.budget = budget_new(&monitor, 0, "")},
                     &fillings, &failure))
        return domino_count(&figure, &fillings);
    if (is_unsolvable(failure))
        return g_strdup("0");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}
