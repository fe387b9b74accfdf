/* Where the answer goes: standard output, or a file that changes whole or not at all. */
#pragma once

#include "io/writer.h"

typedef struct {
    Writer *writer;
    int descriptor;   /* ours to close, or -1 */
    char *target;     /* the file to replace, behind any links; NULL when writing in place */
    char *temporary;  /* the name of its stand-in */
    bool is_nameless; /* the stand-in gets that name only when it is whole */
} OutputFile;

/* NULL or "-" is standard output. The path is borrowed. */
bool output_open(OutputFile *output, const char *path, GError **error);

/* Flushes, and puts the file in its place. */
bool output_commit(OutputFile *output, GError **error);

/* Discards whatever was not committed. */
void output_clear(OutputFile *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OutputFile, output_clear)
