/* The problem's entry points: its descriptor and its library call. */
#include "repeats.h"
#include "write.h"

#include "io/svg.h"

static bool deliver_grid(const Grid *grid, const TileSet *tiles, const Job *job, GError **error)
{
    return (job->kept ? jigsaw_keep : jigsaw_write)(grid, tiles, job, error);
}

static bool deliver_islands(Islands *islands, const TileSet *tiles, const Job *job, GError **error)
{
    return job->kept ? islands_keep(islands, tiles, job, error)
                     : islands_write(islands, tiles, NULL, job, error);
}

static bool write_pieces(const Grid *grid, const Job *job, GError **error)
{
    return deliver_grid(grid, NULL, job, error);
}

static bool take_pieces(Puzzle *puzzle, const uint32_t *labels, size_t count,
                        const Monitor *monitor, GError **error)
{
    if (!check_count(count, "pieces", 1, MAX_VERTICES, error) ||
        !check_given(labels, "labels", error) || !puzzle_init(puzzle, count, monitor->team, error))
        return false;
    uint32_t most = 0;
    for (size_t i = 0; i < count * PIECE_SIDES; i++)
        most = MAX(most, labels[i]);
    for (size_t done = 0; done < count; done += ITEMS_A_REPORT)
        if (!monitor_pass(monitor, "reading", done, count, error) ||
            !puzzle_add_numbers(puzzle, labels + done * PIECE_SIDES,
                                MIN(count - done, ITEMS_A_REPORT) * PIECE_SIDES, most, &(size_t){0},
                                error))
            return false;
    return true;
}

static bool draws_verdict(const Job *job)
{
    return job->has_shown_verdict && job->format == FORMAT_SVG;
}

/* A verdict stands though it is too large to draw, but a failure of the system replaces it. */
static void keep_graver(GError **verdict, GError *drawing)
{
    if (g_error_matches(drawing, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM)) {
        g_clear_error(verdict);
        g_propagate_error(verdict, drawing);
    } else {
        g_clear_error(&drawing);
    }
}

static bool answer_pieces(const Job *job, GError **error)
{
    g_auto(Puzzle) puzzle = {0};
    g_auto(Islands) islands = {0};
    if (job->input
            ? !jigsaw_read(&puzzle, job, error)
            : !take_pieces(&puzzle, job->numbers.items, job->numbers.rows, job->monitor, error))
        return false;
    if (job->request.is_partial)
        return islands_of_puzzle(&islands, &puzzle, job->monitor, error) &&
               deliver_islands(&islands, NULL, job, error);

    Faulty faulty = {0};
    g_autoptr(Grid) grid = jigsaw_solve(&puzzle, job->monitor, &faulty, error);
    if (grid)
        return job_write_views(job, grid, false, write_pieces, error);

    GError *drawing = NULL;
    if (job->kept)
        job->kept->witness = faulty;
    if (is_unsolvable(*error) && draws_verdict(job) && puzzle.graph.order <= MAX_PICTURE_CELLS &&
        islands_of_puzzle(&islands, &puzzle, job->monitor, &drawing)) {
        Scene scene = scene_of_islands(&islands, NULL, (*error)->message);
        scene.faulty = faulty;
        *job->has_shown_verdict = jigsaw_draw(&scene, job, &drawing);
    }
    keep_graver(error, drawing);
    return false;
}

static bool write_tiling(const TileSet *tiles, const Tiling *tiling, const Job *job, GError **error)
{
    if (job->request.is_partial) {
        g_auto(Islands) islands = {0};
        if (!islands_of_tiling(&islands, tiles, tiling, error))
            return false;
        islands.is_whole = islands.count == 1 && tiles->count == tiling->rows * tiling->columns;
        return deliver_islands(&islands, tiles, job, error);
    }
    Port cells[MAX_TILES];
    for (uint32_t i = 0; i < tiling->rows * tiling->columns; i++)
        cells[i] = tiling_port(tiling, i);
    return deliver_grid(&(Grid){cells, tiling->rows, tiling->columns, POSE_BITS}, tiles, job,
                        error);
}

static bool answer_tiles(const Job *job, GError **error)
{
    const bool is_partial = job->request.is_partial;
    g_autofree TileSet *tiles = g_new0(TileSet, 1);
    g_autofree Tiling *fullest = g_new0(Tiling, 1);
    g_auto(Islands) islands = {0};
    if (!tiles_read(tiles, job, error))
        return false;
    if (tiles_solve(tiles, job, write_tiling, is_partial ? fullest : NULL, error))
        return true;

    if (is_partial && is_unsolvable(*error)) {
        g_clear_error(error);
        return islands_of_tiling(&islands, tiles, fullest, error) &&
               deliver_islands(&islands, tiles, job, error);
    }
    const bool is_shown = is_partial ? job->has_shown_verdict && is_verdict(*error)
                                     : draws_verdict(job) && is_unsolvable(*error);
    GError *drawing = NULL;
    if (is_shown && islands_of_tiling(&islands, tiles, fullest, &drawing))
        *job->has_shown_verdict = islands_write(&islands, tiles, *error, job, &drawing);
    keep_graver(error, drawing);
    return false;
}

static bool answer_by_rules(const Job *job, GError **error)
{
    return (job->request.has_repeats ? answer_tiles : answer_pieces)(job, error);
}

/* Only the reader of text knows other borders, orders of sides and repeated labels. */
static bool answer_numbers(const Job *job, GError **error)
{
    const Request *request = &job->request;
    if (!check_count(job->numbers.columns, "sides a piece", PIECE_SIDES, PIECE_SIDES, error))
        return false;
    if (!request->has_repeats && !request->sides && !request->border)
        return answer_pieces(job, error);
    if (!check_count(job->numbers.rows, "pieces", 1,
                     request->has_repeats ? MAX_TILES : MAX_VERTICES, error))
        return false;

    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(text);
    write_format(writer, "%zu\n", job->numbers.rows);
    write_table(writer, job->numbers);
    writer_flush(writer, NULL);
    g_auto(Tokenizer) input = {0};
    tokenizer_init(&input, source_of_text("pieces", text_in(text)), BLOCK_BYTES, job->monitor);
    Job spelled = *job;
    spelled.input = &input;
    return answer_by_rules(&spelled, error);
}

static bool answer(const Job *job, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if ((job->input ? answer_by_rules : answer_numbers)(job, &failure))
        return true;
    if (is_unsolvable(failure) && job->request.goal != GOAL_COUNT && job->request.goal != GOAL_ALL)
        return fail_unsolvable(error, "%s; --partial assembles what fits", failure->message);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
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
    g_auto(Team) team = {0};
    g_auto(Puzzle) puzzle = {0};
    const Monitor monitor = {.progress = progress, .team = &team};
    return take_pieces(&puzzle, labels, count, &monitor, error)
               ? jigsaw_solve(&puzzle, &monitor, &(Faulty){0}, error)
               : NULL;
}
