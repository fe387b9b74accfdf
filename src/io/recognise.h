/* Telling a file's format from how it starts. */
#pragma once

#include "io/tokenizer.h"

typedef struct {
    const char *pattern; /* for text_matches(); a list of signatures ends with NULL here */
    int format;
    const char *foreign; /* the name of a format that is recognised only to be refused */
} Signature;

/* Sets `*format` by the first signature that matches, if any does. A foreign one fails, with
 * `advice`. */
bool match_signatures(Tokenizer *input, const Signature *signatures, const char *advice,
                      int *format, GError **error);
