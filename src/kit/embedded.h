/* Sources, statements and samples that are built into the program, so that `package` works wherever
 * it is installed. embed.c writes the table. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* from the project's root */
    const unsigned char *bytes;
    size_t length;
} EmbeddedFile;

/* Ends with a NULL path. */
extern const EmbeddedFile EMBEDDED_FILES[];
