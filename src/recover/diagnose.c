/* Says why a part has no layout, and looks for one edge without which it has. */
#include "recover/attempt.h"

enum {
    MOST_SUSPECTS = 256,
    LEAST_TRIALS = 8,
    TRIAL_VERTICES = 20000000,

    NAMES_IN_A_SENTENCE = 7
};

/* A breadth-first tree, grown until an edge closes an odd cycle. */
typedef struct {
    Frontier frontier;
    Vertex *parent;
    uint8_t *colour;
    uint32_t reached;
    Vertex clash[2];
    bool stops_at_clash;
} Colouring;

static void colouring_clear(Colouring *colouring)
{
    frontier_clear(&colouring->frontier);
    g_clear_pointer(&colouring->parent, array_free);
    g_clear_pointer(&colouring->colour, array_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Colouring, colouring_clear)

static bool colour_neighbours(void *data, Site site)
{
    Colouring *colouring = data;
    colouring->reached++;
    FOR_EACH_NEIGHBOUR (neighbour, &colouring->frontier.graph, site.port) {
        if (colouring->stops_at_clash &&
            colouring->colour[neighbour] == colouring->colour[site.port]) {
            colouring->clash[0] = site.port;
            colouring->clash[1] = neighbour;
            return false;
        }
        if (colouring->colour[neighbour])
            continue;
        colouring->colour[neighbour] = colouring->colour[site.port] ^ 3;
        colouring->parent[neighbour] = site.port;
        frontier_push(&colouring->frontier, (Site){.port = neighbour});
    }
    return true;
}

static bool colour_from(Colouring *colouring, const Attempt *attempt, const Part *part,
                        bool stops_at_clash, Vertex start, GError **error)
{
    colouring_clear(colouring);
    *colouring = (Colouring){.stops_at_clash = stops_at_clash};
    frontier_init(&colouring->frontier, &part->graph, attempt->workshop->effort.watch);
    if (!(colouring->parent = array_new(Vertex, (size_t)part->graph.order + 1, error)) ||
        !(colouring->colour = array_new(uint8_t, (size_t)part->graph.order + 1, error)))
        return false;
    colouring->colour[start] = 1;
    frontier_push(&colouring->frontier, (Site){.port = start});
    return frontier_spread(&colouring->frontier, colour_neighbours, colouring, error);
}

/* The first clash lies at the fault, so a second tree from there finds a short cycle. `*length` is
 * 0 if there is none; a witness holds the cycle in order, or its start. */
static bool find_odd_cycle(Attempt *attempt, const Lattice *lattice, size_t *length, GError **error)
{
    g_auto(Colouring) colouring = {0};
    *length = 0;
    if (!colour_from(&colouring, attempt, &attempt->part, lattice->is_bipartite, 1, error))
        return false;
    if (!colouring.clash[0])
        return true;
    if (!colour_from(&colouring, attempt, &attempt->part, true, colouring.clash[0], error))
        return false;

    Vertex other_side[MAX_WITNESS];
    size_t half = 0;
    Vertex a = colouring.clash[0];
    for (Vertex b = colouring.clash[1]; a != b; half++) {
        witness_add(&attempt->witness, a);
        other_side[half % MAX_WITNESS] = b;
        a = colouring.parent[a];
        b = colouring.parent[b];
    }
    *length = 2 * half + 1;
    witness_add(&attempt->witness, a);
    while (half > 0)
        witness_add(&attempt->witness, other_side[--half % MAX_WITNESS]);
    return true;
}

static Excerpt name_of(const Attempt *attempt, Vertex vertex)
{
    return network_excerpt(attempt->workshop->network, attempt->original[vertex]);
}

static void append_names(GString *cause, const Attempt *attempt, size_t first)
{
    const Witness *witness = &attempt->witness;
    for (size_t i = first; i < MIN(witness->count, first + NAMES_IN_A_SENTENCE); i++)
        g_string_append_printf(cause, i > first ? ", %s" : "%s",
                               name_of(attempt, witness->vertices[i]).string);
    if (witness->count > first + NAMES_IN_A_SENTENCE)
        g_string_append(cause, ", ...");
}

static void describe_crowd(Attempt *attempt, const Lattice *lattice, GString *cause)
{
    const Graph *graph = &attempt->part.graph;
    Vertex crowded = 1;
    while (graph_degree(graph, crowded) < attempt->part.most_degree)
        crowded++;
    witness_add(&attempt->witness, crowded);
    FOR_EACH_NEIGHBOUR (neighbour, graph, crowded)
        witness_add(&attempt->witness, neighbour);
    g_string_printf(cause, "vertex %s has %u neighbours, and a cell has only %u",
                    name_of(attempt, crowded).string, attempt->part.most_degree, lattice->degree);
}

static void describe_obstacle(Attempt *attempt, const Outcome *outcome, GString *cause)
{
    attempt->witness = outcome->witness;
    if (outcome->witness.count == 0) {
        witness_add(&attempt->witness, graph_least_degree(&attempt->part.graph, 0));
        g_string_printf(cause, "it has no corner, since even vertex %s has %u neighbours",
                        name_of(attempt, attempt->witness.vertices[0]).string,
                        attempt->part.least_degree);
        return;
    }
    const Excerpt stuck = name_of(attempt, outcome->witness.vertices[0]);
    if (outcome->obstacle == OBSTACLE_CELL_TAKEN) {
        g_string_printf(cause, "vertices %s and %s are forced into one cell", stuck.string,
                        name_of(attempt, outcome->witness.vertices[1]).string);
        return;
    }
    g_string_printf(cause,
                    outcome->obstacle == OBSTACLE_NO_CELL
                        ? "no cell is left for vertex %s by "
                        : "every way to place it ends in a clash, such as that of vertex %s with ",
                    stuck.string);
    append_names(cause, attempt, 1);
}

static bool describe(Attempt *attempt, const Lattice *lattice, const Outcome *outcome,
                     GString *cause, GError **error)
{
    size_t odd_length = 0;
    attempt->witness.count = 0;
    if (attempt->part.most_degree > lattice->degree) {
        describe_crowd(attempt, lattice, cause);
        return true;
    }
    if (wraps_count(&attempt->sketch.wraps)) {
        Outcome wrapped;
        if (!search_space(attempt, &attempt->part, space_new(lattice, attempt->sketch.wraps), false,
                          first_budget(&attempt->part), &wrapped, error))
            return false;
        if (wrapped.finding != LAYOUT_FOUND && wrapped.witness.count) {
            describe_obstacle(attempt, &wrapped, cause);
            g_string_prepend(cause, "it seems to wrap, but even so ");
            return true;
        }
    }
    if (!find_odd_cycle(attempt, lattice, &odd_length, error)) {
        return false;
    }
    if (odd_length) {
        g_string_printf(cause, "there is an odd cycle, of the %zu vertices ", odd_length);
        append_names(cause, attempt, 0);
    } else {
        describe_obstacle(attempt, outcome, cause);
    }
    return true;
}

typedef struct {
    Vertex ends[2];
    int guilt;
} Suspect;

typedef struct {
    const Part *part;
    const Lattice *lattice;
    Suspect list[MOST_SUSPECTS]; /* the most guilty first */
    size_t count;
} Suspects;

static void suspect(Suspects *suspects, Vertex a, Vertex b, int guilt)
{
    const Graph *graph = &suspects->part->graph;
    const uint32_t most = suspects->lattice->degree;
    const int crowded = (graph_degree(graph, a) > most) + (graph_degree(graph, b) > most);
    if (!suspects->part->cycle_degree[a] || !suspects->part->cycle_degree[b] ||
        (suspects->part->most_degree > most && !crowded))
        return;
    const Suspect new = {{MIN(a, b), MAX(a, b)},
                         guilt + 8 * crowded + 2 * !graph_is_on_square(graph, a, b)};
    for (size_t i = 0; i < suspects->count; i++)
        if (memcmp(suspects->list[i].ends, new.ends, sizeof new.ends) == 0)
            return;
    if (suspects->count == MOST_SUSPECTS)
        return;
    size_t place = suspects->count++;
    for (; place > 0 && suspects->list[place - 1].guilt < new.guilt; place--)
        suspects->list[place] = suspects->list[place - 1];
    suspects->list[place] = new;
}

/* The edges that the sketch could not make one step, if few; a few that are on no square; and those
 * around the witness. */
static void round_up(Suspects *suspects, const Attempt *attempt)
{
    const Graph *graph = &attempt->part.graph;
    const Board *board = &attempt->sketch.board;
    for (Vertex vertex = 1; vertex <= graph->order && suspects->count <= FEW_SEAM_EDGES; vertex++)
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            if (crosses_seam(board, suspects->lattice, vertex, neighbour))
                suspect(suspects, vertex, neighbour, 4);
    if (suspects->count > FEW_SEAM_EDGES)
        suspects->count = 0;

    const size_t far = suspects->count;
    for (Vertex vertex = 1; vertex <= graph->order && suspects->count <= far + FEW_SEAM_EDGES;
         vertex++)
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            if (neighbour > vertex && suspects->lattice->is_bipartite &&
                !graph_is_on_square(graph, vertex, neighbour))
                suspect(suspects, vertex, neighbour, 0);

    const Witness *witness = &attempt->witness;
    for (size_t i = 0; i < witness->count; i++)
        FOR_EACH_NEIGHBOUR (neighbour, graph, witness->vertices[i])
            suspect(suspects, witness->vertices[i], neighbour,
                    witness_has(witness, neighbour) ? 2 : 1);
    for (size_t i = 0; i < witness->count; i++)
        FOR_EACH_NEIGHBOUR (neighbour, graph, witness->vertices[i])
            FOR_EACH_NEIGHBOUR (next, graph, neighbour)
                suspect(suspects, neighbour, next, 0);
}

static bool fits_without(Attempt *attempt, const Space *space, const Vertex edge[2], bool *fits,
                         GError **error)
{
    g_auto(Part) rest = {0};
    g_auto(Colouring) colouring = {0};
    *fits = false;
    if (!part_without_edge(&attempt->part, edge[0], edge[1], &rest, attempt->workshop->effort.watch,
                           error) ||
        !colour_from(&colouring, attempt, &rest, space->lattice->is_bipartite && !space->has_wraps,
                     edge[0], error))
        return false;
    if (rest.most_degree > space->lattice->degree || colouring.clash[0] ||
        colouring.reached < rest.graph.order)
        return true;
    Outcome outcome;
    if (!search_space(attempt, &rest, *space, false, first_budget(&rest), &outcome, error))
        return false;
    *fits = outcome.finding == LAYOUT_FOUND;
    return true;
}

static void convict(Attempt *attempt, const Vertex edge[2], GString *cause)
{
    const Witness before = attempt->witness;
    attempt->witness = (Witness){{edge[0], edge[1]}, 2};
    for (size_t i = 0; i < before.count; i++)
        witness_add(&attempt->witness, before.vertices[i]);
    g_string_append_printf(cause, "; without the edge between %s and %s, the rest fits",
                           name_of(attempt, edge[0]).string, name_of(attempt, edge[1]).string);
}

bool diagnose(Attempt *attempt, const Lattice *lattice, const Outcome *outcome, GString *cause,
              GError **error)
{
    const Part *part = &attempt->part;
    attempt->has_culprit = false;
    if ((attempt->sketch.lattice != lattice &&
         !sketch_draw(&attempt->sketch, part, lattice, attempt->workshop, error)) ||
        !describe(attempt, lattice, outcome, cause, error))
        return false;

    const Space space = space_new(lattice, attempt->sketch.wraps);
    Suspects suspects = {.part = part, .lattice = lattice};
    round_up(&suspects, attempt);
    const size_t trials = MIN(suspects.count, LEAST_TRIALS + TRIAL_VERTICES / first_budget(part));
    for (size_t i = 0; i < trials && !attempt->has_culprit; i++) {
        if (!fits_without(attempt, &space, suspects.list[i].ends, &attempt->has_culprit, error))
            return false;
        if (attempt->has_culprit)
            convict(attempt, suspects.list[i].ends, cause);
    }
    return true;
}
