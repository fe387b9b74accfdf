/* A zip archive of stored members, written in one pass. Equal members give equal bytes. */
#pragma once

#include "io/writer.h"

enum { CRC_SLICES = 8 };

typedef struct {
    Writer *output;
    uint64_t offset, members;
    char *directory, *directory_end;
    uint32_t crc_tables[CRC_SLICES][256];
} Zip;

void zip_clear(Zip *zip);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Zip, zip_clear)

/* Takes all the memory that so many members need, with names of `name_bytes` in all, so that
 * nothing fails halfway. */
bool zip_begin(Zip *zip, Writer *output, size_t members, size_t name_bytes, GError **error);

/* The name is UTF-8, and shorter than 64 KiB. */
void zip_add(Zip *zip, Text name, Text content);

void zip_end(Zip *zip);

/* Stores the low `bytes` of a number, lowest first, and returns their end. It may overwrite eight
 * bytes. */
static inline char *put_little_endian(char *out, uint64_t number, size_t bytes)
{
    number = GUINT64_TO_LE(number);
    memcpy(out, &number, sizeof number);
    return out + bytes;
}
