/* Other encodings to UTF-8, all through GLib's converter. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* NULL if the system cannot convert from that encoding. */
GIConv decoder_open(const char *encoding, GError **error);
void decoder_close(GIConv decoder);

/* Takes whole characters off `text` for as long as they are valid and fit, and returns how many
 * bytes of `buffer` they fill. */
size_t decode_into(GIConv decoder, Text *text, char *buffer, size_t capacity);

/* Appends all that it can, and returns the rest, which starts with a broken or cut character. */
Text decode_append(GIConv decoder, Text text, GString *decoded);

/* Replaces a text that is not all UTF-8 by a copy in `storage`, in which each stray byte is read as
 * Windows-1252. `*decoder` starts as NULL, and is opened when it is first needed. */
bool decode_stray_bytes(GIConv *decoder, Text *text, GString *storage, GError **error);
