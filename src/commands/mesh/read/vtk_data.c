/* The point, cell and field data of a legacy VTK file. */
#include "mesh/read/vtk.h"

#include "io/words.h"

#include <math.h>

static const Range COMPONENTS = {"the number of components", 0, 1 << 16};
static const Range COUNT = {"a count", 0, UINT32_MAX - 1};

static char *decoded(const Source *input, const char *bytes, GError **error)
{
    Source source = source_of_text(input->name, text_of(bytes));
    source.encoding = input->encoding;
    g_autoptr(GString) name = g_string_new(NULL);
    bool is_read = source_begin(&source, error);
    char part[256];
    for (size_t length = 1; is_read && length;) {
        is_read = source_read(&source, part, sizeof part, &length, error);
        g_string_append_len(name, part, is_read ? (gssize)length : 0);
    }
    source_clear(&source);
    return is_read ? g_strdup(name->str) : NULL;
}

/* A % that starts no escape stands for itself. VTK escapes each byte beyond ASCII, which hides it
 * from the source's converter. In a file of wide characters, such bytes are UTF-8. */
static char *unescaped(const VtkReader *reader, Token word, GError **error)
{
    const Source *source = &reader->numbers.input->source;
    g_autofree char *spelled = g_strndup(word.text.bytes, word.text.length);
    g_autofree char *name = g_uri_unescape_string(spelled, NULL);
    if (!name) {
        name = g_steal_pointer(&spelled);
    } else if (source->decoder && source->broken && g_str_is_ascii(spelled) &&
               !g_str_is_ascii(name)) {
        g_autofree char *bytes = g_steal_pointer(&name);
        name = decoded(source, bytes, error);
    }
    return name && mesh_file_check_name(reader->file, (Token){text_of(name), word.place}, error)
               ? g_steal_pointer(&name)
               : NULL;
}

static bool read_name(VtkReader *reader, GError **error)
{
    return tokenizer_next_word(reader->numbers.input, &reader->word, error) &&
           (reader->word.text.bytes ||
            fail_expecting(reader->numbers.input, &reader->word, error, "a name"));
}

static DataArray *last_array(const VtkReader *reader)
{
    return &g_array_index(reader->file->data, DataArray, reader->file->data->len - 1);
}

/* Named by the word at hand. The file owns it from the start, so that a failure leaks nothing. */
static DataArray *add_array(VtkReader *reader, const DataRole *role, GError **error)
{
    const DataArray array = {.name = unescaped(reader, reader->word, error),
                             .role = role,
                             .components = role ? role->components : 0,
                             .is_on_cells = reader->is_on_cells};
    if (!array.name)
        return NULL;
    g_array_append_val(reader->file->data, array);
    return last_array(reader);
}

/* Keeps the last array, or names it as dropped. */
static void settle_array(VtkReader *reader, bool is_kept)
{
    reader->components = last_array(reader)->components;
    reader->owner = is_kept ? VTK_OF_KEPT_DATA : VTK_OF_DROPPED_DATA;
    if (is_kept)
        return;
    mesh_file_drop(reader->file, last_array(reader)->name);
    g_array_set_size(reader->file->data, reader->file->data->len - 1);
}

/* Each follows a length, whose top two bits give its own size. */
static bool skip_binary_strings(Numbers *numbers, uint64_t count, GError **error)
{
    bool is_read = numbers_begin(numbers, error);
    for (Value value = {.integer = 0}; is_read && count > 0; count--) {
        is_read = numbers_value(numbers, BYTE_TYPE, &value, error);
        uint64_t length = (uint64_t)value.integer & 0x3F;
        for (int more = (8 >> (value.integer >> 6)) - 1; is_read && more > 0; more--) {
            is_read = numbers_value(numbers, BYTE_TYPE, &value, error);
            length = length << 8 | (uint64_t)value.integer;
        }
        is_read = is_read && numbers_skip(numbers, BYTE_TYPE, length, error);
    }
    return is_read;
}

/* A line each. The last ones may be empty, and so missing. */
static bool skip_text_strings(Tokenizer *input, uint64_t count, GError **error)
{
    for (Token line = {.text = text_of("")}; count > 0 && line.text.bytes; count--)
        if (!tokenizer_following_line(input, &line, error))
            return false;
    return true;
}

/* Text even in a binary file. */
static bool skip_variants(VtkReader *reader, uint64_t count, GError **error)
{
    for (; count > 0; count--)
        if (!vtk_number(reader, (Range){"a variant's type", 0, UINT8_MAX}, &(uint32_t){0}, error) ||
            !read_name(reader, error))
            return false;
    return true;
}

/* Keeps the array if it has a tuple of numbers for each point or cell. */
static bool read_numbers(VtkReader *reader, DataArray *array, uint32_t tuples, GError **error)
{
    Numbers *numbers = &reader->numbers;
    const NumberType *type = array->type;
    const bool is_bits = g_str_equal(type->name, "bit");
    const bool is_kept =
        reader->is_in_data && tuples == reader->tuples && array->components && !is_bits;
    const uint64_t count = (uint64_t)tuples * array->components;
    if (!numbers_begin(numbers, error) ||
        (!is_kept && !numbers_skip(numbers, type,
                                   is_bits && numbers->is_binary ? (count + 7) / 8 : count, error)))
        return false;
    for (uint64_t i = 0; is_kept && i < count; i++) {
        if (!array_reserve(&array->values, i + 1, error) ||
            !numbers_value(numbers, type, &array->values[i], error))
            return false;
        /* Text may hold more than its type does, which no output must cut off. */
        if (!number_fits(type, array->values[i]))
            array->type = INT64_TYPE;
        array->has_non_finite |= type->is_real && !isfinite(array->values[i].real);
    }
    settle_array(reader, is_kept);
    return true;
}

/* The type, and then the values. */
static bool read_array(VtkReader *reader, DataArray *array, uint32_t tuples, GError **error)
{
    if (!vtk_word(reader, error))
        return false;
    const bool is_variant = vtk_sees(reader, "variant");
    if (!is_variant && !vtk_sees(reader, "string") && !vtk_sees(reader, "utf8_string"))
        return vtk_type(reader, &array->type, error) && read_numbers(reader, array, tuples, error);
    const uint64_t count = (uint64_t)tuples * array->components;
    settle_array(reader, false);
    if (is_variant)
        return skip_variants(reader, count, error);
    return reader->numbers.is_binary ? skip_binary_strings(&reader->numbers, count, error)
                                     : skip_text_strings(reader->numbers.input, count, error);
}

static bool read_field(VtkReader *reader, GError **error)
{
    uint32_t arrays = 0;
    if (!read_name(reader, error) || !vtk_number(reader, COUNT, &arrays, error))
        return false;
    for (uint32_t i = 0, tuples = 0; i < arrays; i++) {
        if (!read_name(reader, error) ||
            (i && vtk_sees(reader, "METADATA") &&
             !(vtk_read_metadata(reader, error) && read_name(reader, error))))
            return false;
        if (text_is(reader->word.text, "NULL_ARRAY"))
            continue;
        DataArray *array = add_array(reader, NULL, error);
        if (!array || !vtk_number(reader, COMPONENTS, &array->components, error) ||
            !vtk_number(reader, COUNT, &tuples, error) || !read_array(reader, array, tuples, error))
            return false;
    }
    return true;
}

/* The number of components may be left out, and people leave out the table's name too. */
static bool read_scalars(VtkReader *reader, DataArray *array, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    Text ahead;
    if (!vtk_word(reader, error) || !vtk_type(reader, &array->type, error) ||
        !tokenizer_peek(input, &ahead, error))
        return false;
    const bool has_components = ahead.length && g_ascii_isdigit(*ahead.bytes) &&
                                (tokenizer_place(input).line == reader->word.place.line ||
                                 text_matches(ahead, "\\A\\d+\\s+LOOKUP_TABLE"));
    if (has_components && !(vtk_number(reader, COMPONENTS, &array->components, error) &&
                            tokenizer_peek(input, &ahead, error)))
        return false;
    if (reader->numbers.is_binary || (ahead.length && g_ascii_toupper(*ahead.bytes) == 'L')) {
        if (!vtk_word(reader, error))
            return false;
        if (!vtk_sees(reader, "LOOKUP_TABLE"))
            return fail_expecting(input, &reader->word, error, "LOOKUP_TABLE");
        if (!read_name(reader, error))
            return false;
    }
    return read_numbers(reader, array, reader->tuples, error);
}

/* Colours are bytes in binary, and fractions as text. */
static const NumberType *colour_type(const VtkReader *reader)
{
    return reader->numbers.is_binary ? BYTE_TYPE : DOUBLE_TYPE;
}

static bool read_colours(VtkReader *reader, DataArray *array, GError **error)
{
    array->type = colour_type(reader);
    if (!read_numbers(reader, array, reader->tuples, error))
        return false;
    if (reader->owner == VTK_OF_DROPPED_DATA || reader->numbers.is_binary)
        return true;
    array->type = BYTE_TYPE;
    for (size_t i = 0; i < (size_t)reader->tuples * array->components; i++) {
        const double share = array->values[i].real;
        array->values[i].integer = share > 0 ? (int64_t)(MIN(share, 1) * UINT8_MAX + 0.5) : 0;
    }
    return true;
}

static bool skip_lookup_table(VtkReader *reader, GError **error)
{
    uint32_t colours = 0;
    if (!read_name(reader, error) || !add_array(reader, NULL, error))
        return false;
    settle_array(reader, false);
    return vtk_number(reader, COUNT, &colours, error) && numbers_begin(&reader->numbers, error) &&
           numbers_skip(&reader->numbers, colour_type(reader), 4 * (uint64_t)colours, error);
}

static bool read_attribute(VtkReader *reader, const DataRole *role, GError **error)
{
    if (!read_name(reader, error))
        return false;
    DataArray *array = add_array(reader, role, error);
    if (!array || (!role->components && !vtk_number(reader, COMPONENTS, &array->components, error)))
        return false;
    if (role == &DATA_ROLES[ROLE_SCALARS])
        return read_scalars(reader, array, error);
    if (role == &DATA_ROLES[ROLE_COLOURS])
        return read_colours(reader, array, error);
    return read_array(reader, array, reader->tuples, error);
}

bool vtk_read_data(VtkReader *reader, GError **error)
{
    if (vtk_sees(reader, "POINT_DATA") || vtk_sees(reader, "CELL_DATA")) {
        reader->is_in_data = true;
        reader->is_on_cells = vtk_sees(reader, "CELL_DATA");
        const uint32_t count = (uint32_t)(reader->is_on_cells ? reader->file->file_cells
                                                              : reader->file->mesh.node_count);
        const char *meaning = reader->is_on_cells ? "the number of cells" : "the number of points";
        return vtk_number(reader, (Range){meaning, count, count}, &reader->tuples, error);
    }
    if (vtk_sees(reader, "FIELD"))
        return read_field(reader, error);
    if (reader->is_in_data && vtk_sees(reader, "LOOKUP_TABLE"))
        return skip_lookup_table(reader, error);
    for (size_t role = 0; reader->is_in_data && role < ROLES_END; role++)
        if (vtk_sees(reader, DATA_ROLES[role].keyword))
            return read_attribute(reader, &DATA_ROLES[role], error);
    return fail_expecting(
        reader->numbers.input, &reader->word, error,
        "a section such as POINTS, CELLS or POINT_DATA; is the count before it too low?");
}

/* A line each, which is empty for a component without a name. */
static bool read_component_names(VtkReader *reader, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (Token line; names->len < reader->components;) {
        if (!tokenizer_following_line(reader->numbers.input, &line, error))
            return false;
        line.text = line.text.bytes ? text_trimmed(line.text) : text_of("");
        char *name = unescaped(reader, line, error);
        if (!name)
            return false;
        g_ptr_array_add(names, name);
    }
    if (reader->owner == VTK_OF_MESH)
        mesh_file_drop(reader->file, "the names of the coordinates");
    if (reader->owner == VTK_OF_KEPT_DATA) {
        g_clear_pointer(&last_array(reader)->component_names, g_ptr_array_unref);
        last_array(reader)->component_names = g_steal_pointer(&names);
    }
    return true;
}

/* A key such as UNITS_LABEL. Those of ranges only cache what the values say. */
static void drop_information(VtkReader *reader, Text key)
{
    if (reader->owner == VTK_OF_DROPPED_DATA || text_matches(key, "_RANGE$"))
        return;
    g_autofree char *loss =
        g_strdup_printf("%s of %s", excerpt(key).string,
                        reader->owner == VTK_OF_MESH ? "the mesh" : last_array(reader)->name);
    mesh_file_drop(reader->file, loss);
}

bool vtk_read_metadata(VtkReader *reader, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    g_auto(Row) row = {0};
    while (tokenizer_following_line(input, &row.line, error) &&
           row_split_words(&row, row.line.text, 0, error)) {
        if (row.count == 0)
            return true;
        reader->word = row_token(&row, 0);
        if (vtk_sees(reader, "COMPONENT_NAMES")) {
            if (!read_component_names(reader, error))
                return false;
        } else if (row.count > 1 && vtk_sees(reader, "NAME")) {
            drop_information(reader, row.fields[1]);
        } else if (row.count > 1 && !vtk_sees(reader, "INFORMATION") && !vtk_sees(reader, "DATA")) {
            /* A lone word is an item of a key's list of strings. */
            return fail_expecting(input, &reader->word, error, "an empty line after METADATA");
        }
    }
    return false;
}
