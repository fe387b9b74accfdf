/* From a box of posed cells to a block's tables: oriented, and checked against the mesh. */
#include "mesh/blocks.h"

#include <math.h>

enum { SAMPLES = 2000 };

/* For each axis of the block, the box's axis that it runs along, and whether backward. */
typedef struct {
    uint32_t source[MAX_AXES];
    bool is_reversed[MAX_AXES];
} Axes;

/* Sums over a sample of cells. */
typedef struct {
    double along[MAX_AXES][3], extent[MAX_AXES][3]; /* of each axis's edges, signed and not */
    double volume;   /* signed; in a sheet, its area seen from above */
    int64_t winding; /* how many more cells of a sheet agree with the file's winding than not */
} CellSums;

static CellSums survey_box(const Boxer *boxer)
{
    const Mesh *mesh = boxer->mesh;
    CellSums sums = {0};
    for (size_t i = 0; i < boxer->count; i += 1 + boxer->count / SAMPLES) {
        const Pose pose = boxer->poses[i];
        double edges[MAX_AXES][3] = {{0}, {0}, {0, 0, 1}};
        for (uint32_t axis = 0; axis < mesh->dimensions && mesh->points; axis++) {
            for (size_t k = 0; k < 3; k++) {
                edges[axis][k] = mesh->points[3 * (size_t)pose_node(mesh, pose, 1U << axis) + k] -
                                 mesh->points[3 * (size_t)pose_node(mesh, pose, 0) + k];
                sums.along[axis][k] += edges[axis][k];
                sums.extent[axis][k] += fabs(edges[axis][k]);
            }
        }
        for (size_t k = 0; k < 3; k++)
            sums.volume += edges[2][k] * (edges[0][(k + 1) % 3] * edges[1][(k + 2) % 3] -
                                          edges[0][(k + 2) % 3] * edges[1][(k + 1) % 3]);
        const uint32_t swaps = (uint32_t)(pose.bit[0] > pose.bit[1]) +
                               (mesh->dimensions == 3 ? (uint32_t)(pose.bit[0] > pose.bit[2]) +
                                                            (pose.bit[1] > pose.bit[2])
                                                      : 0);
        sums.winding += (swaps + count_bits(pose.origin)) % 2 ? -1 : 1;
    }
    return sums;
}

static void swap_axes(Axes *axes, uint32_t a, uint32_t b)
{
    const Axes old = *axes;
    axes->source[a] = old.source[b], axes->is_reversed[a] = old.is_reversed[b];
    axes->source[b] = old.source[a], axes->is_reversed[b] = old.is_reversed[a];
}

/* Lets i, j and k follow x, y and z as far as they can while right-handed. A sheet that is not
 * level has no handedness of its own, and keeps the side that most of its faces show. */
static Axes choose_axes(const Boxer *boxer, Orientation orientation)
{
    const uint32_t dimensions = boxer->mesh->dimensions == 3 ? 3 : 2;
    const CellSums sums = survey_box(boxer);
    const bool is_level =
        sums.extent[0][2] + sums.extent[1][2] <= 1e-9 * (sums.extent[0][0] + sums.extent[0][1]);
    bool is_left_handed =
        sums.volume != 0 && (dimensions == 3 || is_level) ? sums.volume < 0 : sums.winding < 0;
    Axes axes = {{0, 1, 2}, {false}};
    for (uint32_t axis = 0; axis + 1 < dimensions; axis++) {
        for (uint32_t other = axis + 1; other < dimensions; other++) {
            if (sums.extent[axes.source[other]][axis] > sums.extent[axes.source[axis]][axis]) {
                swap_axes(&axes, axis, other);
                is_left_handed ^= true;
            }
        }
        axes.is_reversed[axis] = sums.along[axes.source[axis]][axis] < 0;
        is_left_handed ^= axes.is_reversed[axis];
    }
    axes.is_reversed[dimensions - 1] = is_left_handed;

    if (orientation.transposes)
        swap_axes(&axes, 0, dimensions - 1);
    for (uint32_t axis = 0; axis < dimensions; axis++)
        axes.is_reversed[axis] ^= orientation.flips[axis];
    assert((1U << axes.source[0] | 1U << axes.source[1] | 1U << axes.source[2]) == 7);
    assert(dimensions == 3 || (axes.source[2] == 2 && !axes.is_reversed[2]));
    return axes;
}

/* A place in the box, of a node or a cell, as an index into a table of that shape. */
static inline size_t table_index(const Axes *axes, Cell place, Cell shape)
{
    Cell turned;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t at = place.at[axes->source[axis]];
        assert(at >= 0 && at < shape.at[axis]);
        turned.at[axis] = axes->is_reversed[axis] ? shape.at[axis] - 1 - at : at;
    }
    return cell_index(turned, shape);
}

static inline Cell corner_offset(uint32_t corner)
{
    return (Cell){.at = {(int32_t)corner & 1, (int32_t)corner >> 1 & 1, (int32_t)corner >> 2}};
}

/* A side's neighbour is in this box if it is taken now and was not before. */
static void find_seams(MeshBlock *block, const Boxer *boxer, const Axes *axes, Cell place,
                       Pose pose, const uint64_t *earlier)
{
    for (uint32_t side = 0; side < 2 * boxer->mesh->dimensions; side++) {
        const uint32_t source = axes->source[side / 2];
        const bool is_far = side % 2 != axes->is_reversed[side / 2];
        if (place.at[source] != (is_far ? boxer->size.at[source] - 1 : 0))
            continue;
        const Vertex beyond = pose_neighbour(&boxer->graph, pose, source, is_far);
        if (beyond && bits_has(boxer->taken, beyond) && !bits_has(earlier, beyond - 1))
            block->seams |= 1U << side;
    }
}

void block_fill(MeshBlock *block, const Boxer *boxer, Orientation orientation,
                const uint64_t *earlier)
{
    const Mesh *mesh = boxer->mesh;
    const Axes axes = choose_axes(boxer, orientation);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        block->shape.at[axis] = boxer->size.at[axes.source[axis]] + (axis < mesh->dimensions);
    const Cell cell_shape = block_cell_shape(block);
    assert(cell_volume(cell_shape) == boxer->count);
    assert(cell_volume(block->shape) == box_node_count(mesh, box_last(boxer)));

    Cell place = {0};
    for (size_t i = 0; i < boxer->count; i++, cell_advance(&place, boxer->size)) {
        const Pose pose = boxer->poses[i];
        prefetch(mesh_corners(mesh, boxer->poses[MIN(i + FETCH_DISTANCE, boxer->count - 1)].cell));
        /* Seams are told by this. */
        assert(bits_has(boxer->taken, pose.cell + 1) && !bits_has(earlier, pose.cell));
        block->cells[table_index(&axes, place, cell_shape)] = pose.cell;
        uint32_t last = 0;
        bool is_outer = false;
        for (uint32_t axis = 0; axis < mesh->dimensions; axis++) {
            last |= (uint32_t)(place.at[axis] == boxer->size.at[axis] - 1) << axis;
            is_outer |= place.at[axis] == 0;
        }
        for (uint32_t corner = 0; corner <= last; corner++)
            if ((corner & ~last) == 0)
                block->nodes[table_index(&axes, cell_add(place, corner_offset(corner)),
                                         block->shape)] = pose_node(mesh, pose, corner);
        if (last || is_outer)
            find_seams(block, boxer, &axes, place, pose, earlier);
    }
}

bool block_verify(const MeshBlock *block, const Mesh *mesh, uint64_t *seen)
{
    const Cell shape = block_cell_shape(block);
    const uint32_t corners = 1U << mesh->dimensions;
    const size_t count = cell_volume(shape);
    bool is_right = true;
    size_t index = 0;
    for (Cell place = {0}; place.row < shape.row; place.row++) {
        for (place.column = 0; place.column < shape.column; place.column++) {
            for (place.layer = 0; place.layer < shape.layer; place.layer++, index++) {
                prefetch(mesh_corners(mesh, block->cells[MIN(index + FETCH_DISTANCE, count - 1)]));
                const uint32_t *own = mesh_corners(mesh, block->cells[index]);
                uint32_t found = 0;
                for (uint32_t corner = 0; corner < corners; corner++) {
                    const uint32_t node = block->nodes[cell_index(
                        cell_add(place, corner_offset(corner)), block->shape)];
                    for (uint32_t k = 0; k < corners; k++)
                        found |= (uint32_t)(own[k] == node) << k;
                }
                is_right &= found == (1U << corners) - 1 && !bits_has(seen, block->cells[index]);
                bits_add(seen, block->cells[index]);
            }
        }
    }
    return is_right;
}
