/* SU2: sections that open with `KEY= count`. Markers only name the boundary, and are skipped. */
#include "formats/mesh/file.h"

static bool read_item(MeshFile *file, Row *row, const char *item, uint32_t index, uint32_t count,
                      GError **error)
{
    return row_read(row, file->input, (Syntax){0}, error) &&
           (row->count ||
            fail_expecting(file->input, &row->line, error, "%s %u of %u", item, index + 1, count));
}

static bool read_elements(MeshFile *file, Row *row, uint32_t count, GError **error)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t type = 0;
        uint32_t nodes[MAX_CORNERS] = {0};
        if (!read_item(file, row, "element", i, count, error) ||
            !row_number(row, 0, (Range){"an element type", 1, 14}, file->input, &type, error))
            return false;
        const Shape shape = vtk_shape(type);
        for (size_t k = 0; k < shape.nodes; k++)
            if (!row_number(row, k + 1, (Range){"a node", 0, MAX_NODES}, file->input, &nodes[k],
                            error))
                return false;
        if (!mesh_file_add_cell(file, shape, nodes, row->line.place.line, error))
            return false;
    }
    return true;
}

static bool read_points(MeshFile *file, Row *row, uint32_t count, uint32_t axes, GError **error)
{
    for (uint32_t i = 0; i < count; i++) {
        double point[3] = {0};
        if (!read_item(file, row, "point", i, count, error))
            return false;
        for (size_t k = 0; k < axes; k++)
            if (!row_real(row, k, file->input, &point[k], error))
                return false;
        if (!mesh_file_add_node(file, point, row->line.place, error))
            return false;
    }
    return true;
}

static bool read_section(MeshFile *file, Row *row, uint32_t *axes, GError **error)
{
    Tokenizer *input = file->input;
    const Text line = row->line.text;
    const char *equals = memchr(line.bytes, '=', line.length);
    if (!equals) {
        const Token token = row_token(row, 0);
        return file->dropped->len ||
               fail_expecting(input, &token, error,
                              "a keyword such as NELEM=; is the count before it too low?");
    }
    const Text key = text_trimmed((Text){line.bytes, (size_t)(equals - line.bytes)});
    uint32_t count = 0;
    row_split(row, text_after(line, (size_t)(equals - line.bytes) + 1), (Syntax){0});
    if (text_is(key, "NDIME"))
        return row_number(row, 0, (Range){"the number of dimensions", 2, 3}, input, axes, error);
    if (text_is(key, "NZONE"))
        return row_number(row, 0, (Range){"one zone a file: a number of zones", 1, 1}, input,
                          &count, error);
    if (text_is(key, "NELEM"))
        return row_number(row, 0, (Range){"the number of elements", 0, MAX_MESH_CELLS}, input,
                          &count, error) &&
               read_elements(file, row, count, error);
    if (text_is(key, "NPOIN"))
        return (*axes || fail_at(input, row->line.place, error,
                                 "found NPOIN=, expected NDIME= before it")) &&
               row_number(row, 0, (Range){"the number of points", 0, MAX_NODES}, input, &count,
                          error) &&
               read_points(file, row, count, *axes, error);
    if (!text_is(key, "IZONE"))
        mesh_file_drop(file, "the markers");
    return true;
}

bool read_su2(MeshFile *file, GError **error)
{
    g_auto(Row) row = {0};
    uint32_t axes = 0;
    while (row_read(&row, file->input, (Syntax){0}, error)) {
        if (row.count == 0)
            return true;
        if (!read_section(file, &row, &axes, error))
            return false;
    }
    return false;
}
