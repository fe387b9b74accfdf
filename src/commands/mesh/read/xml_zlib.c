/* A compressed array is cut into blocks, each a zlib stream. Its header gives their number, their
 * size, the last one's size if that is smaller, and then what each takes when compressed. */
#include "mesh/read/xml.h"

#include <inttypes.h>
#include <zlib.h>

struct Inflater {
    z_stream zlib;
    uint64_t blocks, block_size, last_size;
    uint64_t *stored_sizes;
    uint64_t begun;                      /* blocks */
    uint64_t stored_left, inflated_left; /* of the last of those */
    guchar input[XML_DECODED_BYTES];
};

void inflater_free(Inflater *inflater)
{
    inflateEnd(&inflater->zlib);
    array_free(inflater->stored_sizes);
    g_free(inflater);
}

static bool fail_for_memory(GError **error)
{
    return fail(error, GRIDREC_ERROR_SYSTEM, "out of memory: no room for zlib");
}

/* UINT64_MAX if the header makes no sense. */
static uint64_t inflated_size(const Inflater *inflater)
{
    guint64 size = 0;
    if (!inflater->blocks)
        return 0;
    return g_uint64_checked_mul(&size, inflater->blocks - 1, inflater->block_size) &&
                   g_uint64_checked_add(&size, size, inflater->last_size)
               ? size
               : UINT64_MAX;
}

bool xml_open_zlib(XmlStream *stream, GError **error)
{
    Inflater *inflater = stream->inflater = g_new0(Inflater, 1);
    if (inflateInit(&inflater->zlib) != Z_OK)
        return fail_for_memory(error);
    if (!xml_take_size(stream, &inflater->blocks, error) ||
        !xml_take_size(stream, &inflater->block_size, error) ||
        !xml_take_size(stream, &inflater->last_size, error))
        return false;
    if (!inflater->last_size)
        inflater->last_size = inflater->block_size;
    if (!xml_check_size(stream, inflated_size(inflater), INT64_MAX, error))
        return false;
    for (size_t block = 0; block < inflater->blocks; block++)
        if (!array_reserve(&inflater->stored_sizes, block + 1, error) ||
            !xml_take_size(stream, &inflater->stored_sizes[block], error))
            return false;
    return true;
}

static bool fail_in_block(const XmlStream *stream, const char *fault, GError **error)
{
    return fail_in_array(stream, error, "found damaged zlib data in block %" PRIu64 ": %s",
                         stream->inflater->begun, fault);
}

/* Fills the output from the block at hand. The block's last bytes also take it through its end,
 * where the checksum is. */
static bool inflate_part(XmlStream *stream, guchar *bytes, size_t length, GError **error)
{
    Inflater *inflater = stream->inflater;
    z_stream *zlib = &inflater->zlib;
    zlib->next_out = bytes;
    zlib->avail_out = (uInt)length;
    inflater->inflated_left -= length;
    while (zlib->avail_out || !inflater->inflated_left) {
        if (!zlib->avail_in) {
            zlib->next_in = inflater->input;
            zlib->avail_in = (uInt)MIN(inflater->stored_left, sizeof inflater->input);
            inflater->stored_left -= zlib->avail_in;
            if (!xml_take(stream, inflater->input, zlib->avail_in, error))
                return false;
        }
        const int status = inflate(zlib, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return fail_for_memory(error);
        if (status == Z_STREAM_END && !zlib->avail_out && !inflater->inflated_left &&
            !zlib->avail_in && !inflater->stored_left)
            break;
        if (status != Z_OK)
            return fail_in_block(stream, zlib->msg ? zlib->msg : "its size is not the header's",
                                 error);
    }
    return true;
}

/* Surplus values lie before the checksum of those that were wanted. */
static bool finish_block(XmlStream *stream, GError **error)
{
    guchar surplus[XML_DECODED_BYTES];
    while (stream->inflater->inflated_left)
        if (!inflate_part(stream, surplus,
                          (size_t)MIN(sizeof surplus, stream->inflater->inflated_left), error))
            return false;
    return true;
}

bool xml_inflate(XmlStream *stream, guchar *bytes, size_t length, GError **error)
{
    Inflater *inflater = stream->inflater;
    const bool is_last = length == (stream->count - stream->done) * stream->type->bytes;
    for (size_t part = 0; length; bytes += part, length -= part) {
        if (!inflater->inflated_left) {
            assert(inflater->begun < inflater->blocks);
            inflateReset(&inflater->zlib);
            inflater->stored_left = inflater->stored_sizes[inflater->begun++];
            inflater->inflated_left =
                inflater->begun == inflater->blocks ? inflater->last_size : inflater->block_size;
        }
        part = (size_t)MIN(length, inflater->inflated_left);
        if (!inflate_part(stream, bytes, part, error))
            return false;
    }
    return !is_last || finish_block(stream, error);
}
