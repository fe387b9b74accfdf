/* The picture of a jigsaw, whole or in islands. */
#pragma once

#include "islands.h"

typedef struct {
    const Grid *grids;
    uint32_t count, pieces;
    const char *caption;
    const TileSet *tiles;     /* if not NULL, the labels are shown */
    const uint64_t *labelled; /* if not NULL, these sides are marked where they meet nothing */
    Faulty faulty;
} Scene;

/* Writes nothing if the picture would be too large. */
bool jigsaw_draw(const Scene *scene, const Rules *rules, Writer *output, GError **error);
