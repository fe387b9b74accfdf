/* The values of a DataArray element: their type, where they lie, and those that are text. */
#include "mesh/read/xml.h"

#include <inttypes.h>

enum { MOST_COMPONENTS = 1 << 16 };

const NumberType *xml_type(const XmlArray *array)
{
    const char *name = xml_attribute(array, "type");
    if (!name || g_ascii_strcasecmp(name, "Bit") == 0)
        return NULL;
    g_autofree char *legacy_name = g_strconcat("vtktype", name, NULL);
    return number_type_named(text_of(legacy_name));
}

bool xml_components(const XmlDocument *document, const XmlArray *array, uint32_t *components,
                    GError **error)
{
    const char *value = xml_attribute(array, "NumberOfComponents");
    uint64_t count = 1;
    if (value && *value && !xml_count("NumberOfComponents", value, MOST_COMPONENTS, &count, error))
        return located(false, document->file->input, array->place, error);
    *components = (uint32_t)MAX(count, 1); /* as in VTK */
    return true;
}

static bool open_appended(XmlStream *stream, GError **error)
{
    const XmlDocument *document = stream->document;
    uint64_t offset = 0;
    if (!document->appended.bytes)
        return fail_in_array(stream, error, "found no %s in the file", "appended data");
    if (!xml_count("offset", xml_attribute(stream->array, "offset"), document->appended.length,
                   &offset, error))
        return located(false, document->file->input, stream->place, error);
    stream->is_appended = true;
    stream->encoding = document->is_appended_raw ? XML_RAW : XML_BASE64;
    stream->rest = text_after(document->appended, (size_t)offset);
    return xml_open_binary(stream, error);
}

bool xml_open(XmlStream *stream, XmlDocument *document, const XmlArray *array, uint64_t count,
              GError **error)
{
    *stream = (XmlStream){.document = document,
                          .array = array,
                          .type = xml_type(array),
                          .count = count,
                          .rest = array->content.bytes ? array->content : text_of(""),
                          .place = array->place};
    const char *format = xml_attribute(array, "format");
    if (!stream->type)
        return fail_in_array(stream, error, "found no type of number, such as %s", "Float32");
    /* As in VTK, an offset means appended data, and whatever is not binary is text. */
    if (g_strcmp0(format, "appended") == 0 ||
        (document->appended.bytes && xml_attribute(array, "offset")))
        return open_appended(stream, error);
    if (g_strcmp0(format, "binary") == 0) {
        const size_t span = xml_base64_span(stream->rest).length;
        if (span < stream->rest.length)
            return fail_in_array(stream, error, "found the byte 0x%02X, expected base64",
                                 (guchar)stream->rest.bytes[span]);
        stream->encoding = XML_BASE64;
        return xml_open_binary(stream, error);
    }
    stream->place = array->content_place;
    return true;
}

void xml_stream_clear(XmlStream *stream)
{
    g_clear_pointer(&stream->inflater, inflater_free);
}

/* Moves to the next word, and shows it. It is empty at the end. */
static Text next_word(Text *rest, Place *place)
{
    for (; rest->length && g_ascii_isspace(*rest->bytes); *rest = text_after(*rest, 1))
        *place = *rest->bytes == '\n' ? (Place){place->line + 1, 1}
                                      : (Place){place->line, place->column + 1};
    Text word = {rest->bytes, 0};
    while (word.length < rest->length && !g_ascii_isspace(word.bytes[word.length]))
        word.length++;
    return word;
}

static bool parse_value(Text word, const NumberType *type, Value *value)
{
    /* The bits of a large unsigned number look negative too, so the sign is told by the text. */
    return parse_number(word, type, value) && number_fits(type, *value) &&
           (type->is_signed || !value->integer || *word.bytes != '-');
}

void xml_note_surplus(const XmlStream *stream)
{
    const Tokenizer *input = stream->document->file->input;
    if (!stream->document->has_noted_surplus)
        monitor_note(input->monitor,
                     "%s:%" PRIu64 ": array '%s' has more values than the %" PRIu64
                     " that its piece counts; skipped the surplus, here and in any later array",
                     input->source.name, stream->array->place.line,
                     excerpt(text_of(stream->array->name)).string, stream->count);
    stream->document->has_noted_surplus = true;
}

static bool read_text(XmlStream *stream, Value *values, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        const Text word = next_word(&stream->rest, &stream->place);
        if (!word.length)
            return fail_in_array(stream, error, "found %" PRIu64 " value%s, expected %" PRIu64,
                                 stream->done + i, plural(stream->done + i), stream->count);
        if (!parse_value(word, stream->type, &values[i]))
            return fail_in_array(stream, error, "found '%s', expected a number of type %s",
                                 excerpt(word).string, stream->type->xml_name);
        stream->rest = text_after(stream->rest, word.length);
        stream->place.column += word.length;
    }
    Place after = stream->place;
    if (stream->done + count == stream->count && next_word(&stream->rest, &after).length)
        xml_note_surplus(stream);
    return true;
}

bool xml_read(XmlStream *stream, Value *values, size_t count, GError **error)
{
    assert(count <= xml_batch(stream));
    if (!(stream->encoding == XML_TEXT ? read_text : xml_read_binary)(stream, values, count, error))
        return false;
    stream->done += count;
    return true;
}
