/* Says why a component has no layout: what was ruled out, the plainest cause, and the edges without
 * which the rest fits. */
#include "recover/subproblem.h"

static Excerpt name_of(const Subproblem *subproblem, Vertex vertex)
{
    return network_excerpt(subproblem->context->network, subproblem->original[vertex]);
}

static void append_names(GString *reason, const Subproblem *subproblem, size_t first)
{
    const Witness *witness = &subproblem->witness;
    for (size_t i = first; i < MIN(witness->count, first + NAMES_IN_A_SENTENCE); i++)
        g_string_append_printf(reason, i > first ? ", %s" : "%s",
                               name_of(subproblem, witness->vertices[i]).string);
    if (witness->count > first + NAMES_IN_A_SENTENCE)
        g_string_append(reason, ", ...");
}

/* A breadth-first tree, grown until an edge closes an odd cycle. */
typedef struct {
    Frontier frontier;
    Vertex *parent;
    uint8_t *colour;
    Edge clash;
} Tree;

static bool extend_tree(void *data, Site site)
{
    Tree *tree = data;
    FOR_EACH_NEIGHBOUR (neighbour, &tree->frontier.graph, site.port) {
        if (tree->colour[neighbour] == tree->colour[site.port]) {
            tree->clash = (Edge){{site.port, neighbour}};
            return false;
        }
        if (tree->colour[neighbour])
            continue;
        tree->colour[neighbour] = tree->colour[site.port] ^ 3;
        tree->parent[neighbour] = site.port;
        frontier_push(&tree->frontier, (Site){.port = neighbour});
    }
    return true;
}

/* The first clash lies at the fault, so a tree from there finds a short cycle. */
static bool describe_odd_cycle(Subproblem *subproblem, Vertex start, GString *reason,
                               GError **error)
{
    const Graph *graph = &subproblem->subgraph.graph;
    auto_array Vertex *parent = array_new(Vertex, (size_t)graph->order + 1, error);
    auto_array uint8_t *colour =
        parent ? array_new(uint8_t, (size_t)graph->order + 1, error) : NULL;
    if (!colour)
        return false;
    Tree tree = {.parent = parent, .colour = colour};
    colour[start] = 1;
    frontier_init(&tree.frontier, graph, subproblem->context->budget.monitor);
    frontier_push(&tree.frontier, (Site){.port = start});
    const bool has_run = frontier_spread(&tree.frontier, extend_tree, &tree, error);
    frontier_clear(&tree.frontier);

    assert(!has_run || tree.clash.ends[0]);
    Vertex other_side[MAX_WITNESS];
    size_t half = 0;
    Vertex a = tree.clash.ends[0];
    for (Vertex b = tree.clash.ends[1]; a != b; half++) {
        witness_add(&subproblem->witness, a);
        other_side[half % MAX_WITNESS] = b;
        a = parent[a];
        b = parent[b];
    }
    witness_add(&subproblem->witness, a);
    g_string_append_printf(reason, "there is an odd cycle, of the %zu vertices ", 2 * half + 1);
    while (half > 0)
        witness_add(&subproblem->witness, other_side[--half % MAX_WITNESS]);
    append_names(reason, subproblem, 0);
    return has_run;
}

static void describe_crowd(Subproblem *subproblem, const Lattice *lattice, GString *reason)
{
    assert(subproblem->subgraph.most_degree > lattice->degree);
    const Graph *graph = &subproblem->subgraph.graph;
    Vertex crowded = 1;
    while (graph_degree(graph, crowded) < subproblem->subgraph.most_degree)
        crowded++;
    witness_add(&subproblem->witness, crowded);
    FOR_EACH_NEIGHBOUR (neighbour, graph, crowded)
        witness_add(&subproblem->witness, neighbour);
    g_string_append_printf(reason, "vertex %s has %u neighbours, and a cell has only %u",
                           name_of(subproblem, crowded).string, subproblem->subgraph.most_degree,
                           lattice->degree);
}

static void describe_obstacle(Subproblem *subproblem, const Outcome *outcome, GString *reason)
{
    subproblem->witness = outcome->witness;
    if (outcome->witness.count == 0) {
        witness_add(&subproblem->witness, graph_least_degree(&subproblem->subgraph.graph, 0));
        g_string_append_printf(reason, "it has no corner, since even vertex %s has %u neighbours",
                               name_of(subproblem, subproblem->witness.vertices[0]).string,
                               subproblem->subgraph.least_degree);
        return;
    }
    const Excerpt stuck = name_of(subproblem, outcome->witness.vertices[0]);
    if (outcome->obstacle == OBSTACLE_CELL_TAKEN) {
        g_string_append_printf(reason, "vertices %s and %s are forced into one cell", stuck.string,
                               name_of(subproblem, outcome->witness.vertices[1]).string);
        return;
    }
    g_string_append_printf(
        reason,
        outcome->obstacle == OBSTACLE_NO_CELL
            ? "no cell is left for vertex %s by "
            : "every way to place it ends in a clash, such as that of vertex %s with ",
        stuck.string);
    append_names(reason, subproblem, 1);
}

static void describe_ruled_out(const Subproblem *subproblem, const Lattice *lattice,
                               GString *reason)
{
    const RecoverOptions *options = subproblem->context->options;
    const bool is_flat = lattice->dimensions == 2;
    const bool has_other_axes = lattice->pattern->is_default && !options->dimensions;
    g_string_printf(reason, "not a %s%s %s%s", is_flat ? "flat " : "",
                    excerpt(text_of(lattice->pattern->name)).string,
                    lattice->pattern->is_default ? "grid" : "lattice",
                    is_flat          ? ""
                    : has_other_axes ? ", flat or in space"
                                     : " in space");
    if (options->is_induced)
        g_string_append(reason, " in which touching cells are joined");
    if (is_flat && has_other_axes)
        g_string_append_printf(reason, ", and its cycles show no %s",
                               options->forbids_wraps ? "third axis"
                                                      : "wrap or third axis that fits");
    else if (!options->forbids_wraps)
        g_string_append(reason, ", and no wrap that its cycles show fits");
    g_string_append(reason, ": ");
}

static bool describe_cause(Subproblem *subproblem, const Family *family, GString *reason,
                           GError **error)
{
    const Lattice *lattice = family->lattice;
    if (subproblem->subgraph.most_degree > lattice->degree) {
        describe_crowd(subproblem, lattice, reason);
        return true;
    }
    if (subproblem->picture.space.has_wraps) {
        assert(subproblem->cells);
        Task task = subproblem_task(subproblem, subproblem->picture.space,
                                    round_work(&subproblem->subgraph));
        Outcome wrapped;
        task.guide = subproblem->picture.cells;
        if (!embed(&task, &subproblem->context->budget, subproblem->cells, &wrapped, error))
            return false;
        if (wrapped.finding != LAYOUT_FOUND && wrapped.witness.count) {
            g_string_append(reason, "it seems to wrap, but even so ");
            describe_obstacle(subproblem, &wrapped, reason);
            return true;
        }
    }
    Edge odd = {0};
    if (lattice->is_bipartite && !find_odd_edge(&subproblem->subgraph.graph, &odd, error))
        return false;
    if (odd.ends[0])
        return describe_odd_cycle(subproblem, odd.ends[0], reason, error);
    describe_obstacle(subproblem, &family->flat, reason);
    return true;
}

/* The false edges lead the witness. */
static void name_false_edges(Subproblem *subproblem, GString *reason)
{
    const Edges *dropped = &subproblem->picture.dropped;
    const Witness cause = subproblem->witness;
    subproblem->witness.count = 0;
    for (size_t i = 0; i < MIN(2 * dropped->count, MAX_WITNESS / 2); i++)
        witness_add(&subproblem->witness, dropped->items[i / 2].ends[i % 2]);
    for (size_t i = 0; i < cause.count; i++)
        witness_add(&subproblem->witness, cause.vertices[i]);

    if (dropped->count == 1)
        g_string_append(reason, "; without the edge");
    else
        g_string_append_printf(reason, "; without the %zu edges", dropped->count);
    for (size_t i = 0; i < MIN(dropped->count, EDGES_IN_A_SENTENCE); i++)
        g_string_append_printf(reason, "%s between %s and %s", i ? "," : "",
                               name_of(subproblem, dropped->items[i].ends[0]).string,
                               name_of(subproblem, dropped->items[i].ends[1]).string);
    g_string_append(reason, dropped->count > EDGES_IN_A_SENTENCE ? ", ..., the rest fits"
                                                                 : ", the rest fits");
}

static void describe_unshown(const Unshown *unshown, GString *reason)
{
    g_string_append_printf(reason, "; the %s lattice%s has more room, but ",
                           unshown->lattice->pattern->name,
                           unshown->lattice->dimensions == 3 ? " in space" : "");
    if (100 * unshown->usage <= (double)LEAST_USAGE_PERCENT)
        g_string_append_printf(reason, "the graph would use only %.0f%% of its bonds",
                               100 * unshown->usage);
    else
        g_string_append_printf(reason,
                               "a layout there takes %+.0f bits against a list of the edges, "
                               "which is too little evidence",
                               unshown->excess);
}

bool refuse(Subproblem *subproblem, const Family *family, GError **error)
{
    assert(family && family->lattice == subproblem->picture.space.lattice);
    g_autoptr(GString) reason = g_string_new(NULL);
    const Unrolling *picture = &subproblem->picture;
    describe_ruled_out(subproblem, family->lattice, reason);
    if (!describe_cause(subproblem, family, reason, error))
        return false;
    /* The picture shows that the rest fits only if it holds all the rest, and takes no touching
     * cells into account. */
    if ((subproblem->has_false_edges || picture->lost == 1) &&
        picture->lost == picture->dropped.count && !subproblem->context->options->is_induced)
        name_false_edges(subproblem, reason);
    if (subproblem->unshown.lattice && !subproblem->has_false_edges)
        describe_unshown(&subproblem->unshown, reason);
    assert(subproblem->witness.count > 0);
    return fail_unsolvable(error, "%s", reason->str);
}
