/* The cells of a box that are taken: a bit each, or a board where most of the box is empty. */
#pragma once

#include "lattice/board.h"

typedef struct {
    Cell least, shape;
    uint64_t *bits; /* NULL if the board is used */
    Board board;
} Occupancy;

/* For up to `count` cells in the box of that shape that starts at `least`. */
bool occupancy_init(Occupancy *occupancy, Cell least, Cell shape, uint32_t count, GError **error);
void occupancy_clear(Occupancy *occupancy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Occupancy, occupancy_clear)

static inline bool occupancy_covers(const Occupancy *occupancy, Cell cell)
{
    const Cell at = cell_subtract(cell, occupancy->least);
    return ((uint32_t)at.row < (uint32_t)occupancy->shape.row) &
           ((uint32_t)at.column < (uint32_t)occupancy->shape.column) &
           ((uint32_t)at.layer < (uint32_t)occupancy->shape.layer);
}

static inline size_t occupancy_index(const Occupancy *occupancy, Cell cell)
{
    assert(occupancy_covers(occupancy, cell));
    return cell_index(cell_subtract(cell, occupancy->least), occupancy->shape);
}

static inline bool occupancy_has(const Occupancy *occupancy, Cell cell)
{
    return occupancy->bits ? bits_has(occupancy->bits, occupancy_index(occupancy, cell))
                           : board_at(&occupancy->board, cell) != NO_VERTEX;
}

/* The cell must be free. */
static inline void occupancy_add(Occupancy *occupancy, Cell cell)
{
    if (occupancy->bits)
        bits_add(occupancy->bits, occupancy_index(occupancy, cell));
    else
        board_put(&occupancy->board, occupancy->board.count + 1,
                  (Position){.cell = cell_copy(cell)});
}
