/* The state of one search, shared by the files of this folder.
 *
 * A vertex's *domain* is the free cells next to all its placed neighbours. With one cell it is
 * placed; with several, it looks one step ahead; if several remain, it stalls until something near
 * it changes. When nothing is forced, a stalled vertex is decided. */
#pragma once

#include "embed/embed.h"
#include "lattice/board.h"

/* Cells, as bonds of a placed neighbour. Without one, `from` is NO_VERTEX. */
typedef struct {
    Vertex from;
    Bonds bonds;
} Domain;

/* A stack of vertices that holds none twice. */
typedef struct {
    Vertex *items;
    size_t count;
    uint8_t flag;
} VertexSet;

/* The first three say that a vertex is in that set. */
enum {
    IS_STALLED = 1,
    IS_STALLED_IN_TREE = 2,
    IS_IN_CONFLICT = 4,
    WAS_PROBED = 8,
    IS_PROVED_BY_PROBE = 16,
    IS_REMEMBERED = 32
};

typedef struct {
    uint32_t round; /* in which it was queued */
    uint8_t flags;
    uint8_t last_domain; /* a digest: a change that it misses costs only a shortcut */
    uint16_t failures;
} Record;

/* The placed vertices that lie lowest and highest along each axis. */
typedef struct {
    Vertex least[MAX_AXES], most[MAX_AXES];
} Extremes;

/* A vertex's place in `chains`, and those of the forks at the ends of its path. */
typedef struct {
    uint32_t at, first, last;
} Link;

typedef struct {
    Vertex vertex;
    Domain untried;
    bool conflicts_with_all; /* a cell failed for no reason that can be named */
    bool is_choice;          /* it had more than one cell */
    size_t first_reason;     /* its conflict set runs from here to the next decision's */
    Symmetries symmetries;   /* of the vertices placed before it */
} Decision;

typedef struct {
    const Task *task;
    const Subgraph *subgraph;
    Space space;
    Board board;
    Extremes *extremes; /* by the length of the trail, if the volume is limited */
    uint64_t work;

    /* Propagation. */
    Frontier frontier;
    Record *records;
    uint32_t round;
    VertexSet stalled, stalled_in_trees; /* a member may have been placed since */
    size_t probed;                       /* how much of `stalled`, from its bottom */
    uint32_t most_placed;                /* propagation pauses here */
    Vertex stuck;                        /* its domain is empty */

    /* Decisions. */
    Decision *decisions;
    size_t depth, choices;
    Symmetries unbroken; /* those that leave every placed vertex in its cell */
    Vertex *chains;      /* the 2-core's paths without forks, once a long one is met */
    Link *links;

    /* Conflicts. */
    VertexSet conflict;
    bool conflicts_with_all;
    Vertex *reasons;
    size_t reason_count;
    bool remembers; /* vertices try their old cell, or their guide's, first */

    uint32_t unchanged; /* the trail's length at its shortest, since the last layout */
    uint32_t costed;    /* `cost` covers the trail up to here; UINT32_MAX if it is not kept */
    int64_t cost;
} Solver;

/* The stack on which a vertex stalls. Trees are decided last, unless they have caused failures. */
static inline VertexSet *solver_stack_for(Solver *solver, Vertex vertex)
{
    const bool is_urgent =
        solver->subgraph->core_degree[vertex] || solver->records[vertex].failures;
    return is_urgent ? &solver->stalled : &solver->stalled_in_trees;
}

static inline void solver_add(Solver *solver, VertexSet *set, Vertex vertex)
{
    if (!(solver->records[vertex].flags & set->flag))
        set->items[set->count++] = vertex;
    solver->records[vertex].flags |= set->flag;
}

static inline Vertex solver_pop(Solver *solver, VertexSet *set)
{
    assert(set->count > 0);
    const Vertex vertex = set->items[--set->count];
    solver->records[vertex].flags &= (uint8_t)~set->flag;
    solver->probed = MIN(solver->probed, solver->stalled.count);
    return vertex;
}

static inline const Sublattice *solver_sublattice(const Solver *solver, Vertex vertex)
{
    return &solver->space.lattice->sublattices[solver->board.sublattices[vertex]];
}

static inline Position solver_step(const Solver *solver, Vertex from, uint32_t bond)
{
    return space_step(&solver->space, board_position(&solver->board, from), bond);
}

static inline Nearby solver_nearby(const Solver *solver, Vertex from, Cell to)
{
    return space_nearby(&solver->space, board_position(&solver->board, from), to);
}

/* In domain.c. */

Domain find_domain(Solver *solver, Vertex vertex);

/* The same, and adds to the conflict set the placed vertices that rule the other cells out. */
Domain explain_domain(Solver *solver, Vertex vertex);

/* In propagate.c. */

/* Places a vertex and queues those that this may affect. */
void assign(Solver *solver, Vertex vertex, Position position);

/* Works off the queue, until it is empty or a vertex is stuck. */
bool propagate(Solver *solver, GError **error);

/* The same, and then follows each cell of each newly stalled vertex for a few steps. Where only
 * one survives, it is assigned. */
bool propagate_and_probe(Solver *solver, GError **error);

/* In decide.c. */

/* The stalled vertex to decide next; NO_VERTEX if all are placed. */
Vertex pick_vertex(Solver *solver, Domain *domain);

uint32_t pick_bond(Solver *solver, Vertex vertex, Domain domain);

/* The bond that leads to the guide's cell, if any. */
Bonds guided_bond(const Solver *solver, Vertex vertex, Domain domain);

/* What a placed vertex adds to those before it: unjoined touches, and then bends. */
int64_t placement_cost(const Solver *solver, Vertex vertex);

/* In reach.c. Removes the cells from which some path could not get back to a placed vertex, and
 * adds those vertices to the conflict set. */
bool keep_within_reach(Solver *solver, Vertex vertex, uint32_t most_forks, Domain *domain,
                       GError **error);

/* In backjump.c. */

/* Assigns the best cell of a domain. The conflict set is why the vertex has no others. */
bool decide(Solver *solver, Vertex vertex, Domain domain, GError **error);

/* Goes back to the last decision in the conflict set that has a cell left, and takes that. If
 * there is none, `*goes_on` is false. */
bool backjump(Solver *solver, bool *goes_on, GError **error);

/* Takes back everything placed after the first `count` vertices. */
void rewind_to(Solver *solver, uint32_t count);
