/* A mesh from a caller's arrays. */
#include "mesh/mesh.h"

#include <math.h>
#include <string.h>

static bool check_finite(const double *points, size_t node_count, GError **error)
{
    for (size_t i = 0; points && i < 3 * node_count; i++)
        if (!isfinite(points[i]))
            return fail(error, GRIDREC_ERROR_INVALID,
                        "node %zu: found a coordinate that is not finite", i / 3);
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
    return true;
}
