/* Vertices in cells of an unbounded space, put down and taken back in stack order.
 *
 * Cells are hashed by 4x4 tiles, a cache line each, and the tiles of a row stay together. So memory
 * follows the vertices, however large their bounding box is. */
#pragma once

#include "core/cell.h"
#include "core/graph.h"

typedef struct {
    Cell cell;     /* kept after the vertex is taken back */
    uint32_t time; /* 1 for the first vertex put down; 0 if it is not placed */
} Seat;

typedef struct {
    Seat *seats;   /* by vertex */
    Vertex *trail; /* the placed vertices, in order */
    uint32_t count;
    Vertex *buckets, *next_in_bucket;
    uint32_t bucket_mask, row_stride, layer_stride;
} Board;

bool board_init(Board *board, uint32_t order, uint32_t dimensions, GError **error);
void board_clear(Board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_clear)

static inline Vertex *board_bucket(const Board *board, Cell cell)
{
    const uint32_t row = (uint32_t)cell.row;
    const uint32_t column = (uint32_t)cell.column;
    const uint32_t tile =
        row / 4 * board->row_stride + (uint32_t)cell.layer * board->layer_stride + column / 4;
    return &board->buckets[(tile * 16 + row % 4 * 4 + column % 4) & board->bucket_mask];
}

static inline Vertex board_at(const Board *board, Cell cell)
{
    Vertex vertex = *board_bucket(board, cell);
    while (vertex && !cell_equal(board->seats[vertex].cell, cell))
        vertex = board->next_in_bucket[vertex];
    return vertex;
}

static inline bool board_has(const Board *board, Vertex vertex)
{
    return board->seats[vertex].time != 0;
}

static inline void board_put(Board *board, Vertex vertex, Cell cell)
{
    Vertex *bucket = board_bucket(board, cell);
    board->next_in_bucket[vertex] = *bucket;
    *bucket = vertex;
    board->trail[board->count++] = vertex;
    board->seats[vertex] = (Seat){cell, board->count};
}

/* Returns the last vertex that was put down. */
static inline Vertex board_take_back(Board *board)
{
    const Vertex vertex = board->trail[--board->count];
    *board_bucket(board, board->seats[vertex].cell) = board->next_in_bucket[vertex];
    board->seats[vertex].time = 0;
    return vertex;
}
