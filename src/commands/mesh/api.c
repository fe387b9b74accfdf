/* The library's entry point to mesh. */
#include "mesh/blocks.h"

#include <gridrec/mesh.h>

struct GridrecBlocks {
    MeshBlocks blocks;
};

GridrecBlocks *gridrec_mesh_split(const uint32_t *cells, size_t cell_count, size_t corners,
                                  const double *points, size_t node_count,
                                  const GridrecProgress *progress, GError **error)
{
    g_auto(Team) team = {0};
    g_auto(Mesh) mesh = {0};
    g_autoptr(GridrecBlocks) result = g_new0(GridrecBlocks, 1);
    return mesh_of_arrays(&mesh, (MeshArrays){cells, cell_count, corners, points, node_count},
                          error) &&
                   mesh_check_cells(&mesh, error) &&
                   mesh_split(&mesh, (Orientation){0}, &result->blocks,
                              &(Monitor){.progress = progress, .team = &team}, error)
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
