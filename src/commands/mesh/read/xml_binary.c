/* A binary array: its size in bytes and then its values, raw or in base64. */
#include "mesh/read/xml.h"

#include <inttypes.h>

static bool take_stored(XmlStream *stream, size_t most, Text *stored, GError **error)
{
    XmlDocument *document = stream->document;
    if (!stream->rest.length)
        return fail_in_array(stream, error, "found the end of the %s data, expected more",
                             stream->encoding == XML_RAW ? "raw" : "base64");
    *stored = (Text){stream->rest.bytes, MIN(most, stream->rest.length)};
    stream->rest = text_after(stream->rest, stored->length);
    /* Arrays that shared their bytes would let a small file fill any memory. */
    document->appended_taken += stream->is_appended ? stored->length : 0;
    return document->appended_taken <= document->appended.length ||
           fail_in_array(stream, error, "found arrays that overlap in the %s", "appended data");
}

/* Decodes no further than it must. Padding may come midway, as headers are often encoded apart. */
static bool take_base64(XmlStream *stream, size_t most, Text *bytes, GError **error)
{
    while (stream->decoded_start == stream->decoded_end) {
        Text stored;
        if (!take_stored(stream, (MIN(most, XML_DECODED_BYTES) + 2) / 3 * 4, &stored, error))
            return false;
        stream->decoded_start = 0;
        stream->decoded_end = g_base64_decode_step(stored.bytes, stored.length, stream->decoded,
                                                   &stream->base64_state, &stream->base64_bits);
    }
    *bytes = (Text){(const char *)stream->decoded + stream->decoded_start,
                    MIN(most, stream->decoded_end - stream->decoded_start)};
    stream->decoded_start += bytes->length;
    return true;
}

bool xml_take(XmlStream *stream, guchar *bytes, size_t length, GError **error)
{
    for (Text part; length; bytes += part.length, length -= part.length) {
        if (!(stream->encoding == XML_RAW ? take_stored : take_base64)(stream, length, &part,
                                                                       error))
            return false;
        memcpy(bytes, part.bytes, part.length);
    }
    return true;
}

static inline uint64_t bits_at(const guchar *bytes, size_t width, bool is_big_endian)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, width);
    return is_big_endian ? GUINT64_FROM_BE(bits) >> (64 - 8 * width) : GUINT64_FROM_LE(bits);
}

bool xml_take_size(XmlStream *stream, uint64_t *size, GError **error)
{
    guchar bytes[sizeof *size] = {0};
    const size_t width = stream->document->header_type->bytes;
    if (!xml_take(stream, bytes, width, error))
        return false;
    *size = bits_at(bytes, width, stream->document->is_big_endian);
    return true;
}

bool xml_check_size(const XmlStream *stream, uint64_t bytes, uint64_t room, GError **error)
{
    const uint64_t width = stream->type->bytes;
    const uint64_t expected = stream->count * width;
    bool is_surplus = bytes > expected && bytes <= room && bytes % width == 0;
    /* The size of as many wider numbers means a wrong type, whose values would be garbage. */
    for (uint64_t wider = 2 * width; wider <= sizeof(Value); wider *= 2)
        is_surplus &= bytes != stream->count * wider;
    if (is_surplus)
        xml_note_surplus(stream);
    return bytes == expected || is_surplus ||
           fail_in_array(stream, error,
                         "found a size of %" PRIu64 " bytes, expected %" PRIu64 " for %" PRIu64
                         " value%s",
                         bytes, expected, stream->count, plural(stream->count));
}

bool xml_open_binary(XmlStream *stream, GError **error)
{
    const char *compressor = stream->document->compressor;
    uint64_t bytes = 0;
    if (!compressor)
        return xml_take_size(stream, &bytes, error) &&
               xml_check_size(stream, bytes, stream->rest.length, error);
    if (g_str_equal(compressor, "vtkZLibDataCompressor"))
        return xml_open_zlib(stream, error);
    return fail_in_array(stream, error,
                         "found data compressed by %s, which is not read; save the file with zlib "
                         "or without compression",
                         excerpt(text_of(compressor)).string);
}

/* Each call has a constant width, for which the compiler makes a loop of plain loads. */
static inline void widen(const guchar *bytes, size_t width, bool is_big_endian, Value *values,
                         size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i].integer = (int64_t)bits_at(bytes + i * width, width, is_big_endian);
}

static void convert(const guchar *bytes, const NumberType *type, bool is_big_endian, Value *values,
                    size_t count)
{
    if (type->bytes == 8) {
        widen(bytes, 8, is_big_endian, values, count);
        return;
    }
    if (type->bytes == 4)
        widen(bytes, 4, is_big_endian, values, count);
    else if (type->bytes == 2)
        widen(bytes, 2, is_big_endian, values, count);
    else
        widen(bytes, 1, is_big_endian, values, count);

    if (type->is_real) {
        for (size_t i = 0; i < count; i++) {
            float real = 0;
            memcpy(&real, &(uint32_t){(uint32_t)values[i].integer}, sizeof real);
            values[i].real = real;
        }
    } else if (type->is_signed) {
        const int64_t sign = (INT64_C(1) << 8 * type->bytes) / 2;
        for (size_t i = 0; i < count; i++)
            values[i].integer = (values[i].integer ^ sign) - sign;
    }
}

bool xml_read_binary(XmlStream *stream, Value *values, size_t count, GError **error)
{
    guchar bytes[XML_BATCH * sizeof(Value)];
    if (!(stream->inflater ? xml_inflate : xml_take)(stream, bytes, count * stream->type->bytes,
                                                     error))
        return false;
    convert(bytes, stream->type, stream->document->is_big_endian, values, count);
    return true;
}
