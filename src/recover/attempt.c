/* Chooses the lattices on which a part is tried, and words the verdict. */
#include "recover/attempt.h"

enum { TINY_PART = 8, SMALL_PART = 60, EARLY_VERTICES = 1000 };

/* A path is a row, and a cycle a ring: complete boxes, which come before any other reading. */
static bool lay_chain(Attempt *attempt, const Lattice *lattice)
{
    const Part *part = &attempt->part;
    const bool is_ring = part->least_degree == 2;
    if (part->most_degree > 2 ||
        (is_ring && (part->graph.order == 4 || attempt->workshop->options->forbids_wraps)))
        return false;
    Vertex previous = NO_VERTEX;
    Vertex vertex = graph_least_degree(&part->graph, part->least_degree);
    const uint32_t axis = lattice->dimensions - 1;
    for (uint32_t i = 0; i < part->graph.order; i++) {
        attempt->cells[vertex] = (Cell){0};
        attempt->cells[vertex].at[axis] = (int32_t)i;
        const Vertex *around = graph_slots(&part->graph, vertex);
        const Vertex next = around[around[0] == previous];
        previous = vertex;
        vertex = next;
    }
    *attempt->component = (Component){
        .lattice = lattice,
        .uniqueness = is_ring || part->graph.order <= 2 ? GRIDREC_UNIQUE : GRIDREC_NOT_UNIQUE};
    attempt->component->wraps.size.at[axis] = is_ring ? (int32_t)part->graph.order : 0;
    return true;
}

static const char *what_was_ruled_out(const RecoverOptions *options, bool in_space)
{
    if (in_space)
        return options->forbids_wraps
                   ? "not a square grid, flat or in space"
                   : "not a square grid, flat or in space, and no wrap that its cycles show fits";
    if (options->forbids_wraps)
        return options->dimensions ? "not a flat square grid"
                                   : "not a flat square grid, and its cycles show no third axis";
    return options->dimensions
               ? "not a flat square grid, and no wrap that its cycles show fits"
               : "not a flat square grid, and its cycles show no wrap or third axis that fits";
}

static bool lay_square(Attempt *attempt, GError **error)
{
    const RecoverOptions *options = attempt->workshop->options;
    const Part *part = &attempt->part;
    if (lay_chain(attempt, options->dimensions == 3 ? &CUBIC_LATTICE : &SQUARE_LATTICE))
        return attempt_finish(attempt, error);

    g_autoptr(GString) cause = g_string_new(NULL);
    bool is_found = false;
    bool in_space = options->dimensions == 3;
    if (!in_space) {
        /* Counted near the start only: in a box they are everywhere, and a flat grid has none. */
        const bool is_boxy =
            !options->dimensions && count_cube_corners(part, EARLY_VERTICES) > STRAY_CORNERS;
        if (!try_lattice(attempt, &SQUARE_LATTICE, is_boxy ? NULL : cause, &is_found, error))
            return false;
        const size_t corners =
            is_found || options->dimensions ? 0 : count_cube_corners(part, part->graph.order);
        in_space = corners > STRAY_CORNERS ||
                   (corners && (part->graph.order <= TINY_PART ||
                                !(attempt->has_culprit || wraps_count(&attempt->sketch.wraps))));
    }
    if (in_space && !try_lattice(attempt, &CUBIC_LATTICE, cause, &is_found, error))
        return false;
    return is_found ||
           fail_unsolvable(error, "%s: %s", what_was_ruled_out(options, in_space), cause->str);
}

/* A small graph has too few cycles to be sure by, and may be a loose piece of a roomier lattice. */
static bool lay_other(Attempt *attempt, const Lattice *lattice, GError **error)
{
    const Part *part = &attempt->part;
    g_autoptr(GString) cause = g_string_new(NULL);
    bool is_found = false;
    if (!try_lattice(attempt, lattice, cause, &is_found, error))
        return false;
    const Lattice *roomier = lattice->wall ? &SQUARE_LATTICE : &KING_LATTICE;
    if (!is_found && lattice != roomier && !attempt->has_culprit &&
        !attempt->workshop->options->lattice && part->graph.order <= SMALL_PART) {
        Outcome outcome;
        if (!try_reading(attempt, roomier, &(Reading){.is_settled = false}, first_budget(part),
                         &outcome, error))
            return false;
        is_found = outcome.finding == LAYOUT_FOUND;
    }
    const bool wraps =
        !is_found && !attempt->has_culprit && part->most_degree <= lattice->degree &&
        (part->least_degree > lattice->corner_degree || seems_to_wrap(&attempt->sketch, part));
    return is_found ||
           fail_unsolvable(
               error, "not a flat %s lattice%s: %s", lattice->name,
               wraps ? " (it seems to wrap, and wraps are recovered only on the square lattice)"
                     : "",
               cause->str);
}

bool attempt_layout(Attempt *attempt, GError **error)
{
    const RecoverOptions *options = attempt->workshop->options;
    const Lattice *lattice = options->lattice ? options->lattice : &SQUARE_LATTICE;
    if (!options->lattice && options->dimensions != 3 && attempt->part.most_degree > 2 &&
        !classify(&attempt->part, attempt->workshop->effort.watch, &lattice, error))
        return false;
    return lattice == &SQUARE_LATTICE ? lay_square(attempt, error)
                                      : lay_other(attempt, lattice, error);
}
