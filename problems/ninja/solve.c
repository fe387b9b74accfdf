/* The map grows from a crossing of degree 2. Along the top row two streets lead on, and the one to
 * the crossing of lower degree stays on the border. Below, three of a crossing's neighbours are
 * placed by its turn, so the one that is left lies under it. */
#include "ninja.h"

static Vertex next_on_border(const Graph *graph, Vertex crossing, Vertex previous)
{
    Vertex best = NO_VERTEX;
    uint32_t least = UINT32_MAX;
    for (uint32_t slot = 0; slot < DIRECTIONS; slot++) {
        const Vertex neighbour = graph_neighbour(graph, crossing, slot);
        const uint32_t degree = graph_degree(graph, neighbour);
        /* Degrees tie only at the first corner, where the lower number gives the smaller map. */
        if (neighbour && neighbour != previous &&
            (degree < least || (degree == least && neighbour < best))) {
            best = neighbour;
            least = degree;
        }
    }
    return best;
}

static inline Vertex follow_street(const Graph *graph, Vertex crossing,
                                   const Vertex around[DIRECTIONS], Direction direction)
{
    if (direction == RIGHT)
        return next_on_border(graph, crossing, around[LEFT]);
    /* XOR cancels the placed neighbours. If they are none, the placement refuses the result. */
    const Vertex *own = graph->slots + (size_t)crossing * DIRECTIONS;
    return own[0] ^ own[1] ^ own[2] ^ own[3] ^ around[UP] ^ around[LEFT] ^ around[RIGHT];
}

DEFINE_PLACEMENT(place_crossings, follow_street, 0)

Grid *ninja_solve(const City *city, const Monitor *monitor, Faulty *faulty, GError **error)
{
    const Cell size = {.row = (int32_t)city->size, .column = (int32_t)city->size};
    g_auto(Placement) placement = {0};
    Grid *grid = NULL;
    if (city->crowded == NO_VERTEX &&
        (!placement_init(&placement, &city->graph, size, monitor, error) ||
         !place_crossings(&placement, graph_least_degree(&city->graph, 2), &grid, error)))
        return NULL;
    if (!grid)
        ninja_explain(city, placement.fault, faulty, error);
    return grid;
}
