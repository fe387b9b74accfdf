/* How a picture shows each label of a set of tiles, and the key to that. */
#pragma once

#include "io/svg.h"
#include "tiles.h"

typedef struct {
    const TileSet *tiles;
    uint16_t family[MAX_COLOURS + 1]; /* by colour, from 0; mates share one */
    uint16_t families;
    int entry_width, columns;
    Point size;
} Legend;

/* Lays the key out to about that width. */
void legend_init(Legend *legend, const TileSet *tiles, int width);
void legend_draw(const Legend *legend, Writer *output, Point origin);

/* The class that fills a side of that colour. */
const char *legend_tint(const Legend *legend, uint16_t colour);

/* Of two colours that meet each other, one has a solid emblem and the other a hollow one. */
void legend_draw_emblem(const Legend *legend, Writer *output, uint16_t colour, Point centre);
