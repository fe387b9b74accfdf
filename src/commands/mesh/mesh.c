#include "mesh/mesh.h"

#include <inttypes.h>

void mesh_clear(Mesh *mesh)
{
    array_free(mesh->points);
    array_free(mesh->corners);
    array_free(mesh->tags);
    *mesh = (Mesh){0};
}

bool mesh_fail_at(const Mesh *mesh, size_t cell, GridrecError code, GError **error,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *place =
        mesh->locate ? mesh->locate(cell, mesh->locate_data) : g_strdup_printf("cell %zu", cell);
    if (mesh->faulty_cell)
        *mesh->faulty_cell = cell + 1;
    return fail(error, code, "%s: %s", place, message);
}

bool mesh_is_collapsed(const Mesh *mesh, size_t cell, uint32_t *node)
{
    const uint32_t *nodes = mesh_corners(mesh, cell);
    for (uint32_t i = 1; i < 1U << mesh->dimensions; i++) {
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (nodes[earlier] == nodes[i]) {
                *node = nodes[i];
                return true;
            }
        }
    }
    return false;
}

bool mesh_check_nodes(const Mesh *mesh, GError **error)
{
    for (size_t i = 0; i < mesh->cell_count << mesh->dimensions; i++)
        if (mesh->corners[i] >= mesh->node_count)
            return mesh_fail_at(
                mesh, i >> mesh->dimensions, GRIDREC_ERROR_INVALID, error,
                "found node %" PRIu64 ", which is missing: there are %zu nodes, from %u",
                (uint64_t)mesh->first_tag + mesh->corners[i], mesh->node_count, mesh->first_tag);
    return true;
}

bool mesh_is_sound(const Mesh *mesh)
{
    for (size_t cell = 0; cell < mesh->cell_count; cell++)
        if (mesh_is_collapsed(mesh, cell, &(uint32_t){0}))
            return false;
    return mesh_check_nodes(mesh, NULL);
}
