/* A rectangle of cells and what lies in each. */
#pragma once

#include "core/cell.h"
#include "core/graph.h"

#include <gridrec/puzzles.h>

/* The public GridrecGrid is this. */
typedef struct GridrecGrid {
    Port *cells; /* row by row; for a sided graph, each vertex's side at the top */
    uint32_t rows, columns;
    uint32_t side_bits;
} Layout;

bool layout_init(Layout *layout, Cell size, uint32_t side_bits, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, gridrec_grid_free)

/* A copy, mirrored left to right if wanted, and then turned clockwise by some quarters. */
Layout *layout_view(const Layout *layout, uint32_t quarters, bool is_mirrored, GError **error);

static inline bool layout_contains(const Layout *layout, Cell cell)
{
    return (uint32_t)cell.row < layout->rows && (uint32_t)cell.column < layout->columns;
}

static inline Port *layout_cell(const Layout *layout, Cell cell)
{
    return layout->cells + (size_t)cell.row * layout->columns + (size_t)cell.column;
}

/* NO_VERTEX outside the rectangle. */
static inline Port layout_at(const Layout *layout, Cell cell)
{
    return layout_contains(layout, cell) ? *layout_cell(layout, cell) : NO_VERTEX;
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
