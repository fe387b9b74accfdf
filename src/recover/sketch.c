#include "core/decision.h"
#include "recover/attempt.h"

/* A lap shorter than SHORTEST_SAFE_LAP closes within this many vertices, per dimension. */
enum { EARLY = 1000 };

static bool guess_the_rest(Growth *growth, const Symmetries *symmetries, uint32_t *forced,
                           GError **error)
{
    SymmetrySet unbroken = symmetries_about(symmetries, &growth->space, (Cell){0});
    *forced = UINT32_MAX;
    for (bool may_probe = true;;) {
        if (!growth_spread(growth, error))
            return false;
        /* A probe cannot tell a seam from a contradiction, so what it finds counts as a guess. */
        if (may_probe && !(unbroken & (unbroken - 1))) {
            *forced = MIN(*forced, growth->board.count);
            may_probe = false;
            if (!growth_spread_and_probe(growth, error))
                return false;
        }

        Options options = {0};
        const Vertex vertex = pick_vertex(growth, &options);
        if (!vertex)
            break;
        options.steps = symmetries_reduce(symmetries, unbroken, options.steps);
        if (has_several(options.steps))
            *forced = MIN(*forced, growth->board.count);
        const uint32_t step = pick_step(growth, vertex, options);
        unbroken = symmetries_keeping(symmetries, unbroken, step);
        growth_put(growth, vertex, growth_cell(growth, options.from, step));
    }
    *forced = MIN(*forced, growth->board.count);
    return true;
}

bool sketch_draw(Sketch *sketch, const Part *part, const Lattice *lattice, Workshop *workshop,
                 GError **error)
{
    board_clear(&sketch->board);
    *sketch = (Sketch){0};
    g_auto(Growth) growth = {0};
    if (!growth_init(&growth, part, space_new(lattice, (Wraps){0}), workshop->effort.watch, error))
        return false;
    growth.is_tolerant = true;
    growth_put(&growth, part->seed, (Cell){0});
    if (!guess_the_rest(&growth, symmetries_of(workshop, lattice), &sketch->forced, error))
        return false;

    const uint32_t trouble = growth.first_trouble ? growth.first_trouble : growth.board.count;
    sketch->is_troubled_early = trouble < EARLY * lattice->dimensions;
    sketch->lattice = lattice;
    sketch->board = growth.board;
    growth.board = (Board){0};
    return true;
}
