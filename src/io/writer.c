#include "io/writer.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* Ten digits and what follows them, with room for the eight-byte store that writes the last. */
enum { NUMBER_ROOM = 16 };

/* How much of a table a thread prints at a time. */
enum { PIECE_ITEMS = WRITER_BYTES / NUMBER_ROOM, PIECES_WORTH_A_THREAD = 4 };

static Writer *writer_new(const char *name, int descriptor, GString *string)
{
    /* Not zeroed, so that a short answer touches only one page of the buffer. */
    Writer *writer = g_new(Writer, 1);
    writer->name = name;
    writer->descriptor = descriptor;
    writer->string = string;
    writer->team = NULL;
    writer->trouble = 0;
    writer->used = 0;
    writer->has_sent = false;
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

static void send(Writer *writer, Text rest)
{
    writer->has_sent |= rest.length > 0;
    if (writer->string) {
        g_string_append_len(writer->string, rest.bytes, (gssize)rest.length);
        return;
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
}

bool writer_flush(Writer *writer, GError **error)
{
    send(writer, (Text){writer->buffer, writer->used});
    writer->used = 0;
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

/* Prints the items from `begin` up to `end`, each with what follows it, and returns the end. */
static char *put_items(char *out, const NumberTable *table, bool is_json, size_t begin, size_t end)
{
    const uint32_t *const items = table->items;
    const uint32_t shift = table->shift;
    const uint32_t mask = table->mask;
    for (size_t at = begin, row_end = begin - begin % table->columns; at < end;) {
        row_end += table->columns;
        for (const size_t stop = MIN(row_end, end); at < stop; at++) {
            out = put_number(out, items[at] >> shift & mask);
            *out = ',';
            out += is_json;
            *out++ = ' ';
        }
        if (at == row_end)
            out = !is_json ? g_stpcpy(out - 1, "\n")
                           : g_stpcpy(out - 2, at < table->rows * table->columns ? "], [" : "]");
    }
    return out;
}

typedef struct {
    Writer *writer;
    const NumberTable *table;
    bool is_json;
    size_t threads;
    char *buffers; /* one a thread; pieces end in order, so no two that run at once meet in one */
} TableJob;

static void send_piece(void *data, size_t index)
{
    const TableJob *job = data;
    const size_t begin = index * PIECE_ITEMS;
    char *buffer = job->buffers + index % job->threads * WRITER_BYTES;
    const char *end = put_items(buffer, job->table, job->is_json, begin,
                                MIN(begin + PIECE_ITEMS, job->table->rows * job->table->columns));
    team_begin_turn(job->writer->team, index);
    send(job->writer, (Text){buffer, (size_t)(end - buffer)});
    team_end_turn(job->writer->team);
}

static void write_items(Writer *writer, const NumberTable *table, bool is_json)
{
    const size_t count = table->rows * table->columns;
    const size_t pieces = (count + PIECE_ITEMS - 1) / PIECE_ITEMS;
    const bool is_shared = team_shares(writer->team, pieces, PIECES_WORTH_A_THREAD) > 1;
    const size_t threads = is_shared ? team_shares(writer->team, pieces, 1) : 1;
    auto_array char *buffers = is_shared ? array_allocate(threads, WRITER_BYTES, NULL) : NULL;
    if (buffers) {
        writer_flush(writer, NULL);
        team_run(writer->team, pieces, send_piece,
                 &(TableJob){writer, table, is_json, threads, buffers});
        return;
    }
    for (size_t at = 0, end = 0; at < count && !writer->trouble; at = end) {
        char *out = number_room(writer);
        end = MIN(count, at + (WRITER_BYTES - writer->used) / NUMBER_ROOM);
        writer->used = (size_t)(put_items(out, table, is_json, at, end) - writer->buffer);
    }
}

void write_table(Writer *writer, NumberTable table)
{
    write_items(writer, &table, false);
}

void write_json_table(Writer *writer, NumberTable table)
{
    write_string(writer, table.rows ? "[[" : "[");
    write_items(writer, &table, true);
    write_char(writer, ']');
}
