#include "mesh/sides.h"

#include <stdlib.h>

void sides_clear(Sides *sides)
{
    g_clear_pointer(&sides->faces, array_free);
    g_clear_pointer(&sides->keys, array_free);
}

/* In faces. */
static Cell side_shape(const MeshBlock *block, uint32_t side)
{
    Cell shape = block_cell_shape(block);
    shape.at[side / 2] = 1;
    return shape;
}

static FaceKey key_of(const Sides *sides, const uint32_t nodes[4], uint32_t face)
{
    FaceKey key = {.face = face};
    for (size_t i = 0; i < (sides->dimensions == 3 ? 4U : 2U); i++) {
        size_t slot = i;
        for (; slot > 0 && key.nodes[slot - 1] > nodes[i]; slot--)
            key.nodes[slot] = key.nodes[slot - 1];
        key.nodes[slot] = nodes[i];
    }
    return key;
}

static int compare_keys(const void *a, const void *b)
{
    return memcmp(((const FaceKey *)a)->nodes, ((const FaceKey *)b)->nodes, sizeof(uint32_t[4]));
}

static void add_side(Sides *sides, uint32_t index, uint32_t side)
{
    const MeshBlock *block = &sides->blocks->items[index];
    const Cell shape = side_shape(block, side);
    Cell place = {0};
    for (size_t i = 0; i < cell_volume(shape); i++, cell_advance(&place, shape)) {
        SideFace face = {index, side, place, NO_FACE};
        face.place.at[side / 2] = side % 2 ? block->shape.at[side / 2] - 1 : 0;
        uint32_t nodes[4] = {0};
        for (uint32_t corner = 0; corner < (sides->dimensions == 3 ? 4U : 2U); corner++)
            nodes[corner] = face_node(sides, &face, corner);
        sides->keys[sides->count] = key_of(sides, nodes, (uint32_t)sides->count);
        sides->faces[sides->count++] = face;
    }
}

bool sides_collect(const Mesh *mesh, const MeshBlocks *blocks, Sides *sides, GError **error)
{
    *sides = (Sides){.blocks = blocks, .dimensions = mesh->dimensions};
    size_t count = 0;
    for (size_t i = 0; i < blocks->count; i++)
        for (uint32_t side = 0; side < 2 * mesh->dimensions; side++)
            count += cell_volume(side_shape(&blocks->items[i], side));
    sides->faces = array_new(SideFace, count, error);
    sides->keys = sides->faces ? array_new(FaceKey, count, error) : NULL;
    if (!sides->keys)
        return false;
    for (uint32_t i = 0; i < blocks->count; i++)
        for (uint32_t side = 0; side < 2 * mesh->dimensions; side++)
            add_side(sides, i, side);
    assert(sides->count == count);

    /* A mesh that could be split has no face in more than two cells. */
    qsort(sides->keys, count, sizeof *sides->keys, compare_keys);
    for (const FaceKey *key = sides->keys; key + 1 < sides->keys + count; key++) {
        if (compare_keys(key, key + 1) == 0) {
            assert(sides->faces[key[0].face].twin == NO_FACE);
            sides->faces[key[0].face].twin = key[1].face;
            sides->faces[key[1].face].twin = key[0].face;
        }
    }
    return true;
}

uint32_t sides_find(const Sides *sides, const uint32_t nodes[4])
{
    const FaceKey wanted = key_of(sides, nodes, NO_FACE);
    const FaceKey *key = bsearch(&wanted, sides->keys, sides->count, sizeof wanted, compare_keys);
    return key ? MIN(key->face, sides->faces[key->face].twin) : NO_FACE;
}
