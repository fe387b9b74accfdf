/* Turns a layout the way that users expect. First a symmetry of the lattice gives it the smallest
 * box. Then, where the lattice looks the same flipped, a graph that is numbered row by row comes
 * out that way: its first vertex near the origin, and that one's first neighbour along the last
 * axis. */
#include "layout/layout.h"

/* The mirrors of a sheared lattice that keep one coordinate, as a flip of the other would not. */
static const Cell SHEARED_MIRRORS[2][MAX_AXES] = {
    {{.at = {-1, 0, 0}}, {.at = {-1, 1, 0}}, {.at = {0, 0, 1}}},
    {{.at = {1, -1, 0}}, {.at = {0, -1, 0}}, {.at = {0, 0, 1}}},
};
static const Cell ROW_FLIP[MAX_AXES] = {{.at = {-1, 0, 0}}, {.at = {0, 1, 0}}, {.at = {0, 0, 1}}};
static const Cell TRANSPOSITION[MAX_AXES] = {
    {.at = {0, 1, 0}}, {.at = {1, 0, 0}}, {.at = {0, 0, 1}}};

static bool has_symmetry(const Lattice *lattice, const Cell matrix[MAX_AXES])
{
    return symmetry_like(lattice, matrix) != NO_SYMMETRY;
}

/* Whether a symmetry only flips and swaps axes, and so leaves a box as large as it was. */
static bool keeps_boxes(const Lattice *lattice, uint32_t symmetry)
{
    bool keeps = true;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) {
        const Cell period = lattice->periods.rows[axis];
        const Cell image = symmetry_map_translation(lattice, symmetry, period);
        keeps &= ABS(image.row) + ABS(image.column) + ABS(image.layer) ==
                 ABS(period.row) + ABS(period.column) + ABS(period.layer);
    }
    return keeps && lattice->sublattice_count == 1;
}

/* Of two boxes of one area, the wider is the smaller, if the lattice cannot be transposed. */
static double measure_box(Embedding embedding, uint32_t symmetry)
{
    const Lattice *lattice = embedding.component->lattice;
    Cell least = symmetry_map_cell(lattice, symmetry, embedding.cells[1]);
    Cell most = least;
    for (Vertex vertex = 2; vertex <= embedding.graph->order; vertex++)
        cell_bound(&least, &most,
                   symmetry ? symmetry_map_cell(lattice, symmetry, embedding.cells[vertex])
                            : embedding.cells[vertex]);
    const Cell span = cell_subtract(most, least);
    const double rows = span.row + 1;
    return rows * (span.column + 1) * (span.layer + 1) +
           (has_symmetry(lattice, TRANSPOSITION) ? 0 : rows / (rows + 1));
}

/* False, with nothing changed, if the wraps could not be told afterwards. */
static bool apply_symmetry(Embedding embedding, uint32_t symmetry)
{
    Component *component = embedding.component;
    const Periods periods = wraps_periods(&component->wraps);
    Wraps wraps;
    if (!periods_wraps(&periods, component->lattice, symmetry, &wraps))
        return false;
    component->wraps = wraps;
    for (Vertex vertex = 1; vertex <= embedding.graph->order; vertex++)
        embedding.cells[vertex] = wraps_fold(
            &wraps, symmetry_map_cell(component->lattice, symmetry, embedding.cells[vertex]));
    return true;
}

/* Whether two symmetries differ by flips alone, so that they give boxes of one shape. */
static bool differ_by_flips(const Lattice *lattice, uint32_t a, uint32_t b)
{
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) {
        bool is_same = true;
        bool is_flipped = true;
        for (uint32_t period = 0; period < lattice->dimensions; period++) {
            const int32_t own = lattice->period_images[a][period].at[axis];
            is_same &= own == lattice->period_images[b][period].at[axis];
            is_flipped &= own == -lattice->period_images[b][period].at[axis];
        }
        if (!is_same && !is_flipped)
            return false;
    }
    return true;
}

bool embedding_turn_upright(Embedding embedding)
{
    const Lattice *lattice = embedding.component->lattice;
    if (wraps_count(&embedding.component->wraps)) {
        const Periods periods = wraps_periods(&embedding.component->wraps);
        Wraps simplest;
        const uint32_t symmetry = periods_simplest_wraps(&periods, lattice, &simplest);
        return symmetry != NO_SYMMETRY &&
               wraps_compare(&simplest, &embedding.component->wraps) < 0 &&
               apply_symmetry(embedding, symmetry);
    }
    uint32_t tried[MAX_SYMMETRIES + 2] = {0};
    size_t count = 1;
    uint32_t best = 0;
    double least = -1;
    for (uint32_t i = 0; i < lattice->symmetry_count + 2; i++) {
        const uint32_t symmetry = i < 2 ? symmetry_like(lattice, SHEARED_MIRRORS[i]) : i - 2;
        bool is_new = symmetry != NO_SYMMETRY && !keeps_boxes(lattice, symmetry);
        for (size_t k = 0; k < count && is_new; k++)
            is_new = !differ_by_flips(lattice, symmetry, tried[k]);
        if (!is_new)
            continue;
        tried[count++] = symmetry;
        least = least < 0 ? measure_box(embedding, 0) : least;
        const double size = measure_box(embedding, symmetry);
        best = size < least ? symmetry : best;
        least = MIN(least, size);
    }
    return best && apply_symmetry(embedding, best);
}

static bool is_across_twist(const Wraps *wraps, uint32_t axis)
{
    return wraps_are_twisted(wraps) && axis != wraps->twisted;
}

static void translate(Embedding embedding, Cell by)
{
    Component *component = embedding.component;
    Wraps *wraps = &component->wraps;
    if (wraps->mirror)
        wraps->shift += 2 * by.at[1 - wraps->twisted];
    component->origin = cell_subtract(component->origin, combine(component->axes, by));
    const Space space = space_new(component->lattice, *wraps);
    for (Vertex vertex = 1; vertex <= embedding.graph->order; vertex++)
        embedding.cells[vertex] = space_fold(&space, cell_add(embedding.cells[vertex], by));
}

static void flip(Embedding embedding, uint32_t axis)
{
    Component *component = embedding.component;
    Wraps *wraps = &component->wraps;
    const int32_t last = component->shape.at[axis] - 1;
    for (Vertex vertex = 1; vertex <= embedding.graph->order; vertex++)
        embedding.cells[vertex].at[axis] = last - embedding.cells[vertex].at[axis];
    component->origin = cell_add(component->origin, cell_times(component->axes[axis], last));
    component->axes[axis] = cell_times(component->axes[axis], -1);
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

static void swap_axes(Embedding embedding, uint32_t a, uint32_t b)
{
    Component *component = embedding.component;
    for (Vertex vertex = 1; vertex <= embedding.graph->order; vertex++)
        swap_coordinates(&embedding.cells[vertex], a, b);
    swap_coordinates(&component->shape, a, b);
    swap_coordinates(&component->wraps.size, a, b);
    const Cell kept = component->axes[a];
    component->axes[a] = component->axes[b];
    component->axes[b] = kept;
    if (wraps_are_twisted(&component->wraps))
        component->wraps.twisted = 1 - component->wraps.twisted;
}

/* Starts each open axis at 0 and each plainly wrapped one at the first vertex. Across a mirrored
 * seam the cut goes where the shift is least. */
static void move_into_box(Embedding embedding)
{
    const Wraps *wraps = &embedding.component->wraps;
    Cell least = embedding.cells[1];
    Cell most = least;
    for (Vertex vertex = 2; vertex <= embedding.graph->order; vertex++)
        cell_bound(&least, &most, embedding.cells[vertex]);
    Cell by = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t size = wraps->size.at[axis];
        embedding.component->shape.at[axis] = size ? size : most.at[axis] - least.at[axis] + 1;
        if (!size) {
            by.at[axis] = -least.at[axis];
        } else if (wraps->mirror && is_across_twist(wraps, axis)) {
            const int32_t gap = modulo((int64_t)size - 1 - wraps->shift, size);
            by.at[axis] = (gap + gap % 2 * (size % 2 ? size : 1)) / 2;
        } else if (!wraps_are_twisted(wraps) || (!wraps->mirror && wraps_count(wraps) == 2)) {
            by.at[axis] = -embedding.cells[1].at[axis];
        }
    }
    translate(embedding, by);
}

/* For each axis, the first vertex's lowest neighbour that way, and whether the step is backward. */
static void rank_axes(Embedding embedding, Vertex lowest[MAX_AXES], bool is_backward[MAX_AXES])
{
    const Component *component = embedding.component;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        lowest[axis] = component->shape.at[axis] > 1 ? UINT32_MAX - 1 : UINT32_MAX;
    FOR_EACH_NEIGHBOUR (neighbour, embedding.graph, 1) {
        for (uint32_t way = 0; way < 2 * MAX_AXES; way++) {
            Cell end = embedding.cells[1];
            end.at[way / 2] += way % 2 ? -1 : 1;
            if (cell_equal(wraps_fold(&component->wraps, end), embedding.cells[neighbour]) &&
                embedding.original[neighbour] < lowest[way / 2]) {
                lowest[way / 2] = embedding.original[neighbour];
                is_backward[way / 2] = way % 2;
            }
        }
    }
}

static bool can_exchange(const Lattice *lattice, uint32_t a, uint32_t b)
{
    Cell matrix[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        matrix[axis].at[axis == a ? b : axis == b ? a : axis] = 1;
    return has_symmetry(lattice, matrix);
}

static void turn_by_numbering(Embedding embedding)
{
    const Component *component = embedding.component;
    const Wraps *wraps = &component->wraps;
    const uint32_t dimensions = component->lattice->dimensions == 3 ? 3 : 2;
    Vertex lowest[MAX_AXES];
    bool is_backward[MAX_AXES] = {false};
    rank_axes(embedding, lowest, is_backward);

    bool has_moved_start = false;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        const int32_t size = component->shape.at[axis];
        const bool is_plain_wrap = wraps->size.at[axis] && !wraps_are_twisted(wraps);
        const int32_t shift = component_shift(component);
        bool flips = is_plain_wrap
                         ? is_backward[axis]
                         : !wraps->size.at[axis] && 2 * embedding.cells[1].at[axis] >= size;
        if (axis + 1 == dimensions && shift)
            flips = shift < 0 || (wraps_count(wraps) == 2 &&
                                  2 * shift > component->shape.at[1 - wraps->twisted]);
        if (flips)
            flip(embedding, axis);
        has_moved_start |= flips && wraps->size.at[axis];
    }
    if (has_moved_start)
        move_into_box(embedding);

    for (uint32_t last = dimensions - 1; last > 0; last--) {
        for (uint32_t axis = 0; axis < last; axis++) {
            if (lowest[axis] >= lowest[last] || !can_exchange(component->lattice, axis, last))
                continue;
            swap_axes(embedding, axis, last);
            const Vertex kept = lowest[axis];
            lowest[axis] = lowest[last];
            lowest[last] = kept;
        }
    }
}

/* Whether the lattice is the same with each axis flipped, so that users' steps stay the same. */
static bool has_flips(const Lattice *lattice)
{
    bool has_all = true;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) {
        Cell matrix[MAX_AXES] = {{.at = {1, 0, 0}}, {.at = {0, 1, 0}}, {.at = {0, 0, 1}}};
        matrix[axis].at[axis] = -1;
        has_all &= has_symmetry(lattice, matrix);
    }
    return has_all;
}

void embedding_orient(Embedding embedding, const Orientation *wanted)
{
    Component *component = embedding.component;
    const Lattice *lattice = component->lattice;
    component->origin = (Cell){0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        component->axes[axis] = (Cell){0};
        component->axes[axis].at[axis] = 1;
    }

    /* A flip would change a sheared lattice's steps. Left to right is one of its mirrors instead,
     * and upside down is that and then half a turn. The transposition comes first in either case.
     */
    const uint32_t mirror = has_symmetry(lattice, ROW_FLIP)
                                ? NO_SYMMETRY
                                : symmetry_like(lattice, SHEARED_MIRRORS[!wanted->transposes]);
    const bool is_sheared = mirror != NO_SYMMETRY && (wanted->flips[0] == wanted->flips[1] ||
                                                      apply_symmetry(embedding, mirror));

    move_into_box(embedding);
    if (embedding.original && embedding.graph->order > 1 && has_flips(lattice))
        turn_by_numbering(embedding);
    /* Only the user may ask for coordinates whose steps are not the lattice's. */
    component->is_turned_as_lattice = has_symmetry(lattice, component->axes);
    if (wanted->transposes)
        swap_axes(embedding, 0, lattice->dimensions - 1);
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        if (wanted->flips[is_sheared && axis < 2 ? 0 : axis])
            flip(embedding, axis);
}
