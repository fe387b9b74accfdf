/* Backtracking, row by row. Every thread walks the first few cells alike, and claims some of the
 * branches below them. Branches are numbered in the order of a lone search, so the first solution
 * does not depend on the threads.
 *
 * Where solutions abound, one early mistake can still trap that search. So if one solution is
 * enough, short *probes* in random orders come first, each ended by a count of nodes. */
#include "repeats.h"

#include "base/random.h"

#include <stdatomic.h>

enum { BRANCHES_WANTED = 2000, NODES_BETWEEN_CHECKS = 1 << 12, WAIT_MICROSECONDS = 200 };

enum {
    FIRST_PROBE_NODES = 1 << 15, /* in the plain order, which settles a small puzzle */
    PROBE_NODES_A_CELL = 16,
    PROBES_A_DOUBLING = 16,
    PLAIN_PROBE_PERIOD = 4, /* one in so many favours no colour */
    MOST_URGENCY = 1 << 12, /* against 256 for each tile in stock */
    SURE_PROBES = 32,       /* more follow only if some probe has come within two rows of the end */
    MOST_PROBES = 160,      /* after these, the whole search is the better use of the threads */
};

typedef struct {
    const MoveTable *table;
    const SearchOptions *options;
    uint32_t split; /* the cell at which a branch starts */
    size_t branches;
    atomic_size_t next_branch;
    atomic_size_t first_solved; /* the lowest branch with a solution, if one is enough */
    atomic_bool must_stop, is_closed;
    atomic_uint running;
} Shared;

typedef struct {
    Shared *shared;
    GError **error; /* only in the caller's own worker, which reports and watches the clock */
    bool has_failed, only_counts_branches;
    bool takes_care;        /* there are clues, or it probes */
    size_t branch, claimed; /* the one being passed, and the one to search */
    uint64_t count;
    uint32_t nodes;
    uint64_t nodes_left;               /* in a probe, plus 1; else 0 */
    Random random;                     /* orders the moves of a probe, unless its state is 0 */
    uint16_t urgency[MAX_COLOURS + 1]; /* by colour: how much a probe wants to use it up */
    uint32_t states[MAX_TILES + 1];    /* before each cell */
    uint16_t stock[MAX_TILES];
    Move moves[MAX_TILES];

    uint32_t depth;        /* the most cells that it has filled, */
    size_t deepest_branch; /* where it first did, */
    Move deepest[MAX_TILES];
} Worker;

static bool may_go_on(Worker *worker)
{
    Shared *shared = worker->shared;
    Budget *budget = shared->options->budget;
    if (worker->error) {
        budget->done = MIN(shared->next_branch, shared->branches);
        budget->total = shared->branches;
        worker->has_failed =
            worker->has_failed || !budget_spend(budget, BUDGET_INTERVAL, worker->error);
        shared->must_stop = shared->must_stop || worker->has_failed;
    }
    return !shared->must_stop && worker->claimed <= shared->first_solved;
}

static bool note_solution(Worker *worker)
{
    Shared *shared = worker->shared;
    const SearchOptions *options = shared->options;
    worker->count++;
    if (options->goal == GOAL_ALL)
        worker->has_failed =
            !options->found(shared->table, worker->moves, options->data, worker->error);
    if (options->goal != GOAL_FIRST)
        return !worker->has_failed;
    for (size_t first = shared->first_solved;
         worker->claimed < first &&
         !atomic_compare_exchange_weak(&shared->first_solved, &first, worker->claimed);)
        continue;
    return false;
}

/* Fills the cells from `cell` up to `end`, the split or the last. False stops this worker. */
static bool fill(Worker *worker, const MoveTable *table, uint32_t cell, uint32_t column,
                 uint32_t end);

static bool reach_split(Worker *worker, uint32_t column)
{
    Shared *shared = worker->shared;
    if (worker->branch++ != worker->claimed || worker->only_counts_branches)
        return !worker->only_counts_branches || worker->branch < BRANCHES_WANTED;
    if (!fill(worker, shared->table, shared->split, column, shared->table->cell_count + 1))
        return false;
    worker->claimed = shared->next_branch++;
    return true;
}

static inline bool try_move(Worker *worker, const MoveTable *table, Move move, uint32_t cell,
                            uint32_t next_column, uint32_t end)
{
    const uint32_t state = table->next_state[worker->states[cell]][move.straight];
    if (state == DEAD_STATE || worker->stock[move.kind] == 0 ||
        (cell == table->anchor_deadline && move.kind != table->anchor &&
         worker->stock[table->anchor]))
        return true;
    worker->stock[move.kind]--;
    worker->states[cell + 1] = state;
    worker->moves[cell] = move;
    if (!fill(worker, table, cell + 1, next_column, end))
        return false;
    worker->stock[move.kind]++;

    return true;
}

static inline bool obeys_clues(const MoveTable *table, Move move, uint32_t cell)
{
    if (!table->wanted)
        return true;
    const uint64_t *below = table->wanted + 2 * cell * table->colour_words;
    const uint32_t home = table->home_of[move.kind];
    return bits_has(below, move.wanted_below) &&
           bits_has(below + table->colour_words, move.wanted_right) &&
           (home == MAX_TILES || home == table_user_cell(table, cell));
}

/* A probe starts with a kind of which many are left, so that the last cells still have a choice. Or
 * it uses up some colours early, so that the last tiles have few colours, and match more often. */
static uint32_t draw_first(Worker *worker, const Move *moves, uint32_t count)
{
    uint32_t first = 0;
    for (uint32_t i = 0, most = 0; i < count && worker->random.state; i++) {
        const uint32_t stock = worker->stock[moves[i].kind];
        if (!stock)
            continue;
        const uint32_t merit = (stock << 8) + random_up_to(&worker->random, 1 << 8) +
                               worker->urgency[moves[i].wanted_below] +
                               worker->urgency[moves[i].wanted_right];
        first = merit > most ? i : first;
        most = MAX(most, merit);
    }
    return first;
}

/* The moves of a cell, where clues or a probe have a say. */
G_GNUC_NO_INLINE static bool try_with_care(Worker *worker, const MoveTable *table, size_t key,
                                           uint32_t cell, uint32_t next_column, uint32_t end)
{
    if (worker->nodes_left && --worker->nodes_left == 0)
        return false;
    for (uint32_t i = table->clue_starts[cell]; i < table->clue_starts[cell + 1]; i++)
        if (table->clue_moves[i].key == key &&
            obeys_clues(table, table->clue_moves[i].move, cell) &&
            !try_move(worker, table, table->clue_moves[i].move, cell, next_column, end))
            return false;
    const Move *moves = table->moves + table->starts[key];
    const uint32_t count = table->has_clue[cell] ? 0 : table->starts[key + 1] - table->starts[key];
    for (uint32_t i = 0, at = draw_first(worker, moves, count); i < count;
         i++, at = at + 1 < count ? at + 1 : 0)
        if (obeys_clues(table, moves[at], cell) &&
            !try_move(worker, table, moves[at], cell, next_column, end))
            return false;
    return true;
}

static bool fill(Worker *worker, const MoveTable *table, uint32_t cell, uint32_t column,
                 uint32_t end)
{
    if (cell > worker->depth) {
        worker->depth = cell;
        worker->deepest_branch = worker->claimed;
        memcpy(worker->deepest, worker->moves, cell * sizeof(Move));
    }
    if (cell == end)
        return reach_split(worker, column);
    if (cell == table->cell_count)
        return note_solution(worker);
    if (++worker->nodes % NODES_BETWEEN_CHECKS == 0 && !may_go_on(worker))
        return false;

    const uint32_t columns = (uint32_t)table->columns;
    const bool is_last_column = column + 1 == columns;
    const uint32_t next_column = is_last_column ? 0 : column + 1;
    const size_t key = table_key(
        table, cell < columns ? table->free_side : worker->moves[cell - columns].wanted_below,
        column ? worker->moves[cell - 1].wanted_right : table->free_side,
        cell + columns >= table->cell_count, is_last_column);
    if (worker->takes_care)
        return try_with_care(worker, table, key, cell, next_column, end);
    for (const Move *move = table->moves + table->starts[key],
                    *last = table->moves + table->starts[key + 1];
         move < last; move++)
        if (!try_move(worker, table, *move, cell, next_column, end))
            return false;
    return true;
}

/* True if that settles the board: a probe that ends within its nodes has searched all of it. */
static bool probe_once(Worker *worker, const MoveTable *table, uint32_t seed, uint64_t nodes)
{
    memcpy(worker->stock, table->stock, sizeof worker->stock);
    worker->states[0] = table->first_state;
    worker->takes_care = true;
    worker->random = (Random){seed};
    for (uint32_t colour = 1; colour <= table->tiles->colours; colour++)
        worker->urgency[colour] = worker->urgency[table->tiles->mate[colour]] =
            seed % PLAIN_PROBE_PERIOD ? (uint16_t)random_up_to(&worker->random, MOST_URGENCY) : 0;
    worker->nodes_left = nodes;
    fill(worker, table, 0, 0, table->cell_count + 1);
    worker->random = (Random){0};
    return worker->nodes_left != 0;
}

static bool probe_at_random(Worker *worker, const MoveTable *table)
{
    const uint64_t nodes = (uint64_t)PROBE_NODES_A_CELL * table->cell_count;
    for (uint32_t i = 1;
         i < MOST_PROBES &&
         (i < SURE_PROBES || worker->depth + 2 * (uint32_t)table->columns >= table->cell_count);
         i++)
        if (probe_once(worker, table, i, nodes << i / PROBES_A_DOUBLING))
            return true;
    return false;
}

/* True if the search is over. An anchor that is tied to one side of the board dooms each probe that
 * passes that side without it, so the random probes get a table that has the same kinds and no
 * anchor. */
static bool probe(Worker *worker)
{
    const MoveTable *table = worker->shared->table;
    if (probe_once(worker, table, 0, FIRST_PROBE_NODES))
        return true;
    if (table->anchor == MAX_TILES)
        return probe_at_random(worker, table);
    const Cell size = table->quarters % 2 ? (Cell){.at = {table->columns, table->rows}}
                                          : (Cell){.at = {table->rows, table->columns}};
    g_autofree MoveTable *unanchored = g_new0(MoveTable, 1);
    const bool is_over =
        !table_init(unanchored, table->tiles, size, TABLE_ALL_TURNS, worker->error) ||
        probe_at_random(worker, unanchored);
    table_clear(unanchored);
    return is_over;
}

static void work(Worker *worker)
{
    Shared *shared = worker->shared;
    memcpy(worker->stock, shared->table->stock, sizeof worker->stock);
    worker->states[0] = shared->table->first_state;
    worker->branch = 0;
    worker->takes_care = tiles_have_clues(shared->table->tiles);
    worker->claimed = worker->only_counts_branches ? 0 : shared->next_branch++;
    fill(worker, shared->table, 0, 0, shared->split);
}

/* Worker 0 is the caller's. */
static void help(void *workers, size_t index)
{
    Worker *worker = (Worker *)workers + 1 + index;
    worker->shared->running++;
    if (!worker->shared->is_closed)
        work(worker);
    worker->shared->running--;
}

/* Deepens the split until there are enough branches, and counts them if that is quick. */
static bool choose_split(Worker *scout)
{
    Shared *shared = scout->shared;
    scout->only_counts_branches = true;
    for (scout->branch = 1; scout->branch && scout->branch < BRANCHES_WANTED / 8 &&
                            shared->split < shared->table->cell_count && !scout->has_failed;) {
        shared->split++;
        work(scout);
    }
    shared->branches = scout->branch < BRANCHES_WANTED ? scout->branch : 0;
    scout->only_counts_branches = false;
    return !scout->has_failed;
}

bool table_search(const MoveTable *table, const SearchOptions *options, uint64_t *count,
                  GError **error)
{
    Team *team = options->budget->monitor->team;
    const uint32_t threads = options->goal == GOAL_ALL ? 1 : team_threads(team);
    auto_array Worker *workers = array_new(Worker, threads, error);
    Shared shared = {.table = table, .options = options, .first_solved = SIZE_MAX};
    g_autoptr(GError) failure = NULL;
    if (!workers)
        return false;
    for (uint32_t i = 0; i < threads; i++)
        workers[i].shared = &shared;
    workers[0].error = &failure;

    if (!(options->goal == GOAL_FIRST && probe(workers)) && choose_split(workers)) {
        team_start(team, threads - 1, help, workers);
        work(workers);
        /* Every branch is claimed by now, so a helper that starts late has nothing to add. */
        shared.is_closed = true;
        for (; shared.running; g_usleep(WAIT_MICROSECONDS))
            may_go_on(workers);
        team_finish(team);
    }

    *count = 0;
    const Worker *solver = NULL;
    const Worker *deepest = workers;
    for (Worker *worker = workers; worker < workers + threads; worker++) {

        *count += worker->count;
        solver = worker->count && worker->claimed == shared.first_solved ? worker : solver;
        if (worker->depth > deepest->depth ||
            (worker->depth == deepest->depth && worker->deepest_branch < deepest->deepest_branch))
            deepest = worker;
    }
    options->reached(table, deepest->deepest, deepest->depth, options->data);
    if (!failure)
        return !solver || options->found(table, solver->moves, options->data, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}
