/* A new folder of files that appears whole or not at all, and never replaces anything.
 *
 * It is written in a hidden staging folder. A stop signal waits until that is removed; one that
 * SIGKILL leaves behind is removed by the next run. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct {
    char *target;
    char *staging;
    int lock;        /* on the staging folder, to show that it is in use */
    bool exists;     /* the target is an empty folder, and the staging folder lies inside it */
    GError *trouble; /* the first failure; later writes do nothing */
} Folder;

bool folder_open(Folder *folder, const char *path, GError **error);

/* `format` gives the path within the folder. A script gets the mode to run. */
void folder_write(Folder *folder, Text content, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Fails if a write has, or if the process is to stop. */
bool folder_check(Folder *folder, GError **error);

bool folder_commit(Folder *folder, GError **error);

/* Discards whatever was not committed. */
void folder_clear(Folder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folder, folder_clear)
