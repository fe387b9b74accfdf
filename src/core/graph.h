/* An adjacency graph: a few slots per vertex, in one flat array.
 *
 * Vertices count from 1, so that zeroed memory is a graph without edges. In a plain graph a
 * vertex's slots hold its neighbours, packed to the front. In a sided graph slot k is the vertex's
 * side k, and holds the *port* that it meets: the neighbour, with its side in the low bits.
 * Until its pairing is linked, it holds the side's label instead, and graph_meets() gives the port.
 */
#pragma once

#include "base/array.h"
#include "base/team.h"

typedef uint32_t Vertex;
typedef uint32_t Port; /* in a plain graph, just the vertex */

enum { NO_VERTEX = 0, MAX_VERTICES = 100000000 };

/* Shuffled input makes nearly every access miss the cache, so loops fetch this many items ahead. */
enum { FETCH_DISTANCE = 96 };

/* A pass over this many vertices pays for handing it to another thread. */
enum { VERTICES_PER_TASK = 1 << 13 };

typedef struct {
    Port *slots;
    uint32_t order;         /* the number of vertices */
    uint32_t width;         /* slots per vertex */
    uint32_t side_bits;     /* 0 in a plain graph */
    const uint32_t *joints; /* by label, while the slots hold labels; else NULL */
} Graph;

bool graph_init(Graph *graph, size_t order, uint32_t width, GError **error);

/* A sided graph with 2^side_bits slots a vertex, so that a port is also the index of its slot. */
bool graph_init_sided(Graph *graph, size_t order, uint32_t side_bits, GError **error);

void graph_clear(Graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

static inline Port *graph_slots(const Graph *graph, Vertex vertex)
{
    return graph->slots + (size_t)vertex * graph->width;
}

static inline Vertex graph_neighbour(const Graph *graph, Vertex vertex, uint32_t slot)
{
    return graph_slots(graph, vertex)[slot] >> graph->side_bits;
}

/* A joint is the XOR of the sides that carry a label, and above that their number. */
enum { JOINT_USE = 1 << 30 };

/* The port that a side meets, or NO_VERTEX. */
static inline Port graph_meets(const Graph *graph, Port side)
{
    const uint32_t slot = graph->slots[side];
    return graph->joints && slot ? (graph->joints[slot] ^ side) % JOINT_USE : slot;
}

/* Runs the next statement for each neighbour of a vertex in a plain graph. */
#define FOR_EACH_NEIGHBOUR(neighbour, graph, vertex)                             \
    for (Vertex neighbour, *neighbour##_slot = graph_slots(graph, vertex),       \
                           *neighbour##_end = neighbour##_slot + (graph)->width; \
         neighbour##_slot < neighbour##_end && (neighbour = *neighbour##_slot);  \
         neighbour##_slot++)

static inline uint32_t graph_degree(const Graph *graph, Vertex vertex)
{
    const Port *slots = graph_slots(graph, vertex);
    uint32_t degree = 0;
    for (uint32_t slot = 0; slot < graph->width; slot++)
        degree += slots[slot] != NO_VERTEX;
    return degree;
}

/* Lists a vertex's lower neighbours, so that a pass over all meets each edge once. In shuffled
 * input it is a coin toss which they are, so this does not branch on that. */
static inline uint32_t graph_lower_neighbours(const Graph *graph, Vertex vertex, Vertex *lower)
{
    uint32_t count = 0;
    FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
        lower[count] = neighbour;
        count += neighbour < vertex;
    }
    return count;
}

static inline bool graph_has_edge(const Graph *graph, Vertex a, Vertex b)
{
    bool found = false;
    for (uint32_t slot = 0; slot < graph->width; slot++)
        found |= graph_neighbour(graph, a, slot) == b;
    return found;
}

/* Adds `count` edges, given as pairs of ends, to a plain graph. A vertex without a free slot does
 * not get its end of an edge. Returns the first such vertex, or NO_VERTEX. */
Vertex graph_add_edges(Graph *graph, const Vertex *ends, size_t count, Team *team);

/* The same, but it skips loops and edges that are there already, and stops at the first end that
 * has no slot left. Returns its index, or the number of ends. A team may have merged later ones. */
size_t graph_merge_edges(Graph *graph, const Vertex *ends, size_t count, Team *team);

/* Gives each vertex of a plain graph that many slots, which must hold its neighbours. */
bool graph_resize(Graph *graph, uint32_t width, GError **error);

/* A neighbour of both `a` and `b` other than `except`, or NO_VERTEX: the far corner of a square. */
Vertex graph_common_neighbour(const Graph *graph, Vertex a, Vertex b, Vertex except);

/* Whether an edge of a plain graph is a side of a cycle of four. */
bool graph_is_on_square(const Graph *graph, Vertex a, Vertex b);

/* The lowest vertex whose degree is at most `enough`, or failing that, of least degree. */
Vertex graph_least_degree(const Graph *graph, uint32_t enough);

/* Of a plain graph. */
void graph_remove_edge(Graph *graph, Vertex a, Vertex b);

/* Halves a plain graph's width, down to four, while its degrees allow that. */
bool graph_narrow(Graph *graph, GError **error);
