/* NumPy's archive: an .npy file for each block's points and for each of its fields. */
#include "mesh/write/write.h"

#include "mesh/read/numbers.h"
#include "mesh/write/zip.h"

/* Every header is padded to this, which holds the longest shape and keeps the data aligned. */
enum { HEADER_BYTES = 128, PREAMBLE_BYTES = 10 };

/* Escaped, so that an unpacked member's name is not too long for a file. */
enum { LONGEST_NAME = 200 };

/* The same array of every block. */
typedef struct {
    char *path; /* within the block's folder */
    const NumberType *type;
    uint32_t components;
    bool is_on_cells;
    const void *values; /* of Value, or of double */
} Column;

static void column_clear(gpointer column)
{
    g_free(((Column *)column)->path);
}

/* Spells as %XX what is no text, and what a file system or NumPy would take for more than text. */
static void append_safe_name(GString *path, const char *name)
{
    const size_t limit = path->len + LONGEST_NAME;
    while (*name && path->len < limit) {
        const gunichar character = g_utf8_get_char_validated(name, -1);
        if (!g_unichar_validate(character) || is_control_character(character) ||
            strchr("/\\:*?\"<>|%#", *name) || g_str_equal(name, ".npy")) {
            g_string_append_printf(path, "%%%02X", (guchar)*name++);
        } else {
            g_string_append_unichar(path, character);
            name += g_unichar_to_utf8(character, NULL);
        }
    }
}

/* `uses` counts the paths so far; the second of a name is NAME#2. */
static char *choose_path(const DataArray *array, GHashTable *uses)
{
    GString *path = g_string_new(array->is_on_cells ? "cell_data/" : "point_data/");
    append_safe_name(path, array->name);
    guint *count = g_hash_table_lookup(uses, path->str);
    if (!count) {
        count = g_new0(guint, 1);
        g_hash_table_insert(uses, g_strdup(path->str), count);
    }
    if (++*count > 1)
        g_string_append_printf(path, "#%u", *count);
    return g_string_free(path, FALSE);
}

static GArray *list_columns(const MeshFile *file)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    g_array_set_clear_func(columns, column_clear);
    const Column points = {g_strdup("points"), file->point_type, 3, false, file->mesh.points};
    g_array_append_vals(columns, &points, 1);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < file->data->len; i++) {
        const DataArray *array = &g_array_index(file->data, DataArray, i);
        const Column field = {choose_path(array, uses),
                              array->type == ID_TYPE ? INT64_TYPE : array->type, array->components,
                              array->is_on_cells, array->values};
        g_array_append_vals(columns, &field, 1);
    }
    return columns;
}

static Cell shape_of(const MeshBlock *block, const Column *column)
{
    return column->is_on_cells ? block_cell_shape(block) : block->shape;
}

static char *put_header(char *out, const Column *column, Cell shape, uint32_t dimensions)
{
    const NumberType *type = column->type;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{'descr': '%c%c%d', 'fortran_order': False, 'shape': (",
                    type->bytes == 1 ? '|' : '<',
                    type->is_real     ? 'f'
                    : type->is_signed ? 'i'
                                      : 'u',
                    type->bytes);
    for (uint32_t axis = 0; axis < dimensions; axis++)
        g_string_append_printf(text, axis ? ", %d" : "%d", shape.at[axis]);
    if (column->components != 1)
        g_string_append_printf(text, ", %u", column->components);
    g_string_append(text, ")}");

    static const char magic[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0};
    memcpy(out, magic, sizeof magic);
    put_little_endian(out + sizeof magic, HEADER_BYTES - PREAMBLE_BYTES, 2);
    memset(out + PREAMBLE_BYTES, ' ', HEADER_BYTES - PREAMBLE_BYTES);
    memcpy(out + PREAMBLE_BYTES, text->str, text->len);
    out[HEADER_BYTES - 1] = '\n';
    return out + HEADER_BYTES;
}

static inline size_t tuple_at(const MeshFile *file, const MeshBlock *block, const Column *column,
                              size_t index)
{
    return column->is_on_cells ? file->origins[block->cells[index]].index : block->nodes[index];
}

static char *put_values(char *out, const MeshFile *file, const MeshBlock *block,
                        const Column *column)
{
    const size_t count = cell_volume(shape_of(block, column));
    const size_t bytes = column->type->bytes;
    const size_t components = column->components;
    const bool is_float = column->type->is_real && bytes == sizeof(float);
    const char *values = column->values;
    for (size_t i = 0; i < count; i++) {
        if (column->is_on_cells && i + FETCH_DISTANCE < count)
            prefetch(&file->origins[block->cells[i + FETCH_DISTANCE]]);
        if (i + FETCH_DISTANCE / 2 < count)
            prefetch(values + tuple_at(file, block, column, i + FETCH_DISTANCE / 2) * components *
                                  sizeof(Value));
        const size_t tuple = tuple_at(file, block, column, i);
        for (size_t k = 0; k < components; k++) {
            Value value;
            memcpy(&value, values + (tuple * components + k) * sizeof value, sizeof value);
            uint32_t float_bits = 0;
            if (is_float)
                memcpy(&float_bits, &(float){(float)value.real}, sizeof float_bits);
            out = put_little_endian(out, is_float ? float_bits : (uint64_t)value.integer, bytes);
        }
    }
    return out;
}

bool write_npz(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_has_points(report, error))
        return false;
    const MeshBlocks *blocks = report.blocks;
    g_autoptr(GArray) list = list_columns(report.file);
    const Column *columns = &g_array_index(list, Column, 0);
    size_t largest = 0;
    size_t name_bytes = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        for (const Column *column = columns; column < columns + list->len; column++) {
            const size_t tuples = cell_volume(shape_of(&blocks->items[i], column));
            largest = MAX(largest, tuples * column->components * column->type->bytes);
            name_bytes += strlen("block4294967295/.npy") + strlen(column->path);
        }
    }
    /* A member's checksum comes before it and a pipe cannot go back, so one is held at a time. */
    auto_array char *member = array_new(char, HEADER_BYTES + largest + sizeof(uint64_t), error);
    g_auto(Zip) zip = {0};
    if (!member || !zip_begin(&zip, report.output, blocks->count * list->len, name_bytes, error))
        return false;
    for (size_t i = 0; i < blocks->count && !report.output->trouble; i++) {
        const MeshBlock *block = &blocks->items[i];
        for (const Column *column = columns; column < columns + list->len; column++) {
            g_autofree char *name = g_strdup_printf("block%zu/%s.npy", i + 1, column->path);
            char *end =
                put_header(member, column, shape_of(block, column), report.file->mesh.dimensions);
            end = put_values(end, report.file, block, column);
            zip_add(&zip, text_of(name), (Text){member, (size_t)(end - member)});
        }
    }
    zip_end(&zip);
    return true;
}
