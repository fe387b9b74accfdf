#include "io/decode.h"

enum { CHUNK_BYTES = 256 };

GIConv decoder_open(const char *encoding, GError **error)
{
    GIConv decoder = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder != -1)
        return decoder;
    set_error(error, GRIDREC_ERROR_SYSTEM, "cannot load the system's converter for %s", encoding);
    return NULL;
}

void decoder_close(GIConv decoder)
{
    g_iconv_close(decoder);
}

size_t decode_into(GIConv decoder, Text *text, char *buffer, size_t capacity)
{
    /* g_iconv() moves this pointer, but does not write through it. */
    union {
        const char *bytes;
        char *unqualified;
    } input = {text->bytes};
    size_t room = capacity;
    if (text->length)
        g_iconv(decoder, &input.unqualified, &text->length, &buffer, &room);
    text->bytes = input.bytes;
    return capacity - room;
}

Text decode_append(GIConv decoder, Text text, GString *decoded)
{
    char chunk[CHUNK_BYTES];
    for (size_t length = 0; (length = decode_into(decoder, &text, chunk, sizeof chunk));)
        g_string_append_len(decoded, chunk, (gssize)length);
    return text;
}

bool decode_stray_bytes(GIConv *decoder, Text *text, GString *storage, GError **error)
{
    const char *stray = NULL;
    Text rest = *text;
    g_string_truncate(storage, 0);
    while (!g_utf8_validate_len(rest.bytes, rest.length, &stray)) {
        if (!*decoder && !(*decoder = decoder_open("WINDOWS-1252", error)))
            return false;
        g_string_append_len(storage, rest.bytes, stray - rest.bytes);
        /* As on Windows, the five bytes without a meaning stand for control characters. */
        if (decode_append(*decoder, (Text){stray, 1}, storage).length)
            g_string_append_unichar(storage, (guchar)*stray);
        rest = text_after(rest, (size_t)(stray - rest.bytes) + 1);
    }
    if (storage->len)
        *text = text_in(g_string_append_len(storage, rest.bytes, (gssize)rest.length));
    return true;
}
