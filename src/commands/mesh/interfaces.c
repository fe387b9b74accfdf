/* Both kinds of range are rectangles of faces, grown from their first: a row, then whole rows. A
 * row that fails costs no more than one that was taken, so the work is linear in the faces. */
#include "mesh/interfaces.h"

#include "mesh/sides.h"

#include <stdlib.h>

/* Takes the places on one side to those on another. It has no padding, for memcmp(). */
typedef struct {
    uint32_t block, side;
    uint32_t axes[MAX_AXES];
    Cell steps; /* 1 or -1 for each axis along the first side, else 0 */
    Cell origin;
} Gluing;

typedef struct {
    Sides sides;
    uint64_t *pending; /* the faces that still need a range */
} Cover;

static void cover_clear(Cover *cover)
{
    sides_clear(&cover->sides);
    array_free(cover->pending);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cover, cover_clear)

static bool cover_init(Cover *cover, const Mesh *mesh, const MeshBlocks *blocks, GError **error)
{
    if (!sides_collect(mesh, blocks, &cover->sides, error))
        return false;
    cover->pending = bits_new(cover->sides.count, error);
    return cover->pending != NULL;
}

static Cell glue(const Gluing *gluing, Cell place)
{
    Cell image = gluing->origin;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        image.at[gluing->axes[axis]] += gluing->steps.at[axis] * place.at[axis];
    return image;
}

/* Whether each node of the range is also at its image. */
G_GNUC_UNUSED static bool glues_equal_nodes(const MeshBlocks *blocks, BlockRange range,
                                            const Gluing *gluing)
{
    const MeshBlock *own = &blocks->items[range.block];
    const MeshBlock *other = &blocks->items[gluing->block];
    const Cell shape = cell_add(cell_subtract(range.last, range.first), (Cell){.at = {1, 1, 1}});
    Cell offset = {0};
    for (size_t i = 0; i < cell_volume(shape); i++, cell_advance(&offset, shape)) {
        const Cell place = cell_add(range.first, offset);
        if (own->nodes[cell_index(place, own->shape)] !=
            other->nodes[cell_index(glue(gluing, place), other->shape)])
            return false;
    }
    return true;
}

/* False if the twin joins the same four nodes by other edges, and so is another surface. */
static bool find_gluing(const Sides *sides, const SideFace *face, Gluing *gluing)
{
    assert(face->twin != NO_FACE);
    const SideFace *twin = &sides->faces[face->twin];
    const uint32_t corners = sides->dimensions == 3 ? 4 : 2;
    uint32_t match[4] = {0};
    for (uint32_t corner = 0; corner < corners; corner++)
        while (face_node(sides, twin, match[corner]) != face_node(sides, face, corner))
            match[corner]++;

    *gluing = (Gluing){.block = twin->block, .side = twin->side, .axes = {0, 1, 2}};
    gluing->axes[face->side / 2] = twin->side / 2;
    for (uint32_t which = 0; which < corners / 2; which++) {
        const uint32_t change = match[0] ^ match[1U << which];
        assert(change > 0 && change < corners);
        if (change == 3)
            return false;
        const uint32_t axis = side_tangent(face->side, which);
        gluing->axes[axis] = side_tangent(twin->side, change / 2);
        gluing->steps.at[axis] = match[0] & change ? -1 : 1;
    }
    gluing->origin = cell_subtract(face_corner(twin, match[0]), glue(gluing, face->place));
    return true;
}

/* Whether `count` faces from `first` are pending and, unless `gluing` is NULL, glued by it. */
static bool row_fits(const Cover *cover, size_t first, size_t count, const Gluing *gluing)
{
    for (size_t face = first; face < first + count; face++) {
        Gluing own;
        if (!bits_has(cover->pending, face) ||
            (gluing && !(find_gluing(&cover->sides, &cover->sides.faces[face], &own) &&
                         memcmp(&own, gluing, sizeof own) == 0)))
            return false;
    }
    return true;
}

static BlockRange take_range(const Cover *cover, size_t first, const Gluing *gluing)
{
    assert(bits_has(cover->pending, first));
    const SideFace *face = &cover->sides.faces[first];
    const Cell shape = block_cell_shape(&cover->sides.blocks->items[face->block]);
    const Cell room = cell_subtract(shape, face->place);
    const uint32_t along = side_tangent(face->side, 0);
    const uint32_t across = side_tangent(face->side, 1);
    const size_t stride = (size_t)shape.at[along];
    size_t width = 1;
    size_t height = 1;
    while (width < (size_t)room.at[along] && row_fits(cover, first + width, 1, gluing))
        width++;
    while (height < (size_t)room.at[across] &&
           row_fits(cover, first + height * stride, width, gluing))
        height++;
    for (size_t row = 0; row < height; row++)
        for (size_t i = 0; i < width; i++)
            bits_remove(cover->pending, first + row * stride + i);
    const SideFace *last = face + (height - 1) * stride + width - 1;
    assert(last->block == face->block && last->side == face->side);
    return (BlockRange){face->block, face->place,
                        face_corner(last, cover->sides.dimensions == 3 ? 3 : 1)};
}

void mesh_interfaces_clear(MeshInterfaces *interfaces)
{
    g_clear_pointer(&interfaces->items, array_free);
}

bool mesh_find_interfaces(const Mesh *mesh, const MeshBlocks *blocks, MeshInterfaces *interfaces,
                          GError **error)
{
    *interfaces = (MeshInterfaces){0};
    g_auto(Cover) cover = {0};
    if (!cover_init(&cover, mesh, blocks, error))
        return false;
    /* Only the earlier of two twins, so that a range ends where a side folds onto itself. */
    const SideFace *faces = cover.sides.faces;
    for (size_t i = 0; i < cover.sides.count; i++)
        if (faces[i].twin != NO_FACE && faces[i].twin > i)
            bits_add(cover.pending, i);
    for (size_t i = 0; i < cover.sides.count; i++) {
        Gluing gluing;
        if (!bits_has(cover.pending, i) || !find_gluing(&cover.sides, &faces[i], &gluing))
            continue;
        if (!array_reserve(&interfaces->items, interfaces->count + 1, error))
            return false;
        const BlockRange range = take_range(&cover, i, &gluing);
        assert(glues_equal_nodes(blocks, range, &gluing));
        interfaces->items[interfaces->count++] = (MeshInterface){
            {range, {gluing.block, glue(&gluing, range.first), glue(&gluing, range.last)}},
            {(uint8_t)gluing.axes[0], (uint8_t)gluing.axes[1], (uint8_t)gluing.axes[2]},
        };
    }
    return true;
}

void mesh_patches_clear(MeshPatches *patches)
{
    g_clear_pointer(&patches->items, array_free);
}

/* A name on one of the sides' faces. */
typedef struct {
    uint32_t name, face;
} Mark;

static int compare_marks(const void *first, const void *second)
{
    const Mark *a = first;
    const Mark *b = second;
    return a->name != b->name ? (a->name > b->name) - (a->name < b->name)
                              : (a->face > b->face) - (a->face < b->face);
}

/* The marks have one name. */
static bool add_patches(const Cover *cover, const Mark *marks, size_t count, MeshPatches *patches,
                        GError **error)
{
    assert(count > 0 && marks[0].name == marks[count - 1].name);
    for (size_t i = 0; i < count; i++)
        bits_add(cover->pending, marks[i].face);
    for (size_t i = 0; i < count; i++) {
        if (!bits_has(cover->pending, marks[i].face))
            continue;
        if (!array_reserve(&patches->items, patches->count + 1, error))
            return false;
        patches->items[patches->count++] =
            (MeshPatch){marks[i].name, take_range(cover, marks[i].face, NULL)};
    }
    return true;
}

bool mesh_find_patches(const Mesh *mesh, const MeshBlocks *blocks, const BoundaryFace *faces,
                       size_t count, MeshPatches *patches, GError **error)
{
    *patches = (MeshPatches){0};
    if (count == 0)
        return true;
    g_auto(Cover) cover = {0};
    auto_array Mark *marks = array_new(Mark, 2 * count, error);
    if (!marks || !cover_init(&cover, mesh, blocks, error))
        return false;
    size_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t face = sides_find(&cover.sides, faces[i].nodes);
        if (face == NO_FACE) {
            patches->strays++;
            continue;
        }
        marks[marked++] = (Mark){faces[i].name, face};
        if (cover.sides.faces[face].twin != NO_FACE)
            marks[marked++] = (Mark){faces[i].name, cover.sides.faces[face].twin};
    }
    qsort(marks, marked, sizeof *marks, compare_marks);
    for (size_t begin = 0, end = 0; begin < marked; begin = end) {
        while (end < marked && marks[end].name == marks[begin].name)
            end++;
        if (!add_patches(&cover, marks + begin, end - begin, patches, error))
            return false;
    }
    return true;
}
