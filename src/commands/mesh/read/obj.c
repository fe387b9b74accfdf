/* Wavefront OBJ: `v x y z` and `f a b c d` or the older `fo`, where a corner may be `v/vt/vn` and a
 * negative number counts back from the last vertex. */
#include "mesh/read/file.h"
#include "mesh/read/statement.h"

#include <inttypes.h>

static bool read_face(MeshFile *file, const Row *row, GError **error)
{
    uint32_t nodes[4] = {0};
    const size_t corners = row->count - 1;
    for (size_t i = 0; i < MAX(corners, 3); i++) {
        Text number = i < corners ? row->fields[i + 1] : text_of("");
        const char *slash = memchr(number.bytes, '/', number.length);
        number.length = slash ? (size_t)(slash - number.bytes) : number.length;
        int64_t index = 0;
        if (!parse_integer(number, &index) || index == 0 || index > MAX_NODES ||
            index < -(int64_t)file->mesh.node_count) {
            const Token token = row_token(row, i + 1);
            return fail_expecting(file->input, &token, error,
                                  "a vertex: from 1 up, or from -1 back to -%zu",
                                  file->mesh.node_count);
        }
        nodes[i % 4] = (uint32_t)(index < 0 ? (int64_t)file->mesh.node_count + index : index - 1);
    }
    const Shape shape = {corners == 4   ? NULL
                         : corners == 3 ? "a triangle"
                                        : "a polygon",
                         2, corners == 4 ? 4 : 0};
    return mesh_file_add_cell(file, shape, nodes, row->line.place.line, error);
}

/* After the coordinates comes a weight, which only curves use, or a colour. */
static bool read_vertex(MeshFile *file, const Row *row, GError **error)
{
    double point[3] = {0};
    double extra = 1;
    for (size_t i = 0; i < MAX(row->count - 1, 2); i++)
        if (!statement_real(row, i + 1, file->input, i < 3 ? &point[i] : &extra, error))
            return false;
    if (row->count > 5 || extra != 1)
        mesh_file_drop(file, row->count > 5 ? "vertex colours" : "vertex weights");
    return mesh_file_add_node(file, point, row->line.place, error);
}

/* The backslash that joins the next line to this one, or NULL. */
static const char *continuation(const Row *row)
{
    const Text last = row->count ? row->fields[row->count - 1] : (Text){0};
    return last.length && last.bytes[last.length - 1] == '\\' ? last.bytes + last.length - 1 : NULL;
}

static bool join_lines(Row *row, GString *joined, Tokenizer *input, GError **error)
{
    const Place place = row->line.place;
    if (!continuation(row))
        return true;
    g_string_truncate(joined, 0);
    for (const char *end; (end = continuation(row));) {
        g_string_append_len(joined, row->line.text.bytes, end - row->line.text.bytes);
        if (g_string_append_c(joined, ' ')->len > MAX_TOKEN_LENGTH)
            return fail_at(input, place, error,
                           "found a line that is longer than the limit of %d bytes",
                           MAX_TOKEN_LENGTH);
        if (!statement_read(row, input, error))
            return false;
    }
    if (!row->count)
        return fail_expecting(input, &row->line, error, "the rest of the line after a backslash");
    g_string_append_len(joined, row->line.text.bytes, (gssize)row->line.text.length);
    row->line = (Token){text_in(joined), place};
    return statement_split(row, row->line.text, error);
}

/* A mistyped `v` or `f` must not vanish unseen, so whatever else stands there gets a note. */
static void skip_statement(MeshFile *file, const Row *row, bool *has_noted)
{
    static const char *const keywords[] = {"vt", "vn", "usemtl", "l", "p"};
    static const char *const losses[] = {"texture coordinates", "normals", "materials", "lines",
                                         "points"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
        if (text_is(row->fields[0], keywords[i])) {
            mesh_file_drop(file, losses[i]);
            return;
        }
    }
    if (*has_noted ||
        text_is_among(row->fields[0], (const char *[]){"g", "o", "s", "mtllib", NULL}))
        return;
    *has_noted = true;
    monitor_note(file->input->monitor,
                 "%s:%" PRIu64
                 ": skipped '%s' and any later statement that is no part of a polygon mesh",
                 file->input->source.name, row->line.place.line, excerpt(row->fields[0]).string);
}

/* The first word, without a backslash that clings to it. */
static Text keyword_of(const Row *row)
{
    return (Text){row->fields[0].bytes,
                  row->fields[0].length - (row->count == 1 && continuation(row))};
}

bool read_obj(MeshFile *file, GError **error)
{
    g_auto(Row) row = {0};
    g_autoptr(GString) joined = g_string_new(NULL);
    bool has_noted = false;
    bool is_continued = false; /* the line before was skipped, and ended with a backslash */
    file->mesh.first_tag = 1;
    while (statement_read(&row, file->input, error)) {
        if (row.count == 0)
            return true;
        const Text keyword = keyword_of(&row);
        const bool is_vertex = text_is(keyword, "v");
        /* A name may end with a backslash, as a folder's does, and must not swallow a face. */
        if (is_vertex || text_is(keyword, "f") || text_is(keyword, "fo")) {
            if (!join_lines(&row, joined, file->input, error) ||
                !(is_vertex ? read_vertex(file, &row, error) : read_face(file, &row, error)))
                return false;
        } else if (!is_continued) {
            skip_statement(file, &row, &has_noted);
        }
        is_continued = continuation(&row) != NULL;
    }
    return false;
}
