/* From the first layout in a space to the one that users get. */
#include "recover/attempt.h"

static uint64_t open_volume(const Attempt *attempt)
{
    Cell least = attempt->cells[1];
    Cell most = least;
    for (Vertex vertex = 2; vertex <= attempt->subgraph.graph.order; vertex++)
        cell_bound(&least, &most, attempt->cells[vertex]);
    double volume = 1;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        volume *= attempt->component.wraps.size.at[axis] ? 1 : most.at[axis] - least.at[axis] + 1;
    return (uint64_t)MIN(volume, 1e18);
}

/* Searches again, for a smaller volume or else for the trees alone. The layout stays if nothing is
 * found. The clock does not count, since there is an answer already. */
static bool search_again(Attempt *attempt, uint64_t most_volume, bool *is_found, GError **error)
{
    const Component *component = &attempt->component;
    const Space space = space_new(component->lattice, component->wraps);
    Budget untimed = budget_new(attempt->context->budget.watch, 0, "");
    Task task = attempt_task(attempt, space,
                             round_work(&attempt->subgraph) + (most_volume ? COMPACTING_WORK : 0));
    task.guide = attempt->cells;
    task.most_volume = most_volume;
    task.keeps_core = !most_volume && subgraph_cycles(&attempt->subgraph) > 0;
    Outcome outcome;
    if (!embed(&task, &untimed, attempt->cells, &outcome, error))
        return false;
    *is_found = outcome.finding == LAYOUT_FOUND;
    return true;
}

static bool compact(Attempt *attempt, GError **error)
{
    bool is_found = true;
    for (uint64_t volume = open_volume(attempt); is_found && volume > 1;
         volume = open_volume(attempt)) {
        if (!wraps_count(&attempt->component.wraps) && volume == attempt->subgraph.graph.order)
            break;
        if (!search_again(attempt, volume - 1, &is_found, error))
            return false;
    }
    return true;
}

bool finish_layout(Attempt *attempt, GError **error)
{
    const RecoverOptions *options = attempt->context->options;
    const Embedding embedding = attempt_embedding(attempt);
    const bool is_loose = attempt->component.uniqueness != GRIDREC_UNIQUE;
    /* Which way is straight on may depend on the turn, so the tails are laid again. */
    bool is_found = false;
    if (embedding_turn_upright(embedding) && is_loose &&
        attempt->component.lattice->sublattice_count > 1 &&
        !search_again(attempt, 0, &is_found, error))
        return false;
    if (options->is_compact && is_loose && !compact(attempt, error))
        return false;

    bool is_right = false;
    embedding_orient(embedding, &options->orientation);
    return embedding_verify(embedding, options->is_induced, attempt->context->budget.watch->team,
                            &is_right, error) &&
           (is_right ||
            fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a layout failed its check"));
}
