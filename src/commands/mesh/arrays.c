/* A mesh from a caller's arrays. */
#include "mesh/mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool check_finite(const double *points, size_t node_count, GError **error)
{
    for (size_t i = 0; points && i < 3 * node_count; i++)
        if (!isfinite(points[i]))
            return fail(error, GRIDREC_ERROR_INVALID,
                        "node %zu: found a coordinate that is not finite", i / 3);
    return true;
}

static int compare_tags(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Tables by node must not grow with numbers that no cell uses. The nodes keep their order. */
static bool close_gaps(Mesh *mesh, GError **error)
{
    const size_t count = mesh->cell_count << mesh->dimensions;
    auto_array uint64_t *tags = array_new(uint64_t, count, error);
    if (!tags)
        return false;
    for (size_t i = 0; i < count; i++)
        tags[i] = mesh->corners[i];
    qsort(tags, count, sizeof *tags, compare_tags);
    if (tags[count - 1] >= mesh->node_count)
        return true; /* left for the check of the nodes, which names the cell */
    mesh->node_count = 1;
    for (size_t i = 1; i < count; i++)
        if (tags[i] != tags[mesh->node_count - 1])
            tags[mesh->node_count++] = tags[i];
    for (size_t i = 0; i < count; i++) {
        const uint64_t *tag = bsearch(&(uint64_t){mesh->corners[i]}, tags, mesh->node_count,
                                      sizeof *tags, compare_tags);
        mesh->corners[i] = (uint32_t)(tag - tags);
    }
    mesh->tags = g_steal_pointer(&tags);
    return true;
}

bool mesh_of_arrays(Mesh *mesh, MeshArrays arrays, GError **error)
{
    const uint32_t *cells = arrays.cells;
    const double *points = arrays.points;
    const size_t corners = arrays.corners;
    mesh->dimensions = corners == 4 ? 2 : 3;
    mesh->cell_count = arrays.cell_count;
    mesh->node_count = arrays.node_count;
    if (corners != 4 && corners != MAX_CORNERS)
        return fail(error, GRIDREC_ERROR_INVALID, "found %zu corners a cell, expected 4 or 8",
                    corners);
    if (!check_count(mesh->cell_count, "cells", 1, MAX_MESH_CELLS, error) ||
        !check_count(mesh->node_count, "nodes", 1, MAX_NODES, error) ||
        !check_given(cells, "cells", error) || !check_finite(points, mesh->node_count, error))
        return false;
    if (!(mesh->corners = array_new(uint32_t, mesh->cell_count * corners, error)) ||
        (points && !(mesh->points = array_new(double, 3 * mesh->node_count, error))))
        return false;
    for (size_t i = 0; i < mesh->cell_count * corners; i++)
        mesh->corners[binary_corner((uint32_t)i)] = cells[i];
    if (points)
        memcpy(mesh->points, points, 3 * mesh->node_count * sizeof *points);
    return points || mesh->node_count <= 4 * mesh->cell_count * corners || close_gaps(mesh, error);
}
