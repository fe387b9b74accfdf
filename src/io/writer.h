/* The one buffered writer. The first failure sticks, later writes do nothing, and writer_flush()
 * reports it, so that callers need not check each write. */
#pragma once

#include "base/array.h"
#include "base/team.h"
#include "base/text.h"

enum { WRITER_BYTES = 1 << 16 };

typedef struct {
    const char *name;
    int descriptor;
    GString *string; /* if not NULL, it takes the bytes instead of the descriptor */
    Team *team;      /* NULL at first; the owner may set it, to share out large tables */
    int trouble;     /* an errno value */
    size_t used;
    bool has_sent;
    char buffer[WRITER_BYTES];
} Writer;

/* All three are borrowed. Free the writer with g_free(). */
Writer *writer_to_descriptor(const char *name, int descriptor);
Writer *writer_to_string(GString *string);

bool writer_flush(Writer *writer, GError **error);

static inline bool writer_is_empty(const Writer *writer)
{
    return !writer->used && !writer->has_sent;
}

void write_text(Writer *writer, Text text);
void write_number(Writer *writer, uint32_t number);

void write_large_number(Writer *writer, uint64_t number);
void write_spaces(Writer *writer, size_t count);

/* For headings and pictures, not for bulk. No floating point: its form follows the locale. */
void write_format(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline void write_string(Writer *writer, const char *string)
{
    write_text(writer, text_of(string));
}

static inline void write_char(Writer *writer, char character)
{
    if (writer->used == WRITER_BYTES)
        writer_flush(writer, NULL);
    writer->buffer[writer->used++] = character;
}

/* A table of numbers, each stored in some of the bits of an item. */
typedef struct {
    const uint32_t *items;
    size_t rows, columns;
    uint32_t shift, mask;
} NumberTable;

/* A line for each row, with single spaces. */
void write_table(Writer *writer, NumberTable table);

static inline void write_line(Writer *writer, const uint32_t *numbers, size_t count)
{
    write_table(writer, (NumberTable){numbers, 1, count, 0, UINT32_MAX});
}

/* An array of arrays. */
void write_json_table(Writer *writer, NumberTable table);
