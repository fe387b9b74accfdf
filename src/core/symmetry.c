#include "core/symmetry.h"

static Cell map_cell(const uint8_t *image, const Lattice *lattice, Cell cell)
{
    Cell result = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        for (uint32_t to = 0; cell.at[axis] && to < MAX_AXES; to++)
            result.at[to] += cell.at[axis] * lattice->steps[image[2 * axis]].at[to];
    return result;
}

/* Completes a linear map from its images of the axes. False unless it permutes the steps. */
static bool complete(uint8_t *image, const Lattice *lattice)
{
    Steps hit = 0;
    for (uint32_t step = 0; step < lattice->step_count; step++) {
        const Cell mapped = map_cell(image, lattice, lattice->steps[step]);
        for (uint8_t other = 0; other < lattice->step_count; other++) {
            if (cell_equal(mapped, lattice->steps[other])) {
                image[step] = other;
                hit |= 1U << other;
            }
        }
    }
    return hit == (1U << lattice->step_count) - 1;
}

void symmetries_init(Symmetries *symmetries, const Lattice *lattice)
{
    const uint32_t steps = lattice->step_count;
    const uint32_t layer_images = lattice->steps[4].layer ? steps : 1;
    symmetries->count = 0;
    for (uint32_t choice = 0;
         choice < steps * steps * layer_images && symmetries->count < MAX_SYMMETRIES; choice++) {
        uint8_t *image = symmetries->image[symmetries->count];
        image[0] = (uint8_t)(choice % steps);
        image[2] = (uint8_t)(choice / steps % steps);
        image[4] = (uint8_t)(choice / steps / steps);
        symmetries->count += complete(image, lattice);
    }
}

/* It must keep the axis of the mirrored seam, and may flip the other one only about a line that
 * the seam maps to itself or, on a Klein bottle, to the line half-way round. */
static bool keeps_mirror(const uint8_t *image, const Wraps *wraps, Cell centre)
{
    const uint32_t across = 1 - wraps->twisted;
    const int32_t width = wraps->size.at[across];
    const int64_t drift = 4 * (int64_t)centre.at[across] - 2 * (int64_t)wraps->shift;
    const bool may_flip = width ? drift % width == 0 : drift == 0;
    return image[2 * across] == 2 * across || (may_flip && image[2 * across] == 2 * across + 1);
}

/* It must map each lap round the space to a lap. */
static bool keeps_laps(const uint8_t *image, const Space *space)
{
    const Wraps *wraps = &space->wraps;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        Cell lap = {0};
        lap.at[axis] = wraps->size.at[axis];
        if (axis == wraps->twisted && wraps->shift)
            lap.at[1 - axis] = -wraps->shift;
        if (!cell_equal(wraps_fold(wraps, map_cell(image, space->lattice, lap)), (Cell){0}))
            return false;
    }
    return true;
}

/* Where cells differ in their steps, it must map those of the centre and its neighbours alike. */
static bool keeps_pattern(const uint8_t *image, const Lattice *lattice, Cell centre)
{
    for (Steps first = lattice_steps(lattice, centre); first;) {
        const uint32_t step = take_step(&first);
        const Steps onward = lattice_steps(lattice, cell_add(centre, lattice->steps[image[step]]));
        if (!(lattice_steps(lattice, centre) >> image[step] & 1))
            return false;
        for (Steps next = lattice_steps(lattice, cell_add(centre, lattice->steps[step])); next;)
            if (!(onward >> image[take_step(&next)] & 1))
                return false;
    }
    return true;
}

SymmetrySet symmetries_about(const Symmetries *symmetries, const Space *space, Cell centre)
{
    SymmetrySet set = 0;
    for (uint32_t i = 0; i < symmetries->count; i++) {
        const uint8_t *image = symmetries->image[i];
        if (space->lattice->steps_at && !keeps_pattern(image, space->lattice, centre))
            continue;
        if (!space->has_wraps || (space->wraps.mirror ? keeps_mirror(image, &space->wraps, centre)
                                                      : keeps_laps(image, space)))
            set |= (SymmetrySet)1 << i;
    }
    return set;
}

SymmetrySet symmetries_keeping(const Symmetries *symmetries, SymmetrySet set, uint32_t step)
{
    for (SymmetrySet rest = set; rest; rest &= rest - 1)
        if (symmetries->image[__builtin_ctzll(rest)][step] != step)
            set ^= rest & -rest;
    return set;
}

Steps symmetries_reduce(const Symmetries *symmetries, SymmetrySet set, Steps steps)
{
    Steps kept = 0;
    while (steps) {
        const uint32_t step = take_step(&steps);
        kept |= 1U << step;
        for (SymmetrySet rest = set; rest; rest &= rest - 1)
            steps &= ~(1U << symmetries->image[__builtin_ctzll(rest)][step]);
    }
    return kept;
}
