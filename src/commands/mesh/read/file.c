#include "mesh/read/file.h"

#include "io/recognise.h"
#include "mesh/read/numbers.h"

#include <math.h>

const char *const MESH_FORMAT_NAMES[] = {"obj", "vtk", "msh", "su2", "vtu", "vtp", NULL};

const DataRole DATA_ROLES[ROLES_END] = {
    [ROLE_SCALARS] = {"SCALARS", "Scalars", 1},
    [ROLE_COLOURS] = {"COLOR_SCALARS", "Scalars", 0},
    [ROLE_GLOBAL_IDS] = {"GLOBAL_IDS", "GlobalIds", 1},
    [ROLE_PEDIGREE_IDS] = {"PEDIGREE_IDS", "PedigreeIds", 1},
    {"VECTORS", "Vectors", 3},
    {"NORMALS", "Normals", 3},
    {"TENSORS", "Tensors", 9},
    {"TENSORS6", "Tensors", 6},
    {"TEXTURE_COORDINATES", "TCoords", 0},
    {"EDGE_FLAGS", "EdgeFlag", 1},
};

enum { MOST_DROPPED_NAMES = 100 };

static void data_array_clear(gpointer data)
{
    DataArray *array = data;
    g_free(array->name);
    g_clear_pointer(&array->component_names, g_ptr_array_unref);
    array_free(array->values);
}

void mesh_file_clear(MeshFile *file)
{
    mesh_clear(&file->mesh);
    g_clear_pointer(&file->origins, array_free);
    g_clear_pointer(&file->cell_tags, array_free);
    g_clear_pointer(&file->unusable, array_free);
    g_clear_pointer(&file->left_out, array_free);
    g_clear_pointer(&file->boundary, array_free);
    g_clear_pointer(&file->boundary_names, g_ptr_array_unref);
    g_clear_pointer(&file->data, g_array_unref);
    g_clear_pointer(&file->dropped, g_ptr_array_unref);
}

Shape vtk_shape(int64_t type)
{
    static const Shape shapes[] = {
        [0] = {"an empty cell", 0, 0},
        {"a vertex", 0, 1},
        {"vertices", 0, 0},
        {"a line", 1, 2},
        {"lines", 1, 0},
        {"a triangle", 2, 3},
        {"a triangle strip", 2, 0},
        {"a polygon", 2, 0},
        {NULL, 2, 4},
        {NULL, 2, 4},
        {"a tetrahedron", 3, 4},
        {NULL, 3, 8},
        {NULL, 3, 8},
        {"a wedge", 3, 6},
        {"a pyramid", 3, 5},
        {"a pentagonal prism", 3, 10},
        {"a hexagonal prism", 3, 12},
        /* Corners come first at any order. */
        [23] = {NULL, 2, 8}, /* quadratic */
        [25] = {NULL, 3, 20},
        [28] = {NULL, 2, 9}, /* quadratic along each axis */
        [29] = {NULL, 3, 27},
        [30] = {NULL, 2, 6}, /* quadratic along some */
        [33] = {NULL, 3, 24},
        [70] = {NULL, 2, 0}, /* Lagrange */
        [72] = {NULL, 3, 0},
        [77] = {NULL, 2, 0}, /* Bezier */
        [79] = {NULL, 3, 0},
    };
    if (type >= 0 && type < (int64_t)G_N_ELEMENTS(shapes) &&
        (shapes[type].name || shapes[type].dimensions))
        return shapes[type];
    if (type == 21 || type == 35 || type == 68 || type == 75)
        return (Shape){"a higher-order line", 1, 0};
    if (type == 22 || type == 34 || type == 69 || type == 76)
        return (Shape){"a higher-order triangle", 2, 0};
    if (type == 36)
        return (Shape){"a higher-order polygon", 2, 0};
    return (Shape){
        type == 41 || type == 42 ? "a polyhedron" : "a higher-order cell of another shape", 3, 0};
}

bool mesh_file_check_name(const MeshFile *file, Token name, GError **error)
{
    if (g_utf8_validate_len(name.text.bytes, name.text.length, NULL))
        return tokenizer_check_name(file->input, name, error);
    g_autofree char *shown = g_utf8_make_valid(name.text.bytes, (gssize)name.text.length);
    return tokenizer_check_bytes(file->input, (Token){text_of(shown), name.place}, error);
}

bool mesh_file_expect_binary(const MeshFile *file, Place place, GError **error)
{
    return !file->input->source.decoder ||
           fail_at(file->input, place, error,
                   "found binary data in a file that is not read as UTF-8, and converting it would "
                   "change the numbers; leave out --encoding, or save the mesh as text");
}

bool mesh_file_add_node(MeshFile *file, const double point[3], Place place, GError **error)
{
    Mesh *mesh = &file->mesh;
    if (!isfinite(point[0]) || !isfinite(point[1]) || !isfinite(point[2]))
        return fail_at(file->input, place, error, "found a coordinate that is not finite");
    if (mesh->node_count == MAX_NODES)
        return fail_at(file->input, place, error, "found more nodes than the limit of %d",
                       MAX_NODES);
    if (!array_reserve(&mesh->points, 3 * (mesh->node_count + 1), error))
        return false;
    memcpy(mesh->points + 3 * mesh->node_count++, point, 3 * sizeof *point);
    return true;
}

bool mesh_file_add_cell(MeshFile *file, Shape shape, const uint32_t *nodes, uint64_t line,
                        GError **error)
{
    Mesh *mesh = &file->mesh;
    if (file->file_cells == MAX_MESH_CELLS)
        return fail_at(file->input, tokenizer_place(file->input), error,
                       "found more cells than the limit of %d", MAX_MESH_CELLS);
    const Origin origin = {(uint32_t)MIN(line, UINT32_MAX), (uint32_t)file->file_cells++};
    if (shape.dimensions > mesh->dimensions) {
        mesh->dimensions = shape.dimensions;
        mesh->cell_count = 0;
        file->unusable_count = 0;
        file->has_higher_order = false;
    }
    if (shape.dimensions < mesh->dimensions)
        return true;
    if (shape.name) {
        if (!array_reserve(&file->unusable, file->unusable_count + 1, error))
            return false;
        file->unusable[file->unusable_count++] = (UnusableCell){shape.name, origin};
        return true;
    }
    file->has_higher_order |= shape.nodes != shape_corners(shape);
    if (!array_reserve(&mesh->corners, (mesh->cell_count + 1) << mesh->dimensions, error) ||
        !array_reserve(&file->origins, mesh->cell_count + 1, error))
        return false;
    for (uint32_t corner = 0; corner < 1U << mesh->dimensions; corner++)
        mesh_corners(mesh, mesh->cell_count)[binary_corner(corner)] = nodes[corner];
    file->origins[mesh->cell_count++] = origin;
    return true;
}

uint32_t mesh_file_add_boundary(MeshFile *file, Text name)
{
    if (!file->boundary_names)
        file->boundary_names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(file->boundary_names, g_utf8_make_valid(name.bytes, (gssize)name.length));
    return file->boundary_names->len - 1;
}

bool mesh_file_add_face(MeshFile *file, uint32_t name, Shape shape, const uint32_t *corners,
                        GError **error)
{
    if (file->boundary_count == MAX_MESH_CELLS)
        return fail_at(file->input, tokenizer_place(file->input), error,
                       "found more boundary faces than the limit of %d", MAX_MESH_CELLS);
    if (!array_reserve(&file->boundary, file->boundary_count + 1, error))
        return false;
    BoundaryFace *face = &file->boundary[file->boundary_count++];
    *face = (BoundaryFace){name, {NO_NODE, NO_NODE, NO_NODE, NO_NODE}};
    memcpy(face->nodes, corners, shape_corners(shape) * sizeof *corners);
    return true;
}

void mesh_file_drop(MeshFile *file, const char *what)
{
    if (g_ptr_array_find_with_equal_func(file->dropped, what, g_str_equal, NULL))
        return;
    if (file->dropped->len < MOST_DROPPED_NAMES)
        g_ptr_array_add(file->dropped, g_strdup(what));
    else
        file->has_dropped_more = true;
}

uint64_t mesh_file_origin_number(const MeshFile *file, Origin origin)
{
    return file->cell_tags ? file->cell_tags[origin.index]
                           : (uint64_t)file->mesh.first_tag + origin.index;
}

uint64_t mesh_file_cell_number(const MeshFile *file, size_t cell)
{
    return mesh_file_origin_number(file, file->origins[cell]);
}

char *mesh_file_describe(const MeshFile *file, Origin origin)
{
    const char *name = file->input->source.name;
    return origin.line ? g_strdup_printf("%s:%u:1", name, origin.line)
                       : g_strdup_printf("%s: element %u, counting from 0", name, origin.index);
}

static char *locate_cell(size_t cell, const void *file)
{
    return mesh_file_describe(file, ((const MeshFile *)file)->origins[cell]);
}

static bool recognise(Tokenizer *input, MeshFormat *format, GError **error)
{
    static const Signature signatures[] = {
        {"\\A# *vtk DataFile.*\\R.*\\s+(ASCII|BINARY)\\b", MESH_VTK, NULL},
        {"\\A(?=<)(?s:.*?)<VTKFile", MESH_VTU, NULL},
        {"^[ \\t]*\\$MeshFormat", MESH_GMSH, NULL},
        {"\\A\\$NOD\\s", MESH_GMSH, NULL},
        {"^[ \\t]*(NDIME|NZONE|NPOIN|NELEM) *=", MESH_SU2, NULL},
        {"\\Aply\\s", MESH_UNKNOWN, "PLY"},
        {"\\Asolid\\b", MESH_UNKNOWN, "STL, a format of triangles"},
        {"\\A[A-Z]*OFF\\s", MESH_UNKNOWN, "OFF"},
        {"\\A[^#]HDF|\\ACDF", MESH_UNKNOWN, "HDF5 or NetCDF, as in CGNS, Exodus and MED"},
        {"^\\*(Heading|Node)\\b", MESH_UNKNOWN, "Abaqus's format"},
        {"^[ \\t]*MeshVersionFormatted", MESH_UNKNOWN, "Medit's format"},
        {"\\A\\s*\\(\\d+ ", MESH_UNKNOWN, "Fluent's format"},
        {"^[ \\t]*(v[ \\t]+[-+.\\d]|mtllib )", MESH_OBJ, NULL},
        {"\\A# *vtk DataFile", MESH_VTK, NULL}, /* last, as it is also a comment of OBJ */
        {0},
    };
    int found = MESH_UNKNOWN;
    if (!match_signatures(input, signatures, "convert it, as with 'meshio convert FILE out.vtk'",
                          &found, error))
        return false;
    *format = (MeshFormat)found;
    if (*format != MESH_UNKNOWN)
        return true;
    const char *extension = strrchr(input->source.name, '.');
    for (*format = 0; extension && *format < MESH_UNKNOWN; ++*format)
        if (g_ascii_strcasecmp(extension + 1, MESH_FORMAT_NAMES[*format]) == 0)
            return true;
    return fail_at(input, tokenizer_place(input), error,
                   "found no mesh in OBJ, VTK, Gmsh or SU2 format; name one with --from, or "
                   "convert the file, as with 'meshio convert FILE out.vtk'");
}

void mesh_file_init(MeshFile *file, Tokenizer *input, MeshReading reading)
{
    *file = (MeshFile){
        .mesh = {.locate = locate_cell, .locate_data = file, .faulty_cell = &file->faulty_cell},
        .input = input,
        .zone = reading.zone,
        .is_partial = reading.is_partial,
        .point_type = DOUBLE_TYPE,
        .data = g_array_new(FALSE, FALSE, sizeof(DataArray)),
        .dropped = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(file->data, data_array_clear);
}

bool read_mesh(Tokenizer *input, MeshReading reading, MeshFile *file, GError **error)
{
    static bool (*const readers[])(MeshFile *, GError **) = {read_obj, read_vtk,     read_gmsh,
                                                             read_su2, read_vtk_xml, read_vtk_xml};
    mesh_file_init(file, input, reading);
    if (reading.format == MESH_UNKNOWN && !recognise(input, &reading.format, error))
        return false;
    if (reading.zone && reading.format != MESH_SU2)
        return fail_at(input, tokenizer_place(input), error,
                       "found the format %s, but --zone is for su2",
                       MESH_FORMAT_NAMES[reading.format]);
    return readers[reading.format](file, error) && mesh_file_sift(file, reading, error);
}
