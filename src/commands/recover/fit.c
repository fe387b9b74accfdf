/* Fits a component to one lattice. Its *family* of candidate spaces has the open one, and those
 * that its unrollings suggest. They are searched exactly, the simplest first, until one fits or all
 * are ruled out. Then the unrolling that drops the fewest edges stands for the lattice. */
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

/* The unrolling in a candidate's space, from the one that suggested it if there was one. */
static bool unroll_candidate(Subproblem *subproblem, const Family *family,
                             const Candidate *candidate, Unrolling *unrolling, GError **error)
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

static bool may_wrap(const Subproblem *subproblem, const Family *family)
{
    return !subproblem->context->options->forbids_wraps && !family->is_fragment &&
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
    /* A space that explains every edge has its turn before any more are looked for. */
    const Candidate *best = candidates_best(candidates);
    const bool is_troubled = (best->unexplained || best->is_settled) &&
                             (subgraph->least_degree == lattice->degree ||
                              TROUBLED_SHARE * best->unexplained >= subgraph->edges);
    return family->rounds % 2 == 0 || !is_troubled ||
           add_narrow_spaces(candidates, unrolling, family->rounds, &subproblem->context->budget,
                             error);
}

/* Wraps run along the axes, so a learnt lattice takes those of its best unrolling, and forgets the
 * wraps that it had. */
static bool follow_seams(Subproblem *subproblem, Family *family, Unrolling *unrolling,
                         GError **error)
{
    if (!is_learnt(subproblem, family->lattice) ||
        unrolling->lost >= family->candidates.items[0].unexplained)
        return true;
    if (!stencil_align(subproblem->context->layout, &subproblem->subgraph, unrolling, error))
        return false;
    if (unrolling->space.lattice != family->lattice) {
        family->lattice = family->candidates.items[0].space.lattice = unrolling->space.lattice;
        family->candidates.count = 1;
        unrolling_clear(&family->unrolling);
        unrolling_clear(&family->reading.layout);
    }
    return true;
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
    if (!follow_seams(subproblem, family, &unrolling, error))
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
static bool search_candidates(Subproblem *subproblem, Family *family, GError **error)
{
    Candidates *candidates = &family->candidates;
    bool fits = family->rounds == 0 && lay_chain(subproblem, family->lattice);
    if (!fits && family->rounds == 0 &&
        (!open_family(subproblem, family, error) ||
         !repeat_latest_torus(subproblem, family, &fits, error)))
        return false;
    bool is_open = false;
    for (size_t i = 0; !fits && i < candidates->count; i++) {
        candidates->items[i].is_settled |=
            i > 0 &&
            !space_may_beat(&candidates->items[i].space, &subproblem->subgraph, candidates->lead);
        if (!candidates->items[i].is_settled &&
            !search_candidate(subproblem, family, &candidates->items[i], &fits, error))
            return false;
        is_open |= !candidates->items[i].is_settled && !family->is_fragment;
        if (!fits && i == 0 && !family->is_fragment && !propose_wraps(subproblem, family, error))
            return false;
    }
    family->rounds++;
    /* A repair does not wait for the proof that it is needed. */
    is_open &= !subproblem->context->options->repairs || family->rounds <= REPAIR_ROUNDS;
    family->standing = fits ? FAMILY_FITS : is_open ? FAMILY_OPEN : FAMILY_RULED_OUT;
    return true;
}

/* The unrolling that drops the fewest edges, in a space whose wraps it bears out. */
static bool draw_picture(Subproblem *subproblem, Family *family, Unrolling *picture, GError **error)
{
    const Candidate *best = candidates_best(&family->candidates);
    bool is_better = best->space.has_wraps;
    if (is_better && (!unroll_candidate(subproblem, family, best, picture, error) ||
                      !wraps_are_borne_out(&subproblem->subgraph, &best->space, picture->cells,
                                           &is_better, error)))
        return false;
    if (!is_better || picture->lost >= family->unrolling.lost || !picture->lost)
        unrolling_move(picture, &family->unrolling);
    return true;
}

/* Edges that join far cells and yet lie on a face: a seam, which no candidate has closed. */
static bool has_open_seam(const Subproblem *subproblem, const Family *family,
                          const Unrolling *picture)
{
    const Space *space = &picture->space;
    const uint32_t face = space->lattice->face;
    size_t count = 0;
    if (!may_wrap(subproblem, family) || subproblem->subgraph.most_degree > space->lattice->degree)
        return false;
    for (size_t i = 0; i < picture->seams.count && count < SHORTEST_SEAM; i++) {
        const Vertex *ends = picture->seams.items[i].ends;
        count += !space_may_reach(space, space_position(space, picture->cells[ends[0]]),
                                  picture->cells[ends[1]], face) &&
                 shortest_cycle(&subproblem->subgraph.graph, ends[0], ends[1], face);
    }
    return count == SHORTEST_SEAM;
}

/* False edges seldom lie on a face. The true ones that a bad guess has cut do. */
static bool cuts_faces(const Subgraph *subgraph, const Unrolling *picture)
{
    size_t count = 0;
    for (size_t i = 0; i < picture->dropped.count; i++) {
        const Vertex *ends = picture->dropped.items[i].ends;
        count +=
            shortest_cycle(&subgraph->graph, ends[0], ends[1], picture->space.lattice->face) > 0;
    }
    return FACE_SHARE * count > picture->dropped.count;
}

/* Says whether the edges that the best picture drops are false, or a seam that was missed. The
 * family opens again while they may only be the result of a bad guess. */
static bool picture_family(Subproblem *subproblem, Family *family, GError **error)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const Unrolling *picture = &family->reading.layout;
    g_auto(Unrolling) latest = {0};
    if (!draw_picture(subproblem, family, &latest, error))
        return false;
    if (!picture->cells || latest.lost < picture->lost) {
        family->has_seam = has_open_seam(subproblem, family, &latest);
        unrolling_move(&family->reading.layout, &latest);
        if (!reading_weigh(&family->reading, subgraph, subproblem->has_rivals, error))
            return false;
    }
    const bool is_crowded = subgraph->most_degree > family->lattice->degree;
    const bool drops_few =
        picture->lost > 0 && !family->has_seam &&
        CYCLES_A_FALSE_EDGE * (picture->lost - 1) + CYCLES_A_LONE_EDGE <= subgraph_cycles(subgraph);
    /* A crowded vertex is all the proof that a refusal needs. Without one, any two dropped edges
     * may be what is left of a seam. */
    const bool is_sure =
        (is_crowded && !subproblem->context->options->repairs) ||
        (drops_few && (picture->lost == 1 || (is_crowded && !cuts_faces(subgraph, picture))));
    if (!is_sure && family->rounds < (family->has_seam ? SEAM_ROUNDS : UNROLLING_ROUNDS))
        family->standing = FAMILY_OPEN;
    family->has_false_edges = drops_few;
    /* For a small graph every space was listed, so none can have been missed. */
    family->has_doubt =
        subgraph->graph.order > SMALL_GRAPH &&
        (family->has_seam || (picture->space.has_wraps && !drops_few && !is_crowded));
    return true;
}

bool fit_round(Subproblem *subproblem, Family *family, const Reading *lead, GError **error)
{
    assert(family->standing == FAMILY_OPEN);
    family->candidates.lead = lead;
    if (!subproblem_make_room(subproblem, error) || !search_candidates(subproblem, family, error))
        return false;
    if (family->standing == FAMILY_FITS)
        return subproblem_read(subproblem, &family->reading, error);
    return family->standing == FAMILY_OPEN || family->is_fragment ||
           picture_family(subproblem, family, error);
}
