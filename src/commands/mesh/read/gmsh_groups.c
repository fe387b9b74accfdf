#include "mesh/read/gmsh_groups.h"

#include <inttypes.h>

enum { MOST_GROUPS_OF_AN_ENTITY = 1000 };

/* Tags have 32 bits. A minus only turns the elements over. */
static uint32_t unsigned_tag(int64_t tag)
{
    return tag < 0 ? -(uint32_t)tag : (uint32_t)tag;
}

static uint64_t key_of(uint32_t dimensions, int64_t tag)
{
    return (uint64_t)unsigned_tag(tag) << 2 | dimensions;
}

static uint64_t *key_new(uint64_t key)
{
    uint64_t *copy = g_new(uint64_t, 1);
    *copy = key;
    return copy;
}

static void free_indices(gpointer indices)
{
    g_array_unref(indices);
}

void groups_init(Groups *groups, MeshFile *file)
{
    *groups = (Groups){
        .file = file,
        .boundaries = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
        .entities = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_indices),
    };
}

void groups_clear(Groups *groups)
{
    g_clear_pointer(&groups->boundaries, g_hash_table_unref);
    g_clear_pointer(&groups->entities, g_hash_table_unref);
}

/* A group goes by its number until it gets a name. */
static uint32_t boundary_of(Groups *groups, uint32_t dimensions, int64_t tag)
{
    const uint64_t key = key_of(dimensions, tag);
    uint32_t *index = g_hash_table_lookup(groups->boundaries, &key);
    if (!index) {
        g_autofree char *number = g_strdup_printf("%" PRIu32, unsigned_tag(tag));
        index = g_new(uint32_t, 1);
        *index = mesh_file_add_boundary(groups->file, text_of(number));
        g_hash_table_insert(groups->boundaries, key_new(key), index);
    }
    return *index;
}

/* From `dimension tag "name"`. */
static bool name_group(Groups *groups, const Row *row, GError **error)
{
    int64_t dimensions = 0;
    int64_t tag = 0;
    if (row->count < 3 || !parse_integer(row->fields[0], &dimensions) || dimensions < 0 ||
        dimensions > 3 || !parse_integer(row->fields[1], &tag)) {
        mesh_file_drop(groups->file, "$PhysicalNames");
        return true;
    }
    Text name = text_trimmed(text_after(row->line.text, row->offsets[2]));
    if (name.length > 1 && name.bytes[0] == '"' && name.bytes[name.length - 1] == '"')
        name = (Text){name.bytes + 1, name.length - 2};
    if (!name.length)
        return true;
    if (!tokenizer_check_name(groups->file->input, (Token){name, row_token(row, 2).place}, error))
        return false;
    groups->named_dimensions |= 1U << dimensions;
    const uint32_t index = boundary_of(groups, (uint32_t)dimensions, tag);
    gpointer *entry = &groups->file->boundary_names->pdata[index];
    g_free(*entry);
    *entry = g_strndup(name.bytes, name.length);
    return true;
}

bool groups_read_names(Groups *groups, GError **error)
{
    Tokenizer *input = groups->file->input;
    g_auto(Row) row = {0};
    while (row_read_words(&row, input, 0, error)) {
        if (row.count == 0)
            return fail_expecting(input, &row.line, error, "$EndPhysicalNames");
        if (text_is(row.fields[0], "$EndPhysicalNames"))
            return true;
        /* A lone word is the count. */
        if (row.count > 1 && !name_group(groups, &row, error))
            return false;
    }
    return false;
}

/* A count, and that many items of `width` tags. */
static bool skip_list(Numbers *numbers, const NumberType *size, uint64_t width, GError **error)
{
    uint64_t count = 0;
    return numbers_count(numbers, size, "a count", INT32_MAX, &count, error) &&
           numbers_skip(numbers, INT32_TYPE, width * count, error);
}

static bool read_entity(Groups *groups, Numbers *numbers, const NumberType *size,
                        uint32_t dimensions, bool is_partitioned, GError **error)
{
    Value tag;
    Value parent_dimensions = {.integer = dimensions};
    uint64_t count = 0;
    if (!numbers_value(numbers, INT32_TYPE, &tag, error) ||
        (is_partitioned &&
         (!numbers_value(numbers, INT32_TYPE, &parent_dimensions, error) ||
          !numbers_skip(numbers, INT32_TYPE, 1, error) || !skip_list(numbers, size, 1, error))) ||
        !numbers_skip(numbers, DOUBLE_TYPE, dimensions ? 6 : 3, error) ||
        !numbers_count(numbers, size, "the number of physical groups", MOST_GROUPS_OF_AN_ENTITY,
                       &count, error))
        return false;
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (Value group; count > 0; count--) {
        if (!numbers_value(numbers, INT32_TYPE, &group, error))
            return false;
        const uint32_t index = boundary_of(groups, dimensions, group.integer);
        g_array_append_val(indices, index);
    }
    /* A cut between partitions carries the groups of what it cuts, and is no boundary. */
    if (indices->len && parent_dimensions.integer == dimensions)
        g_hash_table_insert(groups->entities, key_new(key_of(dimensions, tag.integer)),
                            g_steal_pointer(&indices));
    return dimensions == 0 || skip_list(numbers, size, 1, error);
}

bool groups_read_entities(Groups *groups, Numbers *numbers, const NumberType *size,
                          bool is_partitioned, GError **error)
{
    uint64_t counts[4] = {0};
    if (!numbers_begin(numbers, error) ||
        (is_partitioned &&
         (!numbers_skip(numbers, size, 1, error) || !skip_list(numbers, size, 2, error))))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (!numbers_count(numbers, size, "the number of entities", INT32_MAX, &counts[i], error))
            return false;
    for (uint32_t dimensions = 0; dimensions < 3; dimensions++)
        for (uint64_t i = 0; i < counts[dimensions]; i++)
            if (!read_entity(groups, numbers, size, dimensions, is_partitioned, error))
                return false;
    return true;
}

bool groups_add_face(Groups *groups, int64_t group, Shape shape, const uint32_t *corners,
                     GError **error)
{
    return !group || mesh_file_add_face(groups->file, boundary_of(groups, shape.dimensions, group),
                                        shape, corners, error);
}

bool groups_add_entity_face(const Groups *groups, int64_t entity, Shape shape,
                            const uint32_t *corners, GError **error)
{
    const uint64_t key = key_of(shape.dimensions, entity);
    const GArray *indices = g_hash_table_lookup(groups->entities, &key);
    for (guint i = 0; indices && i < indices->len; i++)
        if (!mesh_file_add_face(groups->file, g_array_index(indices, uint32_t, i), shape, corners,
                                error))
            return false;
    return true;
}

void groups_note_unused(const Groups *groups, uint32_t dimensions)
{
    if (groups->named_dimensions & ~(1U << dimensions))
        mesh_file_drop(groups->file, "the physical groups that are no boundary");
}
