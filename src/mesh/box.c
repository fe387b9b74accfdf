#include "mesh/box.h"

static inline uint8_t corner_of(const Mesh *mesh, uint32_t cell, uint32_t node)
{
    const uint32_t *nodes = mesh_corners(mesh, cell);
    uint32_t corner = 0;
    for (uint32_t i = 1; i < 1U << mesh->dimensions; i++)
        corner |= nodes[i] == node ? i : 0;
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
    while (boxer->count > first)
        bits_remove(boxer->taken, boxer->poses[--boxer->count].cell + 1);
}

/* Adds a slab of `slab` cells beyond the last one, whole or not at all. */
static bool add_slab(Boxer *boxer, uint32_t axis, size_t slab)
{
    const size_t first = boxer->count;
    const size_t row = (size_t)boxer->size.at[0];
    Pose *const poses = boxer->poses;
    for (size_t i = 0; i < slab; i++) {
        if (i + FETCH_DISTANCE / 2 < slab) {
            const Vertex soon = pose_neighbour(
                &boxer->graph, poses[first - slab + i + FETCH_DISTANCE / 2], axis, true);
            __builtin_prefetch(mesh_corners(boxer->mesh, soon - (soon > 0)));
            __builtin_prefetch(graph_slots(&boxer->graph, soon));
        }
        Pose next;
        boxer->work++;
        if (!step(boxer, poses[first - slab + i], axis, &next) ||
            (axis > 0 && i % row && !lies_beside(boxer->mesh, poses[first + i - 1], next, 0)) ||
            (axis > 1 && i >= row && !lies_beside(boxer->mesh, poses[first + i - row], next, 1))) {
            free_from(boxer, first);
            return false;
        }
        bits_add(boxer->taken, next.cell + 1);
        poses[boxer->count++] = next;
    }
    return true;
}

void box_grow(Boxer *boxer, Pose start)
{
    boxer->poses[0] = start;
    boxer->count = 1;
    boxer->size = (Cell){.at = {1, 1, 1}};
    bits_add(boxer->taken, start.cell + 1);
    for (uint32_t axis = 0; axis < boxer->mesh->dimensions; axis++)
        for (const size_t slab = boxer->count; add_slab(boxer, axis, slab);)
            boxer->size.at[axis]++;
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

Pose box_start(const Boxer *boxer, uint32_t cell, uint32_t order)
{
    static const uint8_t orders[6][MAX_AXES] = {{1, 2, 4}, {2, 1, 4}, {1, 4, 2},
                                                {4, 1, 2}, {2, 4, 1}, {4, 2, 1}};
    Pose pose = {.cell = cell};
    for (uint32_t axis = 0; axis < boxer->mesh->dimensions; axis++) {
        pose.bit[axis] = orders[order][axis];
        if (is_closed(boxer, cell, 2 * axis))
            pose.origin |= (uint8_t)(1U << axis);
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
