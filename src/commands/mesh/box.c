#include "mesh/box.h"

/* Whether the pose gives each of the box's axes one of the cell's own. */
G_GNUC_UNUSED static bool is_pose(const Mesh *mesh, Pose pose)
{
    uint32_t all = 0;
    for (uint32_t axis = 0; axis < MIN(mesh->dimensions, MAX_AXES); axis++) {
        if (count_bits(pose.bit[axis]) != 1)
            return false;
        all |= pose.bit[axis];
    }
    return pose.cell < mesh->cell_count && pose.origin <= all &&
           all == (1U << mesh->dimensions) - 1;
}

static inline uint8_t corner_of(const Mesh *mesh, uint32_t cell, uint32_t node)
{
    const uint32_t *nodes = mesh_corners(mesh, cell);
    uint32_t corner = 0;
    for (uint32_t i = 1; i < 1U << mesh->dimensions; i++)
        corner |= nodes[i] == node ? i : 0;
    assert(nodes[corner] == node);
    return (uint8_t)corner;
}

/* Poses the free cell beyond the far side, if there is one and the shared side is not twisted. */
static inline bool step(const Boxer *boxer, Pose from, uint32_t axis, Pose *next)
{
    const Mesh *mesh = boxer->mesh;
    const Vertex beyond = pose_neighbour(&boxer->graph, from, axis, true);
    if (bits_has(boxer->taken, beyond))
        return false;
    *next = (Pose){beyond - 1, corner_of(mesh, beyond - 1, pose_node(mesh, from, 1U << axis)), {0}};
    uint32_t left = (1U << mesh->dimensions) - 1;
    bool is_square = true;
    for (uint32_t other = 0; other < mesh->dimensions; other++) {
        if (other == axis)
            continue;
        const uint8_t bit =
            next->origin ^
            corner_of(mesh, next->cell, pose_node(mesh, from, 1U << axis | 1U << other));
        is_square &= (bit & (bit - 1)) == 0;
        next->bit[other] = bit;
        left ^= bit;
    }
    next->bit[axis] = (uint8_t)left;
    assert(!is_square || is_pose(mesh, *next));
    return is_square;
}

static bool lies_beside(const Mesh *mesh, Pose before, Pose pose, uint32_t axis)
{
    bool matches = true;
    for (uint32_t corner = 0; corner < 1U << mesh->dimensions; corner++)
        matches &= corner >> axis & 1 ||
                   pose_node(mesh, pose, corner) == pose_node(mesh, before, corner | 1U << axis);
    return matches;
}

static void free_from(Boxer *boxer, size_t first)
{
    while (boxer->count > first) {
        assert(bits_has(boxer->taken, boxer->poses[boxer->count - 1].cell + 1));
        bits_remove(boxer->taken, boxer->poses[--boxer->count].cell + 1);
    }
}

/* Adds a slab of `slab` cells beyond the last one, whole or not at all. */
static bool add_slab(Boxer *boxer, uint32_t axis, size_t slab)
{
    assert(boxer->count == slab * (size_t)boxer->size.at[axis]);
    const size_t first = boxer->count;
    const size_t row = (size_t)boxer->size.at[0];
    Pose *const poses = boxer->poses;
    for (size_t i = 0; i < slab; i++) {
        if (i + FETCH_DISTANCE / 2 < slab) {
            const Vertex soon = pose_neighbour(
                &boxer->graph, poses[first - slab + i + FETCH_DISTANCE / 2], axis, true);
            prefetch(mesh_corners(boxer->mesh, soon - (soon > 0)));
            prefetch(graph_slots(&boxer->graph, soon));
        }
        Pose next;
        boxer->work++;
        if (!step(boxer, poses[first - slab + i], axis, &next) ||
            (axis > 0 && i % row && !lies_beside(boxer->mesh, poses[first + i - 1], next, 0)) ||
            (axis > 1 && i >= row && !lies_beside(boxer->mesh, poses[first + i - row], next, 1))) {
            free_from(boxer, first);
            return false;
        }
        assert(lies_beside(boxer->mesh, poses[first - slab + i], next, axis));
        bits_add(boxer->taken, next.cell + 1);
        poses[boxer->count++] = next;
    }
    return true;
}

void box_regrow(Boxer *boxer, Box box)
{
    assert(is_pose(boxer->mesh, box.start));
    assert(!bits_has(boxer->taken, box.start.cell + 1));
    /* This is what stops a box at the border. */
    assert(bits_has(boxer->taken, NO_VERTEX));
    const Pose start = boxer->poses[0] = box.start;
    boxer->count = 1;
    boxer->size = (Cell){.at = {1, 1, 1}};
    bits_add(boxer->taken, start.cell + 1);
    for (uint32_t axis = 0; axis < boxer->mesh->dimensions; axis++)
        for (const size_t slab = boxer->count;
             boxer->size.at[axis] < box.size.at[axis] && add_slab(boxer, axis, slab);)
            boxer->size.at[axis]++;
    assert(boxer->count == cell_volume(boxer->size));
    /* A box that was grown before comes back whole. */
    assert(box.size.row == INT32_MAX || cell_equal(boxer->size, box.size));
}

void box_grow(Boxer *boxer, Pose start)
{
    box_regrow(boxer, (Box){start, {.at = {INT32_MAX, INT32_MAX, INT32_MAX}}});
}

void box_survey_sides(const Boxer *boxer, const uint32_t *owner, uint32_t beyond[2 * MAX_AXES])
{
    assert(boxer->count == cell_volume(boxer->size));
    bool is_seen[2 * MAX_AXES] = {false};
    Cell place = {0};
    memset(beyond, 0, sizeof(uint32_t[2 * MAX_AXES]));
    for (size_t i = 0; i < boxer->count; i++, cell_advance(&place, boxer->size)) {
        for (uint32_t side = 0; side < 2 * MIN(boxer->mesh->dimensions, MAX_AXES); side++) {
            if (place.at[side / 2] != (side % 2 ? boxer->size.at[side / 2] - 1 : 0))
                continue;
            const Vertex other = pose_neighbour(&boxer->graph, boxer->poses[i], side / 2, side % 2);
            const uint32_t entry = owner ? owner[other] : other != NO_VERTEX;
            beyond[side] = !is_seen[side] || beyond[side] == entry ? entry : MIXED;
            is_seen[side] = true;
        }
    }
}

void box_release(Boxer *boxer)
{
    free_from(boxer, 0);
}

static bool is_closed(const Boxer *boxer, uint32_t cell, uint32_t side)
{
    return bits_has(boxer->taken, graph_neighbour(&boxer->graph, cell + 1, side));
}

bool box_is_corner(const Boxer *boxer, uint32_t cell)
{
    bool is_corner = !bits_has(boxer->taken, cell + 1);
    for (uint32_t axis = 0; axis < boxer->mesh->dimensions && is_corner; axis++)
        is_corner = is_closed(boxer, cell, 2 * axis) || is_closed(boxer, cell, 2 * axis + 1);
    return is_corner;
}

/* Nodes in one place, or without one, go by their numbers. */
static bool node_precedes(const Mesh *mesh, uint32_t a, uint32_t b)
{
    for (size_t k = 0; mesh->points && k < 3; k++)
        if (mesh->points[3 * (size_t)a + k] != mesh->points[3 * (size_t)b + k])
            return mesh->points[3 * (size_t)a + k] < mesh->points[3 * (size_t)b + k];
    return a < b;
}

Pose upright_pose(const Mesh *mesh, uint32_t cell)
{
    const uint32_t *nodes = mesh_corners(mesh, cell);
    Pose pose = listed_pose(cell);
    for (uint32_t corner = 1; corner < 1U << mesh->dimensions; corner++)
        pose.origin =
            node_precedes(mesh, nodes[corner], nodes[pose.origin]) ? (uint8_t)corner : pose.origin;
    for (uint32_t axis = 1; axis < MIN(mesh->dimensions, MAX_AXES); axis++) {
        for (uint8_t *bit = pose.bit + axis;
             bit > pose.bit &&
             node_precedes(mesh, nodes[pose.origin ^ bit[0]], nodes[pose.origin ^ bit[-1]]);
             bit--) {
            const uint8_t later = bit[-1];
            bit[-1] = bit[0];
            bit[0] = later;
        }
    }
    return pose;
}

bool cell_precedes(const Mesh *mesh, uint32_t a, uint32_t b)
{
    const Pose poses[2] = {upright_pose(mesh, a), upright_pose(mesh, b)};
    uint32_t corner = 0;
    while (corner + 1 < 1U << mesh->dimensions &&
           pose_node(mesh, poses[0], corner) == pose_node(mesh, poses[1], corner))
        corner++;
    return node_precedes(mesh, pose_node(mesh, poses[0], corner),
                         pose_node(mesh, poses[1], corner));
}

Pose box_start(const Boxer *boxer, Pose base, uint32_t order)
{
    static const uint8_t orders[6][MAX_AXES] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                                {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
    assert(order < (boxer->mesh->dimensions == 2 ? 2U : 6U));
    assert(!bits_has(boxer->taken, base.cell + 1));
    Pose pose = {base.cell, base.origin, {0}};
    for (uint32_t axis = 0; axis < MIN(boxer->mesh->dimensions, MAX_AXES); axis++) {
        pose.bit[axis] = base.bit[orders[order][axis]];
        if (bits_has(boxer->taken, pose_neighbour(&boxer->graph, pose, axis, false)))
            pose.origin ^= pose.bit[axis];
    }
    /* Each axis points backward while it slides. A ring ends where it began. */
    for (uint32_t axis = 0; axis < boxer->mesh->dimensions; axis++) {
        const uint32_t first = pose.cell;
        for (Pose next; step(boxer, pose, axis, &next) && next.cell != first;)
            pose = next;
    }
    pose.origin ^= (uint8_t)((1U << boxer->mesh->dimensions) - 1);
    return pose;
}
