/* Splitting a mesh into structured blocks. */
#pragma once

#include "layout/orientation.h"
#include "mesh/box.h"

typedef struct {
    Cell shape;      /* in nodes; 1 on the third axis of a sheet */
    uint32_t *nodes; /* last axis fastest */
    uint32_t *cells; /* likewise */
    uint32_t seams;  /* bit 2k, or 2k + 1: the low, or high, side on axis k meets this same block */
} MeshBlock;

typedef struct {
    MeshBlock *items;
    size_t count;
    size_t components;
    uint32_t *storage; /* behind the blocks' tables */
} MeshBlocks;

void mesh_blocks_clear(MeshBlocks *blocks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshBlocks, mesh_blocks_clear)

/* The blocks are right-handed before `orientation` is applied, and verified. */
bool mesh_split(const Mesh *mesh, Orientation orientation, MeshBlocks *blocks,
                const Monitor *monitor, GError **error);

/* In cells; also 1 on the third axis of a sheet. */
static inline Cell block_cell_shape(const MeshBlock *block)
{
    return (Cell){
        .at = {block->shape.row - 1, block->shape.column - 1, MAX(block->shape.layer - 1, 1)}};
}

/* table.c: fills the block's tables, whose storage it has, from the boxer's last box. `earlier`
 * holds the cells of the blocks before it. */
void block_fill(MeshBlock *block, const Boxer *boxer, Orientation orientation,
                const uint64_t *earlier);

/* Whether each place of the block has the nodes of a cell that is not in `seen` yet. */
bool block_verify(const MeshBlock *block, const Mesh *mesh, uint64_t *seen);
