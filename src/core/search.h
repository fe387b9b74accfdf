/* Lays a connected graph out in a given space, exactly: growth places what is forced, and a
 * backjumping search decides the rest. It then looks for a second layout, and for a tidier one. */
#pragma once

#include "core/growth.h"
#include "core/symmetry.h"

#include <gridrec/recover.h>

enum { MAX_WITNESS = 40 };

typedef struct {
    Vertex vertices[MAX_WITNESS];
    size_t count;
} Witness;

bool witness_has(const Witness *witness, Vertex vertex);

/* Ignores a vertex that is there already, or one too many. */
void witness_add(Witness *witness, Vertex vertex);

/* What all the searches of one recovery share. */
typedef struct {
    const Watch *watch;
    gint64 deadline;    /* on the monotonic clock */
    uint64_t free_work; /* left before the clock is consulted, so that easy graphs never time out */
    uint64_t tidying;   /* work left for improving layouts */
} Effort;

typedef struct {
    const Part *part;
    Space space;
    const Symmetries *symmetries;
    Vertex seed;
    const Cell *anchors; /* the seed's cells that differ by more than a symmetry of the space */
    size_t anchor_count;

    /* Instead of a seed: the first `given_count` vertices of a board, folded into the space. */
    const Board *given;
    uint32_t given_count;

    uint64_t most_work;
    bool wants_any; /* stop at the first layout */
} Task;

typedef enum { LAYOUT_FOUND, LAYOUT_IMPOSSIBLE, LAYOUT_UNFINISHED } Finding;

typedef enum {
    OBSTACLE_NO_CELL,    /* witness[0] has no cell next to all its neighbours */
    OBSTACLE_CELL_TAKEN, /* witness[0] is forced into the cell of witness[1] */
    OBSTACLE_SEARCH,     /* every choice around the witness fails */
} Obstacle;

typedef struct {
    Finding finding;
    GridrecUniqueness uniqueness;
    Obstacle obstacle;
    Witness witness;
} Outcome;

/* Fills `cells`, by vertex, if it finds a layout. Fails as undecided at the deadline. */
bool search_layout(const Task *task, Effort *effort, Cell *cells, Outcome *outcome, GError **error);
