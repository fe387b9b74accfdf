/* Tries each board that the tiles allow, and turns the search's moves back into pieces. */
#include "repeats.h"

#include "base/decimal.h"
#include "distinct.h"

typedef struct {
    Run *run;
    AddTiling add;
    Tiling tiling;
    Tiling *fullest; /* may be NULL */
    uint32_t most_laid;
    Goal goal;
    bool sifts; /* the search finds each view of a picture, of which one is wanted */
    uint64_t kept;
} Collector;

static bool is_solution(const TileSet *tiles, const Tiling *tiling)
{
    bool is_used[MAX_TILES + 1] = {[NO_VERTEX] = true};
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (is_used[tiling->pieces[i]] || !lies_well(tiles, tiling, i))
            return false;
        is_used[tiling->pieces[i]] = true;
    }
    return true;
}

/* Gives the first cells of the search their tiles, and leaves the others empty. */
static void lay_moves(const MoveTable *table, const Move *moves, uint32_t count, Tiling *tiling)
{
    uint16_t next_of_kind[MAX_TILES] = {0};
    tiling->rows = (uint32_t)(table->quarters % 2 ? table->columns : table->rows);
    tiling->columns = table->cell_count / tiling->rows;
    memset(tiling->pieces, 0, table->cell_count * sizeof *tiling->pieces);
    for (uint32_t cell = 0; cell < count; cell++) {
        uint32_t tile = MAX(next_of_kind[moves[cell].kind], moves[cell].kind);
        while (table->kind_of[tile] != moves[cell].kind)
            tile++;
        next_of_kind[moves[cell].kind] = (uint16_t)(tile + 1);
        tiling->pieces[table_user_cell(table, cell)] = (uint16_t)(tile + 1);
        tiling->poses[table_user_cell(table, cell)] =
            pose_moved(table->kind_pose[tile], moves[cell].pose);
    }
}

static bool collect_solution(const MoveTable *table, const Move *moves, void *data, GError **error)
{
    Collector *collector = data;
    if (table->cell_count != table->tiles->count)
        return true;
    lay_moves(table, moves, table->cell_count, &collector->tiling);
    if (!is_solution(table->tiles, &collector->tiling))
        return fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a solution failed its check");
    if (collector->sifts && !is_least_view(table->tiles, &collector->tiling))
        return true;
    collector->kept++;
    return collector->goal == GOAL_COUNT ||
           collector->add(&collector->tiling, collector->run, error);
}

static void keep_if_fullest(const MoveTable *table, const Move *moves, uint32_t count, void *data)
{
    Collector *collector = data;
    Tiling *tiling = &collector->tiling;
    if (!collector->fullest || (count == table->tiles->count && count == table->cell_count))
        return;
    lay_moves(table, moves, count, tiling);
    if (!tiling_complete(table, tiling, &count))
        return;
    if (count >= collector->most_laid)
        *collector->fullest = *tiling;
    collector->most_laid = MAX(collector->most_laid, count + 1);
}

/* Whether a board has the size that was given, or one worth trying, and room for the clues. */
static bool is_wanted(const TileSet *tiles, Cell size)
{
    bool has_room = size.row * size.column <= MAX_TILES;
    for (uint32_t tile = 0; tile < tiles->count; tile++)
        has_room &= !tiles->clues[tile].poses || (tiles->clues[tile].cell.row < size.row &&
                                                  tiles->clues[tile].cell.column < size.column);
    return has_room && (tiles->size.row ? cell_equal(size, tiles->size)
                                        : size.row <= size.column || tiles->forbids_turns);
}

/* By how many tiles and straight sides a board misses what there is. */
static int32_t misfit(const TileSet *tiles, int32_t straight, Cell size)
{
    const int32_t spare = tiles->is_framed ? straight - 2 * (size.row + size.column) : 0;
    return ABS(size.row * size.column - (int32_t)tiles->count) +
           (tiles->has_border_inside && spare > 0 ? spare % 2 : ABS(spare));
}

/* Lists the boards that fit. Failing that, a partial answer takes those that miss the least, give
 * or take the straight side of one lost piece. */
static void list_boards(const TileSet *tiles, bool is_partial, GArray *boards)
{
    const int32_t count = (int32_t)tiles->count;
    int32_t straight = 0;
    for (uint32_t tile = 0; tile < tiles->count; tile++)
        straight += (int32_t)count_bits(straight_sides(tiles, tile, 0));
    if (is_partial && tiles->size.row && is_wanted(tiles, tiles->size)) {
        g_array_append_val(boards, tiles->size);
        return;
    }
    int32_t least = is_partial ? INT32_MAX : 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 2; i <= 2 * count + 1; i++) {
            const Cell size = {.row = i / 2, .column = count / (i / 2) + i % 2};
            const int32_t miss = misfit(tiles, straight, size);
            if (miss - (least > 0) > least || !is_wanted(tiles, size))
                continue;
            least = MIN(least, miss);
            if (pass)
                g_array_append_val(boards, size);
        }
    }
}

/* Adds one board's solutions to `total`, up to exchanging alike tiles. */
static bool search_board(const MoveTable *table, Cell size, Collector *collector, Budget *budget,
                         uint64_t *total, GError **error)
{
    const TileSet *tiles = table->tiles;
    /* A table that has used the board's symmetry yields each picture once already. */
    collector->sifts = tiles->is_distinct && collector->goal != GOAL_FIRST &&
                       table->symmetry < count_motions(tiles, size);
    collector->kept = 0;
    const SearchOptions options = {collector->sifts ? GOAL_ALL : collector->goal, budget,
                                   collect_solution, keep_if_fullest, collector};
    uint64_t count = 0;
    if (!table_search(table, &options, &count, error))
        return false;
    if (table->cell_count == tiles->count)
        *total +=
            collector->sifts ? collector->kept : count * (tiles->is_distinct ? 1 : table->symmetry);
    return true;
}

static bool search_boards(const TileSet *tiles, Collector *collector, MoveTable *table,
                          GError **error)
{
    Solutions *solutions = collector->run->state;
    const Goal goal = solutions->goal == GOAL_CONTEST ? GOAL_FIRST : solutions->goal;
    const TableScope scope = collector->fullest                        ? TABLE_ALL_BOARDS
                             : goal == GOAL_ALL && !tiles->is_distinct ? TABLE_ALL_SOLUTIONS
                                                                       : TABLE_SHORT_CUTS;
    Budget budget = solutions_budget(collector->run);
    collector->goal = goal;
    g_autoptr(GArray) boards = g_array_new(FALSE, FALSE, sizeof(Cell));
    list_boards(tiles, collector->fullest, boards);
    uint64_t total = 0;
    budget.hint = goal == GOAL_FIRST ? "" : budget.hint;
    for (guint i = 0; i < boards->len && !(goal == GOAL_FIRST && total); i++) {
        const Cell size = g_array_index(boards, Cell, i);
        table_clear(table);
        if (!table_init(table, tiles, size, scope, error) ||
            !search_board(table, size, collector, &budget, &total, error))
            return false;
    }
    if (total == 0)
        return fail_unsolvable(
            error,
            boards->len && table->cell_count != tiles->count
                ? "the %u pieces are not as many as the board's cells"
            : boards->len      ? "every arrangement of the %u pieces has sides that do not match"
            : tiles->is_framed ? "the straight sides of the %u pieces do not add up to the border "
                                 "of the board; " UNFRAMED_ADVICE
                               : "no board that holds the given pieces has %u cells",
            tiles->count);
    if (goal != GOAL_COUNT)
        return true;
    GString *digits = decimal_new(total);
    for (uint32_t kind = 0; !tiles->is_distinct && kind < table->kind_count; kind++)
        decimal_times_factorial(digits, table->stock[kind]);
    solutions->total = g_string_free(digits, FALSE);
    return true;
}

bool tiles_solve(const TileSet *tiles, Run *run, AddTiling add, Tiling *fullest, GError **error)
{
    g_autofree MoveTable *table = g_new0(MoveTable, 1);
    Collector collector = {.run = run, .add = add, .fullest = fullest};
    if (fullest)
        fullest->rows = fullest->columns = 0;
    const bool has_answered = search_boards(tiles, &collector, table, error);
    table_clear(table);
    return has_answered;
}
