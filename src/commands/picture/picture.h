/* Puts a picture of shuffled tiles together. */
#pragma once

#include "picture/assemble.h"

typedef struct {
    Cell tile;  /* in pixels; zero to find it */
    Cell shape; /* of the answer, in tiles; zero for the input's, or to find it */
    TurnRule turns;
    double seconds;
} PictureOptions;

typedef struct {
    Cut cut;
    Grid grid;
    Certainty certainty;
} Assembly;

void assembly_clear(Assembly *assembly);

/* `stacked` is the number of tiles that a folder gave, one below the other; or 0. Fails with
 * GRIDREC_ERROR_NO_SOLUTION if the image is no puzzle. */
bool assemble_picture(const Raster *image, uint32_t stacked, const PictureOptions *options,
                      const Monitor *monitor, Assembly *assembly, GError **error);

/* The tile beyond a joint that is a guess, as its port at the top; else NO_VERTEX. */
static inline Port doubtful_neighbour(const Assembly *assembly, Cell cell, Direction way)
{
    const Port top = grid_at(&assembly->grid, cell);
    return top && !bits_has(assembly->certainty.sure, port_facing(top, way))
               ? grid_at(&assembly->grid, cell_step(cell, way))
               : NO_VERTEX;
}

/* Each cell has two joints: to its right, and below. Gives the tiles of one that is a guess. */
static inline bool doubtful_pair(const Assembly *assembly, size_t joint, Vertex pair[2])
{
    const Grid *grid = &assembly->grid;
    pair[0] = grid->cells[joint / 2] >> TILE_SIDE_BITS;
    pair[1] = doubtful_neighbour(assembly, cell_at(grid, joint / 2), joint % 2 ? DOWN : RIGHT) >>
              TILE_SIDE_BITS;
    return pair[1] != NO_VERTEX;
}
