/* Wraps and a third axis must come from a graph's own cycles. Without that rule, any stray edge
 * could be explained by a seam or a fold. */
#include "recover/attempt.h"

enum { SAMPLES = 4096 };

bool is_rich_in_squares(const Part *part)
{
    size_t edges = 0;
    size_t on_squares = 0;
    for (Vertex vertex = 1; vertex <= part->graph.order;
         vertex += 1 + part->graph.order / SAMPLES) {
        FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex) {
            edges++;
            on_squares += graph_is_on_square(&part->graph, vertex, neighbour);
        }
    }
    return 2 * on_squares > edges;
}

size_t count_crowded(const Part *part, const Lattice *lattice)
{
    size_t crowded = 0;
    for (Vertex vertex = 1; part->most_degree > lattice->degree && vertex <= part->graph.order &&
                            crowded <= STRAY_ENDS;
         vertex++)
        crowded += graph_degree(&part->graph, vertex) > lattice->degree;
    return crowded;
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

size_t count_cube_corners(const Part *part, uint32_t last)
{
    size_t corners = 0;
    for (Vertex vertex = 1; vertex <= MIN(last, part->graph.order) && corners <= STRAY_CORNERS;
         vertex++)
        corners += is_cube_corner(&part->graph, vertex);
    return corners;
}

/* The vertices are in breadth-first order, so each but the first has an earlier neighbour. */
bool has_odd_cycle(const Part *part, bool *answer, GError **error)
{
    auto_array uint8_t *colour = array_new(uint8_t, (size_t)part->graph.order + 1, error);
    if (!colour)
        return false;
    colour[1] = 1;
    *answer = false;
    for (Vertex vertex = 2; vertex <= part->graph.order && !*answer; vertex++) {
        uint8_t around = 0;
        FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex)
            around |= colour[neighbour];
        colour[vertex] = around ^ 3;
        *answer = around == 3;
    }
    return true;
}

typedef struct {
    uint32_t edges;
    bool has_square;
} Cut;

/* No cut across the lap is much thinner than the rest, and most of them pass through a square. */
static bool is_band(const Cut *cuts, size_t length)
{
    size_t edges = 0;
    size_t with_square = 0;
    size_t thinnest = SIZE_MAX;
    size_t thickest = 0;
    for (size_t i = 0; i < length; i++) {
        edges += cuts[i].edges;
        with_square += cuts[i].has_square;
        thinnest = MIN(thinnest, cuts[i].edges);
        thickest = MAX(thickest, cuts[i].edges);
    }
    const bool is_ladder =
        thinnest == 1 && thickest == 2 && length >= SHORTEST_SAFE_LAP && 4 * edges >= 7 * length;
    return (thinnest >= 2 || is_ladder) && 2 * with_square > length;
}

bool wraps_are_borne_out(const Part *part, const Space *space, const Cell *cells, bool *answer,
                         GError **error)
{
    *answer = true;
    /* With every edge there, nothing is in doubt. */
    if (part->least_degree == space->lattice->degree)
        return true;
    for (uint32_t axis = 0; axis < MAX_AXES && *answer; axis++) {
        const size_t length = (size_t)space->wraps.size.at[axis];
        if (!length)
            continue;
        auto_array Cut *cuts = array_new(Cut, length, error);
        if (!cuts)
            return false;
        for (Vertex vertex = 1; vertex <= part->graph.order; vertex++) {
            Cut *cut = &cuts[cells[vertex].at[axis]];
            const Cell next = space_step(space, cells[vertex], 2 * axis);
            FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex) {
                if (!cell_equal(cells[neighbour], next))
                    continue;
                cut->edges++;
                cut->has_square =
                    cut->has_square || graph_is_on_square(&part->graph, vertex, neighbour);
            }
        }
        *answer = is_band(cuts, length);
    }
    return true;
}
