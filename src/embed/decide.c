/* Which vertex to decide next, and which of its cells to try first. */
#include "embed/solver.h"

/* One unjoined touch outweighs any number of bends. */
static const int64_t TOUCH = (int64_t)1 << 32;

static bool is_open(const Solver *solver, Vertex vertex)
{
    bool has_placed_neighbour = false;
    FOR_EACH_NEIGHBOUR (neighbour, &solver->subgraph->graph, vertex)
        has_placed_neighbour |= board_has(&solver->board, neighbour);
    return has_placed_neighbour && !board_has(&solver->board, vertex);
}

/* Few cells, past failures and much that hangs on it make a vertex urgent. */
static uint32_t urgency(const Solver *solver, Vertex vertex, Domain domain)
{
    const Subgraph *subgraph = solver->subgraph;
    const uint32_t choices = count_bits(domain.bonds);
    const uint32_t burden = subgraph->core_degree[vertex]
                                ? subgraph->core_degree[vertex]
                                : graph_degree(&subgraph->graph, vertex) + subgraph->height[vertex];
    const uint32_t weight = 1U + solver->records[vertex].failures + burden;
    return choices > 1 ? weight * 1024 / (choices * choices) : UINT32_MAX - choices;
}

static Vertex pick_from(Solver *solver, VertexSet *stack, Domain *domain)
{
    Vertex rivals[RIVALS];
    size_t count = 0;
    while (count < RIVALS && stack->count) {
        rivals[count] = solver_pop(solver, stack);
        count += is_open(solver, rivals[count]);
    }

    Vertex best = NO_VERTEX;
    uint32_t most = 0;
    while (count > 0) {
        const Vertex vertex = rivals[--count];
        solver_add(solver, stack, vertex);
        const Domain own = find_domain(solver, vertex);
        if (urgency(solver, vertex, own) >= most) {
            best = vertex;
            most = urgency(solver, vertex, own);
            *domain = own;
        }
    }
    return best;
}

Vertex pick_vertex(Solver *solver, Domain *domain)
{
    const Vertex vertex = pick_from(solver, &solver->stalled, domain);
    return vertex ? vertex : pick_from(solver, &solver->stalled_in_trees, domain);
}

/* How many more straight lines could pass through a vertex; 0 unless `last` completes its star. */
static int64_t bends_at(const Solver *solver, Vertex centre, Vertex last)
{
    const Assignment *assignments = solver->board.assignments;
    if (assignments[centre].time - 1 >= assignments[last].time)
        return 0;
    Bonds used = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &solver->subgraph->graph, centre) {
        if (assignments[neighbour].time - 1 >= assignments[last].time)
            return 0;
        used |= solver_nearby(solver, centre, assignments[neighbour].cell).to;
    }
    const Bond *bonds = solver_sublattice(solver, centre)->bonds;
    uint32_t straight_ends = 0;
    for (Bonds rest = used; rest;)
        straight_ends += (bonds[take_bond(&rest)].opposite & used) != 0;
    return count_bits(used) / 2 - straight_ends / 2;
}

int64_t placement_cost(const Solver *solver, Vertex vertex)
{
    const Graph *graph = &solver->subgraph->graph;
    const Assignment *assignments = solver->board.assignments;
    int64_t cost = bends_at(solver, vertex, vertex);
    FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
        cost += bends_at(solver, neighbour, vertex);
    for (Bonds rest = solver_sublattice(solver, vertex)->all; rest;) {
        const Vertex other =
            board_at(&solver->board, solver_step(solver, vertex, take_bond(&rest)).cell);
        if (other && assignments[other].time < assignments[vertex].time &&
            !graph_has_edge(graph, vertex, other))
            cost += TOUCH;
    }
    return cost;
}

/* Among cells of equal cost, the one straight across from another placed neighbour. */
static bool goes_straight(const Solver *solver, Vertex from, uint32_t bond)
{
    Bonds back = solver_sublattice(solver, from)->bonds[bond].opposite;
    const Vertex behind =
        back ? board_at(&solver->board, solver_step(solver, from, take_bond(&back)).cell)
             : NO_VERTEX;
    return behind && graph_has_edge(&solver->subgraph->graph, from, behind);
}

Bonds guided_bond(const Solver *solver, Vertex vertex, Domain domain)
{
    const Cell *guide = solver->task->guide;
    if (!guide || !solver->remembers || !solver->subgraph->core_degree[vertex])
        return 0;
    const Cell cell = space_fold(&solver->space, guide[vertex]);
    return domain.bonds & solver_nearby(solver, domain.from, cell).to;
}

uint32_t pick_bond(Solver *solver, Vertex vertex, Domain domain)
{
    Bonds known = has_several(domain.bonds) ? guided_bond(solver, vertex, domain) : domain.bonds;
    if (!known && solver->records[vertex].flags & IS_REMEMBERED)
        known = domain.bonds &
                solver_nearby(solver, domain.from, board_cell(&solver->board, vertex)).to;
    if (known)
        return take_bond(&known);

    uint32_t best = 0;
    int64_t least = INT64_MAX;
    while (domain.bonds) {
        const uint32_t bond = take_bond(&domain.bonds);
        board_put(&solver->board, vertex, solver_step(solver, domain.from, bond));
        const int64_t cost =
            2 * placement_cost(solver, vertex) - goes_straight(solver, domain.from, bond);
        board_take_back(&solver->board);
        if (cost < least) {
            least = cost;
            best = bond;
        }
    }
    return best;
}
