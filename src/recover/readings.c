/* Tries a part's readings on one lattice from the simplest on: flat, and then wrapped. Each
 * gets a budget of work in turn, and the budget grows until one fits or all are ruled out. */
#include "recover/attempt.h"

#include <stdlib.h>

/* The readings on one lattice. The first has no wraps. */
typedef struct {
    const Lattice *lattice;
    Readings readings;
    Outcome flat;
    bool has_listed_seams, has_listed_narrow;
} Family;

static void family_clear(Family *family)
{
    array_free(family->readings.items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Family, family_clear)

const Symmetries *symmetries_of(Workshop *workshop, const Lattice *lattice)
{
    KnownSymmetries *known = workshop->known;
    while (known->lattice && known->lattice != lattice)
        known++;
    if (!known->lattice)
        symmetries_init(&known->symmetries, lattice);
    known->lattice = lattice;
    return &known->symmetries;
}

static bool is_same(const Reading *a, const Reading *b)
{
    return cell_equal(a->wraps.size, b->wraps.size) && a->wraps.twisted == b->wraps.twisted &&
           a->wraps.shift == b->wraps.shift && a->wraps.mirror == b->wraps.mirror;
}

/* Whether two different steps from some cell, or none and one, lead to the same place. */
static bool is_degenerate(const Wraps *wraps)
{
    if (wraps->mirror)
        return wraps->size.at[wraps->twisted] <
                   (wraps->shift % 2 && wraps->size.at[1 - wraps->twisted] % 2 == 0 ? 2 : 3) ||
               (uint32_t)(wraps->size.at[1 - wraps->twisted] - 1) < 2;
    static const Cell close[] = {{.at = {2, 0, 0}},
                                 {.at = {0, 2, 0}},
                                 {.at = {0, 0, 2}},
                                 {.at = {1, 1, 0}},
                                 {.at = {1, -1, 0}}};
    for (size_t i = 0; i < G_N_ELEMENTS(close); i++)
        if (cell_equal(wraps_fold(wraps, close[i]), (Cell){0}))
            return true;
    return false;
}

/* Lower is simpler: fewer wraps, a complete band before a damaged one, plain before twisted, and a
 * stout box before a thin one. */
static uint32_t complexity(const Reading *reading, const Part *part)
{
    const Wraps *wraps = &reading->wraps;
    const bool is_thin = wraps_are_twisted(wraps) && wraps->size.at[wraps->twisted] < 3;
    const size_t lap = (size_t)MAX(wraps->size.row, wraps->size.column);
    const bool is_damaged =
        wraps_count(wraps) == 1 &&
        (!lap || part->graph.order % lap || part->edges + lap != 2 * (size_t)part->graph.order);
    return 16 * wraps_count(wraps) + 8U * is_damaged +
           2 * (wraps->mirror ? 2U : wraps->shift != 0) + is_thin;
}

bool readings_add(Readings *readings, Reading reading, GError **error)
{
    if (is_degenerate(&reading.wraps))
        return true;
    size_t place = 0;
    for (; place < readings->count && complexity(&readings->items[place], readings->part) <=
                                          complexity(&reading, readings->part);
         place++)
        if (is_same(&readings->items[place], &reading))
            return true;
    if (!array_reserve(&readings->items, readings->count + 1, error))
        return false;
    memmove(readings->items + place + 1, readings->items + place,
            (readings->count++ - place) * sizeof reading);
    readings->items[place] = reading;
    return true;
}

/* A vertex at the far end of each open axis lacks a neighbour that way. */
static bool degrees_allow(const Part *part, const Lattice *lattice, const Wraps *wraps)
{
    const uint32_t open_axes = lattice->dimensions - wraps_count(wraps);
    const int64_t volume =
        (int64_t)wraps->size.row * wraps->size.column * MAX(wraps->size.layer, 1);
    return part->most_degree <= lattice->degree &&
           part->least_degree <=
               (wraps_count(wraps) ? lattice->degree - open_axes : lattice->corner_degree) &&
           (open_axes || (volume >= part->graph.order && volume <= 4 * (int64_t)part->graph.order));
}

/* Across a mirrored seam cells differ by their distance from its axis; elsewhere the lattice says
 * how. */
static Cell *list_anchors(const Space *space, uint32_t order, size_t *count, GError **error)
{
    const Wraps *wraps = &space->wraps;
    const uint32_t across = wraps->mirror ? 1 - wraps->twisted : 0;
    const int32_t width = wraps->size.at[across];
    const int32_t span = !wraps->mirror ? (int32_t)space->lattice->kinds_of_cell
                         : width        ? width
                                        : (int32_t)order / wraps->size.at[wraps->twisted] + 2;
    Cell *anchors = array_new(Cell, (size_t)span, error);
    *count = 0;
    for (int32_t i = 0; anchors && i < span; i++) {
        const int32_t period = width % 2 ? width : width / 2;
        if (wraps->mirror && width && (i >= period || modulo(wraps->shift - i, period) < i))
            continue;
        anchors[(*count)++].at[across] =
            i + (wraps->mirror && !width ? (wraps->shift + modulo(wraps->shift, 2)) / 2 : 0);
    }
    return anchors;
}

bool search_space(Attempt *attempt, const Part *part, Space space, bool adopts_sketch,
                  uint64_t budget, Outcome *outcome, GError **error)
{
    const bool is_trial = part != &attempt->part;
    Effort untimed = {.watch = attempt->workshop->effort.watch, .free_work = UINT64_MAX};
    Task task = {
        .part = part,
        .space = space,
        .symmetries = symmetries_of(attempt->workshop, space.lattice),
        .seed = part->seed,
        .given = adopts_sketch ? &attempt->sketch.board : NULL,
        .given_count = attempt->sketch.forced,
        .most_work = budget,
        .wants_any = is_trial,
    };
    auto_array Cell *anchors = list_anchors(&space, part->graph.order, &task.anchor_count, error);
    task.anchors = anchors;
    return anchors && search_layout(&task, is_trial ? &untimed : &attempt->workshop->effort,
                                    attempt->cells, outcome, error);
}

bool attempt_finish(Attempt *attempt, GError **error)
{
    bool is_right = false;
    orient(attempt);
    return verify(attempt, &is_right, error) &&
           (is_right ||
            fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a layout failed its check"));
}

/* Sets `outcome->finding` to found only if the layout is the answer. */
bool try_reading(Attempt *attempt, const Lattice *lattice, const Reading *reading, uint64_t budget,
                 Outcome *outcome, GError **error)
{
    const Part *part = &attempt->part;
    Space space = space_new(lattice, reading->wraps);
    if (lattice->wall)
        space_set_upright(&space, 0);
    *outcome = (Outcome){.finding = LAYOUT_IMPOSSIBLE, .uniqueness = GRIDREC_UNIQUE};
    if (!degrees_allow(part, lattice, &reading->wraps))
        return true;

    /* A sketch that is forced throughout leaves nothing to search: it fits or it does not. */
    const bool is_forced = reading->adopts_sketch && attempt->sketch.forced == part->graph.order;
    for (Vertex vertex = 1; is_forced && vertex <= part->graph.order; vertex++)
        attempt->cells[vertex] = space_fold(&space, attempt->sketch.board.seats[vertex].cell);
    if (!is_forced &&
        !search_space(attempt, part, space, reading->adopts_sketch, budget, outcome, error))
        return false;

    bool is_answer = is_forced || outcome->finding == LAYOUT_FOUND;
    if (!is_answer)
        return true;
    if (!wraps_are_borne_out(part, &space, attempt->cells, &is_answer, error))
        return false;
    *attempt->component =
        (Component){.lattice = lattice, .wraps = reading->wraps, .uniqueness = outcome->uniqueness};
    if (lattice->wall && !build_wall(attempt, budget, error))
        return false;
    if (is_answer && is_forced)
        orient(attempt);
    if (is_answer &&
        !(is_forced ? verify(attempt, &is_answer, error) : attempt_finish(attempt, error)))
        return false;
    outcome->finding = is_answer ? LAYOUT_FOUND : LAYOUT_IMPOSSIBLE;
    return true;
}

static bool list_narrow(Attempt *attempt, Family *family, GError **error)
{
    family->has_listed_narrow = true;
    return !attempt->sketch.is_troubled_early ||
           add_narrow_readings(&family->readings, &attempt->part, family->lattice, error);
}

static bool list_seams(Attempt *attempt, Family *family, GError **error)
{
    const Part *part = &attempt->part;
    family->has_listed_seams = true;
    if (attempt->workshop->options->forbids_wraps || !family->lattice->may_wrap ||
        count_crowded(part, family->lattice) > STRAY_ENDS || !is_rich_in_squares(part)) {
        family->has_listed_narrow = true;
        return true;
    }
    /* A sheet folds freely in space, so its seams show only in the plane. */
    const bool is_sheet_in_space =
        family->lattice->dimensions == 3 && !count_cube_corners(part, part->graph.order);
    const Lattice *lattice = is_sheet_in_space ? &SQUARE_LATTICE : family->lattice;
    Readings *readings = &family->readings;
    if (!sketch_draw(&attempt->sketch, part, lattice, attempt->workshop, error) ||
        !add_seam_readings(readings, &attempt->sketch, part, lattice, error))
        return false;

    bool has_short_lap = false;
    for (Reading *reading = readings->items + 1; reading < readings->items + readings->count;
         reading++) {
        reading->adopts_sketch &= !is_sheet_in_space;
        reading->is_settled = is_sheet_in_space && wraps_are_twisted(&reading->wraps);
        has_short_lap |= !reading->adopts_sketch;
    }
    /* A short lap may be a misreading, so it must take its turn among the narrow spaces. */
    return !has_short_lap || list_narrow(attempt, family, error);
}

static bool family_init(Family *family, Attempt *attempt, const Lattice *lattice, GError **error)
{
    *family = (Family){
        .lattice = lattice, .readings.part = &attempt->part, .flat.finding = LAYOUT_IMPOSSIBLE};
    Reading flat = {0};
    flat.is_settled = !degrees_allow(&attempt->part, lattice, &flat.wraps);
    return (flat.is_settled || !lattice->is_bipartite ||
            has_odd_cycle(&attempt->part, &flat.is_settled, error)) &&
           readings_add(&family->readings, flat, error);
}

/* Gives each open reading one turn. Wraps are looked for only once the flat reading has had its. */
static bool run_round(Attempt *attempt, Family *family, uint64_t budget, Finding *finding,
                      GError **error)
{
    *finding = LAYOUT_IMPOSSIBLE;
    for (size_t i = 0; i < family->readings.count; i++) {
        Reading *reading = &family->readings.items[i];
        Outcome outcome = {.finding = LAYOUT_IMPOSSIBLE};
        if (!reading->is_settled &&
            !try_reading(attempt, family->lattice, reading, budget, &outcome, error))
            return false;
        if (i == 0 && !reading->is_settled)
            family->flat = outcome;
        reading->is_settled = outcome.finding == LAYOUT_IMPOSSIBLE;
        *finding = reading->is_settled ? *finding : outcome.finding;
        if (*finding == LAYOUT_FOUND)
            return true;
        if (!family->has_listed_seams && !list_seams(attempt, family, error))
            return false;
    }
    return family->has_listed_narrow || (list_narrow(attempt, family, error) &&
                                         run_round(attempt, family, budget, finding, error));
}

/* A strip with one wrong edge can be wound twice round a twisted seam, and then crosses every cut
 * as a band would. */
static bool may_hang_on_one_edge(const Attempt *attempt)
{
    const Component *component = attempt->component;
    const Wraps *wraps = &component->wraps;
    return wraps_count(wraps) == 1 && component->shape.at[wraps->size.row ? 1 : 0] > 2 &&
           (wraps_are_twisted(wraps) || attempt->sketch.seam_edges <= FEW_SEAM_EDGES);
}

static bool is_flat_ruled_out(const Family *family)
{
    return family->readings.count && family->readings.items[0].is_settled;
}

/* Runs until a reading fits or all are ruled out. If only wraps are left open, one wrong edge that
 * explains everything is believed first. */
static bool run_family(Attempt *attempt, Family *family, GString *cause, bool *is_found,
                       GError **error)
{
    Finding finding = LAYOUT_UNFINISHED;
    bool is_diagnosed = false;
    for (uint64_t budget = first_budget(&attempt->part); finding == LAYOUT_UNFINISHED;
         budget *= 4) {
        if (!run_round(attempt, family, budget, &finding, error))
            return false;
        if (finding != LAYOUT_FOUND && cause && !is_diagnosed && is_flat_ruled_out(family)) {
            is_diagnosed = true;
            if (!diagnose(attempt, family->lattice, &family->flat, cause, error))
                return false;
            finding = attempt->has_culprit ? LAYOUT_IMPOSSIBLE : finding;
        }
    }
    *is_found = finding == LAYOUT_FOUND;
    if (!*is_found || !cause || is_diagnosed || !may_hang_on_one_edge(attempt))
        return true;
    attempt->sketch.wraps = (Wraps){0};
    if (!diagnose(attempt, family->lattice, &family->flat, cause, error))
        return false;
    *is_found = !attempt->has_culprit;
    return true;
}

bool try_lattice(Attempt *attempt, const Lattice *lattice, GString *cause, bool *is_found,
                 GError **error)
{
    g_auto(Family) family = {0};
    if (family_init(&family, attempt, lattice, error) &&
        run_family(attempt, &family, cause, is_found, error))
        return true;
    if (error && g_error_matches(*error, GRIDREC_ERROR, GRIDREC_ERROR_UNDECIDED) &&
        family.readings.count)
        g_prefix_error(error, "%s for the part with vertex %s (%u vertices): ",
                       is_flat_ruled_out(&family)
                           ? "a layout without wraps is ruled out, but one with them was neither "
                             "found nor ruled out"
                           : "a layout was neither found nor ruled out",
                       network_excerpt(attempt->workshop->network, attempt->original[1]).string,
                       attempt->part.graph.order);
    return false;
}
