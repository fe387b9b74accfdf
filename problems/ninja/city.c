#include "ninja.h"

bool city_init(City *city, uint32_t size, Team *team, GError **error)
{
    *city = (City){.team = team, .size = size};
    if (!graph_init(&city->graph, (size_t)size * size, DIRECTIONS, error))
        return false;
    team_populate(team, city->graph.slots, array_bytes(city->graph.slots));
    return true;
}

void city_clear(City *city)
{
    graph_clear(&city->graph);
    *city = (City){0};
}

size_t city_find_unknown(const City *city, const uint32_t *numbers, size_t count)
{
    size_t i = 0;
    while (i < count && numbers[i] - 1 < city->graph.order)
        i++;
    return i;
}

void city_add_streets(City *city, const Vertex *ends, size_t count)
{
    const Vertex crowded = graph_add_edges(&city->graph, ends, count, city->team);
    if (city->crowded == NO_VERTEX)
        city->crowded = crowded;
}
