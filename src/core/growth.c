#include "core/growth.h"

/* How many forced steps a probe follows before it takes the option to be viable, for each neighbour
 * of a cell beyond two. */
enum { PROBE_DEPTH_A_NEIGHBOUR = 5 };

static bool set_init(VertexSet *set, uint32_t order, uint8_t flag, GError **error)
{
    *set = (VertexSet){array_new(Vertex, order, error), 0, flag};
    return set->items != NULL;
}

bool growth_init(Growth *growth, const Part *part, Space space, const Watch *watch, GError **error)
{
    const uint32_t order = part->graph.order;
    *growth = (Growth){.part = part, .space = space, .round = 1, .most_placed = UINT32_MAX};
    frontier_init(&growth->frontier, &part->graph, watch);
    return board_init(&growth->board, order, space.lattice->dimensions, error) &&
           (growth->records = array_new(Record, (size_t)order + 1, error)) &&
           set_init(&growth->stalled, order, IS_STALLED, error) &&
           set_init(&growth->stalled_in_trees, order, IS_STALLED_IN_TREE, error) &&
           set_init(&growth->blamed, order, IS_BLAMED, error);
}

void growth_clear(Growth *growth)
{
    frontier_clear(&growth->frontier);
    board_clear(&growth->board);
    array_free(growth->records);
    array_free(growth->stalled.items);
    array_free(growth->stalled_in_trees.items);
    array_free(growth->blamed.items);
    *growth = (Growth){0};
}

void growth_wake(Growth *growth, Vertex vertex)
{
    if (board_has(&growth->board, vertex) || growth->records[vertex].round == growth->round)
        return;
    growth->records[vertex].round = growth->round;
    frontier_push(&growth->frontier, (Site){.port = vertex});
}

static inline void wake_neighbours(Growth *growth, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, &growth->part->graph, vertex)
        growth_wake(growth, neighbour);
}

void growth_put(Growth *growth, Vertex vertex, Cell cell)
{
    const Graph *graph = &growth->part->graph;
    board_put(&growth->board, vertex, cell);
    wake_neighbours(growth, vertex);

    /* A vertex that touches this cell without an edge has just lost room for its own neighbours. */
    Steps steps = lattice_steps(growth->space.lattice, cell);
    if (graph_degree(graph, vertex) == count_bits(steps))
        return;
    while (steps) {
        const Vertex occupant =
            board_at(&growth->board, space_step(&growth->space, cell, take_step(&steps)));
        if (occupant && !graph_has_edge(graph, vertex, occupant))
            wake_neighbours(growth, occupant);
    }
}

static inline bool settle(void *data, Site site)
{
    Growth *growth = data;
    const Vertex vertex = site.port;
    Record *record = &growth->records[vertex];
    record->round = 0;
    if (board_has(&growth->board, vertex))
        return true;
    Options options = growth_options(growth, vertex);
    if (!options.from)
        return true;

    if (has_several(options.steps)) {
        growth_add(growth, growth_stack_for(growth, vertex), vertex);
        /* The neighbours look ahead to these options, so they must hear of a change. */
        if (record->last_steps != options.steps) {
            record->flags &= (uint8_t)~WAS_PROBED;
            wake_neighbours(growth, vertex);
        }
        record->last_steps = (uint8_t)options.steps;
    } else if (options.steps) {
        growth_put(growth, vertex, growth_cell(growth, options.from, take_step(&options.steps)));
    } else if (growth->is_tolerant) {
        growth->first_trouble = growth->first_trouble ? growth->first_trouble : growth->board.count;
    } else {
        growth->stuck = vertex;
    }
    return !growth->stuck && growth->board.count < growth->most_placed;
}

bool growth_spread(Growth *growth, GError **error)
{
    growth->stuck = NO_VERTEX;
    const bool has_run = frontier_spread(&growth->frontier, settle, growth, error);
    growth->round++;
    return has_run;
}

/* Removes the options that soon lead to a vertex without any. */
static bool probe(Growth *growth, Vertex vertex, Options *options, GError **error)
{
    const uint32_t placed = growth->board.count;
    const bool is_tolerant = growth->is_tolerant;
    const size_t stalled[2] = {growth->stalled.count, growth->stalled_in_trees.count};
    bool has_run = true;
    growth->is_tolerant = false;
    growth->most_placed = placed + PROBE_DEPTH_A_NEIGHBOUR * (growth->space.lattice->degree - 2);
    for (Steps rest = options->steps; rest && has_several(options->steps) && has_run;) {
        const uint32_t step = take_step(&rest);
        growth_put(growth, vertex, growth_cell(growth, options->from, step));
        has_run = growth_spread(growth, error);
        if (growth->stuck)
            options->steps ^= 1U << step;
        while (growth->board.count > placed)
            board_take_back(&growth->board);
    }
    while (growth->stalled.count > stalled[0])
        growth_pop(growth, &growth->stalled);
    while (growth->stalled_in_trees.count > stalled[1])
        growth_pop(growth, &growth->stalled_in_trees);
    growth->is_tolerant = is_tolerant;
    growth->most_placed = UINT32_MAX;
    growth->stuck = NO_VERTEX;
    return has_run;
}

bool growth_spread_and_probe(Growth *growth, GError **error)
{
    if (!growth_spread(growth, error))
        return false;
    while (growth->probed < growth->stalled.count && !growth->stuck) {
        const Vertex vertex = growth->stalled.items[growth->probed++];
        Record *record = &growth->records[vertex];
        if (board_has(&growth->board, vertex) || record->flags & WAS_PROBED)
            continue;
        Options options = growth_options(growth, vertex);
        if (!probe(growth, vertex, &options, error))
            return false;
        record->flags |= WAS_PROBED;

        if (!options.steps || has_several(options.steps))
            continue;
        record->flags |= IS_PROVED_BY_PROBE;
        growth_put(growth, vertex, growth_cell(growth, options.from, take_step(&options.steps)));
        if (!growth_spread(growth, error))
            return false;
    }
    return true;
}
