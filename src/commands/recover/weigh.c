/* What to make of a lattice on which nothing fits so far: whether the edges that its best unrolling
 * drops are false, or a seam that was missed, or the result of a bad guess. */
#include "recover/subproblem.h"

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

static bool drops_few(const Subproblem *subproblem, const Unrolling *picture)
{
    const size_t cycles = subgraph_cycles(&subproblem->subgraph);
    return picture->lost > 0 && (CYCLES_A_FALSE_EDGE * picture->lost <= cycles ||
                                 (picture->lost == 1 && cycles >= CYCLES_A_LONE_EDGE &&
                                  picture->space.lattice->pattern->is_default));
}

/* Cubes that one false edge could not make speak for a later lattice with a third axis. */
static bool awaits_third_axis(const Subproblem *subproblem, const Families *families,
                              const Family *family)
{
    const uint32_t corners = subproblem->census.cube_corners;
    const bool has_cubes = corners > STRAY_CORNERS ||
                           (corners && subproblem->subgraph.graph.order <= 2 * STRAY_CORNERS);
    bool awaits = false;
    for (const Family *later = family + 1; later < families->items + families->count; later++)
        awaits |= later->lattice->dimensions > family->lattice->dimensions &&
                  later->lattice->pattern->is_default &&
                  later->lattice->degree >= subproblem->subgraph.most_degree;
    return has_cubes && awaits;
}

/* A repair takes the likeliest lattice that keeps most edges, if no later one could keep all. */
static bool is_worth_repairing(const Subproblem *subproblem, const Families *families,
                               const Family *family, const Unrolling *picture)
{
    bool is_worth = subproblem->context->options->repairs &&
                    MISFIT_SHARE * picture->lost <= subproblem->subgraph.edges;
    for (const Family *later = family + 1; later < families->items + families->count; later++)
        is_worth &= subproblem->subgraph.most_degree > later->lattice->degree;
    return is_worth;
}

/* Looks at a family that does not fit. It stays open while new unrollings may yet suggest a space.
 * A later lattice is pictured instead of an earlier one only if it explains twice as much. */
bool weigh_family(Subproblem *subproblem, Families *families, Family *family, Standing *standing,
                  GError **error)
{
    assert(*standing == FAMILY_RULED_OUT && !family->is_fragment && family->rounds > 0);
    g_auto(Unrolling) picture = {0};
    if (!draw_picture(subproblem, family, &picture, error))
        return false;
    const bool is_own = families->pictured == family;
    const bool is_better =
        !families->pictured ||
        (is_own ? 1 : LATER_PICTURE_RATIO) * picture.lost < subproblem->picture.lost;
    if (is_better) {
        unrolling_move(&subproblem->picture, &picture);
        families->pictured = family;
    }
    const Unrolling *own = is_better || is_own ? &subproblem->picture : &picture;
    const bool has_seam = has_open_seam(subproblem, family, own);
    const bool is_convincing =
        drops_few(subproblem, own) && !has_seam && !awaits_third_axis(subproblem, families, family);
    const bool is_crowded = subproblem->subgraph.most_degree > family->lattice->degree;
    const uint32_t rounds = has_seam ? SEAM_ROUNDS
                            : is_crowded && !subproblem->context->options->repairs
                                ? 1
                                : UNROLLING_ROUNDS;
    if (family->rounds < rounds && (!is_convincing || (own->lost > 1 && !is_crowded)))
        *standing = FAMILY_OPEN;
    if (*standing == FAMILY_RULED_OUT) {
        subproblem->has_false_edges =
            (is_convincing || is_worth_repairing(subproblem, families, family, own)) &&
            families->pictured == family;
        /* For a small graph every space was listed, so none can have been missed. */
        families->has_doubt |=
            subproblem->subgraph.graph.order > SMALL_GRAPH &&
            (has_seam || (own->space.has_wraps && !is_convincing && !is_crowded));
    }
    return true;
}
