/* The neighbours that narrow a vertex's domain now, and those that will. */
#pragma once

#include "lattice/board.h"

typedef struct {
    Vertex vertex;
    Vertex placed[MAX_BONDS], waiting[MAX_BONDS];
    uint32_t placed_count, waiting_count;
} Neighbours;

static inline void sort_neighbours(const Graph *graph, const Board *board, Vertex vertex,
                                   Neighbours *neighbours)
{
    uint32_t placed = 0;
    uint32_t waiting = 0;
    FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
        const bool is_placed = board_has(board, neighbour);
        neighbours->placed[placed] = neighbours->waiting[waiting] = neighbour;
        placed += is_placed;
        waiting += !is_placed;
    }
    neighbours->vertex = vertex;
    neighbours->placed_count = placed;
    neighbours->waiting_count = waiting;
}
