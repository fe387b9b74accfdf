/* The points and cells of a .vtu or .vtp file. The cells of all pieces go into the legacy reader's
 * lists, so that both formats treat and number them alike. */
#include "mesh/read/xml.h"

#include <inttypes.h>

/* The section's one array of that name or, without a name, its one array. */
static bool open_mesh_array(XmlStream *stream, XmlDocument *document, const XmlPiece *piece,
                            size_t section, const char *name, uint64_t count, GError **error)
{
    const GPtrArray *arrays = piece->arrays[section];
    const XmlArray *found = NULL;
    for (guint i = 0; arrays && i < arrays->len; i++) {
        const XmlArray *array = arrays->pdata[i];
        if (name && !g_str_equal(array->name, name))
            continue;
        if (found)
            return fail_at(document->file->input, array->place, error,
                           "found a second array of %s; save a single time step",
                           name ? name : "points");
        found = array;
    }
    if (!found)
        return fail_at(document->file->input, piece->place, error,
                       "found a piece without an array of %s in <%s>", name ? name : "points",
                       XML_SECTION_NAMES[section]);
    uint32_t components = 0;
    if (!xml_components(document, found, &components, error))
        return false;
    if (!name && components != 3)
        return fail_at(document->file->input, found->place, error,
                       "found points of %u component%s, expected 3", components,
                       plural(components));
    return xml_open(stream, document, found, count, error);
}

static double real_of(const NumberType *type, Value value)
{
    return type->is_real     ? value.real
           : type->is_signed ? (double)value.integer
                             : (double)(uint64_t)value.integer;
}

static bool read_points(XmlDocument *document, const XmlPiece *piece, GError **error)
{
    MeshFile *file = document->file;
    g_auto(XmlStream) stream = {0};
    if (!open_mesh_array(&stream, document, piece, XML_POINTS, NULL,
                         3 * (uint64_t)piece->counts[XML_POINTS], error))
        return false;
    const NumberType *type = stream.type;
    const bool is_alike = !file->mesh.node_count || file->point_type == type;
    file->point_type = type->is_real && is_alike ? type : DOUBLE_TYPE;
    Value values[XML_BATCH];
    for (size_t count; (count = xml_batch(&stream));) {
        if (!xml_read(&stream, values, count, error))
            return false;
        for (const Value *value = values; value < values + count; value += 3) {
            const double point[] = {real_of(type, value[0]), real_of(type, value[1]),
                                    real_of(type, value[2])};
            if (!mesh_file_add_node(file, point, stream.array->place, error))
                return false;
        }
    }
    return true;
}

/* Reads numbers below `limit`, and adds `base` to each. Some writers store them as reals. */
static bool read_indices(XmlStream *stream, uint32_t *indices, size_t count, uint32_t base,
                         uint64_t limit, GError **error)
{
    Value values[XML_BATCH];
    if (!xml_read(stream, values, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = (uint64_t)values[i].integer;
        if (stream->type->is_real) {
            const double real = values[i].real;
            index = real >= 0 && real < (double)limit && real == (uint32_t)real ? (uint32_t)real
                                                                                : limit;
        }
        if (index >= limit)
            return fail_in_array(stream, error,
                                 "found %.17g, expected a whole number from 0 and below %" PRIu64,
                                 real_of(stream->type, values[i]), limit);
        indices[i] = base + (uint32_t)index;
    }
    return true;
}

static uint32_t start_of(const CellList *list, size_t cell)
{
    return cell ? list->ends[cell - 1] : 0;
}

/* Fills in the `ends` of the cells after the list's count. */
static bool read_offsets(XmlDocument *document, const XmlPiece *piece, VtkList kind, CellList *list,
                         GError **error)
{
    g_auto(XmlStream) stream = {0};
    const uint32_t base = start_of(list, list->count);
    if (!open_mesh_array(&stream, document, piece, kind, "offsets", piece->counts[kind], error))
        return false;
    for (size_t cell = list->count, count; (count = xml_batch(&stream));) {
        if (!array_reserve(&list->ends, cell + count, error) ||
            !read_indices(&stream, list->ends + cell, count, base, UINT32_MAX - base, error))
            return false;
        for (; count > 0; count--, cell++)
            if (list->ends[cell] < start_of(list, cell))
                return fail_in_array(&stream, error, "found %u, which is below the one before it",
                                     list->ends[cell] - base);
    }
    return true;
}

/* The piece's points are the last that the mesh has. */
static bool read_connectivity(XmlDocument *document, const XmlPiece *piece, VtkList kind,
                              CellList *list, GError **error)
{
    g_auto(XmlStream) stream = {0};
    const uint32_t points = piece->counts[XML_POINTS];
    const uint32_t first_point = (uint32_t)document->file->mesh.node_count - points;
    const size_t cells = list->count + piece->counts[kind];
    size_t at = start_of(list, list->count);
    if (!array_reserve(&list->lines, cells, error) ||
        !open_mesh_array(&stream, document, piece, kind, "connectivity", start_of(list, cells) - at,
                         error))
        return false;
    /* Text is read a cell at a time, to learn each one's line. */
    const bool is_text = stream.encoding == XML_TEXT;
    while (list->count < cells) {
        list->count = is_text ? list->count + 1 : cells;
        for (size_t count; (count = MIN(start_of(list, list->count) - at, XML_BATCH)); at += count)
            if (!array_reserve(&list->nodes, at + count, error) ||
                !read_indices(&stream, list->nodes + at, count, first_point, points, error))
                return false;
        if (is_text)
            list->lines[list->count - 1] = (uint32_t)MIN(stream.place.line, UINT32_MAX);
    }
    return true;
}

static bool read_types(XmlDocument *document, const XmlPiece *piece, VtkReader *cells,
                       GError **error)
{
    g_auto(XmlStream) stream = {0};
    if (!open_mesh_array(&stream, document, piece, VTK_CELLS, "types", piece->counts[VTK_CELLS],
                         error))
        return false;
    cells->types_place = stream.array->place;
    uint32_t types[XML_BATCH];
    for (size_t count; (count = xml_batch(&stream));) {
        if (!array_reserve(&cells->types, cells->type_count + count, error) ||
            !read_indices(&stream, types, count, 0, UINT8_MAX + 1, error))
            return false;
        for (size_t i = 0; i < count; i++)
            cells->types[cells->type_count++] = (uint8_t)types[i];
    }
    return true;
}

static bool read_piece(XmlDocument *document, const XmlPiece *piece, VtkReader *cells,
                       GError **error)
{
    if (piece->counts[XML_POINTS] && !read_points(document, piece, error))
        return false;
    for (VtkList kind = 0; kind < VTK_LISTS; kind++) {
        CellList *list = &cells->lists[kind];
        if (list->count + piece->counts[kind] > MAX_MESH_CELLS)
            return fail_at(document->file->input, piece->place, error,
                           "found more cells than the limit of %d", MAX_MESH_CELLS);
        if (piece->counts[kind] && !(read_offsets(document, piece, kind, list, error) &&
                                     read_connectivity(document, piece, kind, list, error)))
            return false;
    }
    return !piece->counts[VTK_CELLS] || read_types(document, piece, cells, error);
}

/* The file's bytes are freed on return, before the mesh's cells need room. */
static bool read_arrays(MeshFile *file, VtkReader *cells, GError **error)
{
    g_auto(XmlDocument) document = {.file = file};
    if (!xml_read_document(&document, error))
        return false;
    for (guint i = 0; i < document.pieces->len; i++)
        if (!read_piece(&document, document.pieces->pdata[i], cells, error))
            return false;
    return xml_read_data(&document, error);
}

bool read_vtk_xml(MeshFile *file, GError **error)
{
    VtkReader cells = {.file = file, .numbers = {.input = file->input}};
    const bool is_read = read_arrays(file, &cells, error) && vtk_add_cells(&cells, error);
    vtk_clear_cells(&cells);
    return is_read;
}
