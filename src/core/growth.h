/* Places whatever is forced, breadth first and in linear time, on any lattice and in any space.
 *
 * A vertex's *options* are the free cells next to all its placed neighbours. With one option it is
 * placed; with several, it looks one step ahead; if several remain, it stalls until something near
 * it changes. The search in search.h decides among the options of stalled vertices. */
#pragma once

#include "core/board.h"
#include "core/part.h"
#include "core/space.h"

/* Cells, as steps from a placed neighbour. Without one, `from` is NO_VERTEX. */
typedef struct {
    Vertex from;
    Steps steps;
} Options;

/* A list of vertices that holds none twice. */
typedef struct {
    Vertex *items;
    size_t count;
    uint8_t flag;
} VertexSet;

/* The first three say that a vertex is in that set. */
enum {
    IS_STALLED = 1,
    IS_STALLED_IN_TREE = 2,
    IS_BLAMED = 4,
    WAS_PROBED = 8,
    IS_PROVED_BY_PROBE = 16,
    IS_REMEMBERED = 32
};

typedef struct {
    uint32_t round; /* in which it was queued */
    uint8_t flags;
    uint8_t last_steps;
    uint16_t failures;
} Record;

typedef struct {
    const Part *part;
    Space space;
    Board board;
    Frontier frontier;
    Record *records;
    uint32_t round;
    VertexSet stalled, stalled_in_trees; /* stacks; a member may have been placed since */
    VertexSet blamed;
    size_t probed; /* how much of `stalled`, from its bottom */

    /* If set, neighbours that lie far away are taken to be beyond a seam and are ignored, and a
     * vertex without options is passed over. The result is then a sketch, not a layout. */
    bool is_tolerant;
    uint32_t first_trouble; /* how many were placed when tolerance was first needed, or 0 */

    uint32_t most_placed; /* growth_spread() pauses here */
    Vertex stuck;         /* has no options; growth_spread() stopped at it */

    uint64_t work;
} Growth;

bool growth_init(Growth *growth, const Part *part, Space space, const Watch *watch, GError **error);
void growth_clear(Growth *growth);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Growth, growth_clear)

/* Places a vertex and queues those that this may affect. */
void growth_put(Growth *growth, Vertex vertex, Cell cell);

/* Queues a vertex, unless it is placed. */
void growth_wake(Growth *growth, Vertex vertex);

/* Works off the queue. */
bool growth_spread(Growth *growth, GError **error);

/* The same, and then tries each option of each newly stalled vertex for a few steps. Where only one
 * survives, it is placed, and growth goes on. */
bool growth_spread_and_probe(Growth *growth, GError **error);

/* The stack on which a vertex stalls. Trees are decided last, unless they have caused failures. */
static inline VertexSet *growth_stack_for(Growth *growth, Vertex vertex)
{
    const bool is_urgent = growth->part->cycle_degree[vertex] || growth->records[vertex].failures;
    return is_urgent ? &growth->stalled : &growth->stalled_in_trees;
}

static inline void growth_add(Growth *growth, VertexSet *set, Vertex vertex)
{
    if (!(growth->records[vertex].flags & set->flag))
        set->items[set->count++] = vertex;
    growth->records[vertex].flags |= set->flag;
}

static inline Vertex growth_pop(Growth *growth, VertexSet *set)
{
    const Vertex vertex = set->items[--set->count];
    growth->records[vertex].flags &= (uint8_t)~set->flag;
    growth->probed = MIN(growth->probed, growth->stalled.count);
    return vertex;
}

static inline Steps growth_steps(const Growth *growth, Vertex from)
{
    return lattice_steps(growth->space.lattice, growth->board.seats[from].cell);
}

static inline Cell growth_cell(const Growth *growth, Vertex from, uint32_t step)
{
    return space_step(&growth->space, growth->board.seats[from].cell, step);
}

/* In options.c. */
Options growth_options(Growth *growth, Vertex vertex);

/* The same, and adds to `blamed` the placed vertices that rule the other cells out. */
Options growth_blame(Growth *growth, Vertex vertex);
