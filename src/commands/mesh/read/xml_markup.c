/* The markup of a .vtu or .vtp file. GMarkup gets it a tag at a time and never sees the arrays'
 * data, which is large and, if raw, not XML at all. */
#include "mesh/read/xml.h"

#include <inttypes.h>

const char *const XML_SECTION_NAMES[XML_SECTIONS] = {"Verts", "Lines",  "Polys",     "Strips",
                                                     "Cells", "Points", "PointData", "CellData"};

static const char ENDING[] = "</AppendedData>";
enum { LONGEST_ENDING = 256, MOST_DEPTH = 100 };

/* How many elements are open around each. */
enum { DEPTH_FILE, DEPTH_GRID, DEPTH_PIECE, DEPTH_SECTION, DEPTH_ARRAY, DEPTH_KEY };

typedef struct {
    XmlDocument *document;
    Text rest;
    Place place, tag_place;
    size_t depth;
    bool has_root, is_polydata, is_in_grid, is_at_appended;

    /* The open elements, or NULL. */
    XmlPiece *piece;
    GPtrArray *section;
    XmlArray *array;
    bool is_in_data;
} Markup;

typedef struct {
    const char *name, **keys, **values;
} Tag;

static void array_element_free(gpointer data)
{
    XmlArray *array = data;
    g_strfreev(array->keys);
    g_strfreev(array->values);
    g_free(array);
}

static void piece_free(gpointer data)
{
    XmlPiece *piece = data;
    for (size_t section = 0; section < XML_SECTIONS; section++)
        g_clear_pointer(&piece->arrays[section], g_ptr_array_unref);
    g_free(piece);
}

void xml_document_clear(XmlDocument *document)
{
    g_clear_pointer(&document->bytes, array_free);
    g_clear_pointer(&document->pieces, g_ptr_array_unref);
    g_clear_pointer(&document->roles[0], g_hash_table_unref);
    g_clear_pointer(&document->roles[1], g_hash_table_unref);
    g_clear_pointer(&document->compressor, g_free);
}

const char *xml_attribute(const XmlArray *array, const char *key)
{
    for (size_t i = 0; array->keys[i]; i++)
        if (g_str_equal(array->keys[i], key))
            return array->values[i];
    return NULL;
}

static const char *attribute(Tag tag, const char *key, const char *otherwise)
{
    for (size_t i = 0; tag.keys[i]; i++)
        if (g_str_equal(tag.keys[i], key))
            return tag.values[i];
    return otherwise;
}

bool xml_count(const char *key, const char *value, uint64_t most, uint64_t *count, GError **error)
{
    int64_t number = 0;
    if (!value)
        return fail(error, GRIDREC_ERROR_INVALID, "found no attribute %s", key);
    if (!parse_integer(text_trimmed(text_of(value)), &number) || (uint64_t)number > most)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found %s=\"%s\", expected a number from 0 to %" PRIu64, key,
                    excerpt(text_of(value)).string, most);
    *count = (uint64_t)number;
    return true;
}

Text xml_base64_span(Text text)
{
    const size_t span = strspn(
        text.bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n");
    return (Text){text.bytes, MIN(span, text.length)};
}

/* An attribute with two values, of which the first is the default. */
static bool choose(Tag tag, const char *key, const char *first, const char *second, bool *is_second,
                   GError **error)
{
    const char *value = attribute(tag, key, first);
    *is_second = g_str_equal(value, second);
    return *is_second || g_str_equal(value, first) ||
           fail(error, GRIDREC_ERROR_INVALID, "found %s=\"%s\", expected %s or %s", key,
                excerpt(text_of(value)).string, first, second);
}

static const char *advice_for(const char *type)
{
    if (text_matches(text_of(type), "\\AP?(ImageData|RectilinearGrid|StructuredGrid)\\z"))
        return "; that grid is structured already";
    if (text_matches(text_of(type), "\\A(PUnstructuredGrid|PPolyData|Collection|vtk.*)\\z"))
        return "; this file only lists others, so give one of those, or merge them first";
    return "";
}

static bool open_file(Markup *markup, Tag tag, GError **error)
{
    XmlDocument *document = markup->document;
    if (markup->has_root || !g_str_equal(tag.name, "VTKFile"))
        return fail(error, GRIDREC_ERROR_INVALID, "found <%s>, expected %s",
                    excerpt(text_of(tag.name)).string,
                    markup->has_root ? "the end of the input" : "<VTKFile>");
    markup->has_root = true;
    const char *type = attribute(tag, "type", "");
    markup->is_polydata = g_str_equal(type, "PolyData");
    if (!markup->is_polydata && !g_str_equal(type, "UnstructuredGrid"))
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found a VTK file of type '%s', expected UnstructuredGrid or PolyData%s",
                    excerpt(text_of(type)).string, advice_for(type));
    bool is_wide = false;
    if (!choose(tag, "byte_order", "LittleEndian", "BigEndian", &document->is_big_endian, error) ||
        !choose(tag, "header_type", "UInt32", "UInt64", &is_wide, error))
        return false;
    document->header_type = is_wide ? UINT64_TYPE : UINT32_TYPE;
    const char *compressor = attribute(tag, "compressor", "");
    document->compressor = *compressor ? g_strdup(compressor) : NULL;
    return true;
}

static bool open_grid(Markup *markup, Tag tag, GError **error)
{
    markup->is_in_grid =
        g_str_equal(tag.name, markup->is_polydata ? "PolyData" : "UnstructuredGrid");
    markup->is_at_appended = g_str_equal(tag.name, "AppendedData");
    return !markup->is_at_appended ||
           choose(tag, "encoding", "base64", "raw", &markup->document->is_appended_raw, error);
}

static bool open_piece(Markup *markup, Tag tag, GError **error)
{
    markup->piece = g_new0(XmlPiece, 1);
    markup->piece->place = markup->tag_place;
    g_ptr_array_add(markup->document->pieces, markup->piece);
    for (size_t section = 0; section <= XML_POINTS; section++) {
        if (section != XML_POINTS && markup->is_polydata == (section == VTK_CELLS))
            continue;
        g_autofree char *key = g_strconcat("NumberOf", XML_SECTION_NAMES[section], NULL);
        uint64_t count = 0;
        if (!xml_count(key, attribute(tag, key, section < VTK_CELLS ? "0" : NULL),
                       section == XML_POINTS ? MAX_NODES : MAX_MESH_CELLS, &count, error))
            return false;
        markup->piece->counts[section] = (uint32_t)count;
    }
    return true;
}

static void open_section(Markup *markup, Tag tag)
{
    size_t section = 0;
    while (section < XML_SECTIONS && !g_str_equal(tag.name, XML_SECTION_NAMES[section]))
        section++;
    if (section == XML_SECTIONS)
        return;
    /* Some writers open a section for each array. */
    if (!markup->piece->arrays[section])
        markup->piece->arrays[section] = g_ptr_array_new_with_free_func(array_element_free);
    markup->section = markup->piece->arrays[section];
    markup->is_in_data = section >= XML_POINT_DATA;
    for (size_t i = 0; markup->is_in_data && tag.keys[i]; i++)
        g_hash_table_insert(markup->document->roles[section == XML_CELL_DATA],
                            g_strdup(tag.keys[i]), g_strdup(tag.values[i]));
}

static GStrv copy_strings(const char **strings)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, strings);
    return g_strv_builder_end(builder);
}

static void open_array(Markup *markup, Tag tag)
{
    XmlArray *array = g_new0(XmlArray, 1);
    array->place = array->content_place = markup->tag_place;
    array->keys = copy_strings(tag.keys);
    array->values = copy_strings(tag.values);
    const char *name = xml_attribute(array, "Name");
    array->name = name ? name : "";
    g_ptr_array_add(markup->section, markup->array = array);
}

/* A key such as UNITS_LABEL. Those of ranges only cache what the values say. */
static void drop_information(const Markup *markup, Tag tag)
{
    const char *key = attribute(tag, "name", "a key");
    if (g_str_has_suffix(key, "_RANGE"))
        return;
    g_autofree char *loss = g_strdup_printf("%s of %s", excerpt(text_of(key)).string,
                                            markup->is_in_data ? markup->array->name : "the mesh");
    mesh_file_drop(markup->document->file, loss);
}

static void start_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                          const char **keys, const char **values, gpointer data, GError **error)
{
    Markup *markup = data;
    const Tag tag = {name, keys, values};
    const size_t depth = markup->depth++;
    const bool is_array = g_str_equal(name, "DataArray") || g_str_equal(name, "Array");
    if (depth == MOST_DEPTH)
        set_error(error, GRIDREC_ERROR_INVALID, "found elements nested deeper than the limit of %d",
                  MOST_DEPTH);
    else if (depth == DEPTH_FILE)
        open_file(markup, tag, error);
    else if (depth == DEPTH_GRID)
        open_grid(markup, tag, error);
    else if (depth == DEPTH_PIECE && markup->is_in_grid && g_str_equal(name, "Piece"))
        open_piece(markup, tag, error);
    else if (depth == DEPTH_SECTION && markup->piece && !g_str_equal(name, "FieldData"))
        open_section(markup, tag);
    else if (depth == DEPTH_ARRAY && markup->section && is_array)
        open_array(markup, tag);
    else if (depth == DEPTH_KEY && markup->array && g_str_equal(name, "InformationKey"))
        drop_information(markup, tag);
    else if (is_array) /* field data, which belongs to no point or cell */
        mesh_file_drop(markup->document->file, attribute(tag, "Name", "an array without a name"));
}

static void end_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                        gpointer data, GError **error G_GNUC_UNUSED)
{
    Markup *markup = data;
    const size_t depth = --markup->depth;
    if (depth == DEPTH_PIECE)
        markup->piece = NULL;
    else if (depth == DEPTH_SECTION)
        markup->section = NULL;
    else if (depth == DEPTH_ARRAY)
        markup->array = NULL;
}

static Text take(Markup *markup, size_t length)
{
    const char *start = markup->rest.bytes;
    const char *end = start + length;
    const char *line = start;
    for (const char *feed; (feed = memchr(line, '\n', (size_t)(end - line))); line = feed + 1)
        markup->place = (Place){markup->place.line + 1, 1};
    for (; line < end; line++)
        markup->place.column += (*line & 0xC0) != 0x80;
    markup->rest = text_after(markup->rest, length);
    return (Text){start, length};
}

/* Takes the text before a character, or through it, or else all that is left. */
static Text take_until(Markup *markup, char stop, bool is_included)
{
    const char *found = memchr(markup->rest.bytes, stop, markup->rest.length);
    return take(markup,
                found ? (size_t)(found - markup->rest.bytes) + is_included : markup->rest.length);
}

static Text take_space(Markup *markup)
{
    return take(markup, strspn(markup->rest.bytes, " \t\r\n"));
}

/* The first quoted value that is not UTF-8, in the tag that ends with `text`. A '>' in a value
 * splits a tag into several texts. */
static Text invalid_value(const XmlDocument *document, Text text)
{
    const char *end = text.bytes + text.length;
    const char *start = text.bytes;
    while (start > document->bytes && *start != '<')
        start--;
    const char *first = NULL;
    g_utf8_validate_len(start, (size_t)(end - start), &first);
    const char *last = first;
    while (first > start && !strchr("\"'<>", first[-1]))
        first--;
    while (last < end && !strchr("\"'<", *last))
        last++;
    return (Text){first, (size_t)(last - first)};
}

/* Gives GMarkup a text, or the end of the input if that has no bytes. */
static bool feed(Markup *markup, GMarkupParseContext *context, Text text, GError **error)
{
    const Tokenizer *input = markup->document->file->input;
    g_autoptr(GError) fault = NULL;
    if (text.bytes && memchr(text.bytes, '\0', text.length))
        return fail_at(input, markup->tag_place, error, "found binary data, expected XML");
    if (text.bytes ? g_markup_parse_context_parse(context, text.bytes, (gssize)text.length, &fault)
                   : g_markup_parse_context_end_parse(context, &fault))
        return true;
    if (text.bytes && g_error_matches(fault, G_MARKUP_ERROR, G_MARKUP_ERROR_BAD_UTF8)) {
        const Token value = {invalid_value(markup->document, text), markup->tag_place};
        if (!mesh_file_check_name(markup->document->file, value, error))
            return false;
    }
    /* GMarkup's own messages start with a place, which leaves out the data that it never saw. */
    const char *after_place = fault->domain == G_MARKUP_ERROR ? strstr(fault->message, ": ") : NULL;
    return fail_at(input, markup->tag_place, error, "%s",
                   after_place ? after_place + 2 : fault->message);
}

static bool find_appended(Markup *markup, GError **error)
{
    XmlDocument *document = markup->document;
    take_space(markup);
    if (!text_starts_with(markup->rest, "_"))
        return markup->depth == DEPTH_GRID || text_starts_with(markup->rest, "</") ||
               fail_at(document->file->input, markup->place, error,
                       "found no '_' before the appended data");
    if (document->is_appended_raw &&
        !mesh_file_expect_binary(document->file, markup->tag_place, error))
        return false;
    Text data = text_after(markup->rest, 1);
    /* An array that is cut short must not take the closing tags for its last values. */
    const size_t tail = MIN(data.length, LONGEST_ENDING);
    const char *end = memmem(data.bytes + data.length - tail, tail, ENDING, strlen(ENDING));
    if (end)
        data.length = (size_t)(end - data.bytes);
    document->appended = document->is_appended_raw ? data : xml_base64_span(data);
    return true;
}

static bool parse(XmlDocument *document, GError **error)
{
    static const GMarkupParser parser = {.start_element = start_element,
                                         .end_element = end_element};
    Markup markup = {
        .document = document, .rest = {document->bytes, document->length}, .place = {1, 1}};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &markup, NULL);
    while (markup.rest.length && !markup.is_at_appended) {
        if (markup.array && !markup.array->content.bytes) {
            markup.array->content_place = markup.place;
            markup.array->content = take_until(&markup, '<', false);
        } else if (!feed(&markup, context, take_space(&markup), error)) {
            return false;
        }
        markup.tag_place = markup.place;
        if (!feed(&markup, context, take_until(&markup, '>', true), error))
            return false;
    }
    if (markup.is_at_appended)
        return find_appended(&markup, error);
    markup.tag_place = markup.place;
    return feed(&markup, context, (Text){0}, error);
}

/* Appended arrays may lie in any order, so all must be at hand. */
static bool load(XmlDocument *document, GError **error)
{
    Tokenizer *input = document->file->input;
    if (input->source.is_regular_file &&
        !array_reserve(&document->bytes, (size_t)input->source.size + 1, error))
        return false;
    for (Text block;; document->length += block.length) {
        if (!tokenizer_take_bytes(input, SIZE_MAX, &block, error) ||
            !array_reserve(&document->bytes, document->length + block.length + 1, error))
            return false;
        if (!block.length)
            return true;
        memcpy(document->bytes + document->length, block.bytes, block.length);
    }
}

bool xml_read_document(XmlDocument *document, GError **error)
{
    document->pieces = g_ptr_array_new_with_free_func(piece_free);
    for (size_t i = 0; i < G_N_ELEMENTS(document->roles); i++)
        document->roles[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return load(document, error) && parse(document, error);
}
