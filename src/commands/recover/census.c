#include "recover/census.h"

#include "base/random.h"

enum { SEEN_SLOTS = 1024 };
G_STATIC_ASSERT(SEEN_SLOTS > 2 * CENSUS_REACH);

/* False if it was there already. */
static bool see(Vertex seen[SEEN_SLOTS], Vertex vertex)
{
    size_t slot = vertex * 0x9E3779B1U >> 22;
    while (seen[slot] && seen[slot] != vertex)
        slot = (slot + 1) % SEEN_SLOTS;
    const bool is_new = !seen[slot];
    seen[slot] = vertex;
    return is_new;
}

uint32_t shortest_cycle(const Graph *graph, Vertex a, Vertex b, uint32_t longest)
{
    assert(graph_has_edge(graph, a, b));
    Vertex seen[SEEN_SLOTS] = {0};
    Vertex queue[CENSUS_REACH];
    size_t count = 1;
    see(seen, queue[0] = a);
    for (size_t next = 0, length = 2; next < count && length <= longest; length++) {
        for (const size_t end = count; next < end; next++) {
            FOR_EACH_NEIGHBOUR (neighbour, graph, queue[next]) {
                if (neighbour == b && next > 0)
                    return (uint32_t)length;
                if (neighbour != b && count < CENSUS_REACH && see(seen, neighbour))
                    queue[count++] = neighbour;
            }
        }
    }
    return 0;
}

uint32_t count_common_neighbours(const Graph *graph, Vertex a, Vertex b)
{
    uint32_t count = 0;
    FOR_EACH_NEIGHBOUR (neighbour, graph, a)
        count += graph_has_edge(graph, b, neighbour);
    return count;
}

/* Three squares that meet two by two along three edges of the vertex. */
static bool is_cube_corner(const Graph *graph, Vertex vertex)
{
    const Vertex *around = graph_slots(graph, vertex);
    const uint32_t degree = graph_degree(graph, vertex);
    for (uint32_t a = 2; a < degree; a++) {
        for (uint32_t b = 1; b < a; b++) {
            const Vertex ab = graph_common_neighbour(graph, around[a], around[b], vertex);
            for (uint32_t c = 0; ab && c < b; c++) {
                const Vertex ac = graph_common_neighbour(graph, around[a], around[c], vertex);
                const Vertex bc =
                    ac ? graph_common_neighbour(graph, around[b], around[c], vertex) : 0;
                if (bc && ab != ac && ab != bc && ac != bc)
                    return true;
            }
        }
    }
    return false;
}

static void count_vertex(Census *census, const Subgraph *subgraph, Vertex vertex)
{
    const Graph *graph = &subgraph->graph;
    census->by_degree[graph_degree(graph, vertex)]++;
    census->cube_corners += is_cube_corner(graph, vertex);
    FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
        const uint32_t triangles = count_common_neighbours(graph, vertex, neighbour);
        const bool is_on_square = triangles <= 1 && graph_is_on_square(graph, vertex, neighbour);
        const bool is_in_core = subgraph->core_degree[vertex] && subgraph->core_degree[neighbour];
        census->ends++;
        census->by_triangles[triangles]++;
        census->around_tubes += triangles && is_on_square;
        census->by_cycle[triangles      ? 3
                         : is_on_square ? 4
                         : is_in_core   ? shortest_cycle(graph, vertex, neighbour, LONGEST_CYCLE)
                                        : 0]++;
    }
}

void census_take(Census *census, const Subgraph *subgraph)
{
    assert(subgraph->most_degree <= MAX_BONDS);
    *census = (Census){0};
    const uint32_t order = subgraph->graph.order;
    Random random = {0};
    for (uint32_t i = 0; i < MIN(order, CENSUS_VERTICES); i++)
        count_vertex(census, subgraph,
                     1 + (order <= CENSUS_VERTICES ? i : random_up_to(&random, order)));
    assert(census->by_cycle[0] + census_on_cycles(census, LONGEST_CYCLE) == census->ends);
    assert(census->by_triangles[0] + census->by_cycle[3] == census->ends);
}

uint32_t census_on_cycles(const Census *census, uint32_t length)
{
    uint32_t ends = 0;
    for (uint32_t own = 3; own <= MIN(length, LONGEST_CYCLE); own++)
        ends += census->by_cycle[own];
    return ends;
}

uint32_t census_misfit(const Census *census, const Lattice *lattice)
{
    uint32_t crowded = 0;
    for (uint32_t degree = lattice->degree + 1; degree <= MAX_BONDS; degree++)
        crowded += (degree - lattice->degree) * census->by_degree[degree];
    uint32_t on_short_cycles = census_on_cycles(census, lattice->girth - 1);
    for (uint32_t count = lattice->triangles + 1; lattice->triangles && count <= MAX_BONDS; count++)
        on_short_cycles += census->by_triangles[count];
    assert(lattice->girth != 4 || on_short_cycles >= census->around_tubes);
    /* The narrowest tube of squares has triangles too. */
    if (lattice->girth == 4)
        on_short_cycles -= census->around_tubes;
    /* One false edge puts all the others of its cycle on a short one. */
    return MAX(crowded, on_short_cycles / (lattice->girth - 1));
}

bool find_odd_edge(const Graph *graph, Edge *clash, GError **error)
{
    auto_array uint8_t *colour = array_new(uint8_t, (size_t)graph->order + 1, error);
    if (!colour)
        return false;
    colour[1] = 1;
    *clash = (Edge){0};
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        assert(colour[vertex]);
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
            if (colour[neighbour] == colour[vertex]) {
                *clash = (Edge){{vertex, neighbour}};
                return true;
            }
            colour[neighbour] = colour[vertex] ^ 3;
        }
    }
    return true;
}
