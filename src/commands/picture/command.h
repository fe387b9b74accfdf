/* The state of a run of `picture`. */
#pragma once

#include "driver/run.h"
#include "picture/picture.h"

extern const Command PICTURE_COMMAND;

/* In write.c. */
extern const Format PICTURE_FORMATS[];

/* In tabulate.c. */
bool picture_tabulate(const Run *run, GridrecField field, Table *table, GError **error);

typedef struct {
    PictureOptions options;
    bool marks, shows_turns;

    Decoded input;
    GPtrArray *files; /* of a folder; else NULL */
    Assembly assembly;
} PictureState;

/* What the command takes in place of a file; see gridrec_solve_picture(). */
typedef struct {
    const void *pixels;
    size_t height, width, channels, bits;
} PictureArrays;
