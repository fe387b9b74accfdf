/* The point, cell and field data of a legacy VTK file. */
#include "formats/mesh/vtk.h"

enum { MOST_COMPONENTS = 1 << 16 };

/* Keeps the array if it has a tuple for each point or cell, and else notes that it is dropped. */
static bool read_array(VtkReader *reader, DataArray array, Text name, uint32_t tuples,
                       bool is_wanted, GError **error)
{
    array.name = g_strndup(name.bytes, name.length);
    array.is_on_cells = reader->is_on_cells;
    reader->components = array.components;
    g_array_append_val(reader->file->data, array);
    DataArray *kept = &g_array_index(reader->file->data, DataArray, reader->file->data->len - 1);
    const bool is_packed = reader->numbers.is_binary && g_str_equal(array.type->name, "bit");
    const uint64_t count = (uint64_t)tuples * array.components;
    for (uint64_t i = 0; i < (is_packed ? (count + 7) / 8 : count); i++)
        if (!array_reserve(&kept->values, i + 1, error) ||
            !numbers_value(&reader->numbers, array.type, &kept->values[i], error))
            return false;
    if (!is_wanted || g_str_equal(array.type->name, "bit") || !reader->is_in_data ||
        tuples != reader->tuples || !array.components) {
        mesh_file_drop(reader->file, excerpt(text_of(kept->name)).string);
        g_array_set_size(reader->file->data, reader->file->data->len - 1);
    }
    return true;
}

static bool read_components(const VtkReader *reader, size_t field, uint32_t *components,
                            GError **error)
{
    return row_number(&reader->row, field, (Range){"the number of components", 0, MOST_COMPONENTS},
                      reader->numbers.input, components, error);
}

/* Strings are a line each as text, and in binary follow a length whose top bits give its size. */
static bool skip_strings(VtkReader *reader, uint64_t count, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    const NumberType *byte = number_type_named(text_of("unsigned_char"));
    const uint64_t last_line = reader->row.line.place.line + count;
    mesh_file_drop(reader->file, excerpt(reader->row.fields[0]).string);
    for (Text ahead = text_of("."); !reader->numbers.is_binary;) {
        if (!tokenizer_peek(input, &ahead, error))
            return false;
        if (!ahead.length || tokenizer_place(input).line > last_line)
            return true;
        if (!tokenizer_skip_line(input, error))
            return false;
    }
    bool is_read = numbers_begin(&reader->numbers, error);
    for (Value value = {.integer = 0}; is_read && count > 0; count--) {
        is_read = numbers_value(&reader->numbers, byte, &value, error);
        uint64_t length = (uint64_t)value.integer & 0x3F;
        for (int more = (8 >> (value.integer >> 6)) - 1; is_read && more > 0; more--) {
            is_read = numbers_value(&reader->numbers, byte, &value, error);
            length = length << 8 | (uint64_t)value.integer;
        }
        for (; is_read && length > 0; length--)
            is_read = numbers_value(&reader->numbers, byte, &value, error);
    }
    return is_read;
}

static bool read_field(VtkReader *reader, GError **error)
{
    uint32_t arrays = 0;
    if (!vtk_count(reader, 2, &arrays, error))
        return false;
    for (; arrays > 0; arrays--) {
        DataArray array = {0};
        uint32_t tuples = 0;
        if (!vtk_next_row(reader, error) || !read_components(reader, 1, &array.components, error) ||
            !vtk_count(reader, 2, &tuples, error))
            return false;
        if (reader->row.count > 3 && text_is(reader->row.fields[3], "string")) {
            reader->components = array.components;
            if (!skip_strings(reader, (uint64_t)tuples * array.components, error))
                return false;
            continue;
        }
        g_autofree char *name =
            g_strndup(reader->row.fields[0].bytes, reader->row.fields[0].length);
        if (!vtk_type(reader, 3, &array.type, error) || !numbers_begin(&reader->numbers, error) ||
            !read_array(reader, array, text_of(name), tuples, true, error))
            return false;
    }
    return true;
}

static void colours_to_bytes(DataArray *array, uint32_t tuples)
{
    array->type = number_type_named(text_of("unsigned_char"));
    for (Value *value = array->values;
         tuples && value < array->values + (size_t)tuples * array->components; value++)
        value->integer = value->real > 0 ? (int64_t)(MIN(value->real, 1) * UINT8_MAX + 0.5) : 0;
}

static bool read_attribute(VtkReader *reader, const char *role, uint32_t components, GError **error)
{
    DataArray array = {.role = role, .components = components};
    const Token token = row_token(&reader->row, 1);
    g_autofree char *name = g_strndup(token.text.bytes, token.text.length);
    const bool is_scalars = vtk_sees(reader, "SCALARS");
    const bool is_table = vtk_sees(reader, "LOOKUP_TABLE");
    uint32_t tuples = reader->tuples;
    if (is_table || vtk_sees(reader, "COLOR_SCALARS")) {
        /* Colours are bytes in binary, and fractions as text. */
        array.type =
            number_type_named(text_of(reader->numbers.is_binary ? "unsigned_char" : "float"));
        array.role = NULL;
        if (!(is_table ? vtk_count(reader, 2, &tuples, error)
                       : read_components(reader, 2, &array.components, error)))
            return false;
    } else if ((components == 0 && !read_components(reader, 2, &array.components, error)) ||
               !vtk_type(reader, components ? 2 : 3, &array.type, error) ||
               (is_scalars && reader->row.count > 3 &&
                !read_components(reader, 3, &array.components, error))) {
        return false;
    }

    Text ahead = text_of("LOOKUP_TABLE");
    if (is_scalars &&
        ((!reader->numbers.is_binary && !tokenizer_peek(reader->numbers.input, &ahead, error)) ||
         (ahead.length && g_ascii_toupper(*ahead.bytes) == 'L' && !vtk_next_row(reader, error))))
        return false;
    const guint arrays = reader->file->data->len;
    if (!numbers_begin(&reader->numbers, error) ||
        !read_array(reader, array, text_of(name), tuples, !is_table, error))
        return false;
    if (!array.role && array.type->is_real && reader->file->data->len > arrays)
        colours_to_bytes(&g_array_index(reader->file->data, DataArray, arrays), tuples);
    return true;
}

bool vtk_read_data(VtkReader *reader, GError **error)
{
    static const struct {
        const char *role;
        uint32_t components; /* 0 if the line gives them */
    } attributes[] = {{"SCALARS", 1},     {"VECTORS", 3},      {"NORMALS", 3},
                      {"TENSORS", 9},     {"TENSORS6", 6},     {"TEXTURE_COORDINATES", 0},
                      {"GLOBAL_IDS", 1},  {"PEDIGREE_IDS", 1}, {"COLOR_SCALARS", 0},
                      {"LOOKUP_TABLE", 4}};
    if (vtk_sees(reader, "POINT_DATA") || vtk_sees(reader, "CELL_DATA")) {
        reader->is_in_data = true;
        reader->is_on_cells = vtk_sees(reader, "CELL_DATA");
        const uint32_t count = (uint32_t)(reader->is_on_cells ? reader->file->file_cells
                                                              : reader->file->mesh.node_count);
        return row_number(
            &reader->row, 1,
            (Range){reader->is_on_cells ? "the number of cells" : "the number of points", count,
                    count},
            reader->numbers.input, &reader->tuples, error);
    }
    if (vtk_sees(reader, "FIELD"))
        return read_field(reader, error);
    for (size_t i = 0; reader->is_in_data && i < G_N_ELEMENTS(attributes); i++)
        if (vtk_sees(reader, attributes[i].role))
            return read_attribute(reader, attributes[i].role, attributes[i].components, error);
    const Token token = row_token(&reader->row, 0);
    return fail_expecting(
        reader->numbers.input, &token, error,
        "a section such as POINTS, CELLS or POINT_DATA; is the count before it too low?");
}
