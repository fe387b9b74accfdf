/* The program's Output: standard output or a file, with a new folder beside it for a format of
 * several files. An earlier result stays whole until the main file is replaced. */
#pragma once

#include "driver/command.h"
#include "system/folder.h"
#include "system/output.h"

typedef struct {
    Output output; /* first, so that a format's pointer leads back here */
    OutputFile file;
    const char *path;
    const Format *format;

    Folder folder;
    OutputFile part;              /* the file in there that is being written */
    char *part_path, *part_place; /* from the main file, and while it is staged */
} Destination;

bool destination_open(Destination *destination, const char *path, const Format *format,
                      GError **error);
bool destination_commit(Destination *destination, GError **error);

/* Discards whatever was not committed. */
void destination_clear(Destination *destination);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Destination, destination_clear)
