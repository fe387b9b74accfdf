/* Tells the lattices apart by the shortest cycles through a sample of edges. */
#include "recover/attempt.h"

enum { SAMPLES = 500, LONGEST_FACE = 12, ONE_DIAGONAL_EDGES = 5, CLIQUE_EDGES = 6 };

typedef struct {
    size_t edges, in_diamonds, in_cliques, crowded;
    size_t by_length[LONGEST_FACE + 1];
} Census;

static uint32_t count_triangles(const Graph *graph, Vertex a, Vertex b)
{
    uint32_t count = 0;
    FOR_EACH_NEIGHBOUR (third, graph, a)
        count += graph_has_edge(graph, b, third);
    return count;
}

/* A wrap of length 3 makes triangles too, but never two that share a side. */
static void note_triangles(Census *census, const Graph *graph, Vertex a, Vertex b)
{
    bool is_in_diamond = count_triangles(graph, a, b) > 1;
    bool is_in_clique = false;
    FOR_EACH_NEIGHBOUR (third, graph, a) {
        if (!graph_has_edge(graph, b, third))
            continue;
        is_in_diamond |=
            count_triangles(graph, a, third) > 1 || count_triangles(graph, b, third) > 1;
        FOR_EACH_NEIGHBOUR (fourth, graph, third)
            is_in_clique |= graph_has_edge(graph, a, fourth) && graph_has_edge(graph, b, fourth);
    }
    census->in_diamonds += is_in_diamond;
    census->in_cliques += is_in_clique;
}

typedef struct {
    Frontier frontier;
    uint16_t *stamps; /* by vertex: the last search that reached it */
    uint16_t stamp;
    Vertex goal;
    int32_t length;
} Hunt;

/* The site's row counts the edges from the goal, the first of which must not be used again. */
static bool seek_goal(void *data, Site site)
{
    Hunt *hunt = data;
    site.cell.row++;
    FOR_EACH_NEIGHBOUR (neighbour, &hunt->frontier.graph, site.port) {
        if (neighbour == hunt->goal && site.cell.row > 2)
            hunt->length = site.cell.row;
        if (neighbour == hunt->goal || hunt->stamps[neighbour] == hunt->stamp ||
            site.cell.row == LONGEST_FACE)
            continue;
        hunt->stamps[neighbour] = hunt->stamp;
        frontier_push(&hunt->frontier, (Site){neighbour, site.cell});
    }
    return hunt->length == 0;
}

static bool measure_cycles(Census *census, const Part *part, const Watch *watch, GError **error)
{
    Hunt hunt = {.stamps = array_new(uint16_t, (size_t)part->graph.order + 1, error)};
    bool has_run = hunt.stamps != NULL;
    frontier_init(&hunt.frontier, &part->graph, watch);
    for (Vertex vertex = 1; has_run && vertex <= part->graph.order;
         vertex += 1 + part->graph.order / SAMPLES) {
        FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex) {
            if (!has_run || !part->cycle_degree[vertex] || !part->cycle_degree[neighbour])
                continue;
            hunt.goal = vertex;
            hunt.length = 0;
            hunt.stamps[neighbour] = ++hunt.stamp;
            frontier_push(&hunt.frontier, (Site){neighbour, {.row = 1}});
            has_run = frontier_spread(&hunt.frontier, seek_goal, &hunt, error);
            census->by_length[hunt.length]++;
        }
    }
    frontier_clear(&hunt.frontier);
    array_free(hunt.stamps);
    return has_run;
}

bool classify(const Part *part, const Watch *watch, const Lattice **lattice, GError **error)
{
    const Graph *graph = &part->graph;
    Census census = {0};
    for (Vertex vertex = 1; vertex <= graph->order; vertex += 1 + graph->order / SAMPLES) {
        census.crowded += graph_degree(graph, vertex) > HONEYCOMB_LATTICE.degree;
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
            census.edges += part->cycle_degree[vertex] && part->cycle_degree[neighbour];
            note_triangles(&census, graph, vertex, neighbour);
        }
    }
    /* Each edge is counted from both ends. One wrong edge makes two triangles among squares, or one
     * clique among triangles; more than that is a sign of the other lattice. */
    const bool is_stray_diagonal =
        census.in_diamonds <= 2 * ONE_DIAGONAL_EDGES && census.in_diamonds < census.edges;
    *lattice = &SQUARE_LATTICE;
    if (5 * census.in_diamonds > 2 * census.edges && !is_stray_diagonal)
        *lattice = census.in_diamonds <
                           (census.in_cliques > 2 * CLIQUE_EDGES ? 20U : 3U) * census.in_cliques
                       ? &KING_LATTICE
                       : &TRIANGULAR_LATTICE;
    if (*lattice != &SQUARE_LATTICE ||
        census.crowded > (graph->order > 4 * LONGEST_FACE ? STRAY_ENDS : 0))
        return true;

    if (!measure_cycles(&census, part, watch, error))
        return false;
    size_t commonest = 3;
    for (size_t length = 4; length <= LONGEST_FACE; length++)
        commonest = census.by_length[length] > census.by_length[commonest] ? length : commonest;
    /* One wrong edge makes a few squares at most; a loose square grid has more. */
    if (8 * census.by_length[4] < census.by_length[commonest])
        *lattice = commonest == 6    ? &HONEYCOMB_LATTICE
                   : commonest == 12 ? &HEAVY_HEX_LATTICE
                                     : &SQUARE_LATTICE;
    return true;
}
