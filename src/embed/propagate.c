/* Places whatever is forced, breadth first and in linear time. */
#include "embed/engine.h"

static inline void wake_neighbours(Engine *engine, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, vertex) {
        Record *record = &engine->records[neighbour];
        const bool wakes = !board_has(&engine->board, neighbour) & (record->round != engine->round);
        record->round += (engine->round - record->round) * wakes;
        frontier_push_if(&engine->frontier, neighbour, wakes);
    }
}

static void note_extremes(Engine *engine, Vertex vertex)
{
    const Board *board = &engine->board;
    const Cell cell = board_cell(board, vertex);
    Extremes *extremes = &engine->extremes[board->count];
    *extremes = extremes[-1];
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        if (board->count == 1 || cell.at[axis] < board_cell(board, extremes->least[axis]).at[axis])
            extremes->least[axis] = vertex;
        if (board->count == 1 || cell.at[axis] > board_cell(board, extremes->most[axis]).at[axis])
            extremes->most[axis] = vertex;
    }
}

G_GNUC_UNUSED static bool touches_placed_neighbours(const Engine *engine, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, vertex)
        if (board_has(&engine->board, neighbour) &&
            !engine_nearby(engine, vertex, board_cell(&engine->board, neighbour)).to)
            return false;
    return true;
}

G_ALWAYS_INLINE static inline void put_and_wake(Engine *engine, Vertex vertex, Position position)
{
    const Graph *graph = &engine->subgraph->graph;
    board_put(&engine->board, vertex, position);
    assert_slowly(touches_placed_neighbours(engine, vertex));
    if (engine->extremes)
        note_extremes(engine, vertex);
    wake_neighbours(engine, vertex);

    /* A vertex that touches this cell without an edge has just lost room for its own neighbours. */
    const Sublattice *own = space_sublattice(&engine->space, position);
    for (Bonds rest = graph_degree(graph, vertex) == own->degree ? 0 : own->all; rest;) {
        const Vertex occupant =
            board_at(&engine->board, space_step(&engine->space, position, take_bond(&rest)).cell);
        if (occupant && !graph_has_edge(graph, vertex, occupant))
            wake_neighbours(engine, occupant);
    }
}

void assign(Engine *engine, Vertex vertex, Position position)
{
    put_and_wake(engine, vertex, position);
}

static inline bool settle(void *data, Site site)
{
    Engine *engine = data;
    const Vertex vertex = site.port;
    Record *record = &engine->records[vertex];
    record->round = 0;
    if (board_has(&engine->board, vertex))
        return true;
    Domain domain = find_domain(engine, vertex);
    if (!domain.from)
        return true;

    if (has_several(domain.bonds)) {
        engine_add(engine, engine_stack_for(engine, vertex), vertex);
        /* The neighbours look ahead to this domain, so they must hear of a change. */
        const uint8_t digest = (uint8_t)((domain.bonds - 1) % UINT8_MAX + 1);
        if (record->last_domain != digest) {
            record->flags &= (uint8_t)~WAS_PROBED;
            if (count_bits(domain.bonds) <= SPARSE_DEGREE)
                wake_neighbours(engine, vertex);
        }
        record->last_domain = digest;
    } else if (domain.bonds) {
        put_and_wake(engine, vertex, engine_step(engine, domain.from, take_bond(&domain.bonds)));
    } else {
        engine->stuck = vertex;
    }
    return !engine->stuck && engine->board.count < engine->most_placed;
}

bool propagate(Engine *engine, GError **error)
{
    engine->stuck = NO_VERTEX;
    const bool has_run = frontier_spread(&engine->frontier, settle, engine, error);
    engine->round++;
    assert(!engine->stuck || !board_has(&engine->board, engine->stuck));
    return has_run;
}

/* Removes the cells that soon lead to an empty domain. */
static bool probe(Engine *engine, Vertex vertex, Domain *domain, GError **error)
{
    /* It takes vertices back without updating the cost. */
    assert(engine->costed == UINT32_MAX);
    assert(engine->most_placed == UINT32_MAX && !engine->stuck);
    const uint32_t placed = engine->board.count;
    const size_t stalled[2] = {engine->stalled.count, engine->stalled_in_trees.count};
    bool has_run = true;
    engine->most_placed = placed + PROBE_DEPTH * (MAX(engine->space.lattice->degree, 3U) - 2);
    for (Bonds rest = domain->bonds; rest && has_several(domain->bonds) && has_run;) {
        const uint32_t bond = take_bond(&rest);
        assign(engine, vertex, engine_step(engine, domain->from, bond));
        has_run = propagate(engine, error);
        if (engine->stuck)
            domain->bonds ^= 1U << bond;
        while (engine->board.count > placed)
            board_take_back(&engine->board);
    }
    while (engine->stalled.count > stalled[0])
        engine_pop(engine, &engine->stalled);
    while (engine->stalled_in_trees.count > stalled[1])
        engine_pop(engine, &engine->stalled_in_trees);
    assert(engine->board.count == placed);
    engine->most_placed = UINT32_MAX;
    engine->stuck = NO_VERTEX;
    return has_run;
}

bool propagate_and_probe(Engine *engine, GError **error)
{
    if (!propagate(engine, error))
        return false;
    while (engine->probed < engine->stalled.count && !engine->stuck) {
        const Vertex vertex = engine->stalled.items[engine->probed++];
        Record *record = &engine->records[vertex];
        if (board_has(&engine->board, vertex) || record->flags & WAS_PROBED)
            continue;
        Domain domain = find_domain(engine, vertex);
        if (!probe(engine, vertex, &domain, error))
            return false;
        record->flags |= WAS_PROBED;

        if (!domain.bonds || has_several(domain.bonds))
            continue;
        record->flags |= IS_PROVED_BY_PROBE;
        assign(engine, vertex, engine_step(engine, domain.from, take_bond(&domain.bonds)));
        if (!propagate(engine, error))
            return false;
    }
    return true;
}
