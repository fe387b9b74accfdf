/* A rectangle of cells and what lies in each: the layout that a placement makes. */
#pragma once

#include "core/cell.h"
#include "core/graph.h"

#include <gridrec/puzzles.h>

typedef struct GridrecGrid {
    Port *cells; /* row by row; for a sided graph, each vertex's side at the top */
    uint32_t rows, columns;
    uint32_t side_bits;
} Grid;

bool grid_init(Grid *grid, Cell size, uint32_t side_bits, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, gridrec_grid_free)

static inline size_t grid_area(const Grid *grid)
{
    return (size_t)grid->rows * grid->columns;
}

/* A copy, mirrored left to right if wanted, and then turned clockwise by some quarters. */
Grid *grid_view(const Grid *grid, uint32_t quarters, bool is_mirrored, GError **error);

static inline bool grid_contains(const Grid *grid, Cell cell)
{
    return (uint32_t)cell.row < grid->rows && (uint32_t)cell.column < grid->columns;
}

static inline Port *grid_cell(const Grid *grid, Cell cell)
{
    return grid->cells + (size_t)cell.row * grid->columns + (size_t)cell.column;
}

/* NO_VERTEX outside the rectangle. */
static inline Port grid_at(const Grid *grid, Cell cell)
{
    return grid_contains(grid, cell) ? *grid_cell(grid, cell) : NO_VERTEX;
}

/* The port of a piece that points in `direction` when `top` points up. */
static inline Port port_facing(Port top, Direction direction)
{
    return (top & ~3U) | ((top + direction) & 3);
}

/* The port that points up when `port` points in `direction`. */
static inline Port port_at_top(Port port, Direction direction)
{
    return (port & ~3U) | ((port - direction) & 3);
}
