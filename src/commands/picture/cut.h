/* How an image is cut into tiles, which count from 1, row by row. */
#pragma once

#include "core/grid.h"
#include "picture/image.h"

enum { TILE_SIDE_BITS = 2 };

typedef struct {
    const Raster *image;
    Cell tile;  /* in pixels */
    Cell shape; /* in tiles */
} Cut;

static inline uint32_t cut_count(const Cut *cut)
{
    return (uint32_t)cut->shape.row * (uint32_t)cut->shape.column;
}

/* A pixel of a tile that is turned so that this port is at the top. */
static inline const uint8_t *cut_pixel(const Cut *cut, Port top, int32_t row, int32_t column)
{
    const int32_t index = (int32_t)(top >> TILE_SIDE_BITS) - 1;
    const Cell last = {.at = {cut->tile.row - 1, cut->tile.column - 1}};
    const Cell turned[DIRECTIONS] = {[UP] = {.at = {row, column}},
                                     [LEFT] = {.at = {last.row - column, row}},
                                     [DOWN] = {.at = {last.row - row, last.column - column}},
                                     [RIGHT] = {.at = {column, last.column - row}}};
    const Cell at = turned[top % DIRECTIONS];
    const int32_t y = index / cut->shape.column * cut->tile.row + at.row;
    const int32_t x = index % cut->shape.column * cut->tile.column + at.column;
    return raster_pixel(cut->image, (size_t)y, (size_t)x);
}

/* The tile size that the seams show. Along an axis without any, it is the image's. */
bool find_tile_size(const Raster *image, Cell *tile, GError **error);
