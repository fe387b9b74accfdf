/* The public functions of `mesh`. */
#include "mesh/command.h"

#include "driver/answer.h"

#include <gridrec/mesh.h>

struct GridrecBlocks {
    MeshBlocks blocks;
};

GridrecAnswer *gridrec_solve_mesh(const uint32_t *cells, size_t cell_count, size_t corners,
                                  const double *points, size_t node_count,
                                  const char *const *options, const GridrecProgress *progress,
                                  GError **error)
{
    return answer_of_arrays(&MESH_COMMAND,
                            &(MeshArrays){cells, cell_count, corners, points, node_count}, options,
                            progress, error);
}

GridrecBlocks *gridrec_mesh_split(const uint32_t *cells, size_t cell_count, size_t corners,
                                  const double *points, size_t node_count,
                                  const GridrecProgress *progress, GError **error)
{
    g_autoptr(GridrecAnswer) answer =
        gridrec_solve_mesh(cells, cell_count, corners, points, node_count, NULL, progress, error);
    MeshState *state = answer_solution(answer, error);
    if (!state)
        return NULL;
    const Mesh *mesh = &state->file.mesh;
    for (size_t i = 0; mesh->tags && i < state->blocks.count; i++) {
        const MeshBlock *block = &state->blocks.items[i];
        for (size_t k = 0; k < cell_volume(block->shape); k++)
            block->nodes[k] = (uint32_t)mesh_tag(mesh, block->nodes[k]);
    }
    GridrecBlocks *result = g_memdup2(&(GridrecBlocks){state->blocks}, sizeof *result);
    state->blocks = (MeshBlocks){0};
    return result;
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
