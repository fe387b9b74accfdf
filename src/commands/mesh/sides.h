/* The cell faces that make up the blocks' sides. In a sheet, a face is an edge. */
#pragma once

#include "mesh/blocks.h"

#define NO_FACE UINT32_MAX

typedef struct {
    uint32_t block;
    uint32_t side; /* 2k, or 2k + 1: the low, or high, side on axis k */
    Cell place;    /* of its first node */
    uint32_t twin; /* the face with the same nodes, or NO_FACE */
} SideFace;

typedef struct {
    uint32_t nodes[4]; /* ascending; an edge has the last two 0 */
    uint32_t face;
} FaceKey;

typedef struct {
    const MeshBlocks *blocks;
    uint32_t dimensions;
    SideFace *faces; /* by block, by side, and then along the side with its first axis fastest */
    FaceKey *keys;   /* sorted */
    size_t count;
} Sides;

void sides_clear(Sides *sides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sides, sides_clear)

bool sides_collect(const Mesh *mesh, const MeshBlocks *blocks, Sides *sides, GError **error);

/* The earlier of the faces with these nodes, in any order, or NO_FACE. */
uint32_t sides_find(const Sides *sides, const uint32_t nodes[4]);

/* The first or the second axis that runs along a side. A sheet's second is its flat one. */
static inline uint32_t side_tangent(uint32_t side, uint32_t which)
{
    return which + (which >= side / 2);
}

/* Bit k of `corner` is its end along the side's kth tangent. */
static inline Cell face_corner(const SideFace *face, uint32_t corner)
{
    Cell place = face->place;
    place.at[side_tangent(face->side, 0)] += (int32_t)corner & 1;
    place.at[side_tangent(face->side, 1)] += (int32_t)corner >> 1;
    return place;
}

static inline uint32_t face_node(const Sides *sides, const SideFace *face, uint32_t corner)
{
    const MeshBlock *block = &sides->blocks->items[face->block];
    return block->nodes[cell_index(face_corner(face, corner), block->shape)];
}
