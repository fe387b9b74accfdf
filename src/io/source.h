/* Bytes from a file, a pipe or memory, without a byte-order mark. Text in a stated encoding comes
 * out as UTF-8, and all else as it is, since it may hold binary data. */
#pragma once

#include "base/array.h"
#include "base/text.h"

typedef struct {
    const char *name;
    int descriptor; /* -1 for memory */
    bool owns_descriptor;
    bool is_regular_file;
    bool has_ended;
    uint64_t size;        /* of a regular file; else the bytes that have arrived so far */
    Text backlog;         /* has arrived, but is not handed out yet */
    char *storage;        /* behind the backlog */
    const char *encoding; /* as users state it, or NULL; a mark overrules it */
    GIConv decoder;       /* NULL for UTF-8 */
    bool has_begun;
    bool is_lenient; /* a stored file, whose only text is a label: no byte is judged */
    char broken;     /* stands for what the decoder refuses */
} Source;

/* The name, the descriptor and the text are all borrowed. */
Source source_of_descriptor(const char *name, int descriptor);
Source source_of_text(const char *name, Text text);

/* The path is borrowed, and source_clear() closes the file. */
bool source_open(Source *source, const char *path, GError **error);
void source_clear(Source *source);

/* Finds the encoding, unless it is known. This must succeed before source_read(). */
bool source_begin(Source *source, GError **error);

/* Fills `buffer` almost to its capacity, which is at least 8, without splitting a character.
 * `*length` is 0 at the end. */
bool source_read(Source *source, char *buffer, size_t capacity, size_t *length, GError **error);

/* Finds out whether the whole input has at least `bytes` bytes, reading ahead if it must. */
bool source_reaches(Source *source, uint64_t bytes, bool *reaches, GError **error);
