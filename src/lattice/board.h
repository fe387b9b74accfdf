/* Vertices in cells of an unbounded space, put down and taken back in stack order.
 *
 * Cells are hashed by 4x4 tiles, a cache line each, and the tiles of a row stay together. So memory
 * follows the vertices, however large their bounding box is. */
#pragma once

#include "core/graph.h"
#include "lattice/space.h"

typedef struct {
    Cell cell;     /* kept after the vertex is taken back */
    uint32_t time; /* 1 for the first vertex put down; 0 if it is not placed */
} Assignment;

typedef struct {
    Assignment *assignments; /* by vertex */
    uint8_t *sublattices;    /* likewise */
    Vertex *trail;           /* the placed vertices, in order */
    uint32_t count;
    Vertex *buckets, *next_in_bucket;
    uint32_t bucket_mask, row_stride, layer_stride;
} Board;

bool board_init(Board *board, uint32_t order, uint32_t dimensions, GError **error);
void board_clear(Board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_clear)

/* Takes some vertices off, wherever they are on the trail. Those that are not placed are ignored.
 */
void board_lift(Board *board, const Vertex *vertices, size_t count);

/* Takes one placed vertex off at once. The last on the trail takes its place there, so
 * board_take_back() may no longer be used. */
void board_remove(Board *board, Vertex vertex);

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
    while (vertex && !cell_equal(board->assignments[vertex].cell, cell))
        vertex = board->next_in_bucket[vertex];
    return vertex;
}

static inline bool board_has(const Board *board, Vertex vertex)
{
    return board->assignments[vertex].time != 0;
}

static inline Cell board_cell(const Board *board, Vertex vertex)
{
    return cell_copy(board->assignments[vertex].cell);
}

static inline Position board_position(const Board *board, Vertex vertex)
{
    return (Position){board_cell(board, vertex), board->sublattices[vertex]};
}

static inline void board_put(Board *board, Vertex vertex, Position position)
{
    assert(!board_has(board, vertex));
    assert_slowly(!board_at(board, position.cell));
    Vertex *bucket = board_bucket(board, position.cell);
    board->sublattices[vertex] = (uint8_t)position.sublattice;
    board->next_in_bucket[vertex] = *bucket;
    *bucket = vertex;
    board->trail[board->count++] = vertex;
    board->assignments[vertex] = (Assignment){cell_copy(position.cell), board->count};
}

/* Returns the last vertex that was put down. */
static inline Vertex board_take_back(Board *board)
{
    assert(board->count > 0);
    const Vertex vertex = board->trail[--board->count];
    *board_bucket(board, board->assignments[vertex].cell) = board->next_in_bucket[vertex];
    board->assignments[vertex].time = 0;
    return vertex;
}
