/* Places whatever is forced, breadth first and in linear time. */
#include "embed/solver.h"

static inline void wake_neighbours(Solver *solver, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, &solver->subgraph->graph, vertex) {
        Record *record = &solver->records[neighbour];
        if (board_has(&solver->board, neighbour) || record->round == solver->round)
            continue;
        record->round = solver->round;
        frontier_push(&solver->frontier, (Site){.port = neighbour});
    }
}

static void note_extremes(Solver *solver, Vertex vertex, Cell cell)
{
    const Board *board = &solver->board;
    Extremes *extremes = &solver->extremes[board->count];
    *extremes = extremes[-1];
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        if (board->count == 1 || cell.at[axis] < board_cell(board, extremes->least[axis]).at[axis])
            extremes->least[axis] = vertex;
        if (board->count == 1 || cell.at[axis] > board_cell(board, extremes->most[axis]).at[axis])
            extremes->most[axis] = vertex;
    }
}

void assign(Solver *solver, Vertex vertex, Position position)
{
    const Graph *graph = &solver->subgraph->graph;
    board_put(&solver->board, vertex, position);
    if (solver->extremes)
        note_extremes(solver, vertex, position.cell);
    wake_neighbours(solver, vertex);

    /* A vertex that touches this cell without an edge has just lost room for its own neighbours. */
    const Sublattice *own = space_sublattice(&solver->space, position);
    for (Bonds rest = graph_degree(graph, vertex) == own->degree ? 0 : own->all; rest;) {
        const Vertex occupant =
            board_at(&solver->board, space_step(&solver->space, position, take_bond(&rest)).cell);
        if (occupant && !graph_has_edge(graph, vertex, occupant))
            wake_neighbours(solver, occupant);
    }
}

static inline bool settle(void *data, Site site)
{
    Solver *solver = data;
    const Vertex vertex = site.port;
    Record *record = &solver->records[vertex];
    record->round = 0;
    if (board_has(&solver->board, vertex))
        return true;
    Domain domain = find_domain(solver, vertex);
    if (!domain.from)
        return true;

    if (has_several(domain.bonds)) {
        solver_add(solver, solver_stack_for(solver, vertex), vertex);
        /* The neighbours look ahead to this domain, so they must hear of a change. */
        const uint8_t digest = (uint8_t)((domain.bonds - 1) % UINT8_MAX + 1);
        if (record->last_domain != digest) {
            record->flags &= (uint8_t)~WAS_PROBED;
            if (count_bits(domain.bonds) <= SPARSE_DEGREE)
                wake_neighbours(solver, vertex);
        }
        record->last_domain = digest;
    } else if (domain.bonds) {
        assign(solver, vertex, solver_step(solver, domain.from, take_bond(&domain.bonds)));
    } else {
        solver->stuck = vertex;
    }
    return !solver->stuck && solver->board.count < solver->most_placed;
}

bool propagate(Solver *solver, GError **error)
{
    solver->stuck = NO_VERTEX;
    const bool has_run = frontier_spread(&solver->frontier, settle, solver, error);
    solver->round++;
    return has_run;
}

/* Removes the cells that soon lead to an empty domain. */
static bool probe(Solver *solver, Vertex vertex, Domain *domain, GError **error)
{
    const uint32_t placed = solver->board.count;
    const size_t stalled[2] = {solver->stalled.count, solver->stalled_in_trees.count};
    bool has_run = true;
    solver->most_placed = placed + PROBE_DEPTH * (MAX(solver->space.lattice->degree, 3U) - 2);
    for (Bonds rest = domain->bonds; rest && has_several(domain->bonds) && has_run;) {
        const uint32_t bond = take_bond(&rest);
        assign(solver, vertex, solver_step(solver, domain->from, bond));
        has_run = propagate(solver, error);
        if (solver->stuck)
            domain->bonds ^= 1U << bond;
        while (solver->board.count > placed)
            board_take_back(&solver->board);
    }
    while (solver->stalled.count > stalled[0])
        solver_pop(solver, &solver->stalled);
    while (solver->stalled_in_trees.count > stalled[1])
        solver_pop(solver, &solver->stalled_in_trees);
    solver->most_placed = UINT32_MAX;
    solver->stuck = NO_VERTEX;
    return has_run;
}

bool propagate_and_probe(Solver *solver, GError **error)
{
    if (!propagate(solver, error))
        return false;
    while (solver->probed < solver->stalled.count && !solver->stuck) {
        const Vertex vertex = solver->stalled.items[solver->probed++];
        Record *record = &solver->records[vertex];
        if (board_has(&solver->board, vertex) || record->flags & WAS_PROBED)
            continue;
        Domain domain = find_domain(solver, vertex);
        if (!probe(solver, vertex, &domain, error))
            return false;
        record->flags |= WAS_PROBED;

        if (!domain.bonds || has_several(domain.bonds))
            continue;
        record->flags |= IS_PROVED_BY_PROBE;
        assign(solver, vertex, solver_step(solver, domain.from, take_bond(&domain.bonds)));
        if (!propagate(solver, error))
            return false;
    }
    return true;
}
