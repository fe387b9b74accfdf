/* Legacy VTK: unstructured grids and polydata, with the old cell lists or those of version 5.1. */
#include "formats/mesh/vtk.h"

enum {
    VTK_VERTICES = 2,
    VTK_LINES = 4,
    VTK_TRIANGLE = 5,
    VTK_STRIP = 6,
    VTK_POLYGON = 7,
    VTK_PIXEL = 8,
    VTK_QUAD = 9,
    VTK_VOXEL = 11
};

/* Cells' nodes, before their types are known. */
typedef struct {
    uint32_t *ends, *nodes, *lines;
    size_t count;
} CellList;

static void cell_list_clear(CellList *list)
{
    array_free(list->ends);
    array_free(list->nodes);
    array_free(list->lines);
    *list = (CellList){0};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CellList, cell_list_clear)

/* It runs to an empty line, but a component without a name has an empty line too. */
static bool skip_metadata(VtkReader *reader, GError **error)
{
    Row *row = &reader->row;
    for (uint64_t last = row->line.place.line; row->count && row->line.place.line <= last + 1;) {
        last = MAX(last, row->line.place.line +
                             (vtk_sees(reader, "COMPONENT_NAMES") ? reader->components : 0));
        if (!row_read(row, reader->numbers.input, (Syntax){0}, error))
            return false;
    }
    return true;
}

bool vtk_next_row(VtkReader *reader, GError **error)
{
    bool is_read = row_read(&reader->row, reader->numbers.input, (Syntax){0}, error);
    while (is_read && vtk_sees(reader, "METADATA"))
        is_read = skip_metadata(reader, error);
    return is_read;
}

bool vtk_count(const VtkReader *reader, size_t field, uint32_t *count, GError **error)
{
    return row_number(&reader->row, field, (Range){"a count", 0, UINT32_MAX - 1},
                      reader->numbers.input, count, error);
}

bool vtk_type(const VtkReader *reader, size_t field, const NumberType **type, GError **error)
{
    const Token token = row_token(&reader->row, field);
    *type = token.text.length ? number_type_named(token.text) : NULL;
    return *type || fail_expecting(reader->numbers.input, &token, error,
                                   "a type of number, such as float or int");
}

static bool read_points(VtkReader *reader, GError **error)
{
    uint32_t count = 0;
    const NumberType *type = NULL;
    if (reader->file->mesh.node_count)
        return fail_at(reader->numbers.input, reader->row.line.place, error,
                       "found POINTS a second time");
    if (!row_number(&reader->row, 1, (Range){"the number of points", 0, MAX_NODES},
                    reader->numbers.input, &count, error) ||
        !vtk_type(reader, 2, &type, error) || !numbers_begin(&reader->numbers, error))
        return false;
    reader->components = 3;
    reader->file->point_type = type->is_real ? type : DOUBLE_TYPE;
    for (; count > 0; count--)
        if (!numbers_node(&reader->numbers, type, reader->file, error))
            return false;
    return true;
}

/* Reads the nodes of the next cell, which end at that offset. */
static bool read_cell(VtkReader *reader, CellList *list, const NumberType *type, uint32_t end,
                      GError **error)
{
    const size_t cell = list->count;
    if (!array_reserve(&list->lines, cell + 1, error))
        return false;
    for (size_t at = cell ? list->ends[cell - 1] : 0; at < end; at++) {
        uint64_t node = 0;
        if (!numbers_count(&reader->numbers, type, "a point", MAX_NODES, &node, error) ||
            !array_reserve(&list->nodes, at + 1, error))
            return false;
        list->nodes[at] = (uint32_t)node;
    }
    list->lines[list->count++] = (uint32_t)reader->numbers.place.line;
    return true;
}

static bool read_counted_cells(VtkReader *reader, CellList *list, uint32_t count, uint32_t size,
                               GError **error)
{
    for (uint64_t end = 0, length = 0; list->count < count;) {
        if (!numbers_count(&reader->numbers, INT32_TYPE, "a cell's number of points", size - end,
                           &length, error) ||
            !array_reserve(&list->ends, list->count + 1, error))
            return false;
        list->ends[list->count] = (uint32_t)(end += length);
        if (!read_cell(reader, list, INT32_TYPE, (uint32_t)end, error))
            return false;
    }
    return true;
}

static bool open_array(VtkReader *reader, const char *keyword, const NumberType **type,
                       GError **error)
{
    if (!vtk_next_row(reader, error))
        return false;
    const Token token = row_token(&reader->row, 0);
    if (!vtk_sees(reader, keyword) || !vtk_type(reader, 1, type, NULL) || (*type)->is_real)
        return fail_expecting(reader->numbers.input, &token, error, "%s and a type of whole number",
                              keyword);
    return numbers_begin(&reader->numbers, error);
}

static bool read_offset_cells(VtkReader *reader, CellList *list, uint32_t offsets, uint32_t size,
                              GError **error)
{
    const NumberType *type = NULL;
    if (!open_array(reader, "OFFSETS", &type, error))
        return false;
    for (uint64_t i = 0, last = 0, offset = 0; i < offsets; i++, last = offset) {
        if (!numbers_count(&reader->numbers, type, "an offset", i ? size : 0, &offset, error) ||
            !array_reserve(&list->ends, i + 1, error))
            return false;
        if (offset < last)
            return fail_at(reader->numbers.input, tokenizer_place(reader->numbers.input), error,
                           "found an offset below the one before it");
        list->ends[i ? i - 1 : 0] = (uint32_t)offset;
    }
    if (!open_array(reader, "CONNECTIVITY", &type, error))
        return false;
    while (list->count + 1 < offsets)
        if (!read_cell(reader, list, type, list->ends[list->count], error))
            return false;
    return true;
}

static bool read_cell_list(VtkReader *reader, CellList *list, bool has_offsets, GError **error)
{
    uint32_t count = 0;
    uint32_t size = 0;
    cell_list_clear(list);
    const Range range = {has_offsets ? "the number of offsets" : "the number of cells", 0,
                         MAX_MESH_CELLS + (uint32_t)has_offsets};
    if (!row_number(&reader->row, 1, range, reader->numbers.input, &count, error) ||
        !vtk_count(reader, 2, &size, error))
        return false;
    if (has_offsets)
        return count == 0 || read_offset_cells(reader, list, count, size, error);
    return numbers_begin(&reader->numbers, error) &&
           read_counted_cells(reader, list, count, size, error);
}

static bool add_cell(VtkReader *reader, const CellList *list, size_t cell, int64_t type,
                     GError **error)
{
    const uint32_t start = cell ? list->ends[cell - 1] : 0;
    const uint32_t length = list->ends[cell] - start;
    const Shape shape = vtk_shape(type != VTK_POLYGON ? type
                                  : length == 4       ? VTK_QUAD
                                  : length == 3       ? VTK_TRIANGLE
                                                      : type);
    uint32_t nodes[MAX_CORNERS] = {0};
    if (!shape.name && length != shape.nodes)
        return fail_at(reader->numbers.input,
                       list->lines[cell] ? ((Place){list->lines[cell], 1})
                                         : tokenizer_place(reader->numbers.input),
                       error, "found cell %zu with %u points, expected %u for its type", cell,
                       length, shape.nodes);
    for (uint32_t i = 0; !shape.name && i < length; i++)
        nodes[i] =
            list->nodes[start + (type == VTK_PIXEL || type == VTK_VOXEL ? binary_corner(i) : i)];
    return mesh_file_add_cell(reader->file, shape, nodes, list->lines[cell], error);
}

static bool read_cell_types(VtkReader *reader, CellList *list, GError **error)
{
    uint32_t count = 0;
    if (!row_number(&reader->row, 1,
                    (Range){"the number of cells", (uint32_t)list->count, (uint32_t)list->count},
                    reader->numbers.input, &count, error) ||
        !numbers_begin(&reader->numbers, error))
        return false;
    for (size_t cell = 0; cell < list->count; cell++) {
        uint64_t type = 0;
        if (!numbers_count(&reader->numbers, INT32_TYPE, "a cell type", UINT8_MAX, &type, error) ||
            !add_cell(reader, list, cell, (int64_t)type, error))
            return false;
    }
    cell_list_clear(list);
    return true;
}

static bool read_section(VtkReader *reader, CellList *list, bool has_offsets, GError **error)
{
    static const struct {
        const char *keyword;
        int64_t type;
    } polydata[] = {{"VERTICES", VTK_VERTICES},
                    {"LINES", VTK_LINES},
                    {"POLYGONS", VTK_POLYGON},
                    {"TRIANGLE_STRIPS", VTK_STRIP}};
    if (reader->is_in_data)
        return vtk_read_data(reader, error);
    if (vtk_sees(reader, "POINTS"))
        return read_points(reader, error);
    if (vtk_sees(reader, "CELLS"))
        return read_cell_list(reader, list, has_offsets, error);
    if (vtk_sees(reader, "CELL_TYPES"))
        return read_cell_types(reader, list, error);
    for (size_t i = 0; i < G_N_ELEMENTS(polydata); i++) {
        if (!vtk_sees(reader, polydata[i].keyword))
            continue;
        bool is_read = read_cell_list(reader, list, has_offsets, error);
        for (size_t cell = 0; is_read && cell < list->count; cell++)
            is_read = add_cell(reader, list, cell, polydata[i].type, error);
        return is_read;
    }
    return vtk_read_data(reader, error);
}

/* A version line, a title that may be empty, the encoding, and the kind of data set. */
static bool read_head(VtkReader *reader, bool *has_offsets, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    Token line;
    if (!tokenizer_next_line(input, &line, error))
        return false;
    if (!line.text.bytes || !text_matches(line.text, "^\\s*# *vtk DataFile"))
        return fail_expecting(input, &line, error, "'# vtk DataFile Version'");
    *has_offsets = text_matches(line.text, "Version +[5-9]");
    for (int lines = 0; lines < 2 && !vtk_sees(reader, "ASCII") && !vtk_sees(reader, "BINARY");
         lines++) {
        const uint64_t title = line.place.line + 1;
        if (!tokenizer_next_line(input, &reader->row.line, error))
            return false;
        reader->row.count = 0;
        if (reader->row.line.text.bytes && reader->row.line.place.line != title)
            row_split(&reader->row, reader->row.line.text, (Syntax){0});
    }
    reader->numbers.is_binary = vtk_sees(reader, "BINARY");
    if (!reader->numbers.is_binary && !vtk_sees(reader, "ASCII"))
        return fail_expecting(input, &reader->row.line, error, "ASCII or BINARY");
    if (!vtk_next_row(reader, error))
        return false;
    const Token kind = row_token(&reader->row, 1);
    return (vtk_sees(reader, "DATASET") &&
            text_is_among(kind.text, (const char *[]){"UNSTRUCTURED_GRID", "POLYDATA", NULL})) ||
           fail_expecting(
               input, &kind, error,
               "DATASET UNSTRUCTURED_GRID or POLYDATA; any other kind is structured already");
}

bool read_vtk(MeshFile *file, GError **error)
{
    VtkReader reader = {.file = file, .numbers = {.input = file->input, .is_big_endian = true}};
    g_auto(CellList) list = {0};
    bool has_offsets = false;
    bool is_read = read_head(&reader, &has_offsets, error);
    while (is_read && (is_read = vtk_next_row(&reader, error)) && reader.row.count)
        is_read = read_section(&reader, &list, has_offsets, error);
    row_clear(&reader.row);
    return is_read;
}
