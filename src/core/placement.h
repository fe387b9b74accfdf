/* Breadth-first placement of a graph with four slots a vertex into a rectangle.
 *
 * It starts in a corner, lays the top row, and then spreads down a row at a time, which keeps the
 * cells that it touches together in memory. A problem supplies only the rule that names the next
 * vertex. Bounds, conflicts and the check against the graph are handled here. */
#pragma once

#include "core/frontier.h"
#include "core/grid.h"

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

bool placement_init(Placement *placement, const Graph *graph, Cell size, const Watch *watch,
                    GError **error);
void placement_clear(Placement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placement, placement_clear)

/* The slow parts of DEFINE_PLACEMENT(). */
bool placement_lay_top_row(Placement *placement, Port corner, Rule rule, GError **error);
bool placement_finish(Placement *placement, Grid **grid, GError **error);

/* Whether a vertex is joined to exactly those around it; if it has sides, by those that touch. */
static inline bool fits_between(const Graph *graph, Port port, const Port around[DIRECTIONS])
{
    const Port *own = graph->slots + (size_t)(port >> graph->side_bits) * DIRECTIONS;
    bool fits = true;
    int surplus = 0;
#pragma GCC unroll 4
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const Port other = around[direction];
        if (graph->side_bits) {
            fits &= own[(port + direction) % DIRECTIONS] ==
                    (other ? port_facing(other, opposite(direction)) : NO_VERTEX);
        } else {
            /* Those around are distinct, so it is enough that they are all the neighbours. */
            fits &= (own[0] == other) | (own[1] == other) | (own[2] == other) | (own[3] == other);
            surplus += (own[direction] != NO_VERTEX) - (other != NO_VERTEX);
        }
    }
    return fits && surplus == 0;
}

/* Fills the cell below a site. That completes the site's surroundings, and no cell is written
 * twice, so it is checked now, while its slots are still in the cache. */
G_ALWAYS_INLINE static inline bool placement_step_down(Placement *placement, Site site, Rule rule)
{
    const Graph *graph = &placement->frontier.graph;
    const Grid *grid = &placement->grid;

    const int32_t row = site.cell.row;
    const int32_t column = site.cell.column;
    const size_t columns = grid->columns;
    Port *here = grid->cells + (size_t)row * columns + (size_t)column;
    Port around[DIRECTIONS] = {
        [UP] = row > 0 ? *(here - columns) : NO_VERTEX,
        [LEFT] = column > 0 ? here[-1] : NO_VERTEX,
        [RIGHT] = (size_t)column + 1 < columns ? here[1] : NO_VERTEX,
    };
    if ((uint32_t)row + 1 < grid->rows)
        around[DOWN] = rule(graph, site.port, around, DOWN);
    if (G_UNLIKELY(!fits_between(graph, site.port, around))) {
        placement->fault =
            (Fault){FAULT_MISFIT, site.port >> graph->side_bits, {.at = {row, column, 0}}};
        return false;
    }
    if (around[DOWN]) {
        here[columns] = around[DOWN];
        frontier_push_at(&placement->frontier, around[DOWN], row + 1, column);
    }
    return true;
}

/* Defines `static bool name(Placement *, Port corner, Grid **, GError **)`, which places the
 * graph by `rule`, from `corner` at the top left. It is a macro so that the rule is inlined.
 * Failing to place is no error: the grid is NULL then, and the placement's fault says why. */
#define DEFINE_PLACEMENT(name, rule)                                                   \
    static inline bool name##_step(void *placement, Site site)                         \
    {                                                                                  \
        return placement_step_down(placement, site, rule);                             \
    }                                                                                  \
    static bool name(Placement *placement, Port corner, Grid **grid, GError **error)   \
    {                                                                                  \
        return placement_lay_top_row(placement, corner, rule, error) &&                \
               frontier_spread(&placement->frontier, name##_step, placement, error) && \
               placement_finish(placement, grid, error);                               \
    }
