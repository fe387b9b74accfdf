/* Moves that wait for their turn, the best first. Ties go by the ports, never by arrival. */
#pragma once

#include "core/graph.h"

typedef struct {
    float merit;
    uint32_t first, second; /* what the move is */
} Move;

typedef struct {
    Move *moves;
    size_t count;
} Heap;

bool heap_push(Heap *heap, Move move, GError **error);
Move heap_pop(Heap *heap);
