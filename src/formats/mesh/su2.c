/* SU2: sections that open with `KEY= count`. Markers only name the boundary, and are skipped. */
#include "formats/mesh/file.h"
#include "formats/mesh/statement.h"
#include "io/real.h"

#include <inttypes.h>

typedef enum { KEY_IZONE, KEY_NDIME, KEY_NELEM, KEY_NPOIN, KEY_NZONE, KEY_OTHER } Key;

static const char *const KEY_NAMES[] = {"IZONE", "NDIME", "NELEM", "NPOIN", "NZONE"};

typedef struct {
    MeshFile *file;
    Row row;
    uint32_t axes;
    bool has_seen[KEY_OTHER];
    bool is_skipping; /* the lines of a section that is no part of the mesh */
    bool has_noted;
} Reader;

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

/* A type's last two digits are the shape, as in VTK, and the next two are its order less one. */
static bool read_shape(const Reader *reader, Shape *shape, GError **error)
{
    enum { SHAPES = 1 << 1 | 1 << 3 | 1 << 5 | 1 << 9 | 1 << 10 | 1 << 12 | 1 << 13 | 1 << 14 };
    int64_t type = 0;
    if (!parse_integer(reader->row.fields[0], &type) || type < 0 || type % 100 > 14 ||
        !(SHAPES >> type % 100 & 1)) {
        const Token token = row_token(&reader->row, 0);
        return fail_expecting(reader->file->input, &token, error,
                              "an element type, such as 9 or 12");
    }
    *shape = vtk_shape(type % 100);
    if (type / 100 % 100)
        shape->name = "a higher-order cell";
    return true;
}

static bool read_elements(Reader *reader, GError **error)
{
    uint32_t count = 0;
    if (!read_value(reader, 0, (Range){"the number of elements", 0, MAX_MESH_CELLS}, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        Shape shape;
        uint32_t nodes[MAX_CORNERS] = {0};
        if (!read_item(reader, "element", i, count, error) || !read_shape(reader, &shape, error))
            return false;
        for (size_t k = 0; k < shape.nodes; k++)
            if (!read_value(reader, k + 1, (Range){"a node", 0, MAX_NODES}, &nodes[k], error))
                return false;
        if (!mesh_file_add_cell(reader->file, shape, nodes, reader->row.line.place.line, error))
            return false;
    }
    return true;
}

static bool read_points(Reader *reader, GError **error)
{
    MeshFile *file = reader->file;
    uint32_t count = 0;
    if (!reader->axes)
        return fail_at(file->input, reader->row.line.place, error,
                       "found NPOIN=, expected NDIME= before it");
    if (!read_value(reader, 0, (Range){"the number of points", 0, MAX_NODES}, &count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        double point[3] = {0};
        if (!read_item(reader, "point", i, count, error))
            return false;
        for (size_t k = 0; k < reader->axes; k++)
            if (!statement_real(&reader->row, k, file->input, &point[k], error))
                return false;
        if (!mesh_file_add_node(file, point, reader->row.line.place, error))
            return false;
    }
    return true;
}

/* The row holds the key's value. A count or an offset of 0 loses nothing. */
static void skip_section(Reader *reader, Text key)
{
    static const struct {
        const char *prefix, *loss; /* no loss if another key of the section tells it */
    } known[] = {
        {"MARKER_TAG", "the markers"},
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
        watch_note(input->watch,
                   "%s:%" PRIu64 ": skipped '%s' and any later line without a keyword",
                   input->source.name, row->line.place.line, excerpt(row->line.text).string);
    reader->has_noted = true;
    return true;
}

static bool read_section(Reader *reader, GError **error)
{
    const Token line = reader->row.line;
    const char *equals = memchr(line.text.bytes, '=', line.text.length);
    const size_t length = equals ? (size_t)(equals - line.text.bytes) : 0;
    const Text name = text_trimmed((Text){line.text.bytes, length});
    if (!name.length || text_word_length(name) < name.length)
        return reader->is_skipping || skip_remark(reader, error);
    if (!statement_split(&reader->row, text_after(line.text, length + 1), error))
        return false;

    Key key = 0;
    while (key < KEY_OTHER && !text_is(name, KEY_NAMES[key]))
        key++;
    reader->is_skipping = key == KEY_OTHER;
    if (key == KEY_OTHER) {
        skip_section(reader, name);
        return true;
    }
    if (reader->has_seen[key])
        return fail_at(reader->file->input, line.place, error,
                       "found %s= a second time, expected one zone a file", KEY_NAMES[key]);
    reader->has_seen[key] = true;
    switch (key) {
    case KEY_NDIME:
        return read_value(reader, 0, (Range){"the number of dimensions", 2, 3}, &reader->axes,
                          error);
    case KEY_NZONE:
        return read_value(reader, 0, (Range){"one zone a file: a number of zones", 1, 1},
                          &(uint32_t){0}, error);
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
    row_clear(&reader.row);
    if (is_read && file->mesh.cell_count && file->mesh.dimensions > reader.axes && reader.axes)
        return mesh_blame(&file->mesh, 0, GRIDREC_ERROR_INVALID, error,
                          "found a hexahedron, expected a quadrilateral, as NDIME= is 2");
    return is_read;
}
