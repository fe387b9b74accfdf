/* An edge across a seam joins a cell to a far copy of its neighbour, and so names a period, up to
 * which bond it is. Each such edge votes for all that it could mean; the true period gets the whole
 * seam. The edges that it leaves unexplained vote on the next one. */
#include "recover/vote.h"

#include <stdlib.h>

typedef struct {
    Periods periods;
    Space space;
    size_t votes;
} Tally;

/* Lower is simpler: fewer wraps, a whole band before a damaged one, and then by the wraps. */
static int compare_candidates(const Subgraph *subgraph, const Candidate *a, const Candidate *b)
{
    const Wraps *wraps[2] = {&a->simplest, &b->simplest};
    int ranks[2];
    for (size_t i = 0; i < 2; i++) {
        const size_t period = (size_t)MAX(wraps[i]->size.row, wraps[i]->size.column);
        const size_t order = subgraph->graph.order;
        const bool is_damaged =
            wraps_count(wraps[i]) == 1 &&
            (!period || order % period || subgraph->edges + period != 2 * order);
        const bool has_holes =
            wraps_count(wraps[i]) > 1 && space_volume(i ? &b->space : &a->space) != order;
        ranks[i] = 2 * (int)wraps_count(wraps[i]) + (is_damaged || has_holes);
    }
    return ranks[0] != ranks[1] ? ranks[0] - ranks[1] : wraps_compare(wraps[0], wraps[1]);
}

/* The vertex at the end of an open axis lacks a bond that way. */
static bool degrees_allow(const Subgraph *subgraph, const Space *space)
{
    const Lattice *lattice = space->lattice;
    const uint32_t open_axes = lattice->dimensions - wraps_count(&space->wraps);
    const uint32_t lacking = lattice->sublattice_count > 1 ? open_axes > 0
                             : space->has_wraps            ? open_axes
                                                           : lattice->degree / 2;
    return subgraph->most_degree <= lattice->degree &&
           subgraph->least_degree + lacking <= lattice->degree;
}

static bool size_allows(const Subgraph *subgraph, const Space *space)
{
    const uint64_t volume = space_volume(space);
    const uint64_t order = subgraph->graph.order;
    if (volume == UINT64_MAX)
        return wraps_count(&space->wraps) < space->lattice->dimensions;
    const bool is_whole = subgraph_is_regular(subgraph, space->lattice->degree);
    return volume > TINIEST_TORUS && SPARSEST_TORUS * order >= volume &&
           (is_whole ? volume == order : volume >= order);
}

bool candidates_add(Candidates *candidates, Candidate candidate, GError **error)
{
    assert(!candidates->count || candidates->items[0].space.lattice == candidate.space.lattice);
    const Space *space = &candidate.space;
    const Periods periods = wraps_periods(&space->wraps);
    if (space->has_wraps &&
        (!size_allows(candidates->subgraph, space) || space_is_degenerate(space) ||
         !space_may_beat(space, candidates->subgraph, candidates->lead) ||
         periods_simplest_wraps(&periods, space->lattice, &candidate.simplest) == NO_SYMMETRY))
        return true;
    candidate.is_settled = !degrees_allow(candidates->subgraph, space);

    size_t place = 0;
    for (; place < candidates->count &&
           compare_candidates(candidates->subgraph, &candidates->items[place], &candidate) <= 0;
         place++) {
        Candidate *known = &candidates->items[place];
        const Space simplest[2] = {space_new(space->lattice, known->simplest),
                                   space_new(space->lattice, candidate.simplest)};
        if (!spaces_are_alike(&simplest[0], &simplest[1]))
            continue;
        candidate.is_settled = known->is_settled;
        *known = candidate.unexplained <= known->unexplained ? candidate : *known;
        return true;
    }
    if (!array_reserve(&candidates->items, candidates->count + 1, error))
        return false;
    memmove(&candidates->items[place + 1], &candidates->items[place],
            (candidates->count++ - place) * sizeof candidate);
    candidates->items[place] = candidate;
    return true;
}

typedef struct {
    Candidates *candidates;
    const Unrolling *unrolling;
} Election;

typedef struct {
    Periods *items;
    size_t count;
} Votes;

static bool cast(Votes *votes, Periods periods, Period period, GError **error)
{
    if (!periods_add(&periods, period))
        return true;
    if (!array_reserve(&votes->items, votes->count + 1, error))
        return false;
    votes->items[votes->count++] = periods;
    return true;
}

static bool cast_votes(Votes *votes, const Unrolling *unrolling, const Periods *known, Edge edge,
                       GError **error)
{
    const Lattice *lattice = unrolling->space.lattice;
    const Cell from = unrolling->cells[edge.ends[0]];
    const Cell to = unrolling->cells[edge.ends[1]];
    assert(unrolling->free_bonds[edge.ends[0]] && unrolling->free_bonds[edge.ends[1]]);
    const Sublattice *own = &lattice->sublattices[lattice_sublattice(lattice, from)];
    for (Bonds rest = unrolling->free_bonds[edge.ends[0]]; rest;) {
        const Bond *bond = &own->bonds[take_bond(&rest)];
        if (bond->sublattice != lattice_sublattice(lattice, to))
            continue;
        const Cell copy = cell_add(from, bond->offset);
        if (!cast(votes, *known, (Period){cell_subtract(copy, to), NO_GLIDE}, error))
            return false;
        for (uint32_t along = 0; lattice->pattern->has_mirrors && along < 2; along++) {
            Period glide = {cell_add(copy, to), (Glide)(along + 1)};
            glide.offset.at[along] = copy.at[along] - to.at[along];
            if (glide.offset.at[along] && !cast(votes, *known, glide, error))
                return false;
        }
    }
    return true;
}

static int compare_periods(const void *a, const void *b)
{
    const Periods *periods[2] = {a, b};
    for (size_t i = 0; i < (size_t)MAX_AXES * MAX_AXES; i++) {
        const int32_t first = periods[0]->basis.rows[i / MAX_AXES].at[i % MAX_AXES];
        const int32_t second = periods[1]->basis.rows[i / MAX_AXES].at[i % MAX_AXES];
        if (first != second)
            return first < second ? -1 : 1;
    }
    if (periods[0]->glide != periods[1]->glide)
        return periods[0]->glide < periods[1]->glide ? -1 : 1;
    return (periods[0]->mirror_sum > periods[1]->mirror_sum) -
           (periods[0]->mirror_sum < periods[1]->mirror_sum);
}

static bool make_space(const Election *election, const Periods *periods, Space *space)
{
    const Lattice *lattice = election->unrolling->space.lattice;
    Wraps wraps;
    if (!periods_wraps(periods, lattice, 0, &wraps))
        return false;
    *space = space_new(lattice, wraps);
    return space->has_wraps && size_allows(election->candidates->subgraph, space) &&
           !space_is_degenerate(space);
}

/* Keeps the periods with the most votes, the winner first. */
static void count_votes(const Election *election, Votes *votes, Tally leaders[BALLOTS])
{
    if (votes->count)
        qsort(votes->items, votes->count, sizeof(Periods), compare_periods);
    for (size_t first = 0, end = 0; first < votes->count; first = end) {
        while (end < votes->count && compare_periods(&votes->items[first], &votes->items[end]) == 0)
            end++;
        Space space;
        if (end - first <= MAX(leaders[BALLOTS - 1].votes, SHORTEST_SEAM - 1) ||
            !make_space(election, &votes->items[first], &space))
            continue;
        size_t place = BALLOTS - 1;
        for (; place > 0 && leaders[place - 1].votes < end - first; place--)
            leaders[place] = leaders[place - 1];
        leaders[place] = (Tally){votes->items[first], space, end - first};
    }
}

static bool list_unexplained(const Unrolling *unrolling, const Space *space, const Edges *seams,
                             Edges *rest, GError **error)
{
    for (size_t i = 0; i < seams->count; i++) {
        const Vertex *ends = seams->items[i].ends;
        const Position from = space_position(space, unrolling->cells[ends[0]]);
        if (!space_nearby(space, from, space_fold(space, unrolling->cells[ends[1]])).to &&
            !edges_add(rest, ends[0], ends[1], error))
            return false;
    }
    return true;
}

/* `*most_votes` gets the size of the longest seam that the known periods leave. */
static bool elect(const Election *election, const Periods *known, const Edges *seams,
                  uint32_t depth, size_t *most_votes, GError **error)
{
    const Unrolling *unrolling = election->unrolling;
    Tally leaders[BALLOTS] = {0};
    Votes votes = {0};
    bool has_run = true;
    for (size_t i = 0; has_run && depth && i < seams->count; i++)
        has_run = cast_votes(&votes, unrolling, known, seams->items[i], error);
    count_votes(election, &votes, leaders);
    array_free(votes.items);
    *most_votes = leaders[0].votes;

    for (size_t i = 0; has_run && i < BALLOTS && leaders[i].votes &&
                       RUNNER_UP_RATIO * leaders[i].votes >= leaders[0].votes;
         i++) {
        assert(depth > 0 && leaders[i].votes >= SHORTEST_SEAM &&
               leaders[i].votes <= leaders[0].votes);
        Candidate candidate = {
            .space = leaders[i].space, .source = unrolling->space, .seed = unrolling->seed};
        Edges rest = {0};
        size_t next_seam = 0;

        has_run = list_unexplained(unrolling, &candidate.space, seams, &rest, error) &&
                  elect(election, &leaders[i].periods, &rest, depth - 1, &next_seam, error);
        candidate.unexplained = unrolling->lost - unrolling->seams.count + rest.count;
        assert(candidate.unexplained <= unrolling->lost);
        array_free(rest.items);
        has_run = has_run && (next_seam >= CERTAIN_SEAM ||
                              candidates_add(election->candidates, candidate, error));
    }
    return has_run;
}

bool vote_on_periods(Candidates *candidates, const Unrolling *unrolling, GError **error)
{
    assert(unrolling->cells && unrolling->seams.count <= unrolling->lost);
    const Space *space = &unrolling->space;
    const Periods known = wraps_periods(&space->wraps);
    size_t most_votes = 0;
    return elect(&(Election){candidates, unrolling}, &known, &unrolling->seams,
                 space->lattice->dimensions - wraps_count(&space->wraps), &most_votes, error);
}

const Candidate *candidates_best(const Candidates *candidates)
{
    assert(candidates->count > 0);
    const Candidate *best = candidates->items;
    for (const Candidate *other = best; other < candidates->items + candidates->count; other++)
        best = other->unexplained < best->unexplained ? other : best;
    return best;
}
