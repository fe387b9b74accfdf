/* Which vertex to decide next, and which of its cells to try first. */
#include "embed/engine.h"

/* One unjoined touch outweighs any number of bends. */
static const int64_t TOUCH = (int64_t)1 << 32;

static bool is_open(const Engine *engine, Vertex vertex)
{
    if (board_has(&engine->board, vertex))
        return false;
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, vertex)
        if (board_has(&engine->board, neighbour))
            return true;
    return false;
}

/* Few cells, past failures and much that hangs on it make a vertex urgent. */
static uint32_t urgency(const Engine *engine, Vertex vertex, Domain domain)
{
    const Subgraph *subgraph = engine->subgraph;
    const uint32_t choices = count_bits(domain.bonds);
    const uint32_t burden = subgraph->core_degree[vertex]
                                ? subgraph->core_degree[vertex]
                                : graph_degree(&subgraph->graph, vertex) + subgraph->height[vertex];
    const uint32_t weight = 1U + engine->records[vertex].failures + burden;
    return choices > 1 ? weight * URGENCY_SCALE / (choices * choices) : UINT32_MAX - choices;
}

static Vertex pick_from(Engine *engine, VertexSet *stack, Domain *domain)
{
    Vertex rivals[RIVALS];
    size_t count = 0;
    while (count < RIVALS && stack->count) {
        /* After a long jump back, most of the stack is stale. */
        if (stack->count > FETCH_BURST) {
            const Vertex later = stack->items[stack->count - FETCH_BURST];
            prefetch(graph_slots(&engine->subgraph->graph, later));
            prefetch(&engine->board.assignments[later]);
            prefetch(&engine->records[later]);
        }
        rivals[count] = engine_pop(engine, stack);
        count += is_open(engine, rivals[count]);
    }

    Vertex best = NO_VERTEX;
    uint32_t most = 0;
    while (count > 0) {
        const Vertex vertex = rivals[--count];
        engine_add(engine, stack, vertex);
        const Domain own = find_domain(engine, vertex);
        assert(own.from);
        if (urgency(engine, vertex, own) >= most) {
            best = vertex;
            most = urgency(engine, vertex, own);
            *domain = own;
        }
    }
    return best;
}

Vertex pick_vertex(Engine *engine, Domain *domain)
{
    const Vertex vertex = pick_from(engine, &engine->stalled, domain);
    return vertex ? vertex : pick_from(engine, &engine->stalled_in_trees, domain);
}

/* How many more straight lines could pass through a vertex; 0 unless `last` completes its star. */
static int64_t bends_at(const Engine *engine, Vertex centre, Vertex last)
{
    const Assignment *assignments = engine->board.assignments;
    if (assignments[centre].time - 1 >= assignments[last].time)
        return 0;
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, centre)
        if (assignments[neighbour].time - 1 >= assignments[last].time)
            return 0;
    Bonds used = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, centre)
        used |= engine_nearby(engine, centre, assignments[neighbour].cell).to;
    const Bond *bonds = engine_sublattice(engine, centre)->bonds;
    uint32_t straight_ends = 0;
    for (Bonds rest = used; rest;)
        straight_ends += (bonds[take_bond(&rest)].opposite & used) != 0;
    return count_bits(used) / 2 - straight_ends / 2;
}

int64_t placement_cost(const Engine *engine, Vertex vertex)
{
    assert(board_has(&engine->board, vertex));
    const Graph *graph = &engine->subgraph->graph;
    const Assignment *assignments = engine->board.assignments;
    int64_t cost = bends_at(engine, vertex, vertex);
    FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
        cost += bends_at(engine, neighbour, vertex);
    for (Bonds rest = engine_sublattice(engine, vertex)->all; rest;) {
        const Vertex other =
            board_at(&engine->board, engine_step(engine, vertex, take_bond(&rest)).cell);
        if (other && assignments[other].time < assignments[vertex].time &&
            !graph_has_edge(graph, vertex, other))
            cost += TOUCH;
    }
    return cost;
}

/* Among cells of equal cost, the one straight across from another placed neighbour. */
static bool goes_straight(const Engine *engine, Vertex from, uint32_t bond)
{
    Bonds back = engine_sublattice(engine, from)->bonds[bond].opposite;
    const Vertex behind =
        back ? board_at(&engine->board, engine_step(engine, from, take_bond(&back)).cell)
             : NO_VERTEX;
    return behind && graph_has_edge(&engine->subgraph->graph, from, behind);
}

Bonds guided_bond(const Engine *engine, Vertex vertex, Domain domain)
{
    const Cell *guide = engine->task->guide;
    if (!guide || !engine->remembers || !engine->subgraph->core_degree[vertex])
        return 0;
    const Cell cell = space_fold(&engine->space, guide[vertex]);
    return domain.bonds & engine_nearby(engine, domain.from, cell).to;
}

uint32_t pick_bond(Engine *engine, Vertex vertex, Domain domain)
{
    assert(domain.bonds && !(domain.bonds & ~engine_sublattice(engine, domain.from)->all));
    Bonds known = has_several(domain.bonds) ? guided_bond(engine, vertex, domain) : domain.bonds;
    if (!known && engine->records[vertex].flags & IS_REMEMBERED)
        known = domain.bonds &
                engine_nearby(engine, domain.from, board_cell(&engine->board, vertex)).to;
    if (known)
        return take_bond(&known);

    uint32_t best = 0;
    int64_t least = INT64_MAX;
    while (domain.bonds) {
        const uint32_t bond = take_bond(&domain.bonds);
        board_put(&engine->board, vertex, engine_step(engine, domain.from, bond));
        const int64_t cost =
            2 * placement_cost(engine, vertex) - goes_straight(engine, domain.from, bond);
        board_take_back(&engine->board);
        if (cost < least) {
            least = cost;
            best = bond;
        }
    }
    return best;
}
