#include "embed/engine.h"

typedef struct {
    Engine engine;
    const Task *task;
    Budget *budget;
    Cell *cells;
    Outcome *outcome;
    Position guided_anchor;
    uint32_t next_anchor;
    bool has_started, has_chosen, is_content;
    uint32_t layouts;
    int64_t least_cost;
    uint64_t most_work, work_at_layout, work_charged;
    uint32_t record_placed, restart_after, dead_ends; /* since the last record or restart */
    uint32_t forks;
    Vertex last_stuck;
} Search;

static bool set_init(VertexSet *set, uint32_t order, uint8_t flag, GError **error)
{
    *set = (VertexSet){array_new(Vertex, order, error), 0, flag};
    return set->items != NULL;
}

static bool engine_init(Engine *engine, const Task *task, const Monitor *monitor, GError **error)
{
    const uint32_t order = task->subgraph->graph.order;
    *engine = (Engine){.task = task,
                       .subgraph = task->subgraph,
                       .space = task->space,
                       .round = 1,
                       .most_placed = UINT32_MAX,
                       .remembers = true,
                       .costed = UINT32_MAX};
    frontier_init(&engine->frontier, &task->subgraph->graph, monitor);
    return board_init(&engine->board, order, task->space.lattice->dimensions, error) &&
           (engine->records = array_new(Record, (size_t)order + 1, error)) &&
           (!task->most_volume ||
            (engine->extremes = array_new(Extremes, (size_t)order + 1, error))) &&
           set_init(&engine->stalled, order, IS_STALLED, error) &&
           set_init(&engine->stalled_in_trees, order, IS_STALLED_IN_TREE, error) &&
           set_init(&engine->conflict, order, IS_IN_CONFLICT, error);
}

static void engine_clear(Engine *engine)
{
    frontier_clear(&engine->frontier);
    board_clear(&engine->board);
    void *const arrays[] = {engine->records,        engine->extremes,
                            engine->stalled.items,  engine->stalled_in_trees.items,
                            engine->conflict.items, engine->decisions,
                            engine->reasons,        engine->chains,
                            engine->links};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        array_free(arrays[i]);
}

/* The vertex in the only cell that is next to all the placed neighbours of a stuck one. */
static Vertex find_rival(const Engine *engine, Vertex stuck, Vertex from)
{
    const Board *board = &engine->board;
    Bonds bonds = engine_sublattice(engine, from)->all;
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, stuck)
        if (neighbour != from && board_has(board, neighbour))
            bonds &= engine_nearby(engine, from, board_cell(board, neighbour)).towards;
    Vertex rival = NO_VERTEX;
    while (bonds) {
        const Vertex occupant = board_at(board, engine_step(engine, from, take_bond(&bonds)).cell);
        if (!occupant)
            return NO_VERTEX;
        rival = MAX(rival, occupant);
    }
    return rival;
}

/* Finds a dead end's conflict set. The one that the most vertices were placed before is the
 * witness. */
static void note_dead_end(Search *search, Vertex stuck)
{
    Engine *engine = &search->engine;
    const Vertex from = explain_domain(engine, stuck).from;
    assert(board_has(&engine->board, from));
    Record *record = &engine->records[stuck];
    if (record->failures < UINT16_MAX)
        record->failures++;
    engine_add(engine, engine_stack_for(engine, stuck), stuck);
    search->last_stuck = stuck;
    search->dead_ends++;
    if (search->layouts || (engine->board.count <= search->record_placed && search->engine.choices))
        return;

    search->record_placed = engine->board.count;
    search->dead_ends = 0;
    Outcome *outcome = search->outcome;
    const Vertex rival = find_rival(engine, stuck, from);
    outcome->obstacle = search->has_chosen ? OBSTACLE_SEARCH
                        : rival            ? OBSTACLE_CELL_TAKEN
                                           : OBSTACLE_NO_CELL;
    outcome->witness = (Witness){{stuck, rival}, rival ? 2 : 1};
    for (size_t i = 0; i < engine->conflict.count; i++)
        witness_add(&outcome->witness, engine->conflict.items[i]);
}

static bool is_cheaper(Search *search)
{
    Engine *engine = &search->engine;
    assert(engine->costed <= engine->board.count);
    for (; engine->costed < engine->board.count; engine->costed++)
        engine->cost += placement_cost(engine, engine->board.trail[engine->costed]);
    return engine->cost < search->least_cost;
}

/* Exchanges the cells on the board with those of the first layout, where the two may differ. */
static void exchange_layouts(Search *search)
{
    Board *board = &search->engine.board;
    const uint32_t count = board->count;
    while (board->count > search->engine.unchanged)
        board_take_back(board);
    while (board->count < count) {
        const Vertex vertex = board->trail[board->count];
        const Cell other = search->cells[vertex];
        search->cells[vertex] = board_cell(board, vertex);
        board_put(board, vertex, space_position(&search->engine.space, other));
    }
}

/* Costs matter only once there is a second layout, and count from the part that both share. */
static void start_costing(Search *search)
{
    Engine *engine = &search->engine;
    exchange_layouts(search);
    for (uint32_t i = engine->unchanged; i < engine->board.count; i++)
        search->least_cost += placement_cost(engine, engine->board.trail[i]);
    exchange_layouts(search);
    engine->costed = engine->unchanged;
}

static void note_layout(Search *search)
{
    Engine *engine = &search->engine;
    const Board *board = &engine->board;
    const uint64_t work = engine->work;
    assert(board->count == engine->subgraph->graph.order);
    if (search->layouts == 0) {
        engine->remembers = false;
        search->most_work = board->count <= SMALL_GRAPH
                                ? UINT64_MAX
                                : SECOND_LAYOUT_FACTOR * work + SECOND_LAYOUT_WORK;
    } else if (search->layouts == 1) {
        start_costing(search);
        search->work_at_layout = work;
        search->most_work = work + MIN(*search->task->optimising, engine->choices <= FEW_CHOICES
                                                                      ? OPTIMISING_WORK_FOR_FEW
                                                                      : OPTIMISING_WORK_FOR_MANY);
    }
    search->is_content = search->task->wants_any;
    if (search->layouts == 0 || is_cheaper(search)) {
        search->least_cost = engine->cost;
        for (; engine->unchanged < board->count; engine->unchanged++)
            search->cells[board->trail[engine->unchanged]] =
                board->assignments[board->trail[engine->unchanged]].cell;
    }
    search->layouts += search->layouts < 2;
}

/* Propagates, then decides one vertex. False in `*has_advanced` is a dead end, with its conflict
 * set. */
static bool advance(Search *search, bool *has_advanced, GError **error)
{
    Engine *engine = &search->engine;
    const bool probes = engine->choices <= PROBING_CHOICES &&
                        engine->space.lattice->degree <= SPARSE_DEGREE && search->layouts == 0;
    if (!(probes ? propagate_and_probe(engine, error) : propagate(engine, error)))
        return false;

    *has_advanced = false;
    if (!engine->stuck && search->layouts > 1 && !is_cheaper(search)) {
        engine->conflicts_with_all = true;
        return true;
    }
    Domain domain = {0};
    Vertex vertex = engine->stuck;
    /* The vertex that failed last goes first, until it has found a cell. */
    if (!vertex && search->last_stuck && !board_has(&engine->board, search->last_stuck) &&
        (domain = find_domain(engine, search->last_stuck)).from)
        vertex = search->last_stuck;
    else if (!vertex)
        vertex = pick_vertex(engine, &domain);
    if (!vertex) {
        note_layout(search);
        engine->conflicts_with_all = true;
        return true;
    }

    if (has_several(domain.bonds) &&
        !keep_within_reach(engine, vertex, search->forks, &domain, error))
        return false;
    *has_advanced = domain.bonds != 0;
    if (!*has_advanced) {
        note_dead_end(search, vertex);
        return true;
    }
    const bool has_decided = decide(engine, vertex, domain, error);
    search->has_chosen |= engine->choices > 0;
    return has_decided;
}

/* Starts again from the first choice, now knowing which vertices are the hard ones. */
static void restart(Search *search)
{
    Engine *engine = &search->engine;
    assert(search->layouts == 0 && engine->depth > 0 && engine->decisions[0].is_choice);
    rewind_to(engine, engine->board.assignments[engine->decisions[0].vertex].time - 1);
    search->restart_after += search->restart_after / RESTART_GROWTH;
    search->forks =
        MIN(search->forks + search->forks / RESTART_GROWTH, engine->subgraph->graph.order + 1);
    assert(engine->depth == 0 && engine->choices == 0);
    search->dead_ends = search->record_placed = 0;
}

/* The guide's cell, and then the others that differ by more than a symmetry. A limit on the volume
 * leaves no symmetry but translation. */
static bool next_anchor(Search *search, Position *anchor)
{
    const Task *task = search->task;
    const Space *space = &task->space;
    if (task->guide && !search->has_started) {
        search->has_started = true;
        *anchor = search->guided_anchor;
        return true;
    }
    if (task->most_volume && !space->has_wraps) {
        if (search->next_anchor == space->lattice->sublattice_count)
            return false;
        *anchor = space_position(space, space->lattice->sublattices[search->next_anchor++].cell);
        return true;
    }
    while (space_next_anchor(space, task->subgraph->graph.order, &search->next_anchor, anchor))
        if (!task->guide || !space_anchors_are_alike(space, *anchor, search->guided_anchor))
            return true;
    return false;
}

/* The one start of a task that keeps the 2-core. */
static bool start_from_core(Search *search)
{
    Engine *engine = &search->engine;
    const Task *task = search->task;
    const Subgraph *subgraph = task->subgraph;
    if (search->has_started)
        return false;
    search->has_started = true;
    assert(engine->board.count == 0);
    engine->unbroken = 1;
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++) {
        if (!subgraph->core_degree[vertex])
            continue;
        const Position position = space_position(&task->space, task->guide[vertex]);
        if (graph_degree(&subgraph->graph, vertex) > subgraph->core_degree[vertex])
            assign(engine, vertex, position);
        else
            board_put(&engine->board, vertex, position);
    }
    return true;
}

/* False if every start has been tried. */
static bool start(Search *search)
{
    const Task *task = search->task;
    if (task->keeps_core)
        return start_from_core(search);
    const Vertex seed = task->subgraph->seed;
    Position anchor;
    do {
        if (!next_anchor(search, &anchor))
            return false;
    } while (space_sublattice(&task->space, anchor)->degree <
             graph_degree(&task->subgraph->graph, seed));
    rewind_to(&search->engine, 0);
    search->engine.unbroken = task->most_volume ? 1 : space_symmetries_about(&task->space, anchor);
    assert(search->engine.depth == 0 && search->engine.unbroken & 1);
    assign(&search->engine, seed, anchor);
    return true;
}

/* Once there is a layout the clock no longer counts, so that it never decides which one. */
static bool charge(Search *search, GError **error)
{
    const uint64_t work = search->engine.work - search->work_charged;
    if (search->layouts && work < BUDGET_INTERVAL)
        return true;
    search->work_charged = search->engine.work;
    return search->layouts ? monitor_report(search->budget->monitor, "searching", 0, 0, error)
                           : budget_spend(search->budget, work, error);
}

static bool run(Search *search, bool *goes_on, GError **error)
{
    Engine *engine = &search->engine;
    for (*goes_on = start(search);
         *goes_on && !search->is_content && engine->work <= search->most_work;) {
        bool has_advanced = false;
        if (!advance(search, &has_advanced, error) || !charge(search, error))
            return false;
        if (has_advanced)
            continue;
        if (search->layouts == 0 && search->dead_ends > search->restart_after && engine->depth)
            restart(search);
        else if (!backjump(engine, goes_on, error))
            return false;
        *goes_on = *goes_on || start(search);
    }
    return true;
}

G_GNUC_UNUSED static bool edges_are_bonds(const Task *task, const Cell *cells)
{
    const Graph *graph = &task->subgraph->graph;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        const Position position = space_position(&task->space, cells[vertex]);
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            if (neighbour < vertex && !space_nearby(&task->space, position, cells[neighbour]).to)
                return false;
    }
    return true;
}

bool embed(const Task *task, Budget *budget, Cell *cells, Outcome *outcome, GError **error)
{
    assert(task->subgraph->most_degree <= task->space.lattice->degree);
    assert(task->subgraph->seed && task->subgraph->seed <= task->subgraph->graph.order);
    assert(task->space.has_wraps == (wraps_count(&task->space.wraps) > 0));
    assert(!task->keeps_core || (task->guide && !task->most_volume));
    *outcome = (Outcome){0};
    Search search = {
        .task = task,
        .budget = budget,
        .cells = cells,
        .outcome = outcome,
        .most_work = task->most_work,
        .restart_after = FIRST_RESTART,
        .forks = FIRST_FORKS,
    };
    if (task->guide)
        search.guided_anchor = space_position(&task->space, task->guide[task->subgraph->seed]);
    bool is_unfinished = false;
    const bool has_run = engine_init(&search.engine, task, budget->monitor, error) &&
                         run(&search, &is_unfinished, error);
    if (search.layouts > 1)
        *task->optimising -= MIN(*task->optimising, search.engine.work - search.work_at_layout);
    engine_clear(&search.engine);

    outcome->finding = search.layouts  ? LAYOUT_FOUND
                       : is_unfinished ? LAYOUT_UNFINISHED
                                       : LAYOUT_IMPOSSIBLE;
    outcome->uniqueness = search.layouts > 1 ? GRIDREC_NOT_UNIQUE
                          : is_unfinished    ? GRIDREC_UNSETTLED
                                             : GRIDREC_UNIQUE;
    assert_slowly(outcome->finding != LAYOUT_FOUND || edges_are_bonds(task, cells));
    return has_run;
}
