/* From the cells and faces that a reader found to those that blocks can hold. */
#include "mesh/read/file.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of vtkGhostType: another piece owns the cell, finer cells cover it, or it is blanked. */
enum { GHOST_DUPLICATE = 1, GHOST_REFINED = 8, GHOST_HIDDEN = 32 };

static const char *cell_name(const Mesh *mesh)
{
    return mesh->dimensions == 3 ? "hexahedron" : "quadrilateral";
}

static void move_cell(MeshFile *file, size_t from, size_t to)
{
    if (from == to)
        return;
    memcpy(mesh_corners(&file->mesh, to), mesh_corners(&file->mesh, from),
           sizeof(uint32_t) << file->mesh.dimensions);
    file->origins[to] = file->origins[from];
}

static bool is_ghost(const DataArray *array, Origin origin, uint8_t bits)
{
    const Value value = array->values[origin.index];
    if (array->type->is_real)
        return value.real >= 1 && value.real <= UINT8_MAX && (uint8_t)value.real & bits;
    return value.integer & bits;
}

static void drop_ghosts(MeshFile *file, const DataArray *array)
{
    const bool is_levels = g_str_equal(array->name, "vtkGhostLevels");
    if (!array->is_on_cells || array->components != 1 ||
        !(is_levels || g_str_equal(array->name, "vtkGhostType")))
        return;
    const uint8_t bits = is_levels ? UINT8_MAX : GHOST_DUPLICATE | GHOST_REFINED | GHOST_HIDDEN;
    size_t cells = 0;
    size_t unusable = 0;
    for (size_t cell = 0; cell < file->mesh.cell_count; cell++)
        if (!is_ghost(array, file->origins[cell], bits))
            move_cell(file, cell, cells++);
    for (size_t i = 0; i < file->unusable_count; i++)
        if (!is_ghost(array, file->unusable[i].origin, bits))
            file->unusable[unusable++] = file->unusable[i];
    const size_t ghosts = file->mesh.cell_count - cells + file->unusable_count - unusable;
    file->mesh.cell_count = cells;
    file->unusable_count = unusable;
    if (ghosts)
        monitor_note(file->input->monitor, "left out %zu ghost cell%s, which %s marks", ghosts,
                     plural(ghosts), array->name);
}

static uint32_t face_corners(const BoundaryFace *face)
{
    return face->nodes[2] == NO_NODE ? 2 : 4;
}

static bool has_its_nodes(const Mesh *mesh, const BoundaryFace *face)
{
    for (uint32_t i = 0; i < face_corners(face); i++)
        if (face->nodes[i] >= mesh->node_count)
            return false;
    return true;
}

/* Keeps the faces that have one dimension less than the mesh, and their names, each once. */
static void sift_boundary(MeshFile *file)
{
    g_autoptr(GPtrArray) given = g_steal_pointer(&file->boundary_names);
    g_autoptr(GHashTable) first_faces = g_hash_table_new(g_str_hash, g_str_equal);
    size_t kept = 0;
    size_t broken = 0;
    for (size_t i = 0; i < file->boundary_count; i++) {
        const BoundaryFace face = file->boundary[i];
        if (2 * face_corners(&face) != 1U << file->mesh.dimensions)
            continue;
        if (!has_its_nodes(&file->mesh, &face)) {
            broken++;
            continue;
        }
        char *name = given->pdata[face.name];
        const BoundaryFace *first = g_hash_table_lookup(first_faces, name);
        BoundaryFace *place = &file->boundary[kept++];
        *place = face;
        place->name = first ? first->name : mesh_file_add_boundary(file, text_of(name));
        if (!first)
            g_hash_table_insert(first_faces, name, place);
    }
    file->boundary_count = kept;
    if (broken)
        monitor_note(file->input->monitor,
                     "skipped %zu boundary face%s with a node that is missing", broken,
                     plural(broken));
}

static bool weld(MeshFile *file, double tolerance, GError **error)
{
    auto_array uint32_t *twin = array_new(uint32_t, file->mesh.node_count, error);
    if (!twin || !mesh_weld(&file->mesh, tolerance, twin, file->input->monitor, error))
        return false;
    for (size_t i = 0; i < file->boundary_count; i++) {
        BoundaryFace *face = &file->boundary[i];
        for (uint32_t k = 0; k < face_corners(face); k++)
            face->nodes[k] = welded_node(twin, face->nodes[k]);
    }
    return true;
}

/* The first cell in the file that cannot lie in a block. */
typedef struct {
    UnusableCell cell; /* without a shape if it is collapsed, */
    uint32_t node;     /* onto this */
} FirstFault;

/* Counts the collapsed cells among the unusable ones. */
static bool set_collapsed_aside(MeshFile *file, FirstFault *first, GError **error)
{
    Mesh *mesh = &file->mesh;
    size_t kept = 0;
    *first =
        (FirstFault){.cell = file->unusable_count ? file->unusable[0]
                                                  : (UnusableCell){.origin.index = UINT32_MAX}};
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        uint32_t node = 0;
        if (!mesh_is_collapsed(mesh, cell, &node)) {
            move_cell(file, cell, kept++);
            continue;
        }
        if (!array_reserve(&file->unusable, file->unusable_count + 1, error))
            return false;
        const UnusableCell unusable = {NULL, file->origins[cell]};
        file->unusable[file->unusable_count++] = unusable;
        if (unusable.origin.index < first->cell.origin.index)
            *first = (FirstFault){unusable, node};
    }
    mesh->cell_count = kept;
    return true;
}

static bool refuse(const MeshFile *file, FirstFault first, GError **error)
{
    const Mesh *mesh = &file->mesh;
    g_autofree char *place = mesh_file_describe(file, first.cell.origin);
    g_autofree char *fault =
        first.cell.shape
            ? g_strdup_printf("%s, expected a %s", first.cell.shape, cell_name(mesh))
            : g_strdup_printf("a degenerate cell, with node %" PRIu64 " at two corners",
                              mesh_tag(mesh, first.node));
    if (!mesh->cell_count)
        return fail_unsolvable(
            error,
            "%s: found %s; no cell can lie in a block, so even --partial would leave nothing",
            place, fault);
    return fail_unsolvable(
        error, "%s: found %s; --partial leaves out the %zu of %zu cells that cannot lie in a block",
        place, fault, file->unusable_count, file->unusable_count + mesh->cell_count);
}

static int compare_numbers(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool list_unusable(MeshFile *file, GError **error)
{
    const size_t count = file->unusable_count;
    file->left_out = array_new(uint64_t, count, error);
    if (!file->left_out)
        return false;
    for (size_t i = 0; i < count; i++)
        file->left_out[i] = mesh_file_origin_number(file, file->unusable[i].origin);
    qsort(file->left_out, count, sizeof *file->left_out, compare_numbers);
    file->left_out_count = count;
    return true;
}

bool mesh_file_sift(MeshFile *file, MeshReading reading, GError **error)
{
    const Mesh *mesh = &file->mesh;
    Tokenizer *input = file->input;
    if (mesh->cell_count + file->unusable_count == 0)
        return fail_at(input, tokenizer_place(input), error,
                       "found the end of the input, expected cells");
    if (file->file_cells > mesh->cell_count + file->unusable_count + file->boundary_cells)
        mesh_file_drop(file, "the cells of lower dimension");
    if (!mesh_check_nodes(mesh, error))
        return false;
    for (guint i = 0; i < file->data->len; i++)
        drop_ghosts(file, &g_array_index(file->data, DataArray, i));
    if (mesh->cell_count + file->unusable_count == 0)
        return fail_unsolvable(error, "%s: found only ghost cells, expected a %s that is none",
                               input->source.name, cell_name(mesh));

    sift_boundary(file);
    FirstFault first;
    if ((reading.welds && mesh->cell_count && !weld(file, reading.tolerance, error)) ||
        !set_collapsed_aside(file, &first, error) ||
        (file->unusable_count && !list_unusable(file, error)))
        return false;
    if (file->unusable_count && !(reading.is_partial && mesh->cell_count))
        return refuse(file, first, error);
    if (!mesh_settle_corners(&file->mesh, input->monitor, error))
        return false;
    if (file->has_higher_order)
        monitor_note(input->monitor,
                     "higher-order cells count by their corners; their other nodes are left out");
    if (file->left_out_count)
        monitor_note(input->monitor, "left out %zu cell%s that cannot lie in a block",
                     file->left_out_count, plural(file->left_out_count));
    return true;
}
