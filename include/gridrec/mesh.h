/* Structured blocks from a mesh of quadrilaterals or hexahedra. */
#pragma once

#include <gridrec/common.h>

G_BEGIN_DECLS

/* A mesh's blocks, from 0. Asked about a block or axis that does not exist, it gives 0 or NULL. */
typedef struct GridrecBlocks GridrecBlocks;

/* Splits a mesh into few blocks. `cells` holds `corners` nodes for each cell, 4 or 8, in VTK's
 * order and from 0. `points` holds x, y and z of each node, and makes the blocks right-handed; it
 * may be NULL. Both are borrowed for the call. The caller owns the result. Linear time. */
GRIDREC_API GridrecBlocks *gridrec_mesh_split(const uint32_t *cells, size_t cell_count,
                                              size_t corners, const double *points,
                                              size_t node_count, const GridrecProgress *progress,
                                              GError **error);

/* The number of blocks. O(1). */
GRIDREC_API size_t gridrec_blocks_count(const GridrecBlocks *blocks);

/* A block's number of nodes along an axis; 1 for axis 2 of a sheet. O(1). */
GRIDREC_API size_t gridrec_blocks_size(const GridrecBlocks *blocks, size_t block, size_t axis);

/* A block's nodes, last axis fastest. They belong to `blocks`. O(1). */
GRIDREC_API const uint32_t *gridrec_blocks_nodes(const GridrecBlocks *blocks, size_t block);

/* A block's cells, as indices into the input, last axis fastest. They belong to `blocks`. O(1). */
GRIDREC_API const uint32_t *gridrec_blocks_cells(const GridrecBlocks *blocks, size_t block);

/* Frees the blocks, or nothing if they are NULL. O(1). */
GRIDREC_API void gridrec_blocks_free(GridrecBlocks *blocks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridrecBlocks, gridrec_blocks_free)

G_END_DECLS
