#include "core/search.h"

#include "core/backjump.h"
#include "core/decision.h"

enum {
    PROBING_CHOICES = 3, /* probes blame every decision, so they run only while there are few */
    FIRST_PATIENCE = 60, /* dead ends without progress before the first restart */
    FIRST_FORKS = 12,
    SMALL_GRAPH = 20, /* uniqueness is always settled up to here */
    SECOND_LAYOUT_WORK = 500000,
    FEW_CHOICES = 32, /* with more, the tidiest layout is out of reach anyway */
    TIDYING_WORK_FOR_FEW = 2000000,
    TIDYING_WORK_FOR_MANY = 60000,
    WORK_BETWEEN_REPORTS = 1 << 14,
};

typedef struct {
    Stack stack;
    const Task *task;
    Effort *effort;
    Cell *cells;
    Outcome *outcome;
    size_t next_anchor;
    uint32_t layouts;
    int64_t least_cost;
    uint64_t most_work, next_report, work_at_layout, work_charged;
    uint32_t record_placed, patience, dead_ends; /* since the last record or restart */
    uint32_t forks;
    Vertex last_stuck;
    bool has_chosen;
} Search;

bool witness_has(const Witness *witness, Vertex vertex)
{
    for (size_t i = 0; i < witness->count; i++)
        if (witness->vertices[i] == vertex)
            return true;
    return false;
}

void witness_add(Witness *witness, Vertex vertex)
{
    if (witness->count < MAX_WITNESS && !witness_has(witness, vertex))
        witness->vertices[witness->count++] = vertex;
}

/* The vertex in the only cell that is next to all the placed neighbours of a stuck one. */
static Vertex find_rival(const Growth *growth, Vertex stuck, Vertex from)
{
    Steps steps = growth_steps(growth, from);
    const Seat *seats = growth->board.seats;
    FOR_EACH_NEIGHBOUR (neighbour, &growth->part->graph, stuck)
        if (neighbour != from && board_has(&growth->board, neighbour))
            steps &= space_steps_towards(&growth->space, seats[from].cell, seats[neighbour].cell);
    Vertex rival = NO_VERTEX;
    while (steps) {
        const Vertex occupant =
            board_at(&growth->board, growth_cell(growth, from, take_step(&steps)));
        if (!occupant)
            return NO_VERTEX;
        rival = MAX(rival, occupant);
    }
    return rival;
}

/* Blames a dead end's causes. The one that the most vertices were placed before is the witness. */
static void note_dead_end(Search *search, Vertex stuck)
{
    Growth *growth = &search->stack.growth;
    const Vertex from = growth_blame(growth, stuck).from;
    Record *record = &growth->records[stuck];
    if (record->failures < UINT16_MAX)
        record->failures++;
    growth_add(growth, growth_stack_for(growth, stuck), stuck);
    search->last_stuck = stuck;
    search->dead_ends++;
    if (search->layouts || (growth->board.count <= search->record_placed && search->stack.choices))
        return;

    search->record_placed = growth->board.count;
    search->dead_ends = 0;
    Outcome *outcome = search->outcome;
    const Vertex rival = find_rival(growth, stuck, from);
    outcome->obstacle = search->has_chosen ? OBSTACLE_SEARCH
                        : rival            ? OBSTACLE_CELL_TAKEN
                                           : OBSTACLE_NO_CELL;
    outcome->witness = (Witness){{stuck, rival}, rival ? 2 : 1};
    for (size_t i = 0; i < growth->blamed.count; i++)
        witness_add(&outcome->witness, growth->blamed.items[i]);
}

static bool is_tidier(Search *search)
{
    Stack *stack = &search->stack;
    for (; stack->costed < stack->growth.board.count; stack->costed++)
        stack->cost += untidiness(&stack->growth, stack->growth.board.trail[stack->costed]);
    return stack->cost < search->least_cost;
}

/* Costs count from the first layout's, so that a large forced part is never summed. */
static void note_layout(Search *search)
{
    Stack *stack = &search->stack;
    const Board *board = &stack->growth.board;
    const uint64_t work = stack->growth.work;
    if (search->layouts == 0) {
        stack->remembers = false;
        stack->costed = board->count;
        search->most_work =
            board->count <= SMALL_GRAPH ? UINT64_MAX : 3 * work + SECOND_LAYOUT_WORK;
    } else if (search->layouts == 1) {
        search->work_at_layout = work;
        search->most_work = work + MIN(search->effort->tidying, stack->choices <= FEW_CHOICES
                                                                    ? TIDYING_WORK_FOR_FEW
                                                                    : TIDYING_WORK_FOR_MANY);
    }
    if (search->task->wants_any)
        search->most_work = 0;
    if (search->layouts == 0 || is_tidier(search)) {
        search->least_cost = stack->cost;
        for (; stack->unchanged < board->count; stack->unchanged++)
            search->cells[board->trail[stack->unchanged]] =
                board->seats[board->trail[stack->unchanged]].cell;
    }
    search->layouts += search->layouts < 2;
}

/* Grows, then decides one vertex. False in `*has_advanced` is a dead end, with its blame set. */
static bool advance(Search *search, bool *has_advanced, GError **error)
{
    Stack *stack = &search->stack;
    Growth *growth = &stack->growth;
    const bool probes = stack->choices <= PROBING_CHOICES && search->layouts == 0;
    if (!(probes ? growth_spread_and_probe(growth, error) : growth_spread(growth, error)))
        return false;

    *has_advanced = false;
    if (!growth->stuck && search->layouts > 1 && !is_tidier(search)) {
        stack->blames_all = true;
        return true;
    }
    Options options = {0};
    Vertex vertex = growth->stuck;
    /* The vertex that failed last goes first, until it has found a cell. */
    if (!vertex && search->last_stuck && !board_has(&growth->board, search->last_stuck) &&
        (options = growth_options(growth, search->last_stuck)).from)
        vertex = search->last_stuck;
    else if (!vertex)
        vertex = pick_vertex(growth, &options);
    if (!vertex) {
        note_layout(search);
        stack->blames_all = true;
        return true;
    }

    if (has_several(options.steps) &&
        !keep_within_reach(growth, vertex, search->forks, &options, error))
        return false;
    *has_advanced = options.steps != 0;
    if (!*has_advanced) {
        note_dead_end(search, vertex);
        return true;
    }
    const bool has_decided = stack_decide(stack, vertex, options, error);
    search->has_chosen |= stack->choices > 0;
    return has_decided;
}

/* Starts again from the first choice, now knowing which vertices are the hard ones. */
static void restart(Search *search)
{
    Stack *stack = &search->stack;
    stack_rewind(stack, stack->growth.board.seats[stack->decisions[0].vertex].time - 1);
    search->patience += search->patience / 2;
    search->forks = MIN(search->forks + search->forks / 2, stack->growth.part->graph.order + 1);
    search->dead_ends = search->record_placed = 0;
}

/* Puts the given vertices down. False if they do not fit the space. */
static bool adopt(Search *search)
{
    const Task *task = search->task;
    Growth *growth = &search->stack.growth;
    for (uint32_t i = 0; i < task->given_count; i++) {
        const Vertex vertex = task->given->trail[i];
        const Cell cell = space_fold(&task->space, task->given->seats[vertex].cell);
        if (board_at(&growth->board, cell))
            return false;
        board_put(&growth->board, vertex, cell);
    }
    const Seat *seats = growth->board.seats;
    for (Vertex vertex = 1; vertex <= task->part->graph.order; vertex++) {
        growth_wake(growth, vertex);
        FOR_EACH_NEIGHBOUR (neighbour, &task->part->graph, vertex)
            if (neighbour > vertex && seats[vertex].time && seats[neighbour].time &&
                !space_step_between(&task->space, seats[vertex].cell, seats[neighbour].cell))
                return false;
    }
    return true;
}

/* False if every start has been tried. */
static bool start(Search *search)
{
    const Task *task = search->task;
    Stack *stack = &search->stack;
    if (search->next_anchor++ >= (task->given ? 1 : task->anchor_count))
        return false;
    if (task->given)
        return adopt(search);
    const Cell anchor = task->anchors[search->next_anchor - 1];
    stack_rewind(stack, 0);
    stack->unbroken = symmetries_about(task->symmetries, &task->space, anchor);
    growth_put(&stack->growth, task->seed, anchor);
    return true;
}

/* Fails as undecided once the free work is spent and the deadline has passed. */
static bool effort_spend(Effort *effort, uint64_t work, GError **error)
{
    effort->free_work -= MIN(effort->free_work, work);
    return effort->free_work || check_deadline(effort->deadline, "", error);
}

static bool report(Search *search, GError **error)
{
    Effort *effort = search->effort;
    const uint64_t work = search->stack.growth.work;
    if (work < search->next_report)
        return true;
    search->next_report = work + WORK_BETWEEN_REPORTS;
    if (search->layouts == 0 && !effort_spend(effort, work - search->work_charged, error))
        return false;
    search->work_charged = work;
    return watch_report(effort->watch, "searching", 0, 0, error);
}

static bool run(Search *search, bool *goes_on, GError **error)
{
    Stack *stack = &search->stack;
    for (*goes_on = start(search); *goes_on && stack->growth.work <= search->most_work;) {
        bool has_advanced = false;
        if (!advance(search, &has_advanced, error) || !report(search, error))
            return false;
        if (has_advanced)
            continue;
        if (search->layouts == 0 && search->dead_ends > search->patience && stack->depth)
            restart(search);
        else if (!stack_backjump(stack, goes_on, error))
            return false;
        *goes_on = *goes_on || start(search);
    }
    return true;
}

bool search_layout(const Task *task, Effort *effort, Cell *cells, Outcome *outcome, GError **error)
{
    *outcome = (Outcome){0};
    Search search = {
        .stack = {.symmetries = task->symmetries, .remembers = true, .costed = UINT32_MAX},
        .task = task,
        .effort = effort,
        .cells = cells,
        .outcome = outcome,
        .most_work = task->most_work,
        .patience = FIRST_PATIENCE,
        .forks = FIRST_FORKS,
    };
    bool is_unfinished = false;
    const bool has_run =
        growth_init(&search.stack.growth, task->part, task->space, effort->watch, error) &&
        run(&search, &is_unfinished, error);
    if (search.layouts > 1)
        effort->tidying -= MIN(effort->tidying, search.stack.growth.work - search.work_at_layout);
    stack_clear(&search.stack);

    outcome->finding = search.layouts  ? LAYOUT_FOUND
                       : is_unfinished ? LAYOUT_UNFINISHED
                                       : LAYOUT_IMPOSSIBLE;
    outcome->uniqueness = search.layouts > 1 ? GRIDREC_NOT_UNIQUE
                          : is_unfinished    ? GRIDREC_UNSETTLED
                                             : GRIDREC_UNIQUE;
    return has_run;
}
