/* A cycle must close: a vertex can lie no farther from a placed one than any path between them is
 * long. Long paths without forks are jumped, so that a ring takes linear time. */
#include "embed/engine.h"

typedef struct {
    Engine *engine;
    Domain *domain;
    uint32_t forks_left;
    bool has_met_long_chain;
} Reach;

/* The next vertex of a path through the 2-core. */
static Vertex onward(const Subgraph *subgraph, Vertex previous, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, &subgraph->graph, vertex)
        if (neighbour != previous && subgraph->core_degree[neighbour])
            return neighbour;
    g_assert_not_reached();
}

/* Appends the chain that runs from `fork` through `next`, if it is long. */
static bool list_chain(Engine *engine, Vertex fork, Vertex next, uint32_t *count, GError **error)
{
    const Subgraph *subgraph = engine->subgraph;
    uint32_t last = *count;
    for (Vertex previous = fork, vertex = next; true;) {
        if (!array_reserve(&engine->chains, (size_t)last + 2, error))
            return false;
        engine->chains[last++] = previous;
        engine->chains[last] = vertex;
        if (subgraph->core_degree[vertex] != 2 || vertex == fork)
            break;
        const Vertex following = onward(subgraph, previous, vertex);
        previous = vertex;
        vertex = following;
    }
    if (last - *count < LONG_CHAIN)
        return true;
    for (uint32_t at = *count + 1; at < last; at++)
        engine->links[engine->chains[at]] = (Link){at, *count, last};
    *count = last + 1;
    return true;
}

static bool list_chains(Engine *engine, GError **error)
{
    assert(!engine->links && engine->board.count > 0);
    const Subgraph *subgraph = engine->subgraph;
    if (!(engine->links = array_new(Link, (size_t)subgraph->graph.order + 1, error)))
        return false;
    /* A ring has no fork, so it is cut where the search entered it. */
    Vertex cut = NO_VERTEX;
    for (uint32_t i = 0; subgraph_cycles(subgraph) == 1 && !cut; i++)
        cut = subgraph->core_degree[engine->board.trail[i]] || i + 1 == engine->board.count
                  ? engine->board.trail[i]
                  : NO_VERTEX;
    uint32_t count = 0;
    for (Vertex fork = 1; fork <= subgraph->graph.order; fork++) {
        if (subgraph->core_degree[fork] <= (fork == cut ? 0 : 2))
            continue;
        FOR_EACH_NEIGHBOUR (next, &subgraph->graph, fork)
            if (subgraph->core_degree[next] == 2 && !engine->links[next].last &&
                !list_chain(engine, fork, next, &count, error))
                return false;
    }
    return true;
}

/* Moves a site that has just entered a long chain to the last vertex before a placed one or the
 * fork. Chains fill from their ends, so bisection finds it; any other answer is a true path too. */
static Site jump(const Engine *engine, Vertex previous, Site site)
{
    const Link link = engine->links[site.port];
    assert(link.first < link.at && link.at < link.last);
    assert(engine->chains[link.at - 1] == previous || engine->chains[link.at + 1] == previous);
    const int64_t way = engine->chains[link.at - 1] == previous ? 1 : -1;
    int64_t near = 0;
    int64_t far = way > 0 ? link.last - link.at : link.at - link.first;
    while (far - near > 1) {
        const int64_t middle = (near + far) / 2;
        if (board_has(&engine->board, engine->chains[link.at + way * middle]))
            far = middle;
        else
            near = middle;
    }
    if (near > 0)
        engine->records[engine->chains[link.at + way * (near - 1)]].round = engine->round;
    site.port = engine->chains[link.at + way * near];
    site.cell.row += (int32_t)near;
    engine->records[site.port].round = engine->round;
    return site;
}

static void tether(Reach *reach, Vertex placed, uint32_t length)
{
    Engine *engine = reach->engine;
    for (Bonds rest = reach->domain->bonds; rest;) {
        const uint32_t bond = take_bond(&rest);
        if (!space_may_reach(&engine->space, engine_step(engine, reach->domain->from, bond),
                             board_cell(&engine->board, placed), length)) {
            reach->domain->bonds ^= 1U << bond;
            engine_add(engine, &engine->conflict, placed);
        }
    }
}

/* The site's row counts the steps from the start, and its column those since the last fork. */
static bool follow_paths(void *data, Site site)
{
    Reach *reach = data;
    Engine *engine = reach->engine;
    const uint8_t *core_degree = engine->subgraph->core_degree;
    const bool is_fork = core_degree[site.port] > 2;
    engine->work++;
    site.cell.row++;
    site.cell.column = is_fork ? 0 : site.cell.column + 1;
    reach->has_met_long_chain |= site.cell.column > LONG_CHAIN;
    FOR_EACH_NEIGHBOUR (neighbour, &engine->subgraph->graph, site.port) {
        if (!core_degree[neighbour] || engine->records[neighbour].round == engine->round)
            continue;
        engine->records[neighbour].round = engine->round;
        const Site next = {neighbour, site.cell};
        if (board_has(&engine->board, neighbour))
            tether(reach, neighbour, (uint32_t)site.cell.row);
        else if (engine->links && engine->links[neighbour].last)
            frontier_push(&engine->frontier, jump(engine, site.port, next));
        else
            frontier_push(&engine->frontier, next);
    }
    return !is_fork || --reach->forks_left > 0;
}

bool keep_within_reach(Engine *engine, Vertex vertex, uint32_t most_forks, Domain *domain,
                       GError **error)
{
    assert(!board_has(&engine->board, vertex) && board_has(&engine->board, domain->from));
    assert(most_forks > 0);
    if (!engine->subgraph->core_degree[vertex])
        return true;
    Reach reach = {engine, domain, most_forks, false};
    engine->records[vertex].round = engine->round;
    frontier_push(&engine->frontier, (Site){.port = vertex});
    const bool has_run = frontier_spread(&engine->frontier, follow_paths, &reach, error);
    engine->round++;
    return has_run && (!reach.has_met_long_chain || engine->links || list_chains(engine, error));
}
