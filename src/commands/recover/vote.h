/* Which wraps a graph might have, and whether a layout bears them out. */
#pragma once

#include "recover/cost.h"

typedef struct {
    Space space;
    Wraps simplest;     /* the same wraps, as users would be told them */
    size_t unexplained; /* edges that an unrolling still drops in it; SIZE_MAX if none was made */
    Space source; /* with `seed`, gives the unrolling that suggested it; no lattice if none did */
    uint64_t seed;
    bool is_settled; /* ruled out */
} Candidate;

/* Distinct spaces on one lattice, the simplest first. */
typedef struct {
    const Subgraph *subgraph;
    const Reading *lead; /* a rival, or NULL; wraps that cannot beat it are left out */
    Candidate *items;
    size_t count;
} Candidates;

/* Ignores a space that is there already, or that the graph's degrees and size rule out. The open
 * lattice is then added as settled. */
bool candidates_add(Candidates *candidates, Candidate candidate, GError **error);

/* The first of those that leave the fewest edges unexplained. */
const Candidate *candidates_best(const Candidates *candidates);

/* Adds the spaces that would close an unrolling's seams. */
bool vote_on_periods(Candidates *candidates, const Unrolling *unrolling, GError **error);

/* In narrow.c. Adds the spaces with a period too short to show as a seam. */
bool add_narrow_spaces(Candidates *candidates, const Unrolling *unrolling, uint64_t seed,
                       Budget *budget, GError **error);

/* Likewise, the ladders; and for a small graph, the narrow tubes and all tori that it nearly fills.
 */
bool add_ladders(Candidates *candidates, const Lattice *lattice, GError **error);
bool add_small_spaces(Candidates *candidates, const Lattice *lattice, GError **error);

/* In band.c. Whether each wrap is a band of the graph, and does not hang on a single edge. Edges
 * that are no bonds do not count. */
bool wraps_are_borne_out(const Subgraph *subgraph, const Space *space, const Cell *cells,
                         bool *answer, GError **error);
