/* A grid that is being filled with the tiles that are free, the surest cell first. */
#pragma once

#include "picture/heap.h"
#include "picture/match.h"

typedef struct {
    const Matches *matches;
    Grid grid;
    Cell frame;       /* the tiles must stay within a box of this size, */
    Cell least, most; /* and so far span this one */
    Vertex *free;     /* in no order */
    uint32_t free_count;
    uint32_t *place_of; /* by tile: in `free`, from 1; 0 if it is laid */
    Cell *cell_of;      /* by tile */
    Cell *laid;         /* by the latest filling */
    size_t laid_count;
    double gain; /* of all the joints */
    Heap heap;
    uint64_t work;
} Filler;

/* With all tiles free. */
bool filler_init(Filler *filler, const Matches *matches, Cell room, Cell frame, GError **error);
void filler_clear(Filler *filler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filler, filler_clear)

void filler_lay(Filler *filler, Cell cell, Port top);

/* Returns what lay there, if anything. The span stays as it is. */
Port filler_lift(Filler *filler, Cell cell);

/* Lays all the free tiles, starting from those of the cells that are empty and touch a tile. */
bool filler_fill(Filler *filler, const Cell *cells, size_t count, GError **error);

/* Lifts what the latest filling laid. */
void filler_undo(Filler *filler);
