#include "command.h"

#include "halves.h"
#include "io/svg.h"
#include "repeats.h"

static bool configure(Run *run, GError **error)
{
    JigsawState *state = run->state;
    return rules_settle(&state->rules, state->solutions.goal, error) &&
           solutions_configure(run, error);
}

static bool read_source(JigsawState *state, const PieceSource *source, GError **error)
{
    if (!state->rules.has_repeats)
        return jigsaw_read(&state->puzzle, source, error);
    state->tiles = g_new0(TileSet, 1);
    return tiles_read(state->tiles, source, error);
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    JigsawState *state = run->state;
    return read_source(state, &(PieceSource){&state->rules, &run->monitor, .input = input}, error);
}

static bool take(Run *run, const void *arrays, GError **error)
{
    JigsawState *state = run->state;
    const NumberTable *labels = arrays;
    return check_count(labels->columns, "sides a piece", PIECE_SIDES, PIECE_SIDES, error) &&
           read_source(state, &(PieceSource){&state->rules, &run->monitor, .numbers = *labels},
                       error);
}

static bool draws_verdict(const Run *run, const GError *verdict)
{
    return is_unsolvable(verdict) && run_may_write(run, "svg");
}

/* Fails either way. A verdict stands without the islands that would show it, but a failure of the
 * system replaces it. Takes over `trouble`. */
static bool keep_verdict(Islands *islands, GError *trouble, GError **verdict)
{
    if (trouble)
        islands_clear(islands);
    if (g_error_matches(trouble, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM)) {
        g_clear_error(verdict);
        g_propagate_error(verdict, g_steal_pointer(&trouble));
    }
    g_clear_error(&trouble);
    return false;
}

static bool solve_pieces(Run *run, GError **error)
{
    JigsawState *state = run->state;
    Puzzle *puzzle = &state->puzzle;
    if (state->rules.is_partial)
        return islands_of_puzzle(&state->islands, puzzle, &run->monitor, error);
    g_autoptr(Grid) grid = jigsaw_solve(puzzle, &run->monitor, &state->solutions.witness, error);
    if (grid)
        return solutions_add_views(run, grid, false, error);

    GError *trouble = NULL;
    if (draws_verdict(run, *error) && puzzle->graph.order <= MAX_PICTURE_CELLS)
        islands_of_puzzle(&state->islands, puzzle, &run->monitor, &trouble);
    return keep_verdict(&state->islands, trouble, error);
}

static bool add_tiling(const Tiling *tiling, Run *run, GError **error)
{
    JigsawState *state = run->state;
    const uint32_t area = tiling->rows * tiling->columns;
    if (state->rules.is_partial) {
        if (!islands_of_tiling(&state->islands, state->tiles, tiling, error))
            return false;
        state->islands.is_whole = state->islands.count == 1 && state->tiles->count == area;
        return true;
    }
    Port cells[MAX_TILES];
    for (uint32_t i = 0; i < area; i++)
        cells[i] = tiling_port(tiling, i);
    return solutions_add(run, &(Grid){cells, tiling->rows, tiling->columns, POSE_BITS}, error);
}

static bool solve_tiles(Run *run, GError **error)
{
    JigsawState *state = run->state;
    const bool is_partial = state->rules.is_partial;
    g_autofree Tiling *fullest = g_new0(Tiling, 1);
    if (tiles_solve(state->tiles, run, add_tiling, is_partial ? fullest : NULL, error))
        return true;
    if (is_partial && !fullest->rows && tiles_have_clues(state->tiles)) {
        if (!is_unsolvable(*error))
            return false;
        g_clear_error(error);
        return fail_unsolvable(error, "no board was found on which the given pieces match each "
                                      "other and the border");
    }
    if (is_partial && is_unsolvable(*error)) {
        g_clear_error(error);
        return islands_of_tiling(&state->islands, state->tiles, fullest, error);
    }
    GError *trouble = NULL;
    if (is_partial ? is_verdict(*error) : draws_verdict(run, *error))
        islands_of_tiling(&state->islands, state->tiles, fullest, &trouble);
    return keep_verdict(&state->islands, trouble, error);
}

/* Lists the labels if another rule for them may help. Returns whether a lack of straight sides
 * calls for advice, which the search gives by itself. */
static bool list_suspects(const JigsawState *state, GPtrArray *labels)
{
    const TileSet *tiles = state->tiles;
    if (!tiles)
        return state->puzzle.pairing.unpaired && state->puzzle.graph.order <= MAX_TILES &&
               !puzzle_list_labels(&state->puzzle, labels);
    if (state->rules.is_signed || state->rules.pair)
        return false;
    for (uint32_t colour = 1; colour <= tiles->colours; colour++)
        if (!g_str_equal(tiles->labels[colour], "0"))
            g_ptr_array_add(labels, g_strdup(tiles->labels[colour]));
    return false;
}

static bool solve(Run *run, GError **error)
{
    JigsawState *state = run->state;
    /* Solving uses up a puzzle's labels. */
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    const bool lacks_frame = list_suspects(state, labels);
    const bool is_solved = (state->tiles ? solve_tiles : solve_pieces)(run, error);
    puzzle_clear(&state->puzzle);
    if (is_solved)
        return true;
    state->reason = g_strdup((*error)->message);
    add_advice(error, GRIDREC_ERROR_NO_SOLUTION, lacks_frame ? UNFRAMED_ADVICE : NULL);
    g_autofree char *advice = labels->len <= MAX_COLOURS
                                  ? halves_advice((const char *const *)labels->pdata, labels->len)
                                  : NULL;
    add_advice(error, GRIDREC_ERROR_NO_SOLUTION, advice);
    if (!state->rules.is_partial && state->solutions.goal != GOAL_COUNT &&
        state->solutions.goal != GOAL_ALL)
        add_advice(error, GRIDREC_ERROR_NO_SOLUTION, "--partial assembles what fits");
    return false;
}

static void annotate(const Run *run)
{
    const JigsawState *state = run->state;
    if (state->islands.count)
        islands_note(&state->islands, &run->monitor);
}

static int64_t cell_field(const Run *run, const Grid *grid, Port port, GridrecField field)
{
    const Pose pose = pose_in(grid, port);
    return field == GRIDREC_FIELD_CONTENTS ? port >> grid->side_bits
           : field == GRIDREC_FIELD_TURNS ? turn_of(pose, &((const JigsawState *)run->state)->rules)
           : field == GRIDREC_FIELD_FLIPPED ? pose >= FLIPPED
                                            : 0;
}

static bool list_pieces(const uint64_t *set, uint32_t pieces, Table *table, GError **error)
{
    size_t count = 0;
    for (Vertex piece = 1; piece <= pieces; piece++)
        count += bits_has(set, piece);
    int64_t *item = table_of_integers(table, count, 1, error);
    for (Vertex piece = 1; item && piece <= pieces; piece++)
        if (bits_has(set, piece))
            *item++ = piece;
    return item != NULL;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const JigsawState *state = run->state;
    const Islands *islands = &state->islands;
    if (run->verdict || !islands->count)
        return tabulate_grids(run, state->solutions.grids, state->solutions.count, cell_field,
                              field, table, error);
    if (field == GRIDREC_FIELD_WHOLE)
        return table_of_list(table, &(uint32_t){islands->is_whole}, 1, 0, error);
    if (field == GRIDREC_FIELD_FOREIGN || field == GRIDREC_FIELD_MISFITS)
        return list_pieces(field == GRIDREC_FIELD_FOREIGN ? islands->foreign : islands->misfits,
                           islands->pieces, table, error);
    return tabulate_grids(run, islands->grids, islands->count, cell_field, field, table, error);
}

static void clear(void *data)
{
    JigsawState *state = data;
    solutions_clear(&state->solutions);
    rules_clear(&state->rules);
    puzzle_clear(&state->puzzle);
    islands_clear(&state->islands);
    tiles_free(state->tiles);
    g_free(state->reason);
}

const Command JIGSAW_COMMAND = {
    .name = "jigsaw",
    .operands = "[FILE]",
    .summary = "assemble square pieces into a rectangle",
    .description =
        "The input is the number of pieces, then the four sides of each, counter-clockwise. 0 is a "
        "straight side; any other number or word is a label that two sides share. The answer is "
        "the height and width and then the pieces' numbers, row by row, or 'impossible' with the "
        "cause on standard error.",
    .example = "echo 2  0 0 0 a  0 a 0 0 | gridrec jigsaw",
    .state_size = sizeof(JigsawState),
    .options =
        (const OptionGroup[]){{GOAL_OPTIONS, 0}, {RULE_OPTIONS, offsetof(JigsawState, rules)}, {0}},
    .formats = JIGSAW_FORMATS,
    .configure = configure,
    .read = read_input,
    .take = take,
    .solve = solve,
    .annotate = annotate,
    .tabulate = tabulate,
    .clear = clear,
    .unsolvable_answer = "impossible\n",
    .kit = &JIGSAW_KIT,
};

GridrecGrid *gridrec_jigsaw_assemble(const uint32_t *labels, size_t count,
                                     const GridrecProgress *progress, GError **error)
{
    const NumberTable pieces = {labels, count, PIECE_SIDES, 0, UINT32_MAX};
    return solutions_take_grid(answer_of_arrays(&JIGSAW_COMMAND, &pieces, NULL, progress, error),
                               error);
}
