/* Best-first growth. A vertex whose placed neighbours agree on one cell takes it at once, through
 * the frontier. The others wait until that runs dry, and then go in the order of how clearly the
 * vote on their cell is won, so that guesses and the ends of false edges come last. Several
 * openings are compared on a small patch. At the end, weakly held vertices near dropped edges are
 * lifted and grown again, now with all their surroundings to vote. */
#include "recover/unroll.h"

#include "base/random.h"
#include "recover/choose_cell.h"

/* The queues in which vertices wait; the highest goes first. */
typedef enum {
    NOT_QUEUED,
    GUESS,
    TIE,
    UNCLEAR,
    FIRST_LEAD,
    UNCOUNTED = FIRST_LEAD + 2 * NEIGHBOUR_VOTE,
    RANKS
} Rank;

typedef struct {
    Vertex *items; /* may be stale: `ranks` says where a vertex waits now */
    size_t head, count;
} Queue;

typedef struct {
    PartialLayout partial;
    Budget *budget;
    Frontier frontier;
    uint8_t *ranks;
    Queue queues[RANKS];
    uint32_t most_placed, placed_at_recount;
    Vertex centre; /* unless NO_VERTEX, only its neighbours are placed */
    GError *trouble;
} Growth;

static void growth_clear(Growth *growth)
{
    board_clear(&growth->partial.board);
    frontier_clear(&growth->frontier);
    array_free(growth->ranks);
    for (Rank rank = 0; rank < RANKS; rank++)
        array_free(growth->queues[rank].items);
    g_clear_error(&growth->trouble);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Growth, growth_clear)

void unrolling_clear(Unrolling *unrolling)
{
    array_free(unrolling->cells);
    array_free(unrolling->placed);
    array_free(unrolling->free_bonds);
    array_free(unrolling->dropped.items);
    array_free(unrolling->seams.items);
    *unrolling = (Unrolling){0};
}

void unrolling_move(Unrolling *to, Unrolling *from)
{
    assert(to != from);
    unrolling_clear(to);
    *to = *from;
    *from = (Unrolling){0};
}

static void enqueue(Growth *growth, Vertex vertex, Rank rank)
{
    assert(rank > NOT_QUEUED && rank < RANKS);
    Queue *queue = &growth->queues[rank];
    if (growth->ranks[vertex] == rank || growth->trouble ||
        !array_reserve(&queue->items, queue->count + 1, &growth->trouble))
        return;
    growth->ranks[vertex] = (uint8_t)rank;
    queue->items[queue->count++] = vertex;
}

/* NO_VERTEX once the queue is empty. */
static Vertex dequeue(Growth *growth, Rank rank)
{
    Queue *queue = &growth->queues[rank];
    while (queue->head < queue->count) {
        const Vertex vertex = queue->items[queue->head++];
        if (growth->ranks[vertex] != rank)
            continue;
        growth->ranks[vertex] = NOT_QUEUED;
        if (!board_has(&growth->partial.board, vertex))
            return vertex;
    }
    queue->head = queue->count = 0;
    return NO_VERTEX;
}

static inline void place(Growth *growth, Vertex vertex, Position position)
{
    board_put(&growth->partial.board, vertex, position);
    FOR_EACH_NEIGHBOUR (neighbour, growth->partial.graph, vertex)
        if (!board_has(&growth->partial.board, neighbour))
            frontier_push(&growth->frontier, (Site){.port = neighbour});
}

static inline bool place_if_agreed(void *data, Site site)
{
    Growth *growth = data;
    Position position;
    if (board_has(&growth->partial.board, site.port) ||
        (growth->centre && !graph_has_edge(growth->partial.graph, growth->centre, site.port)))
        return true;
    if (find_agreed_cell(&growth->partial, site.port, &position))
        place(growth, site.port, position);
    else
        enqueue(growth, site.port, UNCOUNTED);
    return growth->partial.board.count < growth->most_placed;
}

static bool is_unopposed(Choice choice)
{
    return choice.lead == choice.votes && choice.votes >= UNOPPOSED_VOTES;
}

/* Places a vertex from the queue of that rank if it still deserves that rank; else moves it. */
static void review(Growth *growth, Vertex vertex, Rank rank)
{
    const bool is_thorough = rank <= UNCLEAR;
    const Choice choice = choose_cell(&growth->partial, vertex, is_thorough);
    const bool is_seconded = choice.votes > NEIGHBOUR_VOTE;
    const int32_t lead = MIN(choice.lead, choice.votes - NEIGHBOUR_VOTE);
    const Rank deserved = is_unopposed(choice) ? UNCOUNTED
                          : lead > 0           ? (Rank)MIN(FIRST_LEAD + lead - 1, UNCOUNTED - 1)
                          : !is_thorough       ? UNCLEAR
                          : is_seconded        ? TIE
                                               : GUESS;
    if (choice.votes && deserved >= rank)
        place(growth, vertex, choice.position);
    else if (choice.votes)
        enqueue(growth, vertex, deserved);
}

/* What was placed since may have settled a guess. Counting again only after as much growth keeps
 * the time linear. */
static bool recount_guesses(Growth *growth)
{
    size_t waiting = 0;
    for (Rank rank = GUESS; rank <= TIE; rank++)
        waiting += growth->queues[rank].count - growth->queues[rank].head;
    const size_t grown = growth->partial.board.count - growth->placed_at_recount;
    if (!grown || !waiting || RECOUNT_SHARE * grown < waiting)
        return false;
    growth->placed_at_recount = growth->partial.board.count;
    for (Rank rank = TIE; rank >= GUESS; rank--)
        for (Vertex vertex; (vertex = dequeue(growth, rank));)
            enqueue(growth, vertex, UNCLEAR);
    return true;
}

G_GNUC_UNUSED static bool is_at_rest(const Growth *growth)
{
    for (Rank rank = 0; rank < RANKS; rank++)
        if (growth->queues[rank].count)
            return false;
    return !growth->frontier.waves.head;
}

static bool grow(Growth *growth, uint32_t most_placed, GError **error)
{
    growth->most_placed = most_placed;
    growth->placed_at_recount = 0;
    for (Rank rank = UNCOUNTED; rank != NOT_QUEUED && !growth->trouble;) {
        if (growth->frontier.waves.head || growth->frontier.trouble) {
            rank = UNCOUNTED;
            if (!frontier_spread(&growth->frontier, place_if_agreed, growth, error))
                return false;
        }
        if (rank == TIE && recount_guesses(growth))
            rank = UNCLEAR;
        const Vertex vertex = dequeue(growth, rank);
        if (!vertex)
            rank--;
        else if (growth->partial.board.count < most_placed)
            review(growth, vertex, rank);
        if (!budget_spend(growth->budget, growth->partial.work, error))
            return false;
        growth->partial.work = 0;
    }
    assert(growth->trouble || is_at_rest(growth));
    if (!growth->trouble)
        return true;
    g_propagate_error(error, g_steal_pointer(&growth->trouble));
    return false;
}

/* Goes on from a patch round the first vertex in the order of the numbers, which is breadth first
 * and so stays in the cache. Whatever is in doubt is left to grow(). */
static void sweep(Growth *growth)
{
    PartialLayout *partial = &growth->partial;
    for (Vertex vertex = 1; vertex <= partial->graph->order; vertex++) {
        Choice choice = {0};
        if (board_has(&partial->board, vertex))
            continue;
        if (find_agreed_cell(partial, vertex, &choice.position) ||
            is_unopposed(choice = choose_cell(partial, vertex, false)))
            board_put(&partial->board, vertex, choice.position);
        else
            enqueue(growth, vertex, UNCOUNTED);
    }
}

typedef struct {
    Vertex vertex;
    Position position;
    int64_t fit;
} Opening;

/* A well-connected vertex, on a cell with room for its neighbours if there is one. */
static Opening draw_opening(const Subgraph *subgraph, const Space *space, Random *random)
{
    const uint32_t order = subgraph->graph.order;
    Opening opening = {0};
    for (uint32_t i = 0, most = 0; i < OPENING_DRAWS; i++) {
        const Vertex vertex = 1 + random_up_to(random, order);
        const uint32_t degree = subgraph->core_degree[vertex];
        const uint32_t merit = degree > space->lattice->degree ? 1 : 1 + degree;
        opening.vertex = merit > most ? vertex : opening.vertex;
        most = MAX(most, merit);
    }
    const uint32_t degree =
        MIN(graph_degree(&subgraph->graph, opening.vertex), space->lattice->degree);
    Position anchor;
    uint32_t fitting = 0;
    for (uint32_t index = 0; space_next_anchor(space, order, &index, &anchor);)
        if (space_sublattice(space, anchor)->degree >= degree &&
            random_up_to(random, ++fitting) == 0)
            opening.position = anchor;
    return opening;
}

static bool grow_from(Growth *growth, Opening opening, uint32_t most_placed, GError **error)
{
    assert(opening.vertex && is_at_rest(growth));
    while (growth->partial.board.count)
        board_take_back(&growth->partial.board);
    place(growth, opening.vertex, opening.position);
    /* Long bonds force whole lines and planes, beside which every vertex would wait on the same
     * guess. A vertex with all its bonds settles every axis first. */
    const Lattice *lattice = growth->partial.space.lattice;
    const Graph *graph = growth->partial.graph;
    if (lattice->reach > 1 && graph_degree(graph, opening.vertex) == lattice->degree) {
        growth->centre = opening.vertex;
        if (!grow(growth, most_placed, error))
            return false;
        growth->centre = NO_VERTEX;
        FOR_EACH_NEIGHBOUR (near, graph, opening.vertex)
            FOR_EACH_NEIGHBOUR (far, graph, near)
                frontier_push(&growth->frontier, (Site){.port = far});
    }
    return grow(growth, most_placed, error);
}

/* With every bond there, any vertex opens as well as the first, and the order matters little. */
static bool sweeps(const Subgraph *subgraph, const Space *space, uint64_t seed)
{
    return seed == 0 && !space->has_wraps && subgraph_is_regular(subgraph, space->lattice->degree);
}

static bool find_best_opening(Growth *growth, const Subgraph *subgraph, uint64_t seed,
                              Opening *best, GError **error)
{
    Random random = {seed};
    best->fit = INT64_MIN;
    for (uint32_t i = 0; i < OPENINGS; i++) {
        Opening opening = draw_opening(subgraph, &growth->partial.space, &random);
        if (sweeps(subgraph, &growth->partial.space, seed))
            opening.vertex = 1;
        /* Near a rim, long bonds are easily taken for short ones, and drop nothing at first. */
        else if (seed == 0 && i == 0 && growth->partial.space.lattice->reach > 1)
            opening.vertex = subgraph->seed;
        if (!grow_from(growth, opening, OPENING_VERTICES, error))
            return false;
        bool is_flawless =
            growth->partial.board.count >= MIN(OPENING_VERTICES, subgraph->graph.order);
        opening.fit = measure_fit(&growth->partial, &is_flawless);
        *best = is_flawless || opening.fit > best->fit ? opening : *best;
        if (is_flawless)
            break;
    }
    return true;
}

static bool growth_init(Growth *growth, const Subgraph *subgraph, Space space, uint64_t seed,
                        Budget *budget, GError **error)
{
    const Graph *graph = &subgraph->graph;
    const uint32_t degree = space.lattice->degree;
    /* On a dense lattice a few true neighbours leave a choice. With a false one they often agree,
     * on a cell whose owner is then pushed into another's, and so on across the graph. Votes are
     * slow, so they wait for a sign of false edges: a crowded vertex, or a first try that failed.
     */
    const uint32_t too_few = subgraph->most_degree > degree || seed ? degree / QUORUM_SHARE : 0;
    *growth = (Growth){.partial = {.graph = graph, .space = space, .quorum = too_few + 1},
                       .budget = budget};
    frontier_init(&growth->frontier, graph, budget->monitor);
    return board_init(&growth->partial.board, graph->order, space.lattice->dimensions, error) &&
           (growth->ranks = array_new(uint8_t, (size_t)graph->order + 1, error));
}

bool measure_opening(const Subgraph *subgraph, Space space, Budget *budget, int64_t *fit,
                     GError **error)
{
    g_auto(Growth) growth = {0};
    Opening best = {0};
    const bool has_run = growth_init(&growth, subgraph, space, 0, budget, error) &&
                         find_best_opening(&growth, subgraph, 0, &best, error);
    *fit = best.fit;
    return has_run;
}

static bool is_weakly_held(const PartialLayout *partial, Vertex vertex)
{
    return 2 * count_kept(partial, vertex) <=
           MAX(partial->space.lattice->degree, (uint32_t)WEAK_DEGREE);
}

/* Marks a vertex, and weakly held ones up to `steps` away. */
static void mark_for_lifting(Growth *growth, Vertex vertex, uint32_t steps)
{
    enqueue(growth, vertex, UNCOUNTED);
    FOR_EACH_NEIGHBOUR (neighbour, growth->partial.graph, vertex)
        if (steps && !growth->ranks[neighbour] && is_weakly_held(&growth->partial, neighbour))
            mark_for_lifting(growth, neighbour, steps - 1);
}

/* Grows the weak vertices near dropped edges again. Where bonds make triangles, a vertex that is
 * one cell off keeps many of its edges, so the ends of one that only just misses count as weak. */
static bool polish(Growth *growth, const Edges *dropped, uint32_t steps, GError **error)
{
    /* The queue is about to list the vertices to lift, and no others. */
    assert(is_at_rest(growth) && growth->partial.board.count > 0);
    const Space *space = &growth->partial.space;
    Board *board = &growth->partial.board;
    for (size_t i = 0; i < dropped->count; i++) {
        const Vertex *ends = dropped->items[i].ends;
        const bool is_near_miss =
            space->lattice->triangles &&
            space_may_reach(space, board_position(board, ends[0]), board_cell(board, ends[1]), 2);
        for (size_t end = 0; end < 2; end++)
            if (!growth->ranks[ends[end]] &&
                (is_near_miss || is_weakly_held(&growth->partial, ends[end])))
                mark_for_lifting(growth, ends[end], steps);
    }
    const Queue *lifted = &growth->queues[UNCOUNTED];
    board_lift(board, lifted->items, MIN(lifted->count, board->count - 1));
    return grow(growth, UINT32_MAX, error);
}

/* Polishes while that saves edges, and gives the best state. */
static bool finish(Growth *growth, const Subgraph *subgraph, Unrolling *unrolling, GError **error)
{
    const PartialLayout *partial = &growth->partial;
    if (!list_dropped(partial, unrolling, error) || !copy_cells(partial, unrolling, error))
        return false;
    /* With every bond there, no vertex is weakly held. */
    const uint32_t polishes =
        subgraph_is_regular(subgraph, partial->space.lattice->degree) ? 0 : POLISHES;
    for (uint32_t round = 0; round < polishes && unrolling->lost; round++) {
        g_auto(Unrolling) polished = {.space = partial->space, .seed = unrolling->seed};
        if (!polish(growth, &unrolling->dropped, round + 1, error) ||
            !list_dropped(partial, &polished, error))
            return false;
        if (polished.lost >= unrolling->lost)
            break;
        unrolling_move(unrolling, &polished);
        if (!copy_cells(partial, unrolling, error))
            return false;
    }
    assert(unrolling->seams.count <= unrolling->dropped.count);
    assert(unrolling->dropped.count <= unrolling->lost && unrolling->lost <= subgraph->edges);
    return true;
}

bool unroll(const Subgraph *subgraph, Space space, uint64_t seed, Budget *budget,
            Unrolling *unrolling, GError **error)
{
    g_auto(Growth) growth = {0};
    Opening opening = {0};
    unrolling_clear(unrolling);
    *unrolling = (Unrolling){.space = space, .seed = seed};
    const bool is_swept = sweeps(subgraph, &space, seed);
    if (!growth_init(&growth, subgraph, space, seed, budget, error) ||
        !find_best_opening(&growth, subgraph, seed, &opening, error) ||
        !grow_from(&growth, opening, is_swept ? OPENING_VERTICES : UINT32_MAX, error))
        return false;
    if (is_swept)
        sweep(&growth);
    return grow(&growth, UINT32_MAX, error) && finish(&growth, subgraph, unrolling, error);
}

bool unroll_again(const Subgraph *subgraph, Space space, const Unrolling *start, Budget *budget,
                  Unrolling *unrolling, GError **error)
{
    assert(start != unrolling && start->cells && start->space.lattice == space.lattice);
    g_auto(Growth) growth = {0};
    unrolling_clear(unrolling);
    *unrolling = (Unrolling){.space = space, .seed = start->seed};
    if (!growth_init(&growth, subgraph, space, start->seed, budget, error))
        return false;
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++) {
        const Position position = space_position(&space, start->cells[vertex]);
        if (bits_has(start->placed, vertex) && !board_at(&growth.partial.board, position.cell))
            board_put(&growth.partial.board, vertex, position);
        else
            enqueue(&growth, vertex, UNCOUNTED);
    }
    return grow(&growth, UINT32_MAX, error) && finish(&growth, subgraph, unrolling, error);
}
