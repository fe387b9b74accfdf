/* Gmsh's MSH 2.2 and 4.1, text or binary. Nodes have tags, which need not be dense. */
#include "mesh/read/gmsh_groups.h"
#include "mesh/read/statement.h"

#include "base/random.h"
#include "core/names.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_TAGS_OF_AN_ELEMENT = 1000 };

#define CONVERT_IT "convert the file with 'gmsh FILE -save -format msh41 -o out.msh'"

typedef struct {
    Shape shape;
    uint64_t tag;
    int64_t group;  /* in version 2 */
    int64_t entity; /* in version 4 */
    uint32_t nodes[MAX_CORNERS];
} Element;

/* From sparse numbers to entries, which start as 0. */
typedef struct {
    Names names;
    uint32_t *entries;
} SparseMap;

typedef struct {
    MeshFile *file;
    Numbers numbers;
    Row row;
    bool is_old;            /* version 2 */
    const NumberType *size; /* of counts and tags */
    size_t tag_count;
    NameBatch *batch;
    SparseMap nodes;    /* from a tag to its node, from 1 */
    bool is_parametric; /* the nodes at hand, in version 2 */
    bool has_noted;

    /* A view that is appended to a file brings the mesh again. */
    uint64_t *digests; /* of each of the file's cells */
    SparseMap earlier; /* the digests from the sections before this one */
    size_t earlier_count;

    Element last;
    Groups groups;
    size_t named_cells[3]; /* by dimension: those that are faces of a group */
} Reader;

static bool shape_of(const Reader *reader, uint64_t type, Shape *shape, GError **error)
{
    static const char line[] = "a higher-order line";
    static const char triangle[] = "a higher-order triangle";
    static const char solid[] = "a higher-order cell of another shape";
    static const Shape shapes[] = {
        [1] = {"a line", 1, 2}, {"a triangle", 2, 3},
        {NULL, 2, 4},           {"a tetrahedron", 3, 4},
        {NULL, 3, 8},           {"a prism", 3, 6},
        {"a pyramid", 3, 5},    {line, 1, 3},
        {triangle, 2, 6},       {NULL, 2, 9},
        {solid, 3, 10},         {NULL, 3, 27},
        {solid, 3, 18},         {solid, 3, 14},
        {"a point", 0, 1},      {NULL, 2, 8},
        {NULL, 3, 20},          {solid, 3, 15},
        {solid, 3, 13},         [20] = {triangle, 2, 9},
        {triangle, 2, 10},      {triangle, 2, 12},
        {triangle, 2, 15},      {triangle, 2, 15},
        {triangle, 2, 21},      [26] = {line, 1, 4},
        {line, 1, 5},           {line, 1, 6},
        [29] = {solid, 3, 20},  {solid, 3, 35},
        {solid, 3, 56},         [36] = {NULL, 2, 16},
        {NULL, 2, 25},          {NULL, 2, 36},
        {NULL, 2, 12},          {NULL, 2, 16},
        {NULL, 2, 20},          [42] = {triangle, 2, 28},
        {triangle, 2, 36},      {triangle, 2, 45},
        {triangle, 2, 55},      {triangle, 2, 66},
        [47] = {NULL, 2, 49},   {NULL, 2, 64},
        {NULL, 2, 81},          {NULL, 2, 100},
        {NULL, 2, 121},         [52] = {triangle, 2, 18},
        {triangle, 2, 21},      {triangle, 2, 24},
        {triangle, 2, 27},      {triangle, 2, 30},
        [57] = {NULL, 2, 24},   {NULL, 2, 28},
        {NULL, 2, 32},          {NULL, 2, 36},
        {NULL, 2, 40},          [62] = {line, 1, 7},
        {line, 1, 8},           {line, 1, 9},
        {line, 1, 10},          {line, 1, 11},
        [90] = {solid, 3, 40},  {solid, 3, 75},
        [92] = {NULL, 3, 64},   {NULL, 3, 125},
        {NULL, 3, 216},         {NULL, 3, 343},
        {NULL, 3, 512},         {NULL, 3, 729},
        {NULL, 3, 1000},        {NULL, 3, 32},
        {NULL, 3, 44},          {NULL, 3, 56},
        {NULL, 3, 68},          {NULL, 3, 80},
        {NULL, 3, 92},          {NULL, 3, 104},
        [118] = {solid, 3, 30}, {solid, 3, 55},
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

/* In version 2 each node names its entity, and has parameters on a curve or a surface. */
static bool skip_parameters(Reader *reader, GError **error)
{
    uint64_t dimensions = 0;
    return numbers_count(&reader->numbers, INT32_TYPE, "a dimension", 3, &dimensions, error) &&
           numbers_skip(&reader->numbers, INT32_TYPE, 1, error) &&
           numbers_skip(&reader->numbers, DOUBLE_TYPE, dimensions % 3, error);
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
    return !reader->is_parametric || skip_parameters(reader, error);
}

/* The entry for a number, or NULL on failure. */
static uint32_t *find_entry(const Reader *reader, SparseMap *map, uint64_t number, GError **error)
{
    uint32_t name = (uint32_t)number;
    if (number >= map->names.dense) {
        name_batch_add_number(reader->batch, (int64_t)number);
        if (!names_add_batch(&map->names, reader->batch, &name, error))
            return NULL;
    }
    return array_reserve(&map->entries, names_end(&map->names), error) ? &map->entries[name] : NULL;
}

static void sparse_map_clear(SparseMap *map)
{
    names_clear(&map->names);
    array_free(map->entries);
}

/* Enters the nodes from `first` on under their tags, and drops those that come again. */
static bool index_nodes(Reader *reader, size_t first, Place place, GError **error)
{
    Mesh *mesh = &reader->file->mesh;
    if (!reader->nodes.entries)
        names_init(&reader->nodes.names, (uint32_t)(2 * mesh->node_count + 1));
    size_t kept = first;
    for (size_t node = first; node < mesh->node_count; node++) {
        const double *point = mesh->points + 3 * node;
        uint32_t *entry = find_entry(reader, &reader->nodes, mesh->tags[node], error);
        if (!entry)
            return false;
        if (!*entry) {
            memmove(mesh->points + 3 * kept, point, 3 * sizeof *point);
            mesh->tags[kept] = mesh->tags[node];
            *entry = (uint32_t)++kept;
        }
        /* Text has 16 digits, so a copy in binary may differ in the last bits. */
        const double *known = mesh->points + 3 * (size_t)(*entry - 1);
        for (size_t k = 0; k < 3; k++)
            if (fabs(known[k] - point[k]) > 1e-15 * fabs(known[k]))
                return fail_at(reader->numbers.input, place, error,
                               "found two nodes with the tag %" PRIu64 " in different places",
                               mesh->tags[node]);
    }
    reader->tag_count = mesh->node_count = kept;
    return true;
}

static bool read_nodes(Reader *reader, GError **error)
{
    const Place place = reader->row.line.place;
    const size_t first = reader->file->mesh.node_count;
    reader->is_parametric = reader->is_old && text_is(reader->row.fields[0], "$ParametricNodes");
    uint64_t blocks = 0;
    if (!read_section_head(reader, (Range){"the number of nodes", 0, MAX_NODES}, &blocks, error))
        return false;
    for (; blocks > 0; blocks--)
        if (!read_node_block(reader, error))
            return false;
    return index_nodes(reader, first, place, error);
}

/* Version 2 writes an element once for each physical group that it is in, and turned over for a
 * group that names its entity with a minus. */
static bool is_copy(const Element *element, const Element *last)
{
    const Shape shape = element->shape;
    if (element->group == last->group || shape.dimensions != last->shape.dimensions ||
        shape.nodes != last->shape.nodes)
        return false;
    const uint32_t count = MIN(shape.nodes, shape_corners(shape));
    unsigned shared = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < count; k++)
            shared |= (unsigned)(element->nodes[i] == last->nodes[k]) << k;
    return count_bits(shared) == count;
}

/* Of the shape and the nodes, as a second copy of the mesh may number its elements anew. */
static uint64_t digest_of(const Element *element)
{
    uint64_t digest = (uint64_t)element->shape.nodes << 2 | element->shape.dimensions;
    for (size_t i = 0; i < MIN(element->shape.nodes, MAX_CORNERS); i++)
        digest = scramble(digest) + element->nodes[i];
    return scramble(digest) >> 1;
}

/* Called before each section of elements, so that the usual file with one hashes nothing. */
static bool remember_elements(Reader *reader, GError **error)
{
    if (reader->file->file_cells && !reader->earlier_count)
        names_init(&reader->earlier.names, 1);
    for (; reader->earlier_count < reader->file->file_cells; reader->earlier_count++) {
        uint32_t *entry =
            find_entry(reader, &reader->earlier, reader->digests[reader->earlier_count], error);
        if (!entry)
            return false;
        *entry = 1;
    }
    return true;
}

static bool add_element(Reader *reader, const Element *element, GError **error)
{
    MeshFile *file = reader->file;
    const Shape shape = element->shape;
    const size_t faces = file->boundary_count;
    if (shape_is_side(shape) &&
        !(reader->is_old
              ? groups_add_face(&reader->groups, element->group, shape, element->nodes, error)
              : groups_add_entity_face(&reader->groups, element->entity, shape, element->nodes,
                                       error)))
        return false;
    const bool is_known = is_copy(element, &reader->last);
    reader->last = *element;
    const uint64_t digest = digest_of(element);
    const uint32_t *is_earlier = reader->earlier_count
                                     ? find_entry(reader, &reader->earlier, digest, error)
                                     : &(uint32_t){0};
    if (!is_earlier)
        return false;
    if (is_known || *is_earlier)
        return true;
    if (file->boundary_count > faces)
        reader->named_cells[shape.dimensions]++;
    if (!array_reserve(&file->cell_tags, file->file_cells + 1, error) ||
        !array_reserve(&reader->digests, file->file_cells + 1, error))
        return false;
    reader->digests[file->file_cells] = digest;
    file->cell_tags[file->file_cells] = element->tag;
    return mesh_file_add_cell(file, shape, element->nodes, reader->numbers.place.line, error);
}

/* Corners come first at any order. */
static bool read_corners(Reader *reader, Element element, GError **error)
{
    for (size_t i = 0; i < element.shape.nodes; i++) {
        uint64_t tag = 0;
        const uint32_t *entry = read_size(reader, "a node's tag", &tag, error)
                                    ? find_entry(reader, &reader->nodes, tag, error)
                                    : NULL;
        if (!entry)
            return false;
        if (!*entry)
            return fail_at(reader->numbers.input, tokenizer_place(reader->numbers.input), error,
                           "found node %" PRIu64 " in element %" PRIu64
                           ", but that node is missing",
                           tag, element.tag);
        if (i < MAX_CORNERS)
            element.nodes[i] = *entry - 1;
    }
    return add_element(reader, &element, error);
}

/* In version 2, text has no blocks and binary gives the type and the number of tags by block. */
static bool read_element_block(Reader *reader, uint64_t *count, GError **error)
{
    const bool is_lone = reader->is_old && !reader->numbers.is_binary;
    uint64_t element = 0;
    uint64_t type = 0;
    uint64_t tags = 0;
    Value entity = {.integer = 0};
    Shape shape;
    *count = 1;
    if ((is_lone && !read_size(reader, "an element's tag", &element, error)) ||
        (!reader->is_old && (!numbers_skip(&reader->numbers, INT32_TYPE, 1, error) ||
                             !numbers_value(&reader->numbers, INT32_TYPE, &entity, error))) ||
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
            !read_corners(reader, (Element){shape, element, group.integer, entity.integer, {0}},
                          error))
            return false;
    }
    return true;
}

static bool read_elements(Reader *reader, GError **error)
{
    uint64_t left = 0;
    if (!remember_elements(reader, error) ||
        !read_section_head(reader, (Range){"the number of elements", 0, MAX_MESH_CELLS}, &left,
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
    if (is_binary && !mesh_file_expect_binary(reader->file, row_token(row, 1).place, error))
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

/* Gmsh passes over whatever stands between sections. */
static void skip_remark(Reader *reader)
{
    const Tokenizer *input = reader->numbers.input;
    if (!reader->has_noted)
        monitor_note(input->monitor,
                     "%s:%" PRIu64 ": skipped this and any later line outside a section",
                     input->source.name, reader->row.line.place.line);
    reader->has_noted = true;
}

static bool read_section(Reader *reader, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    Token token = row_token(&reader->row, 0);
    if (!text_starts_with(token.text, "$")) {
        skip_remark(reader);
        return true;
    }
    if (text_starts_with(token.text, "$End"))
        return fail_expecting(input, &token, error, "the start of a section, such as $Nodes");
    const bool is_nodes = text_is(token.text, "$Nodes") || text_is(token.text, "$ParametricNodes");
    if (text_is(token.text, "$NOD"))
        return fail_at(
            input, token.place, error,
            "found Gmsh's format of version 1, expected version 2.2 or 4.1; " CONVERT_IT);
    g_autofree char *name = g_strndup(token.text.bytes, token.text.length);
    g_autofree char *marker = g_strconcat("$End", name + 1, NULL);
    bool (*const read)(Reader *, GError **) = text_is(token.text, "$MeshFormat") ? read_format
                                              : is_nodes                         ? read_nodes
                                              : text_is(token.text, "$Elements") ? read_elements
                                                                                 : NULL;
    if (text_is(token.text, "$PhysicalNames"))
        return groups_read_names(&reader->groups, error);
    if (!read) {
        const bool is_partitioned = text_is(token.text, "$PartitionedEntities");
        const bool has_entities = is_partitioned || text_is(token.text, "$Entities");
        if (!text_is(token.text, "$Entities"))
            mesh_file_drop(reader->file, name);
        return (!has_entities || !reader->size || reader->is_old ||
                groups_read_entities(&reader->groups, &reader->numbers, reader->size,
                                     is_partitioned, error)) &&
               skip_section(reader, marker, error);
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
    groups_init(&reader.groups, file);
    bool is_read = reader.batch != NULL;
    while (is_read && (is_read = statement_read(&reader.row, file->input, error)) &&
           reader.row.count)
        is_read = read_section(&reader, error);
    if (is_read && file->mesh.dimensions) {
        file->boundary_cells = reader.named_cells[file->mesh.dimensions - 1];
        groups_note_unused(&reader.groups, file->mesh.dimensions - 1);
    }
    groups_clear(&reader.groups);
    row_clear(&reader.row);
    sparse_map_clear(&reader.nodes);
    sparse_map_clear(&reader.earlier);
    array_free(reader.batch);
    array_free(reader.digests);
    return is_read;
}
