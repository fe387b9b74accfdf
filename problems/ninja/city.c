#include "ninja.h"

bool city_init(City *city, uint32_t size, GError **error)
{
    *city = (City){.size = size};
    return graph_init(&city->graph, (size_t)size * size, DIRECTIONS, error);
}

void city_clear(City *city)
{
    graph_clear(&city->graph);
}

size_t city_find_stranger(const City *city, const uint32_t *numbers, size_t count)
{
    /* The first loop has no exit, so that it can be vectorised. */
    const uint32_t crossings = city->graph.order;
    uint32_t has_stranger = 0;
    for (size_t i = 0; i < count; i++)
        has_stranger |= numbers[i] - 1 >= crossings;
    for (size_t i = 0; has_stranger && i < count; i++)
        if (numbers[i] - 1 >= crossings)
            return i;
    return count;
}

void city_add_streets(City *city, const Vertex *ends, size_t count)
{
    if (city->crowded == NO_VERTEX)
        city->crowded = graph_add_edges(&city->graph, ends, count);
}
