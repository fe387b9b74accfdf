/* A number that outgrows its field is all ones there, and stands in a Zip64 record instead. */
#include "mesh/write/zip.h"

enum {
    LOCAL_HEADER = 0x04034B50,
    DIRECTORY_ENTRY = 0x02014B50,
    ZIP64_END = 0x06064B50,
    ZIP64_LOCATOR = 0x07064B50,
    DIRECTORY_END = 0x06054B50,
};
enum { PLAIN_VERSION = 20, ZIP64_VERSION = 45, ZIP64_EXTRA = 1, NAMES_ARE_UTF8 = 1 << 11 };
enum { MADE_ON_UNIX = 3 << 8, FILE_MODE = 0100644, FIRST_DAY_OF_1980 = 1 << 5 | 1 };

/* For any record but its name, with what put_little_endian() may overwrite. */
enum { ENTRY_ROOM = 46 + 28 + 8, END_ROOM = 56 + 20 + 22 + 8 };

typedef struct {
    Text name;
    uint64_t size, offset;
    uint32_t crc;
    bool is_large;
} Member;

void zip_clear(Zip *zip)
{
    g_clear_pointer(&zip->directory, array_free);
}

static void fill_crc_tables(Zip *zip)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (size_t slice = 0; slice < CRC_SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++)
                crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
            zip->crc_tables[slice][byte] = crc;
        }
    }
}

/* Eight bytes a step: table k has the effect of a byte with k more behind it. */
static uint32_t crc_of(const Zip *zip, Text text)
{
    uint32_t crc = UINT32_MAX;
    for (; text.length >= CRC_SLICES; text = text_after(text, CRC_SLICES)) {
        uint64_t word = 0;
        memcpy(&word, text.bytes, sizeof word);
        word = GUINT64_FROM_LE(word) ^ crc;
        crc = 0;
        for (size_t i = 0; i < CRC_SLICES; i++)
            crc ^= zip->crc_tables[CRC_SLICES - 1 - i][word >> 8 * i & 0xFF];
    }
    for (size_t i = 0; i < text.length; i++)
        crc = crc >> 8 ^ zip->crc_tables[0][(crc ^ (uint8_t)text.bytes[i]) & 0xFF];
    return ~crc;
}

bool zip_begin(Zip *zip, Writer *output, size_t members, size_t name_bytes, GError **error)
{
    zip->output = output;
    zip->offset = zip->members = 0;
    fill_crc_tables(zip);
    zip->directory = array_new(char, (members * ENTRY_ROOM) + name_bytes + END_ROOM, error);
    zip->directory_end = zip->directory;
    return zip->directory != NULL;
}

/* The fields that a member's two records share. */
static char *put_description(char *out, const Member *member, size_t large_numbers)
{
    out = put_little_endian(out, member->is_large ? ZIP64_VERSION : PLAIN_VERSION, 2);
    out = put_little_endian(out, NAMES_ARE_UTF8, 2);
    out = put_little_endian(out, 0, 4); /* stored, at midnight */
    out = put_little_endian(out, FIRST_DAY_OF_1980, 2);
    out = put_little_endian(out, member->crc, 4);
    for (int i = 0; i < 2; i++)
        out = put_little_endian(out, member->is_large ? UINT32_MAX : member->size, 4);
    out = put_little_endian(out, member->name.length, 2);
    return put_little_endian(out, member->is_large ? 4 + 8 * large_numbers : 0, 2);
}

static char *put_name_and_extra(char *out, const Member *member, size_t large_numbers)
{
    memcpy(out, member->name.bytes, member->name.length);
    out += member->name.length;
    if (!member->is_large)
        return out;
    out = put_little_endian(out, ZIP64_EXTRA, 2);
    out = put_little_endian(out, 8 * large_numbers, 2);
    for (size_t i = 0; i < large_numbers; i++)
        out = put_little_endian(out, i < 2 ? member->size : member->offset, 8);
    return out;
}

void zip_add(Zip *zip, Text name, Text content)
{
    const Member member = {name, content.length, zip->offset, crc_of(zip, content),
                           zip->offset >= UINT32_MAX || content.length >= UINT32_MAX};
    /* The header is put together where the longer entry then goes. */
    char *out = put_little_endian(zip->directory_end, LOCAL_HEADER, 4);
    out = put_name_and_extra(put_description(out, &member, 2), &member, 2);
    const Text header = {zip->directory_end, (size_t)(out - zip->directory_end)};
    write_text(zip->output, header);
    write_text(zip->output, content);
    zip->offset += header.length + content.length;
    zip->members++;

    out = put_little_endian(zip->directory_end, DIRECTORY_ENTRY, 4);
    out = put_little_endian(out, MADE_ON_UNIX | ZIP64_VERSION, 2);
    out = put_description(out, &member, 3);
    out = put_little_endian(out, 0, 6); /* no comment, the first disk, binary */
    out = put_little_endian(out, (uint64_t)FILE_MODE << 16, 4);
    out = put_little_endian(out, member.is_large ? UINT32_MAX : member.offset, 4);
    zip->directory_end = put_name_and_extra(out, &member, 3);
}

static char *put_zip64_end(char *out, const Zip *zip, uint64_t size)
{
    out = put_little_endian(out, ZIP64_END, 4);
    out = put_little_endian(out, 44, 8); /* the bytes of the record that follow */
    out = put_little_endian(out, MADE_ON_UNIX | ZIP64_VERSION, 2);
    out = put_little_endian(out, ZIP64_VERSION, 2);
    out = put_little_endian(out, 0, 8); /* the first disk, twice */
    for (int i = 0; i < 2; i++)
        out = put_little_endian(out, zip->members, 8);
    out = put_little_endian(out, size, 8);
    out = put_little_endian(out, zip->offset, 8);

    out = put_little_endian(out, ZIP64_LOCATOR, 4);
    out = put_little_endian(out, 0, 4); /* the first disk */
    out = put_little_endian(out, zip->offset + size, 8);
    return put_little_endian(out, 1, 4); /* of one */
}

void zip_end(Zip *zip)
{
    char *out = zip->directory_end;
    const uint64_t size = (uint64_t)(out - zip->directory);
    if (zip->members >= UINT16_MAX || zip->offset + size >= UINT32_MAX)
        out = put_zip64_end(out, zip, size);
    out = put_little_endian(out, DIRECTORY_END, 4);
    out = put_little_endian(out, 0, 4); /* the first disk, twice */
    for (int i = 0; i < 2; i++)
        out = put_little_endian(out, MIN(zip->members, UINT16_MAX), 2);
    out = put_little_endian(out, MIN(size, UINT32_MAX), 4);
    out = put_little_endian(out, MIN(zip->offset, UINT32_MAX), 4);
    out = put_little_endian(out, 0, 2); /* no comment */
    write_text(zip->output, (Text){zip->directory, (size_t)(out - zip->directory)});
}
