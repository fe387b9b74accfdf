/* SU2: sections that open with `KEY= count`. Each IZONE= opens a zone, which is a mesh of its own.
 */
#include "io/real.h"
#include "mesh/read/file.h"
#include "mesh/read/statement.h"

#include <inttypes.h>

typedef enum { KEY_IZONE, KEY_NDIME, KEY_NELEM, KEY_NPOIN, KEY_NZONE, KEY_OTHER } Key;

static const char *const KEY_NAMES[] = {"IZONE", "NDIME", "NELEM", "NPOIN", "NZONE"};

typedef struct {
    MeshFile *file;
    Row row;
    uint32_t axes;    /* 0 until NDIME=, which may follow the points */
    Place flat_point; /* the first without a third number, if any */
    bool has_seen[KEY_OTHER];
    bool is_skipping; /* the lines of a section that is no part of the mesh */
    bool has_noted;

    uint32_t zone; /* at hand, if one was asked for; 0 before the first IZONE= */

    bool is_in_marker, has_noted_marker;
    uint32_t marker, faces_left;
} Reader;

typedef struct {
    Shape shape;
    uint32_t corners[MAX_CORNERS];
} Element;

static bool read_value(const Reader *reader, size_t index, Range range, uint32_t *value,
                       GError **error)
{
    return row_number(&reader->row, index, range, reader->file->input, value, error);
}

static bool read_item(Reader *reader, const char *item, uint32_t index, uint32_t count,
                      GError **error)
{
    Tokenizer *input = reader->file->input;
    return statement_read(&reader->row, input, error) &&
           (reader->row.count ||
            fail_expecting(input, &reader->row.line, error, "%s %u of %u", item, index + 1, count));
}

/* A type's last two digits are the shape, as in VTK, and the next two are its order less one.
 * Above the first order, the nodes go row by row instead of round a face. */
static bool parse_element(const Reader *reader, Element *element, GError **error)
{
    enum { SHAPES = 1 << 1 | 1 << 3 | 1 << 5 | 1 << 9 | 1 << 10 | 1 << 12 | 1 << 13 | 1 << 14 };
    int64_t type = 0;
    if (!parse_integer(reader->row.fields[0], &type) || type < 0 || type % 100 > 14 ||
        !(SHAPES >> type % 100 & 1))
        return fail_at_field(&reader->row, 0, reader->file->input, error,
                             "an element type, such as 9 or 12");
    const Shape shape = vtk_shape(type % 100);
    const size_t order = (size_t)(type / 100 % 100) + 1;
    const bool is_by_rows = order > 1 && shape.nodes == shape_corners(shape);
    *element = (Element){.shape = shape};
    for (uint32_t k = 0; k < shape.nodes; k++) {
        const uint32_t corner = binary_corner(k);
        const size_t place =
            is_by_rows ? order * ((corner & 1) +
                                  (order + 1) * ((corner >> 1 & 1) + (order + 1) * (corner >> 2)))
                       : k;
        if (!read_value(reader, place + 1, (Range){"a node", 0, MAX_NODES}, &element->corners[k],
                        error))
            return false;
    }
    if (order > 1)
        element->shape.nodes = 0;
    return true;
}

static bool read_elements(Reader *reader, GError **error)
{
    uint32_t count = 0;
    if (!read_value(reader, 0, (Range){"the number of elements", 0, MAX_MESH_CELLS}, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        Element element;
        if (!read_item(reader, "element", i, count, error) ||
            !parse_element(reader, &element, error) ||
            !mesh_file_add_cell(reader->file, element.shape, element.corners,
                                reader->row.line.place.line, error))
            return false;
    }
    return true;
}

/* The blocks do not depend on the markers, so a fault in those gets a note and no refusal. */
static void note_marker_fault(Reader *reader, const char *fault)
{
    const Tokenizer *input = reader->file->input;
    if (!reader->has_noted_marker)
        monitor_note(input->monitor, "%s:%" PRIu64 ": %s, so patches may be incomplete",
                     input->source.name, tokenizer_place(input).line, fault);
    reader->has_noted_marker = true;
}

static bool read_marker_face(Reader *reader, GError **error)
{
    Element face;
    if (!reader->faces_left || !parse_element(reader, &face, NULL)) {
        if (parse_real(reader->row.fields[0], &(double){0}))
            note_marker_fault(reader, "skipped a line that is no element, or beyond MARKER_ELEMS=");
        return true;
    }
    reader->faces_left--;
    return !shape_is_side(face.shape) ||
           mesh_file_add_face(reader->file, reader->marker, face.shape, face.corners, error);
}

/* SU2 takes the rest of the line, so only a comment that stands apart is no part of the name. */
static Text marker_name(Text line)
{
    const char *equals = memchr(line.bytes, '=', line.length);
    const Text name = text_trimmed(text_after(line, (size_t)(equals - line.bytes) + 1));
    for (size_t i = 1; i < name.length; i++) {
        const Text rest = text_after(name, i);
        if (g_ascii_isspace(name.bytes[i - 1]) &&
            (*rest.bytes == '%' || text_starts_with(rest, "# ") || text_starts_with(rest, "//")))
            return text_trimmed((Text){name.bytes, i});
    }
    return name;
}

/* Any key but the marker's own count and SEND_TO= ends it. The row holds the key's value. */
static bool follow_marker(Reader *reader, Text key, GError **error)
{
    if (text_is(key, "SEND_TO"))
        return true;
    if (reader->faces_left)
        note_marker_fault(reader, "a marker has fewer elements than its MARKER_ELEMS=");
    reader->faces_left = 0;
    if (reader->is_in_marker && text_is(key, "MARKER_ELEMS")) {
        if (!read_value(reader, 0, (Range){"a count", 0, MAX_MESH_CELLS}, &reader->faces_left,
                        NULL))
            note_marker_fault(reader, "MARKER_ELEMS= has no count");
        return true;
    }
    reader->is_in_marker = text_is(key, "MARKER_TAG");
    if (!reader->is_in_marker)
        return true;
    const Token name = {marker_name(reader->row.line.text), row_token(&reader->row, 0).place};
    reader->marker = mesh_file_add_boundary(reader->file, name.text);
    return tokenizer_check_name(reader->file->input, name, error);
}

static bool read_points(Reader *reader, GError **error)
{
    MeshFile *file = reader->file;
    uint32_t count = 0;
    if (!read_value(reader, 0, (Range){"the number of points", 0, MAX_NODES}, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        double point[3] = {0};
        if (!read_item(reader, "point", i, count, error))
            return false;
        for (size_t k = 0; k < MAX(reader->axes, 2); k++)
            if (!statement_real(&reader->row, k, file->input, &point[k], error))
                return false;
        const Row *row = &reader->row;
        const bool has_third = reader->axes
                                   ? reader->axes == 3
                                   : row->count > 2 && parse_real(row->fields[2], &point[2]);
        if (!has_third && !reader->flat_point.line)
            reader->flat_point = row->line.place;
        if (!mesh_file_add_node(file, point, reader->row.line.place, error))
            return false;
    }
    return true;
}

/* Only NDIME= tells whether a point's third number is z or its index. */
static bool settle_points(const Reader *reader, GError **error)
{
    const MeshFile *file = reader->file;
    if (!reader->axes && file->mesh.node_count)
        return fail_at(file->input, tokenizer_place(file->input), error,
                       "found the end of the input, expected NDIME=");
    if (reader->axes == 3 && reader->flat_point.line)
        return fail_at(file->input, reader->flat_point, error,
                       "found two coordinates, expected three, as NDIME= is 3");
    for (size_t node = 0; reader->axes == 2 && node < file->mesh.node_count; node++)
        file->mesh.points[3 * node + 2] = 0;
    return true;
}

/* The row holds the key's value. A count or an offset of 0 loses nothing. */
static void skip_section(Reader *reader, Text key)
{
    static const struct {
        const char *prefix, *loss; /* no loss if another key of the section tells it */
    } known[] = {
        {"FFD_TAG", "the FFD boxes"},
        {"PERIODIC_INDEX", "the periodic transformations"},
        {"NMARK", NULL},
        {"MARKER_", NULL},
        {"SEND_TO", NULL},
        {"FFD_", NULL},
        {"BSPLINE_", NULL},
        {"NPERIODIC", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (!text_starts_with(key, known[i].prefix))
            continue;
        if (known[i].loss)
            mesh_file_drop(reader->file, known[i].loss);
        return;
    }
    double value = 1;
    if (reader->row.count != 1 || !parse_real(reader->row.fields[0], &value) || value != 0)
        mesh_file_drop(reader->file, excerpt(key).string);
}

/* SU2 passes over any line without a key. Numbers there would be nodes or elements that are lost,
 * so only words may stand there, as in a title. */
static bool skip_remark(Reader *reader, GError **error)
{
    const Tokenizer *input = reader->file->input;
    const Row *row = &reader->row;
    size_t numbers = 0;
    while (numbers < row->count && parse_real(row->fields[numbers], &(double){0}))
        numbers++;
    if (numbers == row->count || numbers > 1) {
        const Token token = row_token(row, 0);
        return fail_expecting(input, &token, error,
                              "a keyword such as NELEM=; is the count before it too low?");
    }
    if (!reader->has_noted)
        monitor_note(input->monitor,
                     "%s:%" PRIu64 ": skipped '%s' and any later line without a keyword",
                     input->source.name, row->line.place.line, excerpt(row->line.text).string);
    reader->has_noted = true;
    return true;
}

static bool read_zone_count(const Reader *reader, GError **error)
{
    uint32_t zones = 0;
    if (!read_value(reader, 0, (Range){"the number of zones", 1, MAX_ZONES}, &zones, error))
        return false;
    return zones == 1 || reader->file->zone ||
           fail_at(reader->file->input, row_token(&reader->row, 0).place, error,
                   "found %u zones, expected one; pick it with --zone, from 1 to %u", zones, zones);
}

/* What stands before any IZONE= belongs to the first zone. */
static bool is_in_other_zone(const Reader *reader)
{
    return reader->file->zone && MAX(reader->zone, 1) != reader->file->zone;
}

static bool read_section(Reader *reader, GError **error)
{
    const Token line = reader->row.line;
    const char *equals = memchr(line.text.bytes, '=', line.text.length);
    const size_t length = equals ? (size_t)(equals - line.text.bytes) : 0;
    const Text name = text_trimmed((Text){line.text.bytes, length});
    if (!name.length || text_word_length(name) < name.length)
        return reader->is_in_marker
                   ? read_marker_face(reader, error)
                   : reader->is_skipping || is_in_other_zone(reader) || skip_remark(reader, error);
    if (!statement_split(&reader->row, text_after(line.text, length + 1), error))
        return false;

    Key key = 0;
    while (key < KEY_OTHER && !text_is(name, KEY_NAMES[key]))
        key++;
    reader->is_skipping = key == KEY_OTHER;
    if (key == KEY_IZONE && reader->file->zone) {
        if (!read_value(reader, 0, (Range){"a zone's number", 1, MAX_ZONES}, &reader->zone, error))
            return false;
        reader->has_seen[KEY_NDIME] = false; /* a zone may repeat the file's */
        if (!follow_marker(reader, name, error))
            return false;
    }
    if (is_in_other_zone(reader) && !(key == KEY_NDIME && !reader->zone))
        return true;
    if (!follow_marker(reader, name, error))
        return false;
    if (key == KEY_OTHER) {
        skip_section(reader, name);
        return true;
    }
    uint32_t axes = 0;
    if (key == KEY_NDIME &&
        !read_value(reader, 0, (Range){"the number of dimensions", 2, 3}, &axes, error))
        return false;
    if (reader->has_seen[key] && !(axes && axes == reader->axes))
        return fail_at(reader->file->input, line.place, error,
                       "found %s= a second time, expected one zone%s", KEY_NAMES[key],
                       key == KEY_IZONE && !reader->file->zone ? "; pick it with --zone" : "");
    reader->has_seen[key] = true;
    switch (key) {
    case KEY_NDIME:
        reader->axes = axes;
        return true;
    case KEY_NZONE:
        return read_zone_count(reader, error);
    case KEY_NELEM:
        return read_elements(reader, error);
    case KEY_NPOIN:
        return read_points(reader, error);
    default:
        return true;
    }
}

bool read_su2(MeshFile *file, GError **error)
{
    Reader reader = {.file = file};
    bool is_read = true;
    while (is_read && (is_read = statement_read(&reader.row, file->input, error)) &&
           reader.row.count)
        is_read = read_section(&reader, error);
    if (is_read)
        follow_marker(&reader, text_of(""), NULL); /* no name, so no fault */
    row_clear(&reader.row);
    if (is_read && file->zone && !reader.has_seen[KEY_IZONE] && !reader.has_seen[KEY_NELEM])
        return fail_at(file->input, tokenizer_place(file->input), error,
                       "found the end of the input, expected zone %u", file->zone);
    if (is_read && file->mesh.cell_count && file->mesh.dimensions > reader.axes && reader.axes)
        return mesh_fail_at(&file->mesh, 0, GRIDREC_ERROR_INVALID, error,
                            "found a hexahedron, expected a quadrilateral, as NDIME= is 2");
    return is_read && settle_points(&reader, error);
}
