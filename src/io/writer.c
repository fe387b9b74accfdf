#include "io/writer.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* Ten digits and a separator, with room for the eight-byte store that writes the last of them. */
enum { NUMBER_ROOM = 16 };

static Writer *writer_new(const char *name, int descriptor, GString *string)
{
    /* Not zeroed, so that a short answer touches only one page of the buffer. */
    Writer *writer = g_new(Writer, 1);
    writer->name = name;
    writer->descriptor = descriptor;
    writer->string = string;
    writer->trouble = 0;
    writer->used = 0;
    return writer;
}

Writer *writer_to_descriptor(const char *name, int descriptor)
{
    return writer_new(name, descriptor, NULL);
}

Writer *writer_to_string(GString *string)
{
    return writer_new("memory", -1, string);
}

bool writer_flush(Writer *writer, GError **error)
{
    Text rest = {writer->buffer, writer->used};
    writer->used = 0;
    if (writer->string) {
        g_string_append_len(writer->string, rest.bytes, (gssize)rest.length);
        return true;
    }
    while (rest.length && !writer->trouble) {
        const ssize_t written = write(writer->descriptor, rest.bytes, rest.length);
        if (written >= 0)
            rest = text_after(rest, (size_t)written);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){writer->descriptor, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            writer->trouble = errno;
    }
    return !writer->trouble || fail_system(error, writer->trouble, "write", writer->name);
}

void write_text(Writer *writer, Text text)
{
    while (text.length) {
        if (writer->used == WRITER_BYTES)
            writer_flush(writer, NULL);
        const size_t length = MIN(text.length, WRITER_BYTES - writer->used);
        memcpy(writer->buffer + writer->used, text.bytes, length);
        writer->used += length;
        text = text_after(text, length);
    }
}

void write_spaces(Writer *writer, size_t count)
{
    while (count--)
        write_char(writer, ' ');
}

void write_format(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *formatted = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_string(writer, formatted);
}

/* The eight digits of a number below 10^8, a byte each, the first one lowest. It halves the
 * number three times, dividing all the parts at once by multiplying with reciprocals. */
static inline uint64_t eight_digits(uint32_t number)
{
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

static inline char *put_digits(char *out, uint64_t digits, size_t skipped)
{
    const uint64_t bytes = GUINT64_TO_LE((digits | 0x3030303030303030) >> 8 * skipped);
    memcpy(out, &bytes, sizeof bytes);
    return out + 8 - skipped;
}

static inline char *put_short_number(char *out, uint32_t number)
{
    const uint64_t digits = eight_digits(number);
    return put_digits(out, digits, (size_t)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8);
}

static inline char *put_number(char *out, uint32_t number)
{
    if (G_LIKELY(number < 100000000))
        return put_short_number(out, number);
    out = put_short_number(out, number / 100000000);
    return put_digits(out, eight_digits(number % 100000000), 0);
}

/* Where to write at least one number. */
static char *number_room(Writer *writer)
{
    if (WRITER_BYTES - writer->used < NUMBER_ROOM)
        writer_flush(writer, NULL);
    return writer->buffer + writer->used;
}

void write_number(Writer *writer, uint32_t number)
{
    char *out = number_room(writer);
    writer->used += (size_t)(put_number(out, number) - out);
}

void write_large_number(Writer *writer, uint64_t number)
{
    if (number <= UINT32_MAX)
        write_number(writer, (uint32_t)number);
    else
        write_format(writer, "%" G_GUINT64_FORMAT, (guint64)number);
}

/* The separator is ", " or " ". */
static void write_row(Writer *writer, const NumberTable *table, size_t row, bool has_commas)
{
    const uint32_t *item = table->items + row * table->columns;
    const uint32_t *const end = item + table->columns;
    const uint32_t shift = table->shift;
    const uint32_t mask = table->mask;
    while (item < end) {
        char *out = number_room(writer);
        const size_t room = (WRITER_BYTES - writer->used) / NUMBER_ROOM;
        for (const uint32_t *stop = item + MIN(room, (size_t)(end - item)); item < stop; item++) {
            out = put_number(out, *item >> shift & mask);
            *out = ',';
            out += has_commas;
            *out++ = ' ';
        }
        writer->used = (size_t)(out - writer->buffer);
    }
    writer->used -= has_commas ? 2 : 1;
}

void write_table(Writer *writer, NumberTable table)
{
    for (size_t row = 0; row < table.rows && !writer->trouble; row++) {
        write_row(writer, &table, row, false);
        write_char(writer, '\n');
    }
}

void write_json_table(Writer *writer, NumberTable table)
{
    write_char(writer, '[');
    for (size_t row = 0; row < table.rows && !writer->trouble; row++) {
        write_string(writer, row ? ", [" : "[");
        write_row(writer, &table, row, true);
        write_char(writer, ']');
    }
    write_char(writer, ']');
}
