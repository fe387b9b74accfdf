/* Chooses among the lattices. Each gets rounds of growing work for as long as it might yet give the
 * cheapest reading. A reading that drops edges competes too: if it wins, those edges are false, and
 * no roomier lattice is invented for them. */
#include "recover/subproblem.h"

static void families_clear(Families *families)
{
    for (size_t i = 0; i < families->count; i++) {
        array_free(families->items[i].candidates.items);
        unrolling_clear(&families->items[i].unrolling);
        unrolling_clear(&families->items[i].reading.layout);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Families, families_clear)

void note_unshown(Subproblem *subproblem, Unshown unshown)
{
    if (unshown.lattice->degree >= subproblem->subgraph.most_degree &&
        unshown.usage > subproblem->unshown.usage)
        subproblem->unshown = unshown;
}

static bool needs_evidence(const Subproblem *subproblem, const Family *family)
{
    const RecoverOptions *options = subproblem->context->options;
    return !options->lattice && !options->pattern && !family->is_fragment &&
           !family->lattice->pattern->is_default;
}

/* Without a repair, a reading that drops edges is a refusal, and that needs clear evidence. */
static bool is_refusal(const Subproblem *subproblem, const Family *family)
{
    return family->standing != FAMILY_FITS && !subproblem->context->options->repairs;
}

/* Room alone is no evidence for a lattice that nobody named. */
static bool is_shown(const Subproblem *subproblem, const Family *family)
{
    const Reading *reading = &family->reading;
    return !needs_evidence(subproblem, family) ||
           (100 * reading_usage(reading, &subproblem->subgraph) > (double)LEAST_USAGE_PERCENT &&
            reading_beats(reading, &family->chance));
}

/* Dropping edges makes a tree of any graph, so a repair must keep a fair share of its cycles. */
static bool can_repair(const Subproblem *subproblem, const Unrolling *picture)
{
    const size_t cycles = subgraph_cycles(&subproblem->subgraph);
    return picture->dropped.count > 0 &&
           DROPPED_EDGE_SHARE * picture->lost <= subproblem->subgraph.edges &&
           (picture->lost <= CYCLES_A_FALSE_EDGE ||
            3 * picture->lost <= DROPPED_CYCLE_THIRDS * cycles);
}

static bool competes(const Subproblem *subproblem, const Family *family)
{
    if (!family->reading.layout.cells || !is_shown(subproblem, family))
        return false;
    return family->standing == FAMILY_FITS ||
           (subproblem->context->options->repairs ? can_repair(subproblem, &family->reading.layout)
                                                  : family->has_false_edges);
}

/* Where a lap passes for a face, dropped edges may only show that a shift was misjudged. That says
 * nothing against a layout on the default lattice. */
static bool yields_to(const Subproblem *subproblem, const Family *family, const Family *other)
{
    const Space *space = &family->reading.layout.space;
    bool is_narrow = false;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        is_narrow |= space->wraps.size.at[axis] > 0 &&
                     space->wraps.size.at[axis] <= (int32_t)space->lattice->face;
    return is_narrow && is_refusal(subproblem, family) && other->lattice->pattern->is_default;
}

/* The layout that any loose graph falls back on. It is the one with the fewest touching cells, not
 * the cheapest, so a refusal must beat it by more. */
static bool is_flat_default(const Family *family)
{
    return family->standing == FAMILY_FITS && family->lattice->pattern->is_default &&
           family->lattice->dimensions == 2 && !family->reading.layout.space.has_wraps;
}

static bool family_beats(const Subproblem *subproblem, const Family *a, const Family *b)
{
    const Family *pair[2] = {a, b};
    Reading readings[2] = {a->reading, b->reading};
    for (size_t i = 0; i < 2; i++) {
        if (pair[i]->standing == FAMILY_FITS && yields_to(subproblem, pair[!i], pair[i]))
            return i == 0;
        if (is_refusal(subproblem, pair[i]) && !pair[i]->lattice->pattern->is_default)
            readings[i].bits += (double)(is_flat_default(pair[!i]) ? 2 * CLOSE_BITS : CLOSE_BITS);
    }
    return reading_beats(&readings[0], &readings[1]);
}

/* The family with the cheapest reading of those that compete, other than `except`; or NULL. */
static Family *find_best(const Subproblem *subproblem, Families *families, const Family *except)
{
    Family *best = NULL;
    for (Family *own = families->items; own < families->items + families->count; own++)
        if (own != except && competes(subproblem, own) &&
            (!best || family_beats(subproblem, own, best)))
            best = own;
    return best;
}

static bool deserves_round(const Subproblem *subproblem, const Family *family, const Family *best)
{
    if (family->standing != FAMILY_OPEN || !best || best == family)
        return family->standing == FAMILY_OPEN;
    const Reading *lead = &best->reading;
    const bool is_large = subproblem->subgraph.graph.order > FRAGMENT;
    /* A roomier lattice can only add unused bonds, unless a short lap makes cycles like its own. */
    const bool may_mimic = lead->layout.space.has_wraps &&
                           (!is_large || census_misfit(&subproblem->census, best->lattice));
    if (best->standing == FAMILY_FITS && !may_mimic &&
        (best->is_fragment || lead->is_whole || family->lattice->degree >= best->lattice->degree))
        return false;
    /* The rim of a small graph is too much of it for a forecast. */
    return family->rounds < RIVAL_ROUNDS &&
           (!is_large || yields_to(subproblem, best, family) ||
            (!lead->is_whole && family->forecast.least_bits < lead->bits));
}

/* A rival leaves the grace to the work that later components cannot do without. */
static bool play_round(Subproblem *subproblem, Family *family, const Family *best, GError **error)
{
    Budget *budget = &subproblem->context->budget;
    const Budget before = *budget;
    const bool is_rival = best && best != family;
    const Reading *lead = is_rival && !yields_to(subproblem, best, family) ? &best->reading : NULL;
    if (needs_evidence(subproblem, family) && (!lead || reading_beats(&family->chance, lead)))
        lead = &family->chance;
    const bool has_run = fit_round(subproblem, family, lead, error);
    *budget = is_rival ? before : *budget;
    return has_run;
}

/* A lattice starts only when the likelier ones are settled, or have had a head start. A small graph
 * says too little about which those are. */
static bool hold_contest(Subproblem *subproblem, Families *families, GError **error)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const uint32_t head_start = subgraph->graph.order > FRAGMENT ? HEAD_START : 0;
    subproblem->has_rivals = families->count > 1;
    const double listing = subproblem->has_rivals ? listing_bits(subgraph) : 0;
    for (Family *own = families->items; own < families->items + families->count; own++)
        own->chance.bits = listing + axis_bits(subgraph, own->lattice) + (double)CLOSE_BITS;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (Family *own = families->items; own < families->items + families->count; own++) {
            const Family *best = find_best(subproblem, families, NULL);
            if (!deserves_round(subproblem, own, best))
                continue;
            if (!play_round(subproblem, own, best, error))
                return false;
            goes_on = true;
            if (own->standing == FAMILY_OPEN && own->rounds < head_start)
                break;
        }
    }
    return true;
}

/* When the time limit passes, a layout or a small repair stands. */
static bool settle_for_best(Subproblem *subproblem, Families *families, GError **error)
{
    Context *context = subproblem->context;
    const Family *best = find_best(subproblem, families, NULL);
    if (!best || !is_out_of_time(context, *error) ||
        !(best->standing == FAMILY_FITS || (context->options->repairs && best->has_false_edges)))
        return false;
    g_clear_error(error);
    context->cut_choosing = true;
    return true;
}

static const Lattice *find_runner_up(const Subproblem *subproblem, Families *families,
                                     const Family *best)
{
    const Family *second = best ? find_best(subproblem, families, best) : NULL;
    return second && !is_refusal(subproblem, second) &&
                   second->reading.is_whole == best->reading.is_whole &&
                   second->reading.bits < best->reading.bits + (double)CLOSE_BITS
               ? second->lattice
               : NULL;
}

/* The cheapest picture is the one to show, although it does not compete. */
static bool reject(Subproblem *subproblem, Families *families, Family *best, GError **error)
{
    Family *pictured = best;
    bool has_doubt = false;
    for (Family *own = families->items; !best && own < families->items + families->count; own++) {
        has_doubt |= own->has_doubt;
        if (own->standing == FAMILY_FITS)
            note_unshown(subproblem,
                         (Unshown){own->lattice,
                                   reading_usage(&own->reading, &subproblem->subgraph),
                                   own->reading.bits - own->chance.bits + (double)CLOSE_BITS});
        else if (own->reading.layout.cells &&
                 (!pictured || reading_beats(&own->reading, &pictured->reading)))
            pictured = own;
    }
    assert(pictured);
    if (has_doubt && !subproblem->context->options->repairs)
        return fail(error, GRIDREC_ERROR_UNDECIDED,
                    "it seems to wrap, but in no way that was tried");
    unrolling_move(&subproblem->picture, &pictured->reading.layout);
    subproblem->has_false_edges = best != NULL;
    return subproblem_make_room(subproblem, error) && refuse(subproblem, pictured, error);
}

bool choose_layout(Subproblem *subproblem, GError **error)
{
    g_auto(Families) families = {0};
    if (propose_lattices(subproblem, &families, error) &&
        (hold_contest(subproblem, &families, error) ||
         settle_for_best(subproblem, &families, error))) {
        Family *best = find_best(subproblem, &families, NULL);
        const Lattice *runner_up = find_runner_up(subproblem, &families, best);
        const bool fits = best && best->standing == FAMILY_FITS;
        if (fits)
            subproblem_take(subproblem, &best->reading);
        subproblem->component.runner_up = runner_up;
        if (fits)
            return true;
        reject(subproblem, &families, best, error);
    }
    if (g_error_matches(*error, GRIDREC_ERROR, GRIDREC_ERROR_UNDECIDED))
        g_prefix_error(
            error,
            "a layout was neither found nor ruled out for the component with vertex %s "
            "(%u vertices): ",
            network_excerpt(subproblem->context->network, subproblem->original[1]).string,
            subproblem->subgraph.graph.order);
    return false;
}
