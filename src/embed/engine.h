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
} Engine;

/* The stack on which a vertex stalls. Trees are decided last, unless they have caused failures. */
static inline VertexSet *engine_stack_for(Engine *engine, Vertex vertex)
{
    const bool is_urgent =
        engine->subgraph->core_degree[vertex] || engine->records[vertex].failures;
    return is_urgent ? &engine->stalled : &engine->stalled_in_trees;
}

static inline void engine_add(Engine *engine, VertexSet *set, Vertex vertex)
{
    assert(vertex && vertex <= engine->subgraph->graph.order);
    if (!(engine->records[vertex].flags & set->flag))
        set->items[set->count++] = vertex;
    engine->records[vertex].flags |= set->flag;
}

static inline Vertex engine_pop(Engine *engine, VertexSet *set)
{
    assert(set->count > 0);
    const Vertex vertex = set->items[--set->count];
    engine->records[vertex].flags &= (uint8_t)~set->flag;
    engine->probed = MIN(engine->probed, engine->stalled.count);
    return vertex;
}

static inline const Sublattice *engine_sublattice(const Engine *engine, Vertex vertex)
{
    return &engine->space.lattice->sublattices[engine->board.sublattices[vertex]];
}

static inline Position engine_step(const Engine *engine, Vertex from, uint32_t bond)
{
    return space_step(&engine->space, board_position(&engine->board, from), bond);
}

static inline Nearby engine_nearby(const Engine *engine, Vertex from, Cell to)
{
    return space_nearby(&engine->space, board_position(&engine->board, from), to);
}

/* In domain.c. */

Domain find_domain(Engine *engine, Vertex vertex);

/* The same, and adds to the conflict set the placed vertices that rule the other cells out. */
Domain explain_domain(Engine *engine, Vertex vertex);

/* In propagate.c. */

/* Places a vertex and queues those that this may affect. */
void assign(Engine *engine, Vertex vertex, Position position);

/* Works off the queue, until it is empty or a vertex is stuck. */
bool propagate(Engine *engine, GError **error);

/* The same, and then follows each cell of each newly stalled vertex for a few steps. Where only
 * one survives, it is assigned. */
bool propagate_and_probe(Engine *engine, GError **error);

/* In decide.c. */

/* The stalled vertex to decide next; NO_VERTEX if all are placed. */
Vertex pick_vertex(Engine *engine, Domain *domain);

uint32_t pick_bond(Engine *engine, Vertex vertex, Domain domain);

/* The bond that leads to the guide's cell, if any. */
Bonds guided_bond(const Engine *engine, Vertex vertex, Domain domain);

/* What a placed vertex adds to those before it: unjoined touches, and then bends. */
int64_t placement_cost(const Engine *engine, Vertex vertex);

/* In reach.c. Removes the cells from which some path could not get back to a placed vertex, and
 * adds those vertices to the conflict set. */
bool keep_within_reach(Engine *engine, Vertex vertex, uint32_t most_forks, Domain *domain,
                       GError **error);

/* In backjump.c. */

/* Assigns the best cell of a domain. The conflict set is why the vertex has no others. */
bool decide(Engine *engine, Vertex vertex, Domain domain, GError **error);

/* Goes back to the last decision in the conflict set that has a cell left, and takes that. If
 * there is none, `*goes_on` is false. */
bool backjump(Engine *engine, bool *goes_on, GError **error);

/* Takes back everything placed after the first `count` vertices. */
void rewind_to(Engine *engine, uint32_t count);
