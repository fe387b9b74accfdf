/* From a mesh to verified blocks, one connected component at a time. */
#include "mesh/blocks.h"

#include "core/walk.h"
#include "mesh/cover.h"

void mesh_blocks_clear(MeshBlocks *blocks)
{
    array_free(blocks->items);
    array_free(blocks->storage);
    *blocks = (MeshBlocks){0};
}

static bool build(Boxer *boxer, const Cover *cover, Orientation orientation, MeshBlocks *blocks,
                  GError **error)
{
    const Mesh *mesh = boxer->mesh;
    auto_array uint64_t *seen = bits_new(mesh->cell_count, error);
    if (!seen || !(blocks->items = array_new(MeshBlock, cover->count, error)) ||
        !(blocks->storage =
              array_new(uint32_t, cover_node_count(mesh, cover, 0) + mesh->cell_count, error)))
        return false;

    /* A mesh that is one box still has it at hand. */
    const bool is_at_hand = cover->count == 1;
    assert(!is_at_hand ||
           (boxer->count == mesh->cell_count && cell_equal(boxer->size, cover->boxes[0].size)));
    if (!is_at_hand)
        memset(boxer->taken, 0, (mesh->cell_count / 64 + 1) * sizeof(uint64_t));
    bits_add(boxer->taken, NO_VERTEX);
    size_t cells = 0;
    bool is_right = true;
    for (uint32_t *table = blocks->storage; blocks->count < cover->count;) {
        const Box box = cover->boxes[blocks->count];
        if (!is_at_hand)
            box_regrow(boxer, box);
        MeshBlock *block = &blocks->items[blocks->count++];
        block->nodes = table;
        block->cells = table + box_node_count(mesh, box);
        table = block->cells + boxer->count;
        block_fill(block, boxer, orientation, seen);
        is_right &= block_verify(block, mesh, seen);
        cells += boxer->count;
    }
    return (is_right && cells == mesh->cell_count) ||
           fail(error, GRIDREC_ERROR_SYSTEM, "internal error: the blocks failed their check");
}

static bool cover_components(Splitter *splitter, size_t *components, GError **error)
{
    Boxer *boxer = &splitter->boxer;
    const Mesh *mesh = boxer->mesh;
    const Monitor *monitor = splitter->monitor;
    g_auto(Walk) walk = {0};
    if (!mesh_join_cells(mesh, &boxer->graph, monitor, error) ||
        (mesh->points && monitor->note &&
         !mesh_note_doubles(mesh, &boxer->graph, monitor, error)) ||
        !walk_init(&walk, &boxer->graph, monitor, error) ||
        !(boxer->taken = bits_new(mesh->cell_count, error)) ||
        !(boxer->poses = array_new(Pose, mesh->cell_count, error)))
        return false;
    bits_add(boxer->taken, NO_VERTEX);
    for (Vertex start = 1; start <= boxer->graph.order; start++) {
        const size_t first = walk.count;
        if (bits_has(walk.seen, start))
            continue;
        ++*components;
        if (!walk_from(&walk, start, error) ||
            !cover_region(splitter, (Region){walk.order + first, walk.count - first}, error))
            return false;
    }
    assert(cover_cell_count(&splitter->cover, 0) == mesh->cell_count);
    assert(splitter->cover.count >= *components);
    return true;
}

bool mesh_split(const Mesh *mesh, Orientation orientation, MeshBlocks *blocks,
                const Monitor *monitor, GError **error)
{
    assert(blocks->count == 0 && blocks->components == 0);
    g_auto(Splitter) splitter = {.boxer.mesh = mesh, .monitor = monitor};
    return cover_components(&splitter, &blocks->components, error) &&
           build(&splitter.boxer, &splitter.cover, orientation, blocks, error);
}
