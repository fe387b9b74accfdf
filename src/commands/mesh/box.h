/* Growing a box of cells from one of them: a row, then row after row, then layer after layer, for
 * as long as a whole new one is free and fits. Where it meets itself, it has a seam. */
#pragma once

#include "mesh/mesh.h"

/* A cell as it lies in a box. Its corner that is farthest along the box's axes in the set b has the
 * index `origin`, XOR `bit[k]` for each axis k in b. */
typedef struct {
    uint32_t cell;
    uint8_t origin;
    uint8_t bit[MAX_AXES];
} Pose;

static inline uint32_t pose_node(const Mesh *mesh, Pose pose, uint32_t corner)
{
    const uint32_t index = pose.origin ^ (corner & 1 ? pose.bit[0] : 0U) ^
                           (corner & 2 ? pose.bit[1] : 0U) ^ (corner & 4 ? pose.bit[2] : 0U);
    return mesh_corners(mesh, pose.cell)[index];
}

/* The vertex beyond the far or the near side along one of the box's axes. */
static inline Vertex pose_neighbour(const Graph *graph, Pose pose, uint32_t axis, bool is_far)
{
    const uint32_t side =
        (pose.bit[axis] & ~1U) + (((pose.origin & pose.bit[axis]) == 0) == is_far);
    return graph_neighbour(graph, pose.cell + 1, side);
}

typedef struct {
    const Mesh *mesh;
    Graph graph;
    uint64_t *taken; /* by vertex; NO_VERTEX is always */
    Pose *poses;     /* the last box's cells, first axis fastest */
    size_t count;
    Cell size;
    uint64_t work;
} Boxer;

/* Enough to grow a box again. */
typedef struct {
    Pose start;
    Cell size;
} Box;

/* Grows the largest box that starts at this pose, and takes its cells. */
void box_grow(Boxer *boxer, Pose start);
void box_regrow(Boxer *boxer, Box box);

static inline Box box_last(const Boxer *boxer)
{
    return (Box){boxer->poses[0], boxer->size};
}

static inline size_t box_node_count(const Mesh *mesh, Box box)
{
    return ((size_t)box.size.row + 1) * ((size_t)box.size.column + 1) *
           ((size_t)box.size.layer + (mesh->dimensions == 3));
}

/* What all the cells beyond each side of the last box have in common: their entry in `owner`, by
 * vertex, or else MIXED. Side 2k is the near one along axis k. With NULL, a cell's entry is 1. */
enum { MIXED = INT32_MAX };
void box_survey_sides(const Boxer *boxer, const uint32_t *owner, uint32_t beyond[2 * MAX_AXES]);

/* Frees the last box's cells again. */
void box_release(Boxer *boxer);

/* A cell's pose as the file has it. */
static inline Pose listed_pose(uint32_t cell)
{
    return (Pose){cell, 0, {1, 2, 4}};
}

/* A pose that depends on no numbering: by the corners' coordinates, the least first. */
Pose upright_pose(const Mesh *mesh, uint32_t cell);

/* By their corners in that pose. */
bool cell_precedes(const Mesh *mesh, uint32_t a, uint32_t b);

/* A free cell's pose with its axes in the `order`th of their orders, each pointing away from a side
 * that is closed. If the cell is no corner, it first slides back to where a box should start. */
Pose box_start(const Boxer *boxer, Pose base, uint32_t order);

/* Whether a free cell has a closed side along every axis: one with no free cell beyond it. */
bool box_is_corner(const Boxer *boxer, uint32_t cell);
