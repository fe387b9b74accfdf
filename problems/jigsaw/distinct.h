/* Picks one of the solutions that show the same labels once the whole board is turned. */
#pragma once

#include "tiles.h"

/* The number of motions that the rules allow and that keep a board's shape, rest included. */
uint32_t count_motions(const TileSet *tiles, Cell size);

/* Whether no such motion makes a full board read earlier, colour by colour. Of the boards that the
 * motions make of each other, that holds for just one picture, even if they are symmetric. */
bool is_least_view(const TileSet *tiles, const Tiling *tiling);
