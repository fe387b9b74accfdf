/* The state of a run of `picture`. */
#pragma once

#include "driver/run.h"
#include "picture/picture.h"

extern const Command PICTURE_COMMAND;

/* In api.c. The shuffled tiles, which belong to the answer. NULL unless it is a solved picture. */
const Raster *picture_input(const GridrecAnswer *answer);

/* In write.c. */
extern const Format PICTURE_FORMATS[];

/* In tabulate.c. */
bool picture_tabulate(const Run *run, GridrecField field, Table *table, GError **error);

typedef struct {
    PictureOptions options;
    bool marks, shows_turns;

    Decoded input;
    GPtrArray *files;     /* of a folder; else NULL */
    uint32_t loose_tiles; /* one below the other in `input`; 0 if that is one picture */
    Assembly assembly;
} PictureState;

/* What the command takes in place of a file; see gridrec_solve_picture(). */
typedef struct {
    const void *pixels;
    size_t height, width, channels, bits, tiles;
} PictureArrays;
