/* Blocks as VTK structured grids, legacy or XML, with the data that the file had. */
#include "formats/mesh/write.h"

#include "io/escape.h"
#include "io/real.h"

#include <math.h>

static void write_big_endian(Writer *output, const NumberType *type, Value value)
{
    uint64_t bits = (uint64_t)value.integer;
    if (type->is_real && type->bytes == sizeof(float)) {
        uint32_t short_bits = 0;
        memcpy(&short_bits, &(float){(float)value.real}, sizeof short_bits);
        bits = short_bits;
    }
    for (size_t byte = type->bytes; byte-- > 0;)
        write_char(output, (char)(bits >> 8 * byte));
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

static void write_values(MeshReport report, const MeshBlock *block, const DataArray *array,
                         bool is_binary)
{
    const Cell shape = array->is_on_cells ? block_cell_shape(block) : block->shape;
    Cell place = {0};
    for (size_t i = 0; i < cell_volume(shape); i++, cell_advance(&place, shape)) {
        const size_t index = cell_index(place, shape);
        const size_t tuple = array->is_on_cells ? report.file->origins[block->cells[index]].index
                                                : block->nodes[index];
        for (size_t k = 0; k < array->components; k++) {
            const Value value = array->values[tuple * array->components + k];
            if (is_binary) {
                write_big_endian(report.output, array->type, value);
            } else {
                write_value(report.output, array->type, value);
                write_char(report.output, k + 1 < array->components ? ' ' : '\n');
            }
        }
    }
    write_string(report.output, is_binary ? "\n" : "");
}

static const DataArray *array_at(MeshReport report, guint index)
{
    return &g_array_index(report.file->data, DataArray, index);
}

/* VTK cannot read a NaN or an infinity from a legacy file in text. */
static bool needs_binary(MeshReport report)
{
    for (guint i = 0; i < report.file->data->len; i++) {
        const DataArray *array = array_at(report, i);
        const size_t tuples =
            array->is_on_cells ? report.file->file_cells : report.file->mesh.node_count;
        for (size_t k = 0; array->type->is_real && k < tuples * array->components; k++)
            if (!isfinite(array->values[k].real))
                return true;
    }
    return false;
}

static void write_binary_points(MeshReport report, const MeshBlock *block, const NumberType *type)
{
    Cell place = {0};
    for (size_t i = 0; i < cell_volume(block->shape); i++, cell_advance(&place, block->shape)) {
        const size_t node = block->nodes[cell_index(place, block->shape)];
        for (size_t k = 0; k < 3; k++)
            write_big_endian(report.output, type,
                             (Value){.real = report.file->mesh.points[3 * node + k]});
    }
    write_char(report.output, '\n');
}

static void write_legacy_array(MeshReport report, const DataArray *array, size_t tuples,
                               bool is_binary)
{
    Writer *output = report.output;
    write_format(output, "%s ", array->role ? array->role : "FIELD FieldData 1\n");
    write_printable(output, text_of(array->name));
    if (!array->role)
        write_format(output, " %u %zu %s\n", array->components, tuples, array->type->name);
    else if (g_str_equal(array->role, "SCALARS"))
        write_format(output, " %s %u\nLOOKUP_TABLE default\n", array->type->name,
                     array->components);
    else if (g_str_equal(array->role, "TEXTURE_COORDINATES"))
        write_format(output, " %u %s\n", array->components, array->type->name);
    else
        write_format(output, " %s\n", array->type->name);
    write_values(report, report.blocks->items, array, is_binary);
}

void write_legacy_vtk(MeshReport report)
{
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
        const size_t tuples = cell_volume(on_cells ? block_cell_shape(block) : block->shape);
        for (guint i = 0, written = 0; i < report.file->data->len; i++) {
            if (array_at(report, i)->is_on_cells != on_cells)
                continue;
            if (written++ == 0)
                write_format(report.output, "%s_DATA %zu\n", on_cells ? "CELL" : "POINT", tuples);
            write_legacy_array(report, array_at(report, i), tuples, is_binary);
        }
    }
}

static void write_xml_arrays(MeshReport report, const MeshBlock *block, bool on_cells)
{
    write_string(report.output, on_cells ? "<CellData>\n" : "<PointData>\n");
    for (guint i = 0; i < report.file->data->len; i++) {
        const DataArray *array = array_at(report, i);
        if (array->is_on_cells != on_cells)
            continue;
        g_autofree char *name = g_uri_unescape_string(array->name, NULL);
        write_format(report.output,
                     "<DataArray type=\"%s\" NumberOfComponents=\"%u\" format=\"ascii\" Name=\"",
                     array->type->xml_name, array->components);
        write_xml_text(report.output, text_of(name ? name : array->name));
        write_string(report.output, "\">\n");
        write_values(report, block, array, false);
        write_string(report.output, "</DataArray>\n");
    }
    write_string(report.output, on_cells ? "</CellData>\n" : "</PointData>\n");
}

void write_vts(MeshReport report, const MeshBlock *block)
{
    g_autofree char *extent = g_strdup_printf("0 %d 0 %d 0 %d", block->shape.row - 1,
                                              block->shape.column - 1, block->shape.layer - 1);
    write_format(report.output,
                 "<?xml version=\"1.0\"?>\n<VTKFile type=\"StructuredGrid\" "
                 "version=\"0.1\">\n<StructuredGrid WholeExtent=\"%s\">\n<Piece Extent=\"%s\">\n",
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

void write_vtm_index(MeshReport report, const char *folder)
{
    write_string(report.output, "<?xml version=\"1.0\"?>\n<VTKFile type=\"vtkMultiBlockDataSet\" "
                                "version=\"1.0\">\n<vtkMultiBlockDataSet>\n");
    for (size_t i = 0; i < report.blocks->count; i++) {
        write_format(report.output, "<DataSet index=\"%zu\" name=\"block %zu\" file=\"", i, i + 1);
        write_xml_text(report.output, text_of(folder));
        write_format(report.output, "/block_%zu.vts\"/>\n", i + 1);
    }
    write_string(report.output, "</vtkMultiBlockDataSet>\n</VTKFile>\n");
}
