/* The library's door to mesh. */
#include "mesh/blocks.h"

#include <gridrec/mesh.h>
#include <math.h>
#include <string.h>

struct GridrecBlocks {
    MeshBlocks blocks;
};

static bool check_points(const double *points, size_t node_count, GError **error)
{
    for (size_t i = 0; points && i < 3 * node_count; i++)
        if (!isfinite(points[i]))
            return fail(error, GRIDREC_ERROR_INVALID,
                        "node %zu: found a coordinate that is not finite", i / 3);
    return true;
}

static bool copy_mesh(Mesh *mesh, const uint32_t *cells, size_t corners, const double *points,
                      GError **error)
{
    if (corners != 4 && corners != MAX_CORNERS)
        return fail(error, GRIDREC_ERROR_INVALID, "found %zu corners a cell, expected 4 or 8",
                    corners);
    if (!check_count(mesh->cell_count, "cells", 1, MAX_MESH_CELLS, error) ||
        !check_count(mesh->node_count, "nodes", 1, MAX_NODES, error) ||
        !check_given(cells, "cells", error) || !check_points(points, mesh->node_count, error))
        return false;
    if (!(mesh->corners = array_new(uint32_t, mesh->cell_count * corners, error)) ||
        (points && !(mesh->points = array_new(double, 3 * mesh->node_count, error))))
        return false;
    for (size_t i = 0; i < mesh->cell_count * corners; i++)
        mesh_corners(mesh, i / corners)[binary_corner((uint32_t)(i % corners))] = cells[i];
    if (points)
        memcpy(mesh->points, points, 3 * mesh->node_count * sizeof *points);
    return mesh_check_cells(mesh, error);
}

GridrecBlocks *gridrec_mesh_split(const uint32_t *cells, size_t cell_count, size_t corners,
                                  const double *points, size_t node_count,
                                  const GridrecProgress *progress, GError **error)
{
    g_auto(Team) team = {0};
    g_auto(Mesh) mesh = {
        .dimensions = corners == 4 ? 2 : 3, .node_count = node_count, .cell_count = cell_count};
    g_autoptr(GridrecBlocks) result = g_new0(GridrecBlocks, 1);
    return copy_mesh(&mesh, cells, corners, points, error) &&
                   mesh_split(&mesh, (Orientation){0}, &result->blocks,
                              &(Watch){.progress = progress, .team = &team}, error)
               ? g_steal_pointer(&result)
               : NULL;
}

size_t gridrec_blocks_count(const GridrecBlocks *blocks)
{
    return blocks->blocks.count;
}

size_t gridrec_blocks_size(const GridrecBlocks *blocks, size_t block, size_t axis)
{
    return block < blocks->blocks.count && axis < MAX_AXES
               ? (size_t)blocks->blocks.items[block].shape.at[axis]
               : 0;
}

const uint32_t *gridrec_blocks_nodes(const GridrecBlocks *blocks, size_t block)
{
    return block < blocks->blocks.count ? blocks->blocks.items[block].nodes : NULL;
}

const uint32_t *gridrec_blocks_cells(const GridrecBlocks *blocks, size_t block)
{
    return block < blocks->blocks.count ? blocks->blocks.items[block].cells : NULL;
}

void gridrec_blocks_free(GridrecBlocks *blocks)
{
    if (blocks)
        mesh_blocks_clear(&blocks->blocks);
    g_free(blocks);
}
