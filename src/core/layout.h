/* A rectangle of cells and what lies in each, and the final check of one against its graph. */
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

typedef enum {
    FAULT_NONE,
    FAULT_OUTSIDE,      /* `vertex` is sent over the border */
    FAULT_CELL_TAKEN,   /* `vertex` is sent to the cell of `other` */
    FAULT_PLACED_TWICE, /* `vertex` is sent to a second cell */
    FAULT_EMPTY_CELL,   /* nothing reached `cell` */
    FAULT_MISFIT,       /* the edges of `vertex` are not those of its cell */
} FaultKind;

typedef struct {
    FaultKind kind;
    Vertex vertex, other;
    Cell cell;
} Fault;

Layout *layout_new(uint32_t rows, uint32_t columns, uint32_t side_bits, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, gridrec_grid_free)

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

/* Finds the first cell that is empty, or whose vertex is not joined to exactly the vertices around
 * it; in a sided graph, by the very sides that touch. The graph has four slots a vertex. */
Fault layout_check(const Layout *layout, const Graph *graph);
