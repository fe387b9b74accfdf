/* Tries each board that the tiles allow, and turns the search's moves back into pieces. */
#include "repeats.h"

#include "base/decimal.h"

typedef struct {
    const Job *job;
    WriteGrid write;
    bool is_turned; /* the search had the board on its side */
    uint64_t written;
} Printer;

static uint16_t colour_at(const TileSet *tiles, Port top, Direction direction)
{
    return tiles->sides[piece_of(top) - 1][(top + direction) % PIECE_SIDES];
}

static bool is_solution(const TileSet *tiles, const Grid *grid)
{
    bool is_used[MAX_TILES + 1] = {[NO_VERTEX] = true};
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (is_used[piece_of(grid->cells[i])])
            return false;
        is_used[piece_of(grid->cells[i])] = true;
    }
    for (uint32_t i = 0; i < tiles->count * DIRECTIONS; i++) {
        const Cell cell = {.row = (int32_t)(i / DIRECTIONS / grid->columns),
                           .column = (int32_t)(i / DIRECTIONS % grid->columns)};
        const Direction direction = (Direction)(i % DIRECTIONS);
        const uint16_t colour = colour_at(tiles, grid_at(grid, cell), direction);
        const Port other = grid_at(grid, cell_step(cell, direction));
        if (other ? !colour || tiles->mate[colour] != colour_at(tiles, other, opposite(direction))
                  : colour && tiles->is_framed)
            return false;
    }
    return true;
}

static bool print_solution(const MoveTable *table, const Move *moves, void *data, GError **error)
{
    Printer *printer = data;
    Port cells[MAX_TILES] = {0};
    uint16_t next_of_kind[MAX_TILES] = {0};
    for (uint32_t cell = 0; cell < table->cell_count; cell++) {
        uint32_t tile = MAX(next_of_kind[moves[cell].kind], moves[cell].kind);
        while (table->kind_of[tile] != moves[cell].kind)
            tile++;
        next_of_kind[moves[cell].kind] = (uint16_t)(tile + 1);
        cells[cell] = (tile + 1) << PIECE_SIDE_BITS |
                      (uint32_t)(moves[cell].turn + table->kind_turn[tile]) % PIECE_SIDES;
    }
    const Grid searched = {cells, (uint32_t)table->rows, (uint32_t)table->columns, PIECE_SIDE_BITS};
    g_autoptr(Grid) grid = grid_view(&searched, printer->is_turned ? 3 : 0, false, error);
    if (grid && !is_solution(table->tiles, grid))
        return fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a solution failed its check");
    return grid && job_begin_solution(printer->job, printer->written++, error) &&
           printer->write(grid, printer->job, error);
}

static bool is_allowed(const TileSet *tiles, Cell size)
{
    int32_t straight = 0;
    for (uint32_t side = 0; side < tiles->count * PIECE_SIDES; side++)
        straight += tiles->sides[side / PIECE_SIDES][side % PIECE_SIDES] == 0;
    return (tiles->size.row ? cell_equal(size, tiles->size) : size.row <= size.column) &&
           (!tiles->is_framed || straight == 2 * (size.row + size.column));
}

static bool search_boards(const Job *job, WriteGrid write, const TileSet *tiles, MoveTable *table,
                          GError **error)
{
    const Goal goal = job->request.goal == GOAL_CONTEST ? GOAL_FIRST : job->request.goal;
    Budget budget = job_budget(job);
    Printer printer = {job, write, false, 0};
    const TileQuest quest = {goal, job->request.threads, &budget, print_solution, &printer};
    uint64_t total = 0;
    bool has_board = false;
    budget.hint = goal == GOAL_FIRST ? "" : budget.hint;
    for (int32_t rows = 1; rows <= (int32_t)tiles->count && !(goal == GOAL_FIRST && total);
         rows++) {
        const Cell size = {.row = rows, .column = (int32_t)tiles->count / rows};
        if (tiles->count % (uint32_t)rows || !is_allowed(tiles, size))
            continue;
        /* Short rows meet the row above sooner, and so fail sooner. */
        uint64_t count = 0;
        has_board = true;
        printer.is_turned = size.column > size.row;
        table_clear(table);
        if (!table_init(
                table, tiles,
                (Cell){.row = MAX(size.row, size.column), .column = MIN(size.row, size.column)},
                goal == GOAL_ALL, error) ||
            !table_search(table, &quest, &count, error))
            return false;
        total += count * table->symmetry;
    }
    if (total == 0)
        return fail_unsolvable(
            error,
            has_board
                ? "every arrangement of the %u pieces has sides that do not match"
                : "the straight sides of the %u pieces do not add up to the border of the board",
            tiles->count);
    g_autoptr(GString) digits = decimal_new(total);
    for (uint32_t kind = 0; goal == GOAL_COUNT && kind < table->kind_count; kind++)
        decimal_times_factorial(digits, table->stock[kind]);
    return goal != GOAL_COUNT || job_write_count(job, digits->str);
}

bool jigsaw_answer_repeats(const Job *job, WriteGrid write, GError **error)
{
    g_autofree TileSet *tiles = g_new0(TileSet, 1);
    g_autofree MoveTable *table = g_new0(MoveTable, 1);
    const bool has_answered =
        tiles_read(tiles, job, error) && search_boards(job, write, tiles, table, error);
    table_clear(table);
    return has_answered;
}
