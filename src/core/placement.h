/* Breadth-first placement of a graph with four slots a vertex into a rectangle.
 *
 * It starts in a corner, lays the top row, and then spreads down a row at a time, which keeps the
 * cells that it touches together in memory. A problem supplies only the rule that names the next
 * vertex. Bounds, conflicts and the check against the graph are handled here. */
#pragma once

#include "core/frontier.h"
#include "core/grid.h"

#include <string.h>

typedef enum {
    FAULT_NONE,
    FAULT_MISFIT,       /* the edges of `vertex` are not those of its cell */
    FAULT_PLACED_TWICE, /* `vertex` lies in two cells */
    FAULT_EMPTY_CELL,   /* nothing reached `cell` */
    FAULT_LEFT_OVER,    /* there are more vertices than cells */
} FaultKind;

typedef struct {
    FaultKind kind;
    Vertex vertex;
    Cell cell;
} Fault;

/* Names the vertex to the RIGHT of the one at `port`, or DOWN from it; NO_VERTEX if there is none.
 * `around` holds what is placed on each side. For DOWN, that is all but the vertex asked for. */
typedef Port (*Rule)(const Graph *graph, Port port, const Port around[DIRECTIONS],
                     Direction direction);

typedef struct {
    Frontier frontier;
    Grid grid;
    Rule rule;
    Fault fault; /* the first one; it ends the placement */
} Placement;

bool placement_init(Placement *placement, const Graph *graph, Cell size, const Monitor *monitor,
                    GError **error);
void placement_clear(Placement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placement, placement_clear)

/* The slow part of DEFINE_PLACEMENT(). */
bool placement_run(Placement *placement, Port corner, Rule rule, Advance advance, Grid **grid,
                   GError **error);

/* Whether a side meets another. Labels are compared as they are: each is on two sides at most. */
static inline bool sides_meet(const Graph *graph, Port side, Port other)
{
    const uint32_t slot = graph->slots[side];
    return graph->joints ? slot && slot == graph->slots[other] && side != other : slot == other;
}

/* Whether a piece is joined to exactly those around it, by the sides that touch. The pieces above
 * and on its left have checked their joints with it. */
G_ALWAYS_INLINE static inline bool piece_fits(const Graph *graph, Port top,
                                              const Port around[DIRECTIONS])
{
    const Port right = port_facing(top, RIGHT);
    const Port down = port_facing(top, DOWN);
    return (around[UP] || !graph->slots[top]) &&
           (around[LEFT] || !graph->slots[port_facing(top, LEFT)]) &&
           (around[RIGHT] ? sides_meet(graph, right, port_facing(around[RIGHT], LEFT))
                          : !graph->slots[right]) &&
           (around[DOWN] ? graph_meets(graph, down) == around[DOWN] : !graph->slots[down]);
}

/* Four vertices at once. Comparing them gives -1 for true. */
typedef int32_t Quartet __attribute__((vector_size(4 * sizeof(Vertex))));

/* Whether a vertex of a plain graph is joined to exactly those around it. Those are distinct, so it
 * is enough that they are among its neighbours, and as many. */
G_ALWAYS_INLINE static inline bool vertex_fits(const Graph *graph, Vertex vertex,
                                               const Vertex around[DIRECTIONS])
{
    Quartet own;
    memcpy(&own, graph_slots(graph, vertex), sizeof own);
    const Quartet placed = {(int32_t)around[0], (int32_t)around[1], (int32_t)around[2],
                            (int32_t)around[3]};
    const Quartet is_joined =
        (placed == own[0]) | (placed == own[1]) | (placed == own[2]) | (placed == own[3]);
    /* One that is not joined outweighs any difference in number. */
    const Quartet excess = (~is_joined & 2 * DIRECTIONS) + (own == 0) - (placed == 0);
    return excess[0] + excess[1] + excess[2] + excess[3] == 0;
}

/* What a step needs, as constants and local copies, which the stores to the grid cannot alias. */
typedef struct {
    Graph graph;
    Grid grid;
} Descent;

/* The step down from a piece looks its lower label up. */
static inline const void *placement_need(const Graph *graph, Port top)
{
    return graph->side_bits && graph->joints ? &graph->joints[graph->slots[port_facing(top, DOWN)]]
                                             : graph->slots;
}

/* Fills the cell below a site. That completes the site's surroundings, and no cell is written
 * twice, so it is checked now, while its slots are still in the cache. */
G_ALWAYS_INLINE static inline bool placement_step_down(const Descent *descent, Site *site,
                                                       Rule rule)
{
    const Grid *grid = &descent->grid;
    const size_t row = (size_t)site->cell.row;
    const size_t column = (size_t)site->cell.column;
    const size_t columns = grid->columns;
    Port *here = grid->cells + row * columns + column;
    Port around[DIRECTIONS] = {
        [UP] = row > 0 ? *(here - columns) : NO_VERTEX,
        [LEFT] = column > 0 ? here[-1] : NO_VERTEX,
        [RIGHT] = column + 1 < columns ? here[1] : NO_VERTEX,
    };
    if (row + 1 < grid->rows)
        around[DOWN] = rule(&descent->graph, site->port, around, DOWN);
    if (G_UNLIKELY(descent->graph.side_bits ? !piece_fits(&descent->graph, site->port, around)
                                            : !vertex_fits(&descent->graph, site->port, around)))
        return false;
    if (around[DOWN])
        here[columns] = around[DOWN];
    site->port = around[DOWN];
    site->cell.row++;
    return true;
}

/* Defines `static bool name(Placement *, Port corner, Grid **, GError **)`, which places a graph
 * with that many side bits by `rule`, from `corner` at the top left. It is a macro so that the rule
 * is inlined. Failing to place is no error: the grid is NULL then, and the fault says why. */
#define DEFINE_PLACEMENT(name, rule, side_bits)                                         \
    static inline bool name##_step(const void *descent, Site *site)                     \
    {                                                                                   \
        return placement_step_down(descent, site, rule);                                \
    }                                                                                   \
    static void name##_advance(const void *data, Wave *wave)                            \
    {                                                                                   \
        const Placement *placement = data;                                              \
        const Graph graph = {placement->frontier.graph.slots, 0, DIRECTIONS, side_bits, \
                             placement->frontier.graph.joints};                         \
        wave_advance(wave, graph, placement_need, name##_step,                          \
                     &(Descent){graph, placement->grid});                               \
    }                                                                                   \
    static bool name(Placement *placement, Port corner, Grid **grid, GError **error)    \
    {                                                                                   \
        return placement_run(placement, corner, rule, name##_advance, grid, error);     \
    }
