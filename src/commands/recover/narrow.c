/* A period that is hardly longer than a face passes for one, and spoils the unrolling instead of
 * leaving a seam. There are few such periods, so each is tried: the graph is unrolled on its tube,
 * and where that goes better, the seams of that unrolling give the rest. */
#include "recover/vote.h"

typedef struct {
    Space space;
    size_t lost;
} Tube;

typedef struct {
    Candidates *candidates;
    uint64_t seed;
    Budget *budget;
} TubeSearch;

static bool add_unseen(Candidates *candidates, const Lattice *lattice, Wraps wraps, GError **error)
{
    return candidates_add(candidates,
                          (Candidate){.space = space_new(lattice, wraps), .unexplained = SIZE_MAX},
                          error);
}

static bool add_period(Candidates *tubes, const Space *space, Period period, GError **error)
{
    Periods periods = wraps_periods(&space->wraps);
    Wraps wraps;
    return !periods_add(&periods, period) || !periods_wraps(&periods, space->lattice, 0, &wraps) ||
           wraps_count(&wraps) != wraps_count(&space->wraps) + 1 ||
           add_unseen(tubes, space->lattice, wraps, error);
}

static bool list_tubes(Candidates *tubes, const Space *space, GError **error)
{
    const Lattice *lattice = space->lattice;
    const int32_t steps = (int32_t)lattice->face + NARROW_STEPS;
    const int32_t radius = MIN(steps * lattice->reach, MAX_COORDINATE / 4);
    const int32_t side = 2 * radius + 1;
    const Cell shape = {.at = {side, side, lattice->dimensions == 3 ? side : 1}};
    const Cell centre = {.at = {radius, radius, shape.layer / 2}};
    Cell at = {0};
    for (size_t i = 0; i < cell_volume(shape) / 2; i++, cell_advance(&at, shape)) {
        const Cell offset = cell_subtract(at, centre);
        if (cell_is_zero(basis_reduce(&lattice->periods, offset, NULL)) &&
            lattice_may_reach(lattice, 0, offset, (uint32_t)steps) &&
            !add_period(tubes, space, (Period){offset, NO_GLIDE}, error))
            return false;
    }
    for (int32_t i = 4; lattice->pattern->has_mirrors && !space->has_wraps && i < 2 * steps + 2;
         i++)
        if (!add_period(tubes, space, (Period){{.at = {i / 2, i % 2}}, GLIDE_ALONG_ROWS}, error))
            return false;
    return true;
}

/* Unrolls on each tube, and goes on from the best. */
static bool survey_tubes(const TubeSearch *search, const Space *space, size_t lost, GError **error)
{
    const Subgraph *subgraph = search->candidates->subgraph;
    Candidates tubes = {.subgraph = subgraph, .lead = search->candidates->lead};
    g_auto(Unrolling) unrolling = {0};
    Tube best = {.lost = lost};
    const bool is_large = subgraph->graph.order > OPENING_VERTICES;
    int64_t fit_to_beat = 0;
    bool has_run =
        list_tubes(&tubes, space, error) &&
        (!is_large || measure_opening(subgraph, *space, search->budget, &fit_to_beat, error));
    for (size_t i = 0; has_run && i < tubes.count; i++) {
        Candidate tube = tubes.items[i];
        int64_t fit = INT64_MAX;
        has_run = !is_large || measure_opening(subgraph, tube.space, search->budget, &fit, error);
        if (!has_run || fit <= fit_to_beat)
            continue;
        has_run = unroll(subgraph, tube.space, search->seed, search->budget, &unrolling, error);
        tube.unexplained = unrolling.lost;
        tube.source = tube.space;
        tube.seed = search->seed;
        if (has_run && unrolling.lost < lost)
            has_run = candidates_add(search->candidates, tube, error) &&
                      vote_on_periods(search->candidates, &unrolling, error);
        best = unrolling.lost < best.lost ? (Tube){tube.space, unrolling.lost} : best;
    }
    array_free(tubes.items);
    unrolling_clear(&unrolling);
    /* Each level closes one more axis, which ends the recursion. */
    assert(!best.space.lattice || wraps_count(&best.space.wraps) == wraps_count(&space->wraps) + 1);
    return has_run && (!best.space.lattice || TROUBLED_SHARE * best.lost < subgraph->edges ||
                       survey_tubes(search, &best.space, best.lost, error));
}

/* Each lost vertex takes bonds from its neighbours, which bounds how many there can be. */
static uint32_t most_lost_vertices(const Subgraph *subgraph, const Lattice *lattice)
{
    const size_t order = subgraph->graph.order;
    const size_t lacking = MAX(order * lattice->degree, 2 * subgraph->edges) - 2 * subgraph->edges;
    return (uint32_t)MIN(lacking / 2, order / LOST_VERTEX_SHARE + 1);
}

static bool add_klein_bottles(Candidates *candidates, const Lattice *lattice, Cell size,
                              GError **error)
{
    for (int32_t shift = 0; lattice->pattern->has_mirrors && shift < 2; shift++)
        if (!add_unseen(candidates, lattice, (Wraps){.size = size, .shift = shift, .mirror = true},
                        error))
            return false;
    return true;
}

/* A short glide shows only near its axes, and elsewhere passes for a tube of twice its length. So
 * the Klein bottles that have one are listed by their size. */
static bool add_short_glides(Candidates *candidates, const Lattice *lattice, GError **error)
{
    const int32_t order = (int32_t)candidates->subgraph->graph.order;
    const int32_t most = order + (int32_t)MIN(most_lost_vertices(candidates->subgraph, lattice),
                                              BALLOTS * lattice->face);
    for (int32_t length = 2; length <= (int32_t)lattice->face + NARROW_STEPS; length++)
        for (int32_t width = (order - 1) / length + 1; width * length <= most; width++)
            if (!add_klein_bottles(candidates, lattice, (Cell){.at = {length, width}}, error))
                return false;
    return true;
}

bool add_narrow_spaces(Candidates *candidates, const Unrolling *unrolling, uint64_t seed,
                       Budget *budget, GError **error)
{
    assert(unrolling->cells && !unrolling->space.has_wraps);
    return survey_tubes(&(TubeSearch){candidates, seed, budget}, &unrolling->space, unrolling->lost,
                        error) &&
           (candidates->subgraph->least_degree < 2 ||
            add_short_glides(candidates, unrolling->space.lattice, error));
}

bool add_ladders(Candidates *candidates, const Lattice *lattice, GError **error)
{
    const int32_t shortest = (int32_t)(candidates->subgraph->graph.order + 1) / 2;
    for (int32_t period = shortest; period <= shortest + MIN(shortest / LADDER_GAP_SHARE, BALLOTS);
         period++)
        if (!add_unseen(candidates, lattice, (Wraps){.size.row = period}, error) ||
            (lattice->pattern->has_mirrors &&
             !add_unseen(candidates, lattice,
                         (Wraps){.size.row = period, .shift = 1, .mirror = true}, error)))
            return false;
    return true;
}

/* Those with so many periods of the lattice along each axis, and every shift. */
static bool add_tori(Candidates *candidates, const Lattice *lattice, Cell repeats, GError **error)
{
    assert(repeats.row > 0 && repeats.column > 0 && repeats.layer > 0);
    const int32_t shifts = lattice->dimensions == 2 ? repeats.column : 1;
    for (int32_t shift = 0; shift < shifts; shift++) {
        const Cell multiples[MAX_AXES] = {
            {.at = {repeats.row, shift}}, {.column = repeats.column}, {.layer = repeats.layer}};
        Periods periods = {0};
        for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
            periods_add(&periods,
                        (Period){combine(lattice->periods.rows, multiples[axis]), NO_GLIDE});
        Wraps wraps;
        if (periods_wraps(&periods, lattice, 0, &wraps) &&
            !add_unseen(candidates, lattice, wraps, error))
            return false;
    }
    return add_klein_bottles(candidates, lattice, (Cell){.at = {repeats.row, repeats.column}},
                             error);
}

bool add_small_spaces(Candidates *candidates, const Lattice *lattice, GError **error)
{
    const Subgraph *subgraph = candidates->subgraph;
    const uint32_t order = subgraph->graph.order;
    const int32_t least = (int32_t)((order - 1) / lattice->sublattice_count + 1);
    const int32_t most =
        (int32_t)((order + most_lost_vertices(subgraph, lattice)) / lattice->sublattice_count);
    for (int32_t volume = least; volume <= most; volume++) {
        for (int32_t layers = 1; layers <= (lattice->dimensions == 3 ? volume : 1); layers++) {
            for (int32_t rows = 1; volume % layers == 0 && rows <= volume / layers; rows++) {
                const Cell repeats = {.at = {rows, volume / layers / rows, layers}};
                if (volume / layers % rows == 0 && !add_tori(candidates, lattice, repeats, error))
                    return false;
            }
        }
    }
    return list_tubes(candidates, &(Space){.lattice = lattice}, error);
}
