#include "core/space.h"

#include <glib.h>

Space space_new(const Lattice *lattice, Wraps wraps)
{
    Space space = {.lattice = lattice, .wraps = wraps, .has_wraps = wraps_count(&wraps) > 0};
    for (uint32_t step = 0; step < lattice->step_count; step++) {
        const Cell offset = lattice->steps[step];
        space.opposite[step] = (uint8_t)(1U << (step ^ 1));
        space.step_to[space_near_index(offset)] = (uint8_t)(1U << step);
        for (uint32_t next = 0; next < lattice->step_count; next++)
            space.steps_towards[space_near_index(cell_add(offset, lattice->steps[next]))] |=
                (uint8_t)(1U << step);
    }
    return space;
}

void space_set_upright(Space *space, uint32_t upright)
{
    const Lattice *lattice = space->lattice;
    for (uint32_t step = 0; step < lattice->step_count; step++)
        for (uint32_t other = 0; other < lattice->step_count; other++)
            if (cell_equal(
                    wall_cell(cell_add(lattice->steps[step], lattice->steps[other]), upright),
                    (Cell){0}))
                space->opposite[step] |= (uint8_t)(1U << other);
}

Cell wraps_fold(const Wraps *wraps, Cell cell)
{
    if (wraps_are_twisted(wraps)) {
        const int32_t length = wraps->size.at[wraps->twisted];
        const int32_t width = wraps->size.at[1 - wraps->twisted];
        const int32_t along = cell.at[wraps->twisted];
        const int64_t laps = (along - modulo(along, length)) / length;
        int64_t across = cell.at[1 - wraps->twisted];
        if (!wraps->mirror)
            across += laps * wraps->shift;
        else if (laps % 2)
            across = wraps->shift - across;
        cell.at[1 - wraps->twisted] = width ? modulo(across, width) : (int32_t)across;
    }
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        if (wraps->size.at[axis] && (uint32_t)cell.at[axis] >= (uint32_t)wraps->size.at[axis])
            cell.at[axis] = modulo(cell.at[axis], wraps->size.at[axis]);
    return cell;
}

Steps space_step_over_seam(const Space *space, Cell from, Cell to)
{
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t size = space->wraps.size.at[axis];
        if (size && from.at[axis] == size - 1 && cell_equal(space_step(space, from, 2 * axis), to))
            return 1U << 2 * axis;
        if (size && from.at[axis] == 0 && cell_equal(space_step(space, from, 2 * axis + 1), to))
            return 2U << 2 * axis;
    }
    return 0;
}

Steps space_steps_towards_seam(const Space *space, Cell from, Cell to)
{
    Steps steps = 0;
    for (uint32_t step = 0; step < space->lattice->step_count; step++)
        if (space_step_between(space, space_step(space, from, step), to))
            steps |= 1U << step;
    return steps;
}

int32_t space_distance(const Space *space, Cell from, Cell to)
{
    const Wraps *wraps = &space->wraps;
    Cell offset = cell_subtract(to, from);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        if (wraps->size.at[axis])
            offset.at[axis] =
                MIN(ABS(offset.at[axis]), wraps->size.at[axis] - ABS(offset.at[axis]));
    const int32_t direct = space->lattice->distance(offset);
    if (!wraps_are_twisted(wraps))
        return direct;
    /* A path over the twisted seam may arrive anywhere across it. */
    const int32_t along = ABS(to.at[wraps->twisted] - from.at[wraps->twisted]);
    return MIN(direct, wraps->size.at[wraps->twisted] - along);
}
