/* Blocks as VTK structured grids, legacy or XML, with the data that the file had. */
#include "mesh/write/write.h"

#include "io/escape.h"
#include "io/real.h"
#include "mesh/read/numbers.h"

#include <math.h>

typedef enum { AS_TEXT, AS_FRACTIONS, AS_BINARY, AS_BASE64 } Spelling;

/* A stream of numbers. */
typedef struct {
    Writer *output;
    Spelling spelling;
    int state, saved; /* of base64 */
} Encoder;

static void write_big_endian(Encoder *encoder, const NumberType *type, Value value)
{
    uint64_t bits = (uint64_t)value.integer;
    if (type->is_real && type->bytes == sizeof(float)) {
        uint32_t short_bits = 0;
        memcpy(&short_bits, &(float){(float)value.real}, sizeof short_bits);
        bits = short_bits;
    }
    bits = GUINT64_TO_BE(bits);
    Text bytes = text_after((Text){(const char *)&bits, sizeof bits}, sizeof bits - type->bytes);
    char letters[2 * sizeof bits];
    if (encoder->spelling == AS_BASE64)
        bytes =
            (Text){letters, g_base64_encode_step((const guchar *)bytes.bytes, bytes.length, FALSE,
                                                 letters, &encoder->state, &encoder->saved)};
    write_text(encoder->output, bytes);
}

static void write_value(Writer *output, const NumberType *type, Value value)
{
    if (type->is_real) {
        write_real(output, value.real);
    } else if (type->is_signed && value.integer < 0) {
        write_char(output, '-');
        write_large_number(output, -(uint64_t)value.integer);
    } else {
        write_large_number(output, (uint64_t)value.integer);
    }
}

static Cell shape_of_data(const MeshBlock *block, bool on_cells)
{
    return on_cells ? block_cell_shape(block) : block->shape;
}

static void write_tuple(Encoder *encoder, const DataArray *array, size_t tuple)
{
    for (size_t k = 0; k < array->components; k++) {
        const Value value = array->values[tuple * array->components + k];
        if (encoder->spelling == AS_BINARY || encoder->spelling == AS_BASE64) {
            write_big_endian(encoder, array->type, value);
            continue;
        }
        if (encoder->spelling == AS_FRACTIONS)
            write_real(encoder->output, round((double)value.integer * 1e6 / UINT8_MAX) / 1e6);
        else
            write_value(encoder->output, array->type, value);
        write_char(encoder->output, k + 1 < array->components ? ' ' : '\n');
    }
}

static void write_values(MeshReport report, const MeshBlock *block, const DataArray *array,
                         Spelling spelling)
{
    const Cell shape = shape_of_data(block, array->is_on_cells);
    Encoder encoder = {.output = report.output, .spelling = spelling};
    const size_t bytes = cell_volume(shape) * array->components * array->type->bytes;
    if (spelling == AS_BASE64)
        write_big_endian(&encoder, UINT64_TYPE, (Value){.integer = (int64_t)bytes});
    Cell place = {0};
    for (size_t i = 0; i < cell_volume(shape); i++, cell_advance(&place, shape)) {
        const size_t index = cell_index(place, shape);
        write_tuple(&encoder, array,
                    array->is_on_cells ? report.file->origins[block->cells[index]].index
                                       : block->nodes[index]);
    }
    char letters[8];
    if (spelling == AS_BASE64)
        write_text(
            report.output,
            (Text){letters, g_base64_encode_close(FALSE, letters, &encoder.state, &encoder.saved)});
    if (spelling == AS_BINARY || spelling == AS_BASE64)
        write_char(report.output, '\n');
}

static const DataArray *array_at(MeshReport report, guint index)
{
    return &g_array_index(report.file->data, DataArray, index);
}

/* VTK misreads a NaN or an infinity that is written as text. */
static bool needs_binary(MeshReport report)
{
    for (guint i = 0; i < report.file->data->len; i++)
        if (array_at(report, i)->has_non_finite)
            return true;
    return false;
}

static void write_binary_points(MeshReport report, const MeshBlock *block, const NumberType *type)
{
    Encoder encoder = {.output = report.output, .spelling = AS_BINARY};
    Cell place = {0};
    for (size_t i = 0; i < cell_volume(block->shape); i++, cell_advance(&place, block->shape)) {
        const size_t node = block->nodes[cell_index(place, block->shape)];
        for (size_t k = 0; k < 3; k++)
            write_big_endian(&encoder, type,
                             (Value){.real = report.file->mesh.points[3 * node + k]});
    }
    write_char(report.output, '\n');
}

static void write_legacy_name(Writer *output, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, "!#$&'()*+,/:;<=>?@[\\]^`{|}", FALSE);
    write_string(output, escaped);
}

/* meshio does not know vtkIdType, which is stored as an int, so only ids keep that name. */
static const char *legacy_type(const DataArray *array)
{
    const bool is_ids = array->role == &DATA_ROLES[ROLE_GLOBAL_IDS] ||
                        array->role == &DATA_ROLES[ROLE_PEDIGREE_IDS];
    return (array->type == ID_TYPE && !is_ids ? INT32_TYPE : array->type)->name;
}

static void write_legacy_array(MeshReport report, const DataArray *array, size_t tuples,
                               bool is_binary)
{
    Writer *output = report.output;
    const DataRole *role = array->role;
    const bool is_colour = role == &DATA_ROLES[ROLE_COLOURS];
    write_format(output, role ? "%s " : "%s FieldData 1\n", role ? role->keyword : "FIELD");
    write_legacy_name(output, array->name);
    if (!role)
        write_format(output, " %u %zu %s\n", array->components, tuples, legacy_type(array));
    else if (role == &DATA_ROLES[ROLE_SCALARS])
        write_format(output, " %s %u\nLOOKUP_TABLE default\n", legacy_type(array),
                     array->components);
    else if (is_colour)
        write_format(output, " %u\n", array->components);
    else if (!role->components)
        write_format(output, " %u %s\n", array->components, legacy_type(array));
    else
        write_format(output, " %s\n", legacy_type(array));
    write_values(report, report.blocks->items, array,
                 is_binary   ? AS_BINARY
                 : is_colour ? AS_FRACTIONS
                             : AS_TEXT);
    if (!array->component_names)
        return;
    write_string(output, "METADATA\nCOMPONENT_NAMES\n");
    for (guint k = 0; k < array->component_names->len; k++) {
        write_legacy_name(output, array->component_names->pdata[k]);
        write_char(output, '\n');
    }
    write_char(output, '\n');
}

static bool check_one_block(MeshReport report, const char *format, GError **error)
{
    return check_has_points(report, error) &&
           (report.blocks->count == 1 ||
            fail_usage(error,
                       "the mesh has %zu blocks, and a %s file holds one; write a .vtm "
                       "file, .npz or Plot3D instead",
                       report.blocks->count, format));
}

bool write_legacy_vtk(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_one_block(report, "vtk", error))
        return false;
    const MeshBlock *block = report.blocks->items;
    const NumberType *type = report.file->point_type;
    const bool is_binary = needs_binary(report);
    write_format(report.output,
                 "# vtk DataFile Version 3.0\nA structured block, from gridrec\n%s\n"
                 "DATASET STRUCTURED_GRID\nDIMENSIONS %d %d %d\nPOINTS %zu %s\n",
                 is_binary ? "BINARY" : "ASCII", block->shape.row, block->shape.column,
                 block->shape.layer, cell_volume(block->shape), type->name);
    if (is_binary)
        write_binary_points(report, block, type);
    else
        write_points(report, block, 0, 3);
    for (int on_cells = 0; on_cells < 2; on_cells++) {
        const size_t tuples = cell_volume(shape_of_data(block, on_cells));
        for (guint i = 0, written = 0; i < report.file->data->len; i++) {
            if (array_at(report, i)->is_on_cells != on_cells)
                continue;
            if (written++ == 0)
                write_format(report.output, "%s_DATA %zu\n", on_cells ? "CELL" : "POINT", tuples);
            write_legacy_array(report, array_at(report, i), tuples, is_binary);
        }
    }
    return true;
}

static void write_attribute(Writer *output, const char *key, const char *value)
{
    write_format(output, " %s=\"", key);
    write_xml_text(output, text_of(value));
    write_char(output, '"');
}

/* As in a legacy file, the first array of each role is the active one. */
static void write_xml_roles(MeshReport report, bool on_cells)
{
    const char *taken[ROLES_END + 1] = {NULL};
    for (guint i = 0, count = 0; i < report.file->data->len; i++) {
        const DataArray *array = array_at(report, i);
        if (array->is_on_cells != on_cells || !array->role ||
            g_strv_contains(taken, array->role->xml_name))
            continue;
        taken[count++] = array->role->xml_name;
        write_attribute(report.output, array->role->xml_name, array->name);
    }
}

static void write_xml_array(MeshReport report, const MeshBlock *block, const DataArray *array)
{
    Writer *output = report.output;
    write_format(output, "<DataArray type=\"%s\"%s NumberOfComponents=\"%u\" format=\"%s\"",
                 array->type->xml_name, array->type == ID_TYPE ? " IdType=\"1\"" : "",
                 array->components, array->has_non_finite ? "binary" : "ascii");
    write_attribute(output, "Name", array->name);
    for (guint k = 0; array->component_names && k < array->component_names->len; k++) {
        const char *name = array->component_names->pdata[k];
        g_autofree char *key = g_strdup_printf("ComponentName%u", k);
        if (*name)
            write_attribute(output, key, name);
    }
    write_string(output, ">\n");
    write_values(report, block, array, array->has_non_finite ? AS_BASE64 : AS_TEXT);
    write_string(output, "</DataArray>\n");
}

static void write_xml_arrays(MeshReport report, const MeshBlock *block, bool on_cells)
{
    write_string(report.output, on_cells ? "<CellData" : "<PointData");
    write_xml_roles(report, on_cells);
    write_string(report.output, ">\n");
    for (guint i = 0; i < report.file->data->len; i++)
        if (array_at(report, i)->is_on_cells == on_cells)
            write_xml_array(report, block, array_at(report, i));
    write_string(report.output, on_cells ? "</CellData>\n" : "</PointData>\n");
}

static void write_xml_block(MeshReport report, const MeshBlock *block)
{
    g_autofree char *extent = g_strdup_printf("0 %d 0 %d 0 %d", block->shape.row - 1,
                                              block->shape.column - 1, block->shape.layer - 1);
    write_format(report.output,
                 "<?xml version=\"1.0\"?>\n<VTKFile type=\"StructuredGrid\" "
                 "version=\"1.0\" byte_order=\"BigEndian\" header_type=\"UInt64\">\n"
                 "<StructuredGrid WholeExtent=\"%s\">\n<Piece Extent=\"%s\">\n",
                 extent, extent);
    write_xml_arrays(report, block, false);
    write_xml_arrays(report, block, true);
    write_format(report.output,
                 "<Points>\n<DataArray type=\"%s\" NumberOfComponents=\"3\" format=\"ascii\">\n",
                 report.file->point_type->xml_name);
    write_points(report, block, 0, 3);
    write_string(report.output,
                 "</DataArray>\n</Points>\n</Piece>\n</StructuredGrid>\n</VTKFile>\n");
}

bool write_vts(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_one_block(report, "vts", error))
        return false;
    write_xml_block(report, report.blocks->items);
    return true;
}

bool write_vtm(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_has_points(report, error))
        return false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < report.blocks->count; i++) {
        g_autofree char *name = g_strdup_printf("block_%zu.vts", i + 1);
        const char *path = NULL;
        Writer *writer = output->add_file(output, "blocks", name, &path, error);
        if (!writer)
            return false;
        write_xml_block((MeshReport){report.file, report.blocks, writer}, &report.blocks->items[i]);
        g_ptr_array_add(paths, g_strdup(path));
    }
    write_string(report.output, "<?xml version=\"1.0\"?>\n<VTKFile type=\"vtkMultiBlockDataSet\" "
                                "version=\"1.0\">\n<vtkMultiBlockDataSet>\n");
    for (guint i = 0; i < paths->len; i++) {
        write_format(report.output, "<DataSet index=\"%u\" name=\"block %u\" file=\"", i, i + 1);
        write_xml_text(report.output, text_of(paths->pdata[i]));
        write_string(report.output, "\"/>\n");
    }
    write_string(report.output, "</vtkMultiBlockDataSet>\n</VTKFile>\n");
    return true;
}
