/* The layout that greedy growth finds when edges may be dropped. Where the graph wraps and the
 * space does not, the dropped edges are its seams; otherwise they are likely to be false. */
#pragma once

#include "embed/embed.h"
#include "recover/tunables.h"

typedef struct {
    Space space; /* its lattice is NULL until it is made */
    uint64_t seed;
    Cell *cells;       /* by vertex; one that found no cell has that of the first that did */
    uint64_t *placed;  /* a bit for each vertex */
    Edges dropped;     /* sorted; no bond, or with one end placed */
    Bonds *free_bonds; /* by the ends of dropped edges: those that lead to free cells */
    Edges seams;       /* those whose ends each have a free cell beside them */
    size_t lost;       /* the dropped edges, and those between vertices without a cell */
} Unrolling;

/* A layout that a search found has every vertex. */
static inline bool unrolling_has(const Unrolling *layout, Vertex vertex)
{
    return !layout->placed || bits_has(layout->placed, vertex);
}

void unrolling_clear(Unrolling *unrolling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unrolling, unrolling_clear)

/* Frees what `to` held, and leaves `from` empty. */
void unrolling_move(Unrolling *to, Unrolling *from);

/* Replaces `*unrolling`. Each `seed` opens differently. */
bool unroll(const Subgraph *subgraph, Space space, uint64_t seed, Budget *budget,
            Unrolling *unrolling, GError **error);

/* The same, but it starts from another unrolling, folded into the space. A wide torus needs that,
 * since no opening could tell which way it lies. */
bool unroll_again(const Subgraph *subgraph, Space space, const Unrolling *start, Budget *budget,
                  Unrolling *unrolling, GError **error);

/* How well an unrolling in a space begins: higher is better. */
bool measure_opening(const Subgraph *subgraph, Space space, Budget *budget, int64_t *fit,
                     GError **error);
