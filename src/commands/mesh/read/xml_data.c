/* The point and cell data of a .vtu or .vtp file. Each array runs on through all the pieces. */
#include "mesh/read/xml.h"

#include <math.h>

/* The arrays of either the points or the cells. */
typedef struct {
    XmlDocument *document;
    bool is_on_cells;
    GHashTable *indices; /* from a name to its place in the file's data */
    GPtrArray *pieces;   /* those so far that are not empty */
    size_t tuples;       /* in those */
} Fields;

static const DataRole *role_of(const Fields *fields, const DataArray *array)
{
    GHashTable *roles = fields->document->roles[fields->is_on_cells];
    for (size_t i = 0; i < ROLES_END; i++) {
        const DataRole *role = &DATA_ROLES[i];
        if (g_strcmp0(g_hash_table_lookup(roles, role->xml_name), array->name) == 0 &&
            (i == ROLE_SCALARS || !role->components || role->components == array->components))
            return role;
    }
    return NULL;
}

/* NULL if no component has a name. */
static GPtrArray *component_names(const XmlArray *element, uint32_t components)
{
    static const char prefix[] = "ComponentName";
    GPtrArray *names = NULL;
    for (size_t i = 0; element->keys[i]; i++) {
        uint64_t component = 0;
        if (!g_str_has_prefix(element->keys[i], prefix) ||
            !xml_count(prefix, element->keys[i] + strlen(prefix), components - 1, &component, NULL))
            continue;
        if (!names)
            names = g_ptr_array_new_with_free_func(g_free);
        while (names->len < components)
            g_ptr_array_add(names, g_strdup(""));
        g_free(names->pdata[component]);
        names->pdata[component] = g_strdup(element->values[i]);
    }
    return names;
}

static void add_array(Fields *fields, const XmlArray *element, uint32_t components)
{
    GArray *data = fields->document->file->data;
    DataArray array = {.name = g_strdup(element->name),
                       .component_names = component_names(element, components),
                       .type = xml_type(element),
                       .components = components,
                       .is_on_cells = fields->is_on_cells};
    array.role = role_of(fields, &array);
    if (array.type == INT64_TYPE && g_strcmp0(xml_attribute(element, "IdType"), "1") == 0)
        array.type = ID_TYPE;
    g_hash_table_insert(fields->indices, array.name, g_memdup2(&data->len, sizeof data->len));
    g_array_append_val(data, array);
}

static bool read_values(const Fields *fields, const XmlArray *element, DataArray *array,
                        size_t tuples, GError **error)
{
    g_auto(XmlStream) stream = {0};
    if (!xml_open(&stream, fields->document, element, (uint64_t)tuples * array->components, error))
        return false;
    for (size_t at = fields->tuples * array->components, count; (count = xml_batch(&stream));) {
        if (!array_reserve(&array->values, at + count, error) ||
            !xml_read(&stream, array->values + at, count, error))
            return false;
        for (; count > 0; count--, at++) {
            const Value value = array->values[at];
            array->has_non_finite |= stream.type->is_real && !isfinite(value.real);
            /* Legacy files keep ids in 32 bits. */
            if (array->type == ID_TYPE && value.integer != (int32_t)value.integer)
                array->type = INT64_TYPE;
        }
    }
    return true;
}

static bool read_array(Fields *fields, const XmlArray *element, size_t tuples, GError **error)
{
    MeshFile *file = fields->document->file;
    uint32_t components = 0;
    if (!xml_components(fields->document, element, &components, error))
        return false;
    if (!fields->tuples)
        add_array(fields, element, components);
    const guint *index = g_hash_table_lookup(fields->indices, element->name);
    DataArray *array = index ? &g_array_index(file->data, DataArray, *index) : NULL;
    if (!array || array->components != components ||
        !g_str_equal(array->type->xml_name, xml_type(element)->xml_name))
        return fail_at(file->input, element->place, error,
                       "found the array '%s', which the pieces before lack or hold in another form",
                       excerpt(text_of(element->name)).string);
    return read_values(fields, element, array, tuples, error);
}

static size_t tuples_of(const XmlPiece *piece, bool is_on_cells)
{
    size_t cells = 0;
    for (VtkList kind = 0; kind < VTK_LISTS; kind++)
        cells += piece->counts[kind];
    return is_on_cells ? cells : piece->counts[XML_POINTS];
}

static bool read_piece(Fields *fields, XmlPiece *piece, GError **error)
{
    MeshFile *file = fields->document->file;
    const XmlSection section = fields->is_on_cells ? XML_CELL_DATA : XML_POINT_DATA;
    const GPtrArray *elements = piece->arrays[section];
    const size_t tuples = tuples_of(piece, fields->is_on_cells);
    if (!tuples)
        return true;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; elements && i < elements->len; i++) {
        const XmlArray *element = elements->pdata[i];
        if (!*element->name || !xml_type(element)) {
            mesh_file_drop(file, *element->name ? element->name : "an array without a name");
        } else if (!g_hash_table_add(seen, g_strdup(element->name))) {
            g_autofree char *loss = g_strconcat("a second array named ", element->name, NULL);
            mesh_file_drop(file, loss);
        } else if (!read_array(fields, element, tuples, error)) {
            return false;
        }
    }
    g_ptr_array_add(fields->pieces, piece);
    fields->tuples += tuples;
    return g_hash_table_size(seen) == g_hash_table_size(fields->indices) ||
           fail_at(file->input, piece->place, error,
                   "found a piece whose <%s> lacks an array that the pieces before have",
                   XML_SECTION_NAMES[section]);
}

/* Polydata numbers the vertices of all its pieces first, then all their lines, and so on. */
static bool sort_by_kind(const Fields *fields, DataArray *array, GError **error)
{
    const GPtrArray *pieces = fields->pieces;
    Value *sorted = array_new(Value, fields->tuples * array->components, error);
    if (!sorted)
        return false;
    Value *next = sorted;
    for (VtkList wanted = 0; wanted < VTK_LISTS; wanted++) {
        const Value *from = array->values;
        for (guint i = 0; i < pieces->len; i++)
            for (VtkList kind = 0; kind < VTK_LISTS; kind++) {
                const XmlPiece *piece = pieces->pdata[i];
                const size_t count = (size_t)piece->counts[kind] * array->components;
                if (kind == wanted) {
                    memcpy(next, from, count * sizeof *from);
                    next += count;
                }
                from += count;
            }
    }
    array_free(array->values);
    array->values = sorted;
    return true;
}

static bool read_fields(XmlDocument *document, bool is_on_cells, GError **error)
{
    GArray *data = document->file->data;
    const guint first = data->len;
    g_autoptr(GHashTable) indices = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    Fields fields = {
        .pieces = pieces, .document = document, .is_on_cells = is_on_cells, .indices = indices};
    for (guint i = 0; i < document->pieces->len; i++)
        if (!read_piece(&fields, document->pieces->pdata[i], error))
            return false;
    for (guint i = first; is_on_cells && pieces->len > 1 && i < data->len; i++)
        if (!sort_by_kind(&fields, &g_array_index(data, DataArray, i), error))
            return false;
    return true;
}

bool xml_read_data(XmlDocument *document, GError **error)
{
    return read_fields(document, false, error) && read_fields(document, true, error);
}
