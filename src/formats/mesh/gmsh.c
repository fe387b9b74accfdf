/* Gmsh's MSH 2.2 and 4.1, text or binary. Nodes have tags, which need not be dense. */
#include "formats/mesh/numbers.h"
#include "formats/mesh/statement.h"

#include "core/names.h"

#include <inttypes.h>

enum { MOST_TAGS_OF_AN_ELEMENT = 1000 };

#define CONVERT_IT "convert the file with 'gmsh FILE -save -format msh41 -o out.msh'"

typedef struct {
    Shape shape;
    uint64_t tag;
    int64_t group;
    uint32_t nodes[MAX_CORNERS];
} Element;

typedef struct {
    MeshFile *file;
    Numbers numbers;
    Row row;
    bool is_old;            /* version 2 */
    const NumberType *size; /* of counts and tags */
    size_t tag_count;
    Names names;
    NameBatch *batch;
    uint32_t *node_of; /* by name, from 1 */
    Element last;
} Reader;

static bool shape_of(const Reader *reader, uint64_t type, Shape *shape, GError **error)
{
    static const char more[] = "a higher-order cell";
    static const Shape shapes[] = {
        [1] = {"a line", 1, 2}, {"a triangle", 2, 3}, {NULL, 2, 4},         {"a tetrahedron", 3, 4},
        {NULL, 3, 8},           {"a prism", 3, 6},    {"a pyramid", 3, 5},  {more, 1, 3},
        {more, 2, 6},           {more, 2, 9},         {more, 3, 10},        {more, 3, 27},
        {more, 3, 18},          {more, 3, 14},        {"a point", 0, 1},    {more, 2, 8},
        {more, 3, 20},          {more, 3, 15},        {more, 3, 13},        {more, 2, 9},
        {more, 2, 10},          {more, 2, 12},        {more, 2, 15},        {more, 2, 15},
        {more, 2, 21},          {more, 1, 4},         {more, 1, 5},         {more, 1, 6},
        {more, 3, 20},          {more, 3, 35},        {more, 3, 56},        [36] = {more, 2, 16},
        {more, 2, 25},          {more, 2, 36},        {more, 2, 12},        {more, 2, 16},
        {more, 2, 20},          [62] = {more, 1, 7},  {more, 1, 8},         {more, 1, 9},
        {more, 1, 10},          {more, 1, 11},        [92] = {more, 3, 64}, {more, 3, 125},
        {more, 3, 216},
    };
    *shape = type < G_N_ELEMENTS(shapes) ? shapes[type] : (Shape){0};
    if (shape->nodes)
        return true;
    set_error(error, type ? GRIDREC_ERROR_NO_SOLUTION : GRIDREC_ERROR_INVALID,
              "found elements of type %" PRIu64
              ", which are higher-order or unknown; save the mesh with first-order cells, as 'gmsh "
              "-order 1' does",
              type);
    return located(false, reader->numbers.input, tokenizer_place(reader->numbers.input), error);
}

static bool read_size(Reader *reader, const char *what, uint64_t *count, GError **error)
{
    return numbers_count(&reader->numbers, reader->size, what, INT64_MAX, count, error);
}

static bool read_int(Reader *reader, const char *what, uint64_t *value, GError **error)
{
    return numbers_count(&reader->numbers, INT32_TYPE, what, INT32_MAX, value, error);
}

/* Version 2 gives the total as a line of text, and `*count` is that. Version 4 has the number of
 * blocks, which `*count` is then, the total and the range of the tags. */
static bool read_section_head(Reader *reader, Range range, uint64_t *count, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    if (!reader->is_old)
        return numbers_begin(&reader->numbers, error) &&
               read_size(reader, "the number of blocks", count, error) &&
               numbers_count(&reader->numbers, reader->size, range.meaning, range.most,
                             &(uint64_t){0}, error) &&
               numbers_skip(&reader->numbers, reader->size, 2, error);
    uint32_t total = 0;
    const bool is_read = statement_read(&reader->row, input, error) &&
                         row_number(&reader->row, 0, range, input, &total, error);
    *count = total;
    return is_read && numbers_begin(&reader->numbers, error);
}

static bool read_tag(Reader *reader, GError **error)
{
    Mesh *mesh = &reader->file->mesh;
    return array_reserve(&mesh->tags, reader->tag_count + 1, error) &&
           read_size(reader, "a node's tag", &mesh->tags[reader->tag_count++], error);
}

static bool read_node_block(Reader *reader, GError **error)
{
    uint64_t dimensions = 0;
    uint64_t is_parametric = 0;
    uint64_t count = 1;
    if (!reader->is_old &&
        (!numbers_count(&reader->numbers, INT32_TYPE, "a dimension", 3, &dimensions, error) ||
         !numbers_skip(&reader->numbers, INT32_TYPE, 1, error) ||
         !read_int(reader, "a flag", &is_parametric, error) ||
         !read_size(reader, "the number of nodes", &count, error)))
        return false;
    for (uint64_t i = 0; i < count; i++)
        if (!read_tag(reader, error))
            return false;
    for (uint64_t i = 0; i < count; i++)
        if (!numbers_node(&reader->numbers, DOUBLE_TYPE, reader->file, error) ||
            !numbers_skip(&reader->numbers, DOUBLE_TYPE, is_parametric ? dimensions : 0, error))
            return false;
    return true;
}

/* The entry of `node_of` for a tag, or NULL. */
static uint32_t *find_tag(Reader *reader, uint64_t tag, GError **error)
{
    uint32_t name = (uint32_t)tag;
    if (tag >= reader->names.dense) {
        name_batch_add_number(reader->batch, (int64_t)tag);
        if (!names_add_batch(&reader->names, reader->batch, &name, error))
            return NULL;
    }
    return array_reserve(&reader->node_of, names_end(&reader->names), error)
               ? &reader->node_of[name]
               : NULL;
}

static bool read_nodes(Reader *reader, GError **error)
{
    const Mesh *mesh = &reader->file->mesh;
    const Place place = reader->row.line.place;
    const size_t first = mesh->node_count;
    uint64_t blocks = 0;
    if (!read_section_head(reader, (Range){"the number of nodes", 0, MAX_NODES}, &blocks, error))
        return false;
    for (; blocks > 0; blocks--)
        if (!read_node_block(reader, error))
            return false;
    if (!reader->node_of)
        names_init(&reader->names, (uint32_t)(2 * mesh->node_count + 1));
    for (size_t node = first; node < mesh->node_count; node++) {
        uint32_t *entry = find_tag(reader, mesh->tags[node], error);
        if (!entry)
            return false;
        if (*entry)
            return fail_at(reader->numbers.input, place, error,
                           "found two nodes with the tag %" PRIu64, mesh->tags[node]);
        *entry = (uint32_t)node + 1;
    }
    return true;
}

/* Version 2 writes an element once for each physical group that it is in, and turned over for a
 * group that names its entity with a minus. */
static bool is_copy(const Element *element, const Element *last)
{
    if (element->group == last->group || element->shape.name || last->shape.name ||
        element->shape.nodes != last->shape.nodes)
        return false;
    unsigned shared = 0;
    for (size_t i = 0; i < element->shape.nodes; i++)
        for (size_t k = 0; k < last->shape.nodes; k++)
            shared |= (unsigned)(element->nodes[i] == last->nodes[k]) << k;
    return count_bits(shared) == last->shape.nodes;
}

static bool read_corners(Reader *reader, Element element, GError **error)
{
    for (size_t i = 0; i < element.shape.nodes; i++) {
        uint64_t tag = 0;
        const uint32_t *entry =
            read_size(reader, "a node's tag", &tag, error) ? find_tag(reader, tag, error) : NULL;
        if (!entry)
            return false;
        if (!*entry)
            return fail_at(reader->numbers.input, tokenizer_place(reader->numbers.input), error,
                           "found node %" PRIu64 " in element %" PRIu64
                           ", but that node is missing",
                           tag, element.tag);
        element.nodes[i % MAX_CORNERS] = *entry - 1;
    }
    const bool is_known = is_copy(&element, &reader->last);
    reader->last = element;
    return is_known || mesh_file_add_cell(reader->file, element.shape, element.nodes,
                                          reader->numbers.place.line, error);
}

/* In version 2, text has no blocks and binary gives the type and the number of tags by block. */
static bool read_element_block(Reader *reader, uint64_t *count, GError **error)
{
    const bool is_lone = reader->is_old && !reader->numbers.is_binary;
    uint64_t element = 0;
    uint64_t type = 0;
    uint64_t tags = 0;
    Shape shape;
    *count = 1;
    if ((is_lone && !read_size(reader, "an element's tag", &element, error)) ||
        (!reader->is_old && !numbers_skip(&reader->numbers, INT32_TYPE, 2, error)) ||
        !read_int(reader, "an element type", &type, error) ||
        (!is_lone && !read_size(reader, "the number of elements", count, error)) ||
        (reader->is_old && !numbers_count(&reader->numbers, INT32_TYPE, "the number of tags",
                                          MOST_TAGS_OF_AN_ELEMENT, &tags, error)) ||
        !shape_of(reader, type, &shape, error))
        return false;
    for (uint64_t i = 0; i < *count; i++) {
        Value group = {.integer = 0};
        if ((!is_lone && !read_size(reader, "an element's tag", &element, error)) ||
            (tags && (!numbers_value(&reader->numbers, INT32_TYPE, &group, error) ||
                      !numbers_skip(&reader->numbers, INT32_TYPE, tags - 1, error))) ||
            !read_corners(reader, (Element){shape, element, group.integer, {0}}, error))
            return false;
    }
    return true;
}

static bool read_elements(Reader *reader, GError **error)
{
    uint64_t left = 0;
    if (!read_section_head(reader, (Range){"the number of elements", 0, MAX_MESH_CELLS}, &left,
                           error))
        return false;
    for (uint64_t count = 0; left > 0; left -= reader->is_old ? MIN(left, count) : 1)
        if (!read_element_block(reader, &count, error))
            return false;
    return true;
}

static bool read_format(Reader *reader, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    Row *row = &reader->row;
    uint32_t is_binary = 0;
    uint32_t bytes = 0;
    if (!statement_read(row, input, error))
        return false;
    const Token version = row_token(row, 0);
    reader->is_old = row->count && text_starts_with(version.text, "2");
    if (!reader->is_old && !(row->count && text_is(version.text, "4.1")))
        return fail_expecting(input, &version, error, "version 2.2 or 4.1; " CONVERT_IT);
    if (!row_number(row, 1, (Range){"the file type", 0, 1}, input, &is_binary, error) ||
        !row_number(row, 2, (Range){"the size of a number", 4, 8}, input, &bytes, error))
        return false;
    reader->size = reader->is_old || bytes == 4 ? UINT32_TYPE : UINT64_TYPE;
    reader->numbers.is_binary = is_binary;
    reader->numbers.is_big_endian = false;
    Value one = {.integer = 1};
    if (is_binary && (!numbers_begin(&reader->numbers, error) ||
                      !numbers_value(&reader->numbers, INT32_TYPE, &one, error)))
        return false;
    reader->numbers.is_big_endian = one.integer == 1 << 24;
    return one.integer == 1 || reader->numbers.is_big_endian ||
           fail_at(input, version.place, error,
                   "found no binary 1 after this line, expected it to give the byte order");
}

/* Skips up to and including `marker`. */
static bool skip_section(Reader *reader, const char *marker, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    for (size_t matched = 0; marker[matched];) {
        Token piece = {0};
        if (!(reader->numbers.is_binary ? tokenizer_take_bytes(input, 1, &piece.text, error)
                                        : tokenizer_next_line(input, &piece, error)))
            return false;
        if (!piece.text.length)
            return fail_at(input, tokenizer_place(input), error,
                           "found the end of the input, expected %s",
                           excerpt(text_of(marker)).string);
        if (!reader->numbers.is_binary)
            matched = text_is(text_trimmed(piece.text), marker) ? strlen(marker) : 0;
        else
            matched = *piece.text.bytes == marker[matched] ? matched + 1 : *piece.text.bytes == '$';
    }
    return true;
}

static bool read_section(Reader *reader, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    Token token = row_token(&reader->row, 0);
    if (!text_starts_with(token.text, "$"))
        return fail_expecting(input, &token, error, "a section such as $Nodes");
    if (text_is(token.text, "$ParametricNodes"))
        return fail_expecting(input, &token, error, "$Nodes; " CONVERT_IT);
    if (text_is(token.text, "$NOD"))
        return fail_at(
            input, token.place, error,
            "found Gmsh's format of version 1, expected version 2.2 or 4.1; " CONVERT_IT);
    g_autofree char *name = g_strndup(token.text.bytes, token.text.length);
    g_autofree char *marker = g_strconcat("$End", name + 1, NULL);
    bool (*const read)(Reader *, GError **) = text_is(token.text, "$MeshFormat") ? read_format
                                              : text_is(token.text, "$Nodes")    ? read_nodes
                                              : text_is(token.text, "$Elements") ? read_elements
                                                                                 : NULL;
    if (!read) {
        if (!text_is(token.text, "$Entities"))
            mesh_file_drop(reader->file, name);
        return skip_section(reader, marker, error);
    }
    if (read != read_format && !reader->size)
        return fail_expecting(input, &token, error, "$MeshFormat first");
    return read(reader, error) && tokenizer_next(input, &token, error) &&
           (text_is(token.text, marker) || fail_expecting(input, &token, error, "%s", marker));
}

bool read_gmsh(MeshFile *file, GError **error)
{
    Reader reader = {
        .file = file, .numbers.input = file->input, .batch = array_new(NameBatch, 1, error)};
    bool is_read = reader.batch != NULL;
    while (is_read && (is_read = statement_read(&reader.row, file->input, error)) &&
           reader.row.count)
        is_read = read_section(&reader, error);
    row_clear(&reader.row);
    names_clear(&reader.names);
    array_free(reader.batch);
    array_free(reader.node_of);
    return is_read;
}
