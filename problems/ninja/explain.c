/* Says why some streets are no square grid. Each check fails if it finds its cause. */
#include "ninja.h"

enum { SEARCH_RADIUS = 3 };

static bool check_repeats(const Graph *graph, Faulty *faulty, GError **error)
{
    for (Vertex crossing = 1; crossing <= graph->order; crossing++) {
        const Vertex *others = graph_slots(graph, crossing);
        for (size_t i = 0; i < DIRECTIONS && others[i]; i++) {
            if (others[i] == crossing) {
                *faulty = (Faulty){{crossing}};
                return fail_unsolvable(error, "a street joins crossing %u to itself", crossing);
            }
            for (size_t earlier = 0; earlier < i; earlier++) {
                if (others[earlier] != others[i])
                    continue;
                *faulty = (Faulty){{crossing, others[i]}};
                return fail_unsolvable(error, "street %u-%u is listed twice", crossing, others[i]);
            }
        }
    }
    return true;
}

static bool check_degrees(const City *city, Faulty *faulty, GError **error)
{
    if (city->crowded) {
        *faulty = (Faulty){{city->crowded}};
        return fail_unsolvable(error, "crossing %u has more than four streets", city->crowded);
    }
    const Vertex least = graph_least_degree(&city->graph, 1);
    const uint32_t degree = graph_degree(&city->graph, least);
    if (degree >= 2)
        return true;
    *faulty = (Faulty){{least}};
    return fail_unsolvable(error, "crossing %u has %u street%s, where even a corner has two", least,
                           degree, plural(degree));
}

/* Looks at the streets near a crossing. A street that is wrong borders no block,
 * but on the border a right one may have lost its block too, so inner streets are tried first. */
static bool check_streets_near(const Graph *graph, Vertex centre, uint32_t least_degree,
                               Faulty *faulty, GError **error)
{
    for (uint32_t route = 0; route < 1U << 2 * SEARCH_RADIUS; route++) {
        Vertex from = centre;
        for (uint32_t step = 0; step < SEARCH_RADIUS && from; step++) {
            const Vertex to = graph_neighbour(graph, from, route >> 2 * step & 3);
            if (to && MAX(graph_degree(graph, from), graph_degree(graph, to)) >= least_degree &&
                !graph_is_on_square(graph, from, to)) {
                *faulty = (Faulty){{MIN(from, to), MAX(from, to)}};
                return fail_unsolvable(error, "street %u-%u borders no block of four streets",
                                       MIN(from, to), MAX(from, to));
            }
            from = to;
        }
    }
    return true;
}

static bool check_corners(const Graph *graph, GError **error)
{
    uint32_t corners = 0;
    for (Vertex crossing = 1; crossing <= graph->order; crossing++)
        corners += graph_degree(graph, crossing) == 2;
    return corners == 4 ||
           fail_unsolvable(error,
                           "the number of corners, crossings with two streets, is %u and not 4",
                           corners);
}

void ninja_explain(const City *city, Fault fault, Faulty *faulty, GError **error)
{
    const Graph *graph = &city->graph;
    g_autoptr(GError) cause = NULL;
    if (check_repeats(graph, faulty, &cause) && check_degrees(city, faulty, &cause) &&
        check_streets_near(graph, fault.vertex, 4, faulty, &cause) &&
        check_streets_near(graph, fault.vertex, 0, faulty, &cause) &&
        check_corners(graph, &cause)) {
        *faulty = (Faulty){{fault.vertex}};
        fail_unsolvable(&cause,
                        "the streets of crossing %u do not fit row %d, column %d of the map",
                        fault.vertex, fault.cell.row + 1, fault.cell.column + 1);
    }
    fail_unsolvable(error,
                    "not a %u x %u grid: %s; 'gridrec recover --repair' lays out a damaged one",
                    city->size, city->size, cause->message);
}
