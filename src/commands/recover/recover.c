/* Takes a network apart into connected components, has each laid out, the largest first, and
 * gathers the results. A repair takes a component apart again, without the edges that it drops. */
#include "core/walk.h"
#include "recover/subproblem.h"

#include <stdlib.h>

/* A graph to be taken apart: the network's, or what a repair has left of one component. */
typedef struct {
    const Graph *graph;
    const Vertex *original;   /* by vertex; NULL for the network's */
    const Unrolling *picture; /* of a repair */
    const Lattice *runner_up; /* likewise */
    Vertex *order;            /* breadth first, one component after another */
    uint32_t *label;          /* by vertex: its number within its component */
} Whole;

typedef struct {
    uint32_t first, count; /* in `order` */
} Span;

typedef struct {
    Context context;
    uint32_t *component_of; /* by vertex of the network, from 1 */
} Recovery;

static bool lay_out(Recovery *recovery, Whole *whole, GError **error);

static void subproblem_clear(Subproblem *subproblem)
{
    subgraph_clear(&subproblem->subgraph);
    unrolling_clear(&subproblem->picture);
    array_free(subproblem->original);
    array_free(subproblem->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subproblem, subproblem_clear)

typedef struct {
    const Whole *whole;
    const Vertex *members;
    Subproblem *subproblem;
} Renumbering;

static void label_members(const void *data, size_t begin, size_t end)
{
    const Renumbering *renumbering = data;
    const Whole *whole = renumbering->whole;
    for (size_t i = begin; i < end; i++) {
        const Vertex member = renumbering->members[i];
        whole->label[member] = (uint32_t)i + 1;
        renumbering->subproblem->original[i + 1] =
            whole->original ? whole->original[member] : member;
    }
}

/* Two passes, since each has one kind of cache miss to overlap. */
static void copy_members(const void *data, size_t begin, size_t end)
{
    const Renumbering *renumbering = data;
    const Graph from = *renumbering->whole->graph;
    const Graph to = renumbering->subproblem->subgraph.graph;
    const uint32_t *label = renumbering->whole->label;
    for (size_t i = begin; i < end; i++) {
        if (i + FETCH_DISTANCE < end)
            prefetch(graph_slots(&from, renumbering->members[i + FETCH_DISTANCE]));
        for (uint32_t slot = 0; slot < from.width; slot += DIRECTIONS)
            memcpy(graph_slots(&to, (Vertex)i + 1) + slot,
                   graph_slots(&from, renumbering->members[i]) + slot, DIRECTIONS * sizeof(Vertex));
    }
    for (Vertex *slot = graph_slots(&to, (Vertex)begin + 1);
         slot < graph_slots(&to, (Vertex)end + 1); slot++)
        *slot = label[*slot];
}

/* Each vertex but the first has a lower neighbour, and the lowest of those never falls. */
G_GNUC_UNUSED static bool is_breadth_first(const Graph *graph)
{
    for (Vertex vertex = 2, latest = 1; vertex <= graph->order; vertex++) {
        Vertex parent = vertex;
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            parent = MIN(parent, neighbour);
        if (parent == vertex || parent < latest)
            return false;
        latest = parent;
    }
    return true;
}

/* Renumbers a component in breadth-first order, so that all later work on it stays in the cache. */
static bool extract(const Whole *whole, Span span, Subproblem *subproblem, GError **error)
{
    assert(span.count > 0 && span.first + span.count <= whole->graph->order);
    const uint32_t width = whole->graph->width;
    Graph *graph = &subproblem->subgraph.graph;
    if (!graph_init(graph, span.count, width, error) ||
        !(subproblem->original = array_new(Vertex, (size_t)span.count + 1, error)) ||
        !subproblem_make_room(subproblem, error))
        return false;
    const Renumbering renumbering = {whole, whole->order + span.first, subproblem};
    Team *team = subproblem->context->budget.monitor->team;
    team_run_ranges(team, span.count, VERTICES_PER_TASK, label_members, &renumbering);
    team_run_ranges(team, span.count, VERTICES_PER_TASK, copy_members, &renumbering);
    assert_slowly(is_breadth_first(graph));
    return subgraph_survey(&subproblem->subgraph, subproblem->context->budget.monitor, error);
}

static bool keep_dropped(Layout *layout, const Subproblem *subproblem, GError **error)
{
    for (size_t i = 0; i < subproblem->picture.dropped.count; i++) {
        const Vertex *ends = subproblem->picture.dropped.items[i].ends;
        if (!edges_add(&layout->dropped, subproblem->original[ends[0]],
                       subproblem->original[ends[1]], error))
            return false;
    }
    return true;
}

/* Leaves the witness, and the best picture that there is of the component. */
static bool report_failure(Recovery *recovery, Subproblem *subproblem, GError **error)
{
    Layout *layout = recovery->context.layout;
    const Unrolling *picture = &subproblem->picture;
    assert(picture->cells && layout->count == 0);
    layout->witness = subproblem->witness;
    for (size_t i = 0; i < subproblem->witness.count; i++)
        layout->witness.vertices[i] = subproblem->original[subproblem->witness.vertices[i]];
    layout->dropped.count = 0;
    if (!keep_dropped(layout, subproblem, error))
        return false;
    edges_sort(&layout->dropped);

    Component *component = layout->components;
    *component = (Component){.lattice = picture->space.lattice,
                             .wraps = picture->space.wraps,
                             .vertices = layout->vertices};
    const Embedding embedding = {component, &subproblem->subgraph.graph, subproblem->original,
                                 picture->cells};
    embedding_orient(embedding, &recovery->context.options->orientation);
    for (Vertex vertex = 1; vertex <= subproblem->subgraph.graph.order; vertex++) {
        layout->cell_of[subproblem->original[vertex]] = picture->cells[vertex];
        recovery->component_of[subproblem->original[vertex]] =
            bits_has(picture->placed, vertex) ? UINT32_MAX : 0;
    }
    for (Vertex vertex = 1; vertex <= recovery->context.network->graph.order; vertex++)
        if (recovery->component_of[vertex] == UINT32_MAX)
            layout->vertices[component->count++] = vertex;
    layout->strays = layout->vertices + component->count;
    layout->count = 1;
    return true;
}

static bool repair(Recovery *recovery, Subproblem *subproblem, GError **error)
{
    /* Each repair removes an edge, which ends the recursion. */
    assert(subproblem->picture.dropped.count > 0);
    Graph *graph = &subproblem->subgraph.graph;
    for (size_t i = 0; i < subproblem->picture.dropped.count; i++)
        graph_remove_edge(graph, subproblem->picture.dropped.items[i].ends[0],
                          subproblem->picture.dropped.items[i].ends[1]);
    g_clear_pointer(&subproblem->cells, array_free);
    g_clear_pointer(&subproblem->picture.free_bonds, array_free);
    return graph_narrow(graph, error) &&
           keep_dropped(recovery->context.layout, subproblem, error) &&
           lay_out(recovery,
                   &(Whole){.graph = graph,
                            .original = subproblem->original,
                            .picture = &subproblem->picture,
                            .runner_up = subproblem->component.runner_up},
                   error);
}

/* The picture of a repair is a layout already. The search lowers its cost and settles its
 * uniqueness. */
static bool follow_picture(Subproblem *subproblem, const Whole *whole, Span span, bool *fits,
                           GError **error)
{
    const Space *space = &whole->picture->space;
    for (uint32_t i = 0; i < span.count; i++)
        subproblem->cells[i + 1] = whole->picture->cells[whole->order[span.first + i]];
    Task task = subproblem_task(subproblem, *space, round_work(&subproblem->subgraph));
    task.guide = subproblem->cells;
    Budget untimed = budget_new(subproblem->context->budget.monitor, 0, "");
    Outcome outcome;
    if (!embed(&task, &untimed, subproblem->cells, &outcome, error))
        return false;
    subproblem->component = (Component){
        .lattice = space->lattice, .wraps = space->wraps, .uniqueness = outcome.uniqueness};
    *fits = outcome.finding == LAYOUT_FOUND || !task.is_induced;
    Reading reading = {0};
    const bool has_run = subproblem_read(subproblem, &reading, error);
    subproblem_take(subproblem, &reading);
    subproblem->component.runner_up = whole->runner_up;
    return has_run;
}

static bool keep_component(Recovery *recovery, Subproblem *subproblem, GError **error)
{
    Context *context = &recovery->context;
    Layout *layout = context->layout;
    subproblem->component.count = subproblem->subgraph.graph.order;

    unrolling_clear(&subproblem->picture);
    if (!finish_layout(subproblem, error))
        return false;
    for (Vertex vertex = 1; vertex <= subproblem->component.count; vertex++) {
        const Vertex later =
            subproblem->original[MIN(vertex + FETCH_DISTANCE, subproblem->component.count)];
        prefetch(&layout->cell_of[later]);
        prefetch(&recovery->component_of[later]);
        assert(recovery->component_of[subproblem->original[vertex]] == 0);
        layout->cell_of[subproblem->original[vertex]] = subproblem->cells[vertex];
        recovery->component_of[subproblem->original[vertex]] = (uint32_t)layout->count + 1;
    }
    context->largest = layout->count ? context->largest : subproblem->component;
    layout->components[layout->count++] = subproblem->component;
    return true;
}

static bool lay_component(Recovery *recovery, const Whole *whole, Span span, bool is_largest,
                          GError **error)
{
    Layout *layout = recovery->context.layout;
    g_auto(Subproblem) subproblem = {.context = &recovery->context};
    bool fits = false;
    recovery->context.budget.grace += GRACE_WORK_A_VERTEX * (uint64_t)span.count;
    if (!array_reserve(&layout->components, layout->count + 1, error) ||
        !extract(whole, span, &subproblem, error) ||
        (whole->picture && is_largest &&
         bits_has(whole->picture->placed, whole->order[span.first]) &&
         !follow_picture(&subproblem, whole, span, &fits, error)))
        return false;
    g_autoptr(GError) failure = NULL;
    if (fits || choose_layout(&subproblem, &failure))
        return keep_component(recovery, &subproblem, error);

    const bool repairs = is_unsolvable(failure) && recovery->context.options->repairs;
    if (repairs && subproblem.has_false_edges)
        return repair(recovery, &subproblem, error);
    if (repairs)
        g_prefix_error(&failure, "no repair was found that keeps most of its edges and cycles; ");
    layout->count = 0;
    if (!is_unsolvable(failure) || report_failure(recovery, &subproblem, error))
        g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static int compare_spans(const void *first, const void *second)
{
    const Span *a = first;
    const Span *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

static bool lay_out(Recovery *recovery, Whole *whole, GError **error)
{
    const uint32_t order = whole->graph->order;
    g_auto(Walk) walk = {0};
    auto_array uint32_t *label = array_new(uint32_t, (size_t)order + 1, error);
    auto_array Span *spans = NULL;
    size_t count = 0;
    if (!label || !walk_init(&walk, whole->graph, recovery->context.budget.monitor, error))
        return false;
    for (Vertex start = 1; start <= order; start++) {
        const uint32_t first = (uint32_t)walk.count;
        if (bits_has(walk.seen, start))
            continue;
        if (!walk_from(&walk, start, error) || !array_reserve(&spans, count + 1, error))
            return false;
        spans[count++] = (Span){first, (uint32_t)walk.count - first};
    }
    assert(walk.count == order);
    if (count > 1)
        qsort(spans, count, sizeof(Span), compare_spans);
    whole->order = walk.order;
    whole->label = label;
    for (size_t i = 0; i < count; i++)
        if (!lay_component(recovery, whole, spans[i], i == 0, error))
            return false;
    return true;
}

static int compare_components(const void *first, const void *second)
{
    const Component *a = first;
    const Component *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->vertices[0] < b->vertices[0] ? -1 : 1;
}

/* Takes the place of any other reason, since no lattice has room for such a vertex. */
static bool refuse_overflow(const Network *network, Layout *layout, GError **error)
{
    const Vertex *pair = network->overflow.items[0].ends;
    const size_t crowded = graph_degree(&network->graph, pair[0]) < MAX_BONDS;
    g_clear_error(error);
    layout->witness.count = 0;
    witness_add(&layout->witness, pair[crowded]);
    witness_add(&layout->witness, pair[!crowded]);
    FOR_EACH_NEIGHBOUR (neighbour, &network->graph, pair[crowded])
        witness_add(&layout->witness, neighbour);
    return fail_unsolvable(error,
                           "not a grid: vertex %s has more than %d neighbours, which is the most "
                           "that a lattice may have",
                           network_excerpt(network, pair[crowded]).string, MAX_BONDS);
}

/* Edges that found no slot can only be dropped. */
static bool take_overflow(const Network *network, const RecoverOptions *options, Layout *layout,
                          GError **error)
{
    const Edges *overflow = &network->overflow;
    for (size_t i = 0; options->repairs && i < overflow->count; i++)
        if (!edges_add(&layout->dropped, overflow->items[i].ends[0], overflow->items[i].ends[1],
                       error))
            return false;
    size_t ends = 0;
    size_t full = 0;
    for (Vertex vertex = 1; overflow->count && vertex <= network->graph.order; vertex++) {
        ends += graph_degree(&network->graph, vertex);
        full += graph_degree(&network->graph, vertex) == MAX_BONDS;
    }
    /* A few hubs have false edges. One with a whole neighbourhood like it has too large a stencil.
     */
    return !overflow->count ||
           (options->repairs && full <= MAX_BONDS && ENDS_AN_OVERFLOW * overflow->count <= ends) ||
           refuse_overflow(network, layout, error);
}

bool recover(const Network *network, const RecoverOptions *options, Layout *layout,
             const Monitor *monitor, GError **error)
{
    const uint32_t order = network->graph.order;
    Recovery recovery = {.context = {network, options, layout,
                                     budget_new(monitor, options->seconds, ""),
                                     .optimising = OPTIMISING_WORK}};
    recovery.context.budget.grace = GRACE_WORK;
    auto_array uint32_t *component_of = recovery.component_of =
        array_new(uint32_t, (size_t)order + 1, error);
    if (!component_of || !take_overflow(network, options, layout, error) ||
        !(layout->vertices = array_new(Vertex, order, error)) ||
        !(layout->cell_of = array_new(Cell, (size_t)order + 1, error)))
        return false;
    if (!lay_out(&recovery, &(Whole){.graph = &network->graph}, error))
        return network->overflow.count && is_unsolvable(*error) &&
               refuse_overflow(network, layout, error);
    if (recovery.context.cut_choosing)
        monitor_note(monitor, "the time limit ended the search for a better explanation");
    if (recovery.context.cut_compacting)
        monitor_note(monitor, "the time limit ended the search for a smaller box");
    layout_group_vertices(layout, component_of, order);
    assert(layout->stray_count == 0);
    assert(options->repairs || layout->dropped.count == 0);
    if (layout->count > 1)
        qsort(layout->components, layout->count, sizeof(Component), compare_components);
    edges_sort(&layout->dropped);
    return true;
}
