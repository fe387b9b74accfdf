/* The problem's two doors: its descriptor and its library call. */
#include "repeats.h"

static bool write_answer(const Grid *grid, const Job *job, GError **error)
{
    Writer *output = job->output;
    const NumberTable pieces = {grid->cells, grid->rows, grid->columns, PIECE_SIDE_BITS,
                                UINT32_MAX};
    const NumberTable turns = {grid->cells, grid->rows, grid->columns, 0, PIECE_SIDES - 1};
    if (job->format == FORMAT_SVG)
        return jigsaw_draw(grid, output, error);
    if (job->format == FORMAT_JSON) {
        write_format(output,
                     "{\"status\": \"solved\", \"shape\": [%u, %u], \"pieces\": ", grid->rows,
                     grid->columns);
        write_json_table(output, pieces);
        write_string(output, ", \"turns\": ");
        write_json_table(output, turns);
        write_string(output, "}\n");
    } else {
        write_format(output, "%u %u\n", grid->rows, grid->columns);
        write_table(output, pieces);
    }
    return true;
}

static bool answer(const Job *job, GError **error)
{
    if (job->request.has_repeats)
        return jigsaw_answer_repeats(job, write_answer, error);
    g_auto(Puzzle) puzzle = {0};
    if (!jigsaw_read(&puzzle, job, error))
        return false;
    g_autoptr(Grid) grid = jigsaw_solve(&puzzle, job->watch, error);
    return grid && job_write_views(job, grid, false, write_answer, error);
}

const Problem JIGSAW = {
    .name = "jigsaw",
    .summary = "assemble square pieces into a rectangle",
    .description =
        "The input is the number of pieces, then the four sides of each, counter-clockwise. 0 is a "
        "straight side; any other number or word is a label that two sides share. The answer is "
        "the height and width and then the pieces' numbers, row by row, or 'impossible' with the "
        "cause on standard error. --size implies --repeats.",
    .example = "echo 2  0 0 0 a  0 a 0 0 | gridrec jigsaw",
    .unsolvable_answer = "impossible\n",
    .extras = EXTRA_REPEATS,
    .answer = answer,
    .kit = &JIGSAW_KIT,
};

GridrecGrid *gridrec_jigsaw_assemble(const uint32_t *labels, size_t count,
                                     const GridrecProgress *progress, GError **error)
{
    g_auto(Puzzle) puzzle = {0};
    size_t added = 0;
    if (!check_count(count, "pieces", 1, MAX_VERTICES, error) ||
        !check_given(labels, "labels", error) || !puzzle_init(&puzzle, count, error) ||
        !puzzle_add_numbers(&puzzle, labels, count * PIECE_SIDES, &added, error))
        return NULL;
    return jigsaw_solve(&puzzle, &(Watch){.progress = progress}, error);
}
