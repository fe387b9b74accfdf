/* From the first layout in a space to the one that users get. */
#include "recover/subproblem.h"

static uint64_t open_volume(const Subproblem *subproblem)
{
    const Component *component = &subproblem->component;
    const Unrolling layout = {.space = space_new(component->lattice, component->wraps),
                              .cells = subproblem->cells};
    Cell corner;
    const Cell shape = find_box(&layout, subproblem->subgraph.graph.order, &corner);
    double volume = 1;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        volume *= component->wraps.size.at[axis] ? 1 : shape.at[axis];
    return (uint64_t)MIN(volume, 1e18);
}

/* Searches again, for a smaller volume or else for the trees alone. The layout stays if nothing is
 * found. */
static bool search_again(Subproblem *subproblem, uint64_t most_volume, Budget *budget,
                         bool *is_found, GError **error)
{
    const Component *component = &subproblem->component;
    const Space space = space_new(component->lattice, component->wraps);
    Task task = subproblem_task(
        subproblem, space, round_work(&subproblem->subgraph) + (most_volume ? COMPACTING_WORK : 0));
    task.guide = subproblem->cells;
    task.most_volume = most_volume;
    task.keeps_core = !most_volume && subgraph_cycles(&subproblem->subgraph) > 0;
    Outcome outcome;
    if (!embed(&task, budget, subproblem->cells, &outcome, error))
        return false;
    *is_found = outcome.finding == LAYOUT_FOUND;
    assert(!*is_found || !most_volume || (double)open_volume(subproblem) <= (double)most_volume);
    return true;
}

/* When the time limit passes, the smallest box so far stays. */
static bool compact(Subproblem *subproblem, GError **error)
{
    Budget *budget = &subproblem->context->budget;
    bool is_found = true;
    for (uint64_t volume = open_volume(subproblem); is_found && volume > 1;
         volume = open_volume(subproblem)) {
        if (!wraps_count(&subproblem->component.wraps) &&
            volume == subproblem->subgraph.graph.order)
            break;
        if (search_again(subproblem, volume - 1, budget, &is_found, error))
            continue;
        if (!is_out_of_time(subproblem->context, *error))
            return false;
        g_clear_error(error);
        subproblem->context->cut_compacting = true;
        break;
    }
    return true;
}

bool subproblem_read(Subproblem *subproblem, Reading *reading, GError **error)
{
    const Component *component = &subproblem->component;
    unrolling_clear(&reading->layout);
    reading->layout.space = space_new(component->lattice, component->wraps);
    reading->layout.cells = g_steal_pointer(&subproblem->cells);
    reading->uniqueness = component->uniqueness;
    return (!is_learnt(subproblem, component->lattice) || wraps_are_twisted(&component->wraps) ||
            stencil_align(subproblem->context->layout, &subproblem->subgraph, &reading->layout,
                          error)) &&
           reading_weigh(reading, &subproblem->subgraph, subproblem->has_rivals, error);
}

void subproblem_take(Subproblem *subproblem, Reading *reading)
{
    assert(reading->layout.cells && !reading->layout.lost);
    array_free(subproblem->cells);
    subproblem->cells = g_steal_pointer(&reading->layout.cells);
    subproblem->was_turned = reading->was_turned;
    subproblem->component = (Component){.lattice = reading->layout.space.lattice,
                                        .wraps = reading->layout.space.wraps,
                                        .uniqueness = reading->uniqueness,
                                        .edges = subproblem->subgraph.edges,
                                        .touching = reading->touching};
}

bool finish_layout(Subproblem *subproblem, GError **error)
{
    assert(subproblem->component.lattice && subproblem->cells);
    assert(subproblem->component.count == subproblem->subgraph.graph.order);
    const RecoverOptions *options = subproblem->context->options;
    const Embedding embedding = subproblem_embedding(subproblem);
    const bool is_loose = subproblem->component.uniqueness != GRIDREC_UNIQUE;
    /* Which way is straight on may depend on the turn, so the tails are laid again. */
    bool is_found = false;
    Budget untimed = budget_new(subproblem->context->budget.monitor, 0, "");
    if (subproblem->was_turned && is_loose && subproblem->component.lattice->sublattice_count > 1 &&
        !search_again(subproblem, 0, &untimed, &is_found, error))
        return false;
    if (options->is_compact && is_loose && !compact(subproblem, error))
        return false;

    bool is_right = false;
    const Unrolling laid = {.space =
                                space_new(embedding.component->lattice, embedding.component->wraps),
                            .cells = subproblem->cells};
    if ((is_found || (options->is_compact && is_loose)) &&
        !count_touching(&subproblem->subgraph, &laid, &subproblem->component.touching, error))
        return false;
    embedding_orient(embedding, &options->orientation);
    return embedding_verify(embedding, options->is_induced,
                            subproblem->context->budget.monitor->team, &is_right, error) &&
           (is_right ||
            fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a layout failed its check"));
}
