/* Finds the space that a component lies in. Each lattice has a family of candidate spaces: the open
 * one, and those that its unrollings suggest. They are searched exactly, the simplest first, in
 * rounds of growing work, until one fits or all are ruled out. A lattice that a few edges keep from
 * fitting ends the search: those edges are false, and no roomier lattice is invented for them. */
#include "recover/subproblem.h"

static bool is_whole(const Subgraph *subgraph, const Space *space)
{
    return subgraph_is_regular(subgraph, space->lattice->degree) &&
           space_volume(space) == subgraph->graph.order;
}

/* A path is a row, and a cycle a ring: complete boxes, which come before any other layout. */
static bool lay_chain(Subproblem *subproblem, const Lattice *lattice)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const uint32_t order = subgraph->graph.order;
    const bool is_ring = subgraph->least_degree == 2;
    if (!lattice->pattern->is_default || subgraph->most_degree > 2 ||
        (is_ring && (order == lattice->girth || subproblem->context->options->forbids_wraps)))
        return false;
    Vertex previous = NO_VERTEX;
    Vertex vertex = graph_least_degree(&subgraph->graph, subgraph->least_degree);
    const uint32_t axis = lattice->dimensions - 1;
    for (uint32_t i = 0; i < order; i++) {
        subproblem->cells[vertex] = (Cell){0};
        subproblem->cells[vertex].at[axis] = (int32_t)i;
        const Vertex *around = graph_slots(&subgraph->graph, vertex);
        const Vertex next = around[around[0] == previous];
        previous = vertex;
        vertex = next;
    }
    subproblem->component =
        (Component){.lattice = lattice,
                    .uniqueness = is_ring || order <= 2 ? GRIDREC_UNIQUE : GRIDREC_NOT_UNIQUE};
    subproblem->component.wraps.size.at[axis] = is_ring ? (int32_t)order : 0;
    return true;
}

/* Whether the family still has the unrolling that suggested a candidate. */
static bool has_source(const Family *family, const Candidate *candidate)
{
    return candidate->source.lattice && !candidate->source.has_wraps && family->unrolling.cells &&
           family->unrolling.seed == candidate->seed;
}

bool unroll_candidate(Subproblem *subproblem, const Family *family, const Candidate *candidate,
                      Unrolling *unrolling, GError **error)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    Budget *budget = &subproblem->context->budget;
    if (!candidate->source.lattice)
        return unroll(subgraph, candidate->space, family->rounds, budget, unrolling, error);
    g_auto(Unrolling) source = {0};
    return (has_source(family, candidate) ||
            unroll(subgraph, candidate->source, candidate->seed, budget, &source, error)) &&
           unroll_again(subgraph, candidate->space, source.cells ? &source : &family->unrolling,
                        budget, unrolling, error);
}

/* A whole torus that unrolled without a fault needs no search: one face fixes all the rest, unless
 * a period is short enough to pass for a face. */
static bool fold_whole_torus(Subproblem *subproblem, const Family *family,
                             const Candidate *candidate)
{
    const Space *space = &candidate->space;
    bool is_rigid = has_source(family, candidate) && !candidate->unexplained &&
                    family->rounds == 0 && is_whole(&subproblem->subgraph, space) &&
                    !wraps_are_twisted(&space->wraps);
    for (uint32_t axis = 0; axis < space->lattice->dimensions; axis++)
        is_rigid &=
            space->wraps.size.at[axis] > 2 * space->lattice->reach * (int32_t)space->lattice->face;
    for (Vertex vertex = 1; is_rigid && vertex <= subproblem->subgraph.graph.order; vertex++)
        subproblem->cells[vertex] = space_fold(space, family->unrolling.cells[vertex]);
    return is_rigid;
}

static bool search_candidate(Subproblem *subproblem, Family *family, Candidate *candidate,
                             bool *fits, GError **error)
{
    assert(!candidate->is_settled && candidate->space.lattice == family->lattice);
    Budget *budget = &subproblem->context->budget;
    const Space *space = &candidate->space;
    Task task =
        subproblem_task(subproblem, *space,
                        round_work(&subproblem->subgraph) << MIN(family->rounds, MOST_DOUBLINGS));
    g_auto(Unrolling) guide = {0};
    /* Guided and free turns alternate. A dense lattice offers too many openings to begin freely. */
    const bool is_guided = has_source(family, candidate) && !family->rounds;
    const bool unrolls = space->lattice->degree > SPARSE_DEGREE
                             ? family->rounds % DENSE_FREE_TURN != DENSE_FREE_TURN - 1
                             : family->rounds % 2;
    if (unrolls && !is_guided && !unroll_candidate(subproblem, family, candidate, &guide, error))
        return false;
    task.guide = guide.cells ? guide.cells : is_guided ? family->unrolling.cells : NULL;

    Outcome outcome = {.finding = LAYOUT_FOUND, .uniqueness = GRIDREC_UNIQUE};
    if (!fold_whole_torus(subproblem, family, candidate) &&
        !embed(&task, budget, subproblem->cells, &outcome, error))
        return false;
    family->flat = space->has_wraps ? family->flat : outcome;
    candidate->is_settled = outcome.finding != LAYOUT_UNFINISHED;
    subproblem->component = (Component){
        .lattice = space->lattice, .wraps = space->wraps, .uniqueness = outcome.uniqueness};
    *fits = outcome.finding == LAYOUT_FOUND;
    if (*fits && is_whole(&subproblem->subgraph, space))
        subproblem->context->latest_torus = subproblem->component;
    return !*fits ||
           wraps_are_borne_out(&subproblem->subgraph, space, subproblem->cells, fits, error);
}

bool may_wrap(const Subproblem *subproblem, const Family *family)
{
    return !subproblem->context->options->forbids_wraps && !family->stays_flat &&
           (family->lattice->pattern->is_default ||
            subproblem->subgraph.graph.order > family->lattice->degree + 2) &&
           FACE_SHARE * census_on_cycles(&subproblem->census, family->lattice->face) >
               subproblem->census.ends;
}

static bool list_wraps(Subproblem *subproblem, Family *family, const Unrolling *unrolling,
                       GError **error)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const Lattice *lattice = family->lattice;
    Candidates *candidates = &family->candidates;
    if (lattice->pattern->is_default && subgraph->most_degree == 3 &&
        !add_ladders(candidates, lattice, error))
        return false;
    /* Apart from a ladder's, a wrap that hangs on one edge is a false edge. */
    if (candidates->items[0].unexplained <= 1)
        return true;
    if (!vote_on_periods(candidates, unrolling, error))
        return false;
    if (subgraph->most_degree > lattice->degree)
        return true;
    if (family->rounds == 0)
        return subgraph->graph.order >
                   (lattice->dimensions == 3 ? SMALL_SOLID_TORUS : SMALL_TORUS) ||
               add_small_spaces(candidates, lattice, error);
    const bool is_troubled =
        subgraph->least_degree == lattice->degree ||
        TROUBLED_SHARE * candidates_best(candidates)->unexplained >= subgraph->edges;
    return family->rounds % 2 == 0 || !is_troubled ||
           add_narrow_spaces(candidates, unrolling, family->rounds, &subproblem->context->budget,
                             error);
}

/* Unrolls the graph, with a new seed each round, and lists the wraps that this suggests. */
static bool propose_wraps(Subproblem *subproblem, Family *family, GError **error)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const Lattice *lattice = family->lattice;
    Budget *budget = &subproblem->context->budget;
    Candidates *candidates = &family->candidates;
    g_auto(Unrolling) unrolling = {0};
    if (!unroll(subgraph, space_new(lattice, (Wraps){0}), family->rounds, budget, &unrolling,
                error))
        return false;
    candidates->items[0].unexplained = MIN(candidates->items[0].unexplained, unrolling.lost);

    const bool has_run =
        !may_wrap(subproblem, family) || list_wraps(subproblem, family, &unrolling, error);
    if (!family->unrolling.cells || unrolling.lost < family->unrolling.lost)
        unrolling_move(&family->unrolling, &unrolling);
    return has_run;
}

static bool open_family(Subproblem *subproblem, Family *family, GError **error)
{
    family->candidates.subgraph = &subproblem->subgraph;
    const Candidate flat = {.space = {.lattice = family->lattice}, .unexplained = SIZE_MAX};
    Edge odd = {0};
    if (!candidates_add(&family->candidates, flat, error) ||
        (family->lattice->is_bipartite && !family->candidates.items[0].is_settled &&
         !find_odd_edge(&subproblem->subgraph.graph, &odd, error)))
        return false;
    family->candidates.items[0].is_settled |= odd.ends[0] != NO_VERTEX;
    return true;
}

/* The components of one file are often alike. One that fills the same torus as the latest that did
 * is the same graph, with the same answers. */
static bool repeat_latest_torus(Subproblem *subproblem, const Family *family, bool *fits,
                                GError **error)
{
    const Component *torus = &subproblem->context->latest_torus;
    const Space space = space_new(family->lattice, torus->wraps);
    if (torus->lattice != family->lattice || !is_whole(&subproblem->subgraph, &space))
        return true;
    Task task = subproblem_task(subproblem, space, round_work(&subproblem->subgraph));
    task.wants_any = true;
    Outcome outcome;
    if (!embed(&task, &subproblem->context->budget, subproblem->cells, &outcome, error))
        return false;
    subproblem->component = *torus;
    *fits = outcome.finding == LAYOUT_FOUND;
    return true;
}

/* Gives each open candidate one turn. Wraps are looked for only once the open lattice had its. */
static bool run_round(Subproblem *subproblem, Family *family, Standing *standing, GError **error)
{
    Candidates *candidates = &family->candidates;
    bool fits = family->rounds == 0 && lay_chain(subproblem, family->lattice);
    if (!fits && family->rounds == 0 &&
        (!open_family(subproblem, family, error) ||
         !repeat_latest_torus(subproblem, family, &fits, error)))
        return false;
    *standing = FAMILY_RULED_OUT;
    for (size_t i = 0; !fits && i < candidates->count; i++) {
        if (!candidates->items[i].is_settled &&
            !search_candidate(subproblem, family, &candidates->items[i], &fits, error))
            return false;
        *standing =
            candidates->items[i].is_settled || family->is_fragment ? *standing : FAMILY_OPEN;
        if (!fits && i == 0 && !family->is_fragment && !propose_wraps(subproblem, family, error))
            return false;
    }
    *standing = fits ? FAMILY_FITS : *standing;
    family->rounds++;
    return true;
}

static void families_clear(Families *families)
{
    for (size_t i = 0; i < families->count; i++) {
        array_free(families->items[i].candidates.items);
        unrolling_clear(&families->items[i].unrolling);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Families, families_clear)

/* A roomier lattice starts only when the sparser ones are ruled out or have had a head start. */
static bool run_families(Subproblem *subproblem, Families *families, bool *fits, GError **error)
{
    bool is_over[MAX_FAMILIES] = {false};
    for (size_t open = 1; open && !subproblem->has_false_edges;) {
        open = 0;
        for (size_t i = 0; i < families->count && !subproblem->has_false_edges; i++) {
            Family *family = &families->items[i];
            Standing standing = FAMILY_RULED_OUT;
            if (!is_over[i] && !run_round(subproblem, family, &standing, error))
                return false;
            if ((*fits = standing == FAMILY_FITS))
                return true;
            /* A repair does not wait for the proof that it is needed. */
            if (subproblem->context->options->repairs && family->rounds > REPAIR_ROUNDS)
                standing = FAMILY_RULED_OUT;
            if (!is_over[i] && !family->is_fragment && standing == FAMILY_RULED_OUT &&
                !weigh_family(subproblem, families, family, &standing, error))
                return false;
            is_over[i] = standing == FAMILY_RULED_OUT;
            open += !is_over[i];
            if (!is_over[i] && family->rounds < HEAD_START)
                break;
        }
    }
    return true;
}

bool infer_layout(Subproblem *subproblem, GError **error)
{
    g_auto(Families) families = {0};
    bool fits = false;
    if (!choose_lattices(subproblem, families.items, &families.count, error))
        return false;
    assert(families.count > 0);
    if (run_families(subproblem, &families, &fits, error)) {
        if (fits)
            return true;
        if (!families.has_doubt || subproblem->has_false_edges ||
            subproblem->context->options->repairs)
            return refuse(subproblem, families.pictured, error);
        set_error(error, GRIDREC_ERROR_UNDECIDED, "it seems to wrap, but in no way that was tried");
    }
    if (error && g_error_matches(*error, GRIDREC_ERROR, GRIDREC_ERROR_UNDECIDED))
        g_prefix_error(
            error,
            "a layout was neither found nor ruled out for the component with vertex %s "
            "(%u vertices): ",
            network_excerpt(subproblem->context->network, subproblem->original[1]).string,
            subproblem->subgraph.graph.order);
    return false;
}
