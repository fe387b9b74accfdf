/* A board on which not every edge need be a bond, and what can be read off it. */
#pragma once

#include "lattice/board.h"
#include "recover/unroll.h"

typedef struct {
    const Graph *graph;
    Space space;
    Board board;
    uint32_t quorum; /* of placed neighbours, for a cell to be taken without a vote */
    uint64_t work;
} PartialLayout;

/* The edges of a vertex that are bonds. */
uint32_t count_kept(const PartialLayout *partial, Vertex vertex);

/* How well the placed vertices hold together: kept edges count for them, and dropped edges and
 * unjoined touches against. Clears `*is_flawless` if an edge between them is dropped. */
int64_t measure_fit(const PartialLayout *partial, bool *is_flawless);

/* Fills in `dropped` and `lost`, */
bool list_dropped(const PartialLayout *partial, Unrolling *unrolling, GError **error);

/* and then the rest. */
bool copy_cells(const PartialLayout *partial, Unrolling *unrolling, GError **error);
