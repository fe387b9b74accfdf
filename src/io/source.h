/* Bytes from a file, a pipe or memory. Whatever the encoding was, they come out as UTF-8 or as the
 * single bytes that they were, without a byte-order mark. */
#pragma once

#include "base/array.h"
#include "base/text.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct {
    const char *name;
    int descriptor; /* -1 for memory */
    bool is_regular_file;
    bool has_ended;
    uint64_t size; /* of a regular file; else the bytes that have arrived so far */
    Text backlog;  /* has arrived, but is not handed out yet */
    char *storage; /* behind the backlog */
    Encoding encoding;
} Source;

/* The name, the descriptor and the text are all borrowed. */
Source source_of_descriptor(const char *name, int descriptor);
Source source_of_text(const char *name, Text text);
void source_clear(Source *source);

/* Fills `buffer` almost to its capacity, which is at least 8, without splitting a character.
 * `*length` is 0 at the end. */
bool source_read(Source *source, char *buffer, size_t capacity, size_t *length, GError **error);

/* Finds out whether the whole input has at least `bytes` bytes, reading ahead if it must. */
bool source_reaches(Source *source, uint64_t bytes, bool *reaches, GError **error);
