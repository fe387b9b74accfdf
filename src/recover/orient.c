/* Turns a layout so that a graph that is numbered row by row comes out that way: its first vertex
 * near the origin, and that one's first neighbour along the last axis. */
#include "recover/attempt.h"

typedef struct {
    Cell *cells; /* from 1, between two landmarks that move with them */
    uint32_t count;
    Component *component;
} Frame;

static bool is_across_twist(const Wraps *wraps, uint32_t axis)
{
    return wraps_are_twisted(wraps) && axis != wraps->twisted;
}

static void translate(Frame frame, Cell by)
{
    Wraps *wraps = &frame.component->wraps;
    if (wraps->mirror)
        wraps->shift += 2 * by.at[1 - wraps->twisted];
    const Space space = {.wraps = *wraps, .has_wraps = wraps_count(wraps) > 0};
    for (Vertex vertex = 0; vertex <= frame.count + 1; vertex++)
        frame.cells[vertex] = space_fold(&space, cell_add(frame.cells[vertex], by));
}

static void flip(Frame frame, uint32_t axis)
{
    Wraps *wraps = &frame.component->wraps;
    const int32_t last = frame.component->shape.at[axis] - 1;
    for (Vertex vertex = 0; vertex <= frame.count + 1; vertex++)
        frame.cells[vertex].at[axis] = last - frame.cells[vertex].at[axis];
    if (!wraps->mirror)
        wraps->shift = -wraps->shift;
    else if (is_across_twist(wraps, axis))
        wraps->shift = 2 * last - wraps->shift;
}

static void swap_coordinates(Cell *cell, uint32_t a, uint32_t b)
{
    const int32_t kept = cell->at[a];
    cell->at[a] = cell->at[b];
    cell->at[b] = kept;
}

static void swap_axes(Frame frame, uint32_t a, uint32_t b)
{
    Wraps *wraps = &frame.component->wraps;
    for (Vertex vertex = 0; vertex <= frame.count + 1; vertex++)
        swap_coordinates(&frame.cells[vertex], a, b);
    swap_coordinates(&frame.component->shape, a, b);
    swap_coordinates(&wraps->size, a, b);
    if (wraps_are_twisted(wraps))
        wraps->twisted = 1 - wraps->twisted;
}

/* Starts each open axis at 0 and each plainly wrapped one at the first vertex. Across a mirrored
 * seam the cut goes where the shift is least. */
static void move_into_box(Frame frame)
{
    const Wraps *wraps = &frame.component->wraps;
    Cell least = frame.cells[1];
    Cell most = least;
    for (Vertex vertex = 2; vertex <= frame.count; vertex++)
        cell_bound(&least, &most, frame.cells[vertex]);
    Cell by = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t size = wraps->size.at[axis];
        frame.component->shape.at[axis] = size ? size : most.at[axis] - least.at[axis] + 1;
        if (!size) {
            by.at[axis] = -least.at[axis];
        } else if (wraps->mirror && is_across_twist(wraps, axis)) {
            const int32_t gap = modulo((int64_t)size - 1 - wraps->shift, size);
            by.at[axis] = (gap + gap % 2 * (size % 2 ? size : 1)) / 2;
        } else if (!wraps_are_twisted(wraps) || (!wraps->mirror && wraps_count(wraps) == 2)) {
            by.at[axis] = -frame.cells[1].at[axis];
        }
    }
    translate(frame, by);
}

int32_t component_shift(const Component *component)
{
    const Wraps *wraps = &component->wraps;
    const uint32_t across = 1 - wraps->twisted;
    const int32_t shift = wraps->shift - (wraps->mirror ? component->shape.at[across] - 1 : 0);
    return wraps->size.at[across] ? modulo(shift, wraps->size.at[across]) : shift;
}

/* For each axis, the first vertex's lowest neighbour that way, and whether the step is backward. */
static void rank_axes(const Attempt *attempt, Vertex lowest[MAX_AXES], bool is_backward[MAX_AXES])
{
    const Space space = space_new(attempt->component->lattice, attempt->component->wraps);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        lowest[axis] = attempt->component->shape.at[axis] > 1 ? UINT32_MAX - 1 : UINT32_MAX;
    FOR_EACH_NEIGHBOUR (neighbour, &attempt->part.graph, 1) {
        const Steps steps =
            space_step_between(&space, attempt->cells[1], attempt->cells[neighbour]);
        for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
            if (axis < space.lattice->dimensions && steps >> 2 * axis & 3 &&
                attempt->original[neighbour] < lowest[axis]) {
                lowest[axis] = attempt->original[neighbour];
                is_backward[axis] = steps >> 2 * axis & 2;
            }
        }
    }
}

static void turn_by_numbering(const Attempt *attempt, Frame frame)
{
    const Component *component = frame.component;
    const Wraps *wraps = &component->wraps;
    const uint32_t dimensions = component->lattice->dimensions == 3 ? 3 : 2;
    Vertex lowest[MAX_AXES];
    bool is_backward[MAX_AXES] = {false};
    rank_axes(attempt, lowest, is_backward);

    bool has_moved_start = false;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        const int32_t size = component->shape.at[axis];
        const bool is_plain_wrap = wraps->size.at[axis] && !wraps_are_twisted(wraps);
        const int32_t shift = component_shift(component);
        bool flips = is_plain_wrap ? is_backward[axis]
                                   : !wraps->size.at[axis] && 2 * frame.cells[1].at[axis] >= size;
        if (axis + 1 == dimensions && shift)
            flips = shift < 0 || (wraps_count(wraps) == 2 &&
                                  2 * shift > component->shape.at[1 - wraps->twisted]);
        if (flips)
            flip(frame, axis);
        has_moved_start |= flips && wraps->size.at[axis];
    }
    if (has_moved_start)
        move_into_box(frame);

    /* A wall keeps its rows. */
    for (uint32_t last = dimensions - 1;
         last > 0 && component->lattice->geometry == GEOMETRY_RIGHT_ANGLES; last--) {
        for (uint32_t axis = 0; axis < last; axis++) {
            if (lowest[axis] >= lowest[last])
                continue;
            swap_axes(frame, axis, last);
            const Vertex kept = lowest[axis];
            lowest[axis] = lowest[last];
            lowest[last] = kept;
        }
    }
}

/* The triangular lattice's mirrors that keep one coordinate, as the other's flip would not. */
static void reflect(Frame frame, uint32_t axis)
{
    for (Vertex vertex = 1; vertex <= frame.count; vertex++)
        frame.cells[vertex].at[axis] = -frame.cells[vertex].row - frame.cells[vertex].column;
    move_into_box(frame);
}

static void shear_to_smallest_box(Frame frame)
{
    uint32_t best = MAX_AXES;
    size_t least = cell_volume(frame.component->shape);
    for (uint32_t axis = 0; axis < 2; axis++) {
        reflect(frame, axis);
        best = cell_volume(frame.component->shape) < least ? axis : best;
        least = MIN(least, cell_volume(frame.component->shape));
        reflect(frame, axis);
    }
    if (best < MAX_AXES)
        reflect(frame, best);
}

void orient(Attempt *attempt)
{
    const Frame frame = {attempt->cells, attempt->part.graph.order, attempt->component};
    const Orientation *wanted = &attempt->workshop->options->orientation;
    const uint32_t dimensions = frame.component->lattice->dimensions;
    move_into_box(frame);
    const Geometry geometry = frame.component->lattice->geometry;
    if (geometry == GEOMETRY_SHEARED)
        shear_to_smallest_box(frame);
    else if (frame.count > 1)
        turn_by_numbering(attempt, frame);
    if (wanted->transposes)
        swap_axes(frame, 0, dimensions - 1);
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        if (!wanted->flips[axis])
            continue;
        /* Upside down is left to right and then half a turn. */
        if (geometry == GEOMETRY_SHEARED)
            reflect(frame, 1);
        if (geometry == GEOMETRY_SHEARED && axis == 0)
            flip(frame, 1);
        if (geometry != GEOMETRY_SHEARED || axis == 0)
            flip(frame, axis);
    }
    frame.component->landmarks[0] = frame.cells[0];
    frame.component->landmarks[1] = frame.cells[frame.count + 1];
}
