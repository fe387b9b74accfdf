/* A lattice whose axes may wrap: a plane, cylinder, torus, Möbius strip or Klein bottle. */
#pragma once

#include "core/lattice.h"

typedef struct {
    Cell size; /* along each axis; 0 if it is open */

    /* In the plane, one axis may be twisted: stepping off its far end turns the other coordinate
     * c into (mirror ? -c : c) + shift. */
    uint32_t twisted;
    int32_t shift;
    bool mirror;
} Wraps;

/* The offsets of up to two steps fit a cube of side 5. One more entry stands for all others. */
enum { NEAR_SIDE = 5, FAR_AWAY = NEAR_SIDE * NEAR_SIDE * NEAR_SIDE, NEAR_CELLS };

typedef struct {
    const Lattice *lattice;
    Wraps wraps;
    bool has_wraps;
    uint8_t step_to[NEAR_CELLS]; /* by space_near_index(): the step that goes there, as a set */
    uint8_t steps_towards[NEAR_CELLS]; /* and those that end next to it */
    uint8_t opposite[MAX_STEPS];       /* for each step, those that make a straight line with it */
} Space;

Space space_new(const Lattice *lattice, Wraps wraps);

/* On a honeycomb, straight means straight on the wall that has this axis upright. */
void space_set_upright(Space *space, uint32_t upright);

static inline uint32_t wraps_count(const Wraps *wraps)
{
    return (uint32_t)(!!wraps->size.row + !!wraps->size.column + !!wraps->size.layer);
}

static inline bool wraps_are_twisted(const Wraps *wraps)
{
    return wraps->mirror || wraps->shift;
}

/* Brings any cell into range along the wrapped axes. */
Cell wraps_fold(const Wraps *wraps, Cell cell);

/* Whether a cell is at least `margin` cells clear of every seam. */
static inline bool space_is_clear(const Space *space, Cell cell, int32_t margin)
{
    if (!space->has_wraps)
        return true;
    bool is_clear = true;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t size = space->wraps.size.at[axis];
        is_clear &= (size == 0) | ((cell.at[axis] >= margin) & (cell.at[axis] < size - margin));
    }
    return is_clear;
}

static inline Cell space_fold(const Space *space, Cell cell)
{
    return space_is_clear(space, cell, 0) ? cell : wraps_fold(&space->wraps, cell);
}

static inline Cell space_step(const Space *space, Cell cell, uint32_t step)
{
    return space_fold(space, cell_add(cell, space->lattice->steps[step]));
}

static inline size_t space_near_index(Cell offset)
{
    const uint32_t row = (uint32_t)offset.row + NEAR_SIDE / 2;
    const uint32_t column = (uint32_t)offset.column + NEAR_SIDE / 2;
    const uint32_t layer = (uint32_t)offset.layer + NEAR_SIDE / 2;
    const bool is_near = (row < NEAR_SIDE) & (column < NEAR_SIDE) & (layer < NEAR_SIDE);
    return is_near ? (row * NEAR_SIDE + column) * NEAR_SIDE + layer : FAR_AWAY;
}

/* The slow halves of the two functions below. */
Steps space_step_over_seam(const Space *space, Cell from, Cell to);
Steps space_steps_towards_seam(const Space *space, Cell from, Cell to);

/* The step that leads from one cell to another, as a set: empty if there is none. */
static inline Steps space_step_between(const Space *space, Cell from, Cell to)
{
    const Steps step = space->step_to[space_near_index(cell_subtract(to, from))];
    return step || !space->has_wraps ? step : space_step_over_seam(space, from, to);
}

/* The steps from one cell that end next to another. */
static inline Steps space_steps_towards(const Space *space, Cell from, Cell to)
{
    return space_is_clear(space, from, 2)
               ? space->steps_towards[space_near_index(cell_subtract(to, from))]
               : space_steps_towards_seam(space, from, to);
}

/* No path between the cells is shorter than this. */
int32_t space_distance(const Space *space, Cell from, Cell to);
