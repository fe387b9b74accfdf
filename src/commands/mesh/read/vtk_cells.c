/* The cells of a legacy VTK file, in the old lists or those of version 5.1. */
#include "mesh/read/vtk.h"

enum {
    VTK_POLY_VERTEX = 2,
    VTK_POLY_LINE = 4,
    VTK_TRIANGLE = 5,
    VTK_STRIP = 6,
    VTK_POLYGON = 7,
    VTK_PIXEL = 8,
    VTK_QUAD = 9,
    VTK_VOXEL = 11
};

void vtk_clear_cells(VtkReader *reader)
{
    for (CellList *list = reader->lists; list < reader->lists + VTK_LISTS; list++) {
        array_free(list->ends);
        array_free(list->nodes);
        array_free(list->lines);
        *list = (CellList){0};
    }
    g_clear_pointer(&reader->types, array_free);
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
    if (!vtk_keyword(reader, error))
        return false;
    const bool is_named = vtk_sees(reader, keyword);
    if (is_named && !vtk_word(reader, error))
        return false;
    if (!is_named || !vtk_type(reader, type, NULL) || (*type)->is_real)
        return fail_expecting(reader->numbers.input, &reader->word, error,
                              "%s and a type of whole number", keyword);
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

bool vtk_read_cells(VtkReader *reader, CellList *list, GError **error)
{
    uint32_t count = 0;
    uint32_t size = 0;
    const Range range = {reader->has_offsets ? "the number of offsets" : "the number of cells", 0,
                         MAX_MESH_CELLS + (uint32_t)reader->has_offsets};
    if (!vtk_number(reader, range, &count, error) ||
        !vtk_number(reader, (Range){"the size of the list", 0, UINT32_MAX - 1}, &size, error))
        return false;
    if (reader->has_offsets)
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
    if (!shape.name && (shape.nodes ? length != shape.nodes : length < shape_corners(shape)))
        return fail_at(reader->numbers.input,
                       list->lines[cell] ? ((Place){list->lines[cell], 1})
                                         : tokenizer_place(reader->numbers.input),
                       error, "found cell %zu with %u points, expected %s%u for its type", cell,
                       length, shape.nodes ? "" : "at least ",
                       MAX(shape.nodes, shape_corners(shape)));
    for (uint32_t i = 0; !shape.name && i < shape_corners(shape); i++)
        nodes[i] =
            list->nodes[start + (type == VTK_PIXEL || type == VTK_VOXEL ? binary_corner(i) : i)];
    return mesh_file_add_cell(reader->file, shape, nodes, list->lines[cell], error);
}

bool vtk_read_cell_types(VtkReader *reader, GError **error)
{
    if (!vtk_number(reader, (Range){"the number of cells", 0, MAX_MESH_CELLS}, &reader->type_count,
                    error))
        return false;
    reader->types_place = reader->word.place;
    if (!numbers_begin(&reader->numbers, error))
        return false;
    for (size_t cell = 0; cell < reader->type_count; cell++) {
        uint64_t type = 0;
        if (!numbers_count(&reader->numbers, INT32_TYPE, "a cell type", UINT8_MAX, &type, error) ||
            !array_reserve(&reader->types, cell + 1, error))
            return false;
        reader->types[cell] = (uint8_t)type;
    }
    return true;
}

bool vtk_add_cells(VtkReader *reader, GError **error)
{
    static const uint8_t polydata_types[] = {VTK_POLY_VERTEX, VTK_POLY_LINE, VTK_POLYGON,
                                             VTK_STRIP};
    const size_t typed = reader->lists[VTK_CELLS].count;
    if (typed && !reader->types_place.line)
        return fail_expecting(reader->numbers.input, &reader->word, error, "CELL_TYPES");
    if (typed != reader->type_count)
        return fail_at(reader->numbers.input, reader->types_place, error,
                       "found %u, expected the number of cells, which is %zu", reader->type_count,
                       typed);
    for (VtkList kind = 0; kind < VTK_LISTS; kind++)
        for (size_t cell = 0; cell < reader->lists[kind].count; cell++)
            if (!add_cell(reader, &reader->lists[kind], cell,
                          kind == VTK_CELLS ? reader->types[cell] : polydata_types[kind], error))
                return false;
    return true;
}
