/* Lays a connected graph out in a given space, exactly: propagation places what is forced, and a
 * backjumping search decides the rest. It then looks for a second layout, and for one of lower
 * cost. */
#pragma once

#include "embed/subgraph.h"
#include "embed/tunables.h"
#include "layout/layout.h"

typedef struct {
    const Subgraph *subgraph;
    Space space;
    const Cell *guide;    /* by vertex, or NULL: the cells that the 2-core tries first */
    uint64_t most_volume; /* of the box along the open axes; 0 for any */
    bool is_induced;      /* cells that touch must be joined */
    bool keeps_core;      /* the 2-core stays where the guide has it, and only the trees are laid */
    bool wants_any;       /* stops at the first layout */
    uint64_t most_work;   /* to find the first */
    uint64_t *optimising; /* the work that is left for better ones */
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

/* The work of a first turn. */
static inline uint64_t round_work(const Subgraph *subgraph)
{
    return ROUND_WORK + ROUND_WORK_A_VERTEX * (uint64_t)subgraph->graph.order;
}

/* Fills `cells`, by vertex, if it finds a layout; they may be the guide. Fails as undecided when
 * the budget is spent before that. */
bool embed(const Task *task, Budget *budget, Cell *cells, Outcome *outcome, GError **error);
