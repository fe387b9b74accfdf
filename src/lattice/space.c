#include "lattice/space.h"

/* With more copies of a cell than this within a walk's radius, the walk is taken to reach one. */
enum { MOST_COPIES = 64 };

/* Says whether to go on to the next copy. */
typedef bool (*SeeCopy)(void *data, Cell offset);

/* The least number from `least` on that equals `value` modulo `size`; or `value`, on an open axis.
 */
static int64_t first_copy(int64_t value, int32_t size, int64_t least)
{
    return size ? least + modulo(value - least, size) : value;
}

/* Shows the offset of each copy of `to` in the unrolled lattice that lies within `radius` of `from`
 * along every axis. Only the twisted axis changes another coordinate, so it is the outer loop. */
G_ALWAYS_INLINE static inline void see_copies(const Wraps *wraps, Cell from, Cell to,
                                              int64_t radius, SeeCopy see, void *data)
{
    const uint32_t along = wraps->twisted;
    const uint32_t across = 1 - along;
    const int64_t beyond = 2 * radius + 1;
    const Cell size = wraps->size;
    const Cell apart = cell_subtract(to, from);
    for (int64_t a = first_copy(apart.at[along], size.at[along], -radius); ABS(a) <= radius;
         a += size.at[along] ? size.at[along] : beyond) {
        const int64_t windings = a == apart.at[along] ? 0 : (a - apart.at[along]) / size.at[along];
        const int64_t moved = !wraps->mirror ? to.at[across] - windings * wraps->shift
                              : windings % 2 ? wraps->shift - to.at[across]
                                             : to.at[across];
        for (int64_t b = first_copy(moved - from.at[across], size.at[across], -radius);
             ABS(b) <= radius; b += size.at[across] ? size.at[across] : beyond) {
            for (int64_t c = first_copy(apart.layer, size.layer, -radius); ABS(c) <= radius;
                 c += size.layer ? size.layer : beyond) {
                Cell offset = {.layer = (int32_t)c};
                offset.at[along] = (int32_t)a;
                offset.at[across] = (int32_t)b;
                if (!see(data, offset))
                    return;
            }
        }
    }
}

typedef struct {
    const Lattice *lattice;
    uint32_t sublattice;
    Nearby nearby;
    uint32_t steps, copies;
    bool is_reached;
} Sighting;

static inline bool add_nearby(void *data, Cell offset)
{
    Sighting *sighting = data;
    const Nearby own = lattice_nearby(sighting->lattice, sighting->sublattice, offset);
    sighting->nearby.to |= own.to;
    sighting->nearby.towards |= own.towards;
    return true;
}

Nearby space_nearby_over_seam(const Space *space, Position from, Cell to)
{
    Sighting sighting = {.lattice = space->lattice, .sublattice = from.sublattice};
    see_copies(&space->wraps, from.cell, to, 2 * space->lattice->reach, add_nearby, &sighting);
    return sighting.nearby;
}

static inline bool is_out_of_reach(void *data, Cell offset)
{
    Sighting *sighting = data;
    sighting->is_reached =
        ++sighting->copies > MOST_COPIES ||
        lattice_may_reach(sighting->lattice, sighting->sublattice, offset, sighting->steps);
    return !sighting->is_reached;
}

bool space_may_reach(const Space *space, Position from, Cell to, uint32_t steps)
{
    Sighting sighting = {.lattice = space->lattice, .sublattice = from.sublattice, .steps = steps};
    see_copies(&space->wraps, from.cell, to, (int64_t)steps * space->lattice->reach,
               is_out_of_reach, &sighting);
    return sighting.is_reached;
}

static bool has_distinct_bonds(const Space *space, Position from)
{
    const Sublattice *own = space_sublattice(space, from);
    for (uint32_t bond = 0; bond < own->degree; bond++) {
        const Cell end = space_step(space, from, bond).cell;
        if (cell_equal(end, from.cell) || has_several(space_nearby(space, from, end).to))
            return false;
    }
    return true;
}

bool space_is_degenerate(const Space *space)
{
    /* A mirror rolls most tightly at its axis, where the anchors begin. */
    const uint32_t order = 2 * (uint32_t)space->lattice->reach;
    Position anchor;
    for (uint32_t index = 0; index <= MAX(order, space->lattice->sublattice_count) &&
                             space_next_anchor(space, order, &index, &anchor);)
        if (!has_distinct_bonds(space, anchor))
            return true;
    return false;
}

uint64_t space_volume(const Space *space)
{
    const Lattice *lattice = space->lattice;
    double volume = lattice->sublattice_count;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        volume *= (double)space->wraps.size.at[axis] / lattice->periods.rows[axis].at[axis];
    return volume > 0 && volume < 1e18 ? (uint64_t)(volume + 0.5) : UINT64_MAX;
}

static bool maps_onto(const Space *from, uint32_t symmetry, const Space *to)
{
    const Periods periods = wraps_periods(&from->wraps);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const Cell image =
            symmetry_map_translation(from->lattice, symmetry, periods.basis.rows[axis]);
        if (!cell_is_zero(wraps_fold(&to->wraps, image)))
            return false;
    }
    return true;
}

bool spaces_are_alike(const Space *a, const Space *b)
{
    if (wraps_compare(&a->wraps, &b->wraps) != 0)
        return false;
    bool are_alike = a->wraps.mirror;
    for (uint32_t symmetry = 0; symmetry < a->lattice->symmetry_count && !are_alike; symmetry++)
        are_alike = maps_onto(a, symmetry, b);
    return are_alike;
}

/* It must keep the axis of the mirrored seam, and may flip the other one only about a line that
 * the seam maps to itself or, on a Klein bottle, to the line half-way round. */
static bool keeps_mirror(const Space *space, uint32_t symmetry, Cell centre)
{
    const Wraps *wraps = &space->wraps;
    const uint32_t across = 1 - wraps->twisted;
    const int32_t width = wraps->size.at[across];
    const int64_t drift = 4 * (int64_t)centre.at[across] - 2 * (int64_t)wraps->shift;
    const int32_t sign = space->lattice->period_images[symmetry][across].at[across];
    return sign > 0 || (sign < 0 && (width ? drift % width == 0 : drift == 0));
}

Symmetries space_symmetries_about(const Space *space, Position centre)
{
    Symmetries set = 0;
    for (uint32_t symmetry = 0; symmetry < space->lattice->symmetry_count; symmetry++)
        if (space_sublattice(space, centre)->images[symmetry].sublattice == centre.sublattice &&
            (!space->has_wraps || (space->wraps.mirror ? keeps_mirror(space, symmetry, centre.cell)
                                                       : maps_onto(space, symmetry, space))))
            set |= (Symmetries)1 << symmetry;
    return set;
}

/* Across a mirrored seam, cells differ by their distance from its axis. */
static bool next_mirrored_anchor(const Space *space, uint32_t order, uint32_t *index,
                                 Position *anchor)
{
    const Wraps *wraps = &space->wraps;
    const int32_t width = wraps->size.at[1 - wraps->twisted];
    const int32_t between_axes = width % 2 ? width : width / 2;
    const int32_t odd = modulo(wraps->shift, 2);
    const int32_t away = (int32_t)(*index)++;
    Cell cell = {0};
    cell.at[1 - wraps->twisted] = (wraps->shift + odd) / 2 + away;
    *anchor = space_position(space, cell);
    return width ? 2 * away + odd <= between_axes
                 : away < (int32_t)order / wraps->size.at[wraps->twisted] + 2;
}

bool space_next_anchor(const Space *space, uint32_t order, uint32_t *index, Position *anchor)
{
    const Lattice *lattice = space->lattice;
    if (space->wraps.mirror)
        return next_mirrored_anchor(space, order, index, anchor);
    while (*index < lattice->sublattice_count) {
        const uint32_t own = (*index)++;
        bool is_first = true;
        for (uint32_t symmetry = 0; symmetry < lattice->symmetry_count && is_first; symmetry++)
            is_first = lattice->sublattices[own].images[symmetry].sublattice >= own ||
                       !maps_onto(space, symmetry, space);
        *anchor = space_position(space, lattice->sublattices[own].cell);
        if (is_first)
            return true;
    }
    return false;
}

/* In half cells, from the nearest axis of the mirror that is of the same kind as the first. */
static int32_t distance_from_mirror(const Wraps *wraps, Cell cell)
{
    const int32_t width = wraps->size.at[1 - wraps->twisted];
    const int32_t period = width % 2 ? 2 * width : width;
    const int32_t away = 2 * cell.at[1 - wraps->twisted] - wraps->shift;
    return width ? MIN(modulo(away, period), modulo(-away, period)) : ABS(away);
}

bool space_anchors_are_alike(const Space *space, Position a, Position b)
{
    if (space->wraps.mirror)
        return distance_from_mirror(&space->wraps, a.cell) ==
               distance_from_mirror(&space->wraps, b.cell);
    for (uint32_t symmetry = 0; symmetry < space->lattice->symmetry_count; symmetry++)
        if (space_sublattice(space, a)->images[symmetry].sublattice == b.sublattice &&
            maps_onto(space, symmetry, space))
            return true;
    return false;
}
