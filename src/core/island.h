/* An island is a run of sites, with cells from any origin. These lay one into a grid. */
#pragma once

#include "core/frontier.h"
#include "core/grid.h"

typedef struct {
    const Site *sites;
    uint32_t count; /* at least 1 */
    uint32_t side_bits;
} Island;

/* A grid without cells that is just large enough, and where its top left lies. */
Grid island_box(Island island, Cell *least);

/* `box` and `least` are island_box()'s, and the caller has given the box empty cells. */
void island_lay(Island island, Grid *box, Cell least);

/* Fails with an internal error unless each piece from 1 to `pieces` lies in just one cell. */
bool verify_each_piece_once(const Grid *grids, size_t count, uint32_t pieces, GError **error);
