/* Wavefront OBJ: `v x y z` and `f a b c d`, where a corner may be `v/vt/vn` and a negative number
 * counts back from the last vertex. */
#include "formats/mesh/file.h"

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
    const Shape shape = {corners == 4 ? NULL : corners == 3 ? "a triangle" : "a polygon", 2, 0};
    return mesh_file_add_cell(file, shape, nodes, row->line.place.line, error);
}

static bool read_vertex(MeshFile *file, const Row *row, GError **error)
{
    double point[3] = {0};
    for (size_t i = 0; i < 3; i++)
        if ((i < 2 || row->count > 3) && !row_real(row, i + 1, file->input, &point[i], error))
            return false;
    if (row->count > 5)
        mesh_file_drop(file, "vertex colours");
    return mesh_file_add_node(file, point, row->line.place, error);
}

/* A backslash at the end of a line joins the next one to it. */
static bool read_statement(Row *row, GString *joined, Tokenizer *input, GError **error)
{
    if (!row_read(row, input, (Syntax){0}, error))
        return false;
    const Place place = row->line.place;
    for (g_string_truncate(joined, 0); row->count && row->fields[row->count - 1].length == 1 &&
                                       *row->fields[row->count - 1].bytes == '\\';) {
        g_string_append_len(joined, row->line.text.bytes, row->offsets[row->count - 1]);
        if (joined->len > MAX_TOKEN_LENGTH)
            return fail_at(input, place, error,
                           "found a line that is longer than the limit of %d bytes",
                           MAX_TOKEN_LENGTH);
        if (!row_read(row, input, (Syntax){0}, error))
            return false;
    }
    if (joined->len && row->count) {
        g_string_append_len(joined, row->line.text.bytes, (gssize)row->line.text.length);
        row->line = (Token){text_in(joined), place};
        row_split(row, row->line.text, (Syntax){0});
    }
    return true;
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
    watch_note(file->input->watch,
               "%s:%" PRIu64
               ": skipped '%s' and any later statement that is no part of a polygon mesh",
               file->input->source.name, row->line.place.line, excerpt(row->fields[0]).string);
}

bool read_obj(MeshFile *file, GError **error)
{
    g_auto(Row) row = {0};
    g_autoptr(GString) joined = g_string_new(NULL);
    bool is_read = true;
    bool has_noted = false;
    file->mesh.first_tag = 1;
    while (is_read && (is_read = read_statement(&row, joined, file->input, error)) && row.count) {
        if (text_is(row.fields[0], "v"))
            is_read = read_vertex(file, &row, error);
        else if (text_is(row.fields[0], "f"))
            is_read = read_face(file, &row, error);
        else
            skip_statement(file, &row, &has_noted);
    }
    return is_read;
}
