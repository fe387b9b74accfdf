/* Splits the board into 2x2 squares by peeling its graph of cells. A cell with at most two
 * neighbours left is a corner, which only one square can cover; taking that square away lowers the
 * degrees around it and bares new corners. So the split is unique if it exists. */
#include "domino.h"

typedef struct {
    const Figure *figure;
    Squares *squares;
    Frontier frontier;
    uint32_t degree[MAX_CELLS + 1]; /* among the cells that are left */
    bool is_gone[MAX_CELLS + 1];
    Vertex stuck; /* a corner that no square covers */
} Peeling;

static bool build_cell_graph(const Figure *figure, Graph *graph, GError **error)
{
    if (!graph_init(graph, figure->cell_count, DIRECTIONS, error))
        return false;
    for (Vertex vertex = 1; vertex <= figure->cell_count; vertex++) {
        for (Direction direction = DOWN; direction <= RIGHT; direction++) {
            const Vertex ends[2] = {vertex,
                                    figure_at(figure, cell_step(figure->cells[vertex], direction))};
            if (ends[1])
                graph_add_edges(graph, ends, 1, NULL);
        }
    }
    return true;
}

static void push_if_corner(Peeling *peeling, Vertex vertex)
{
    if (!peeling->is_gone[vertex] && peeling->degree[vertex] <= 2)
        frontier_push(&peeling->frontier, (Site){.port = vertex});
}

static void take_square(Peeling *peeling, const Vertex cells[4])
{
    Squares *squares = peeling->squares;
    Vertex first = cells[0];
    for (size_t i = 0; i < 4; i++) {
        peeling->is_gone[cells[i]] = true;
        squares->of_cell[cells[i]] = (uint8_t)squares->count;
        first = MIN(first, cells[i]);
    }
    squares->corner[squares->count++] = peeling->figure->cells[first];

    for (size_t i = 0; i < 4; i++) {
        for (uint32_t slot = 0; slot < DIRECTIONS; slot++) {
            const Vertex neighbour = graph_neighbour(&peeling->frontier.graph, cells[i], slot);
            peeling->degree[neighbour]--;
            push_if_corner(peeling, neighbour);
        }
    }
}

static bool peel_corner(void *data, Site site)
{
    Peeling *peeling = data;
    const Graph *graph = &peeling->frontier.graph;
    if (peeling->is_gone[site.port])
        return true;

    Vertex square[4] = {site.port};
    size_t count = 1;
    for (uint32_t slot = 0; slot < DIRECTIONS; slot++)
        if (!peeling->is_gone[graph_neighbour(graph, site.port, slot)])
            square[count++] = graph_neighbour(graph, site.port, slot);
    if (count == 3)
        square[3] = graph_common_neighbour(graph, square[1], square[2], site.port);
    if (peeling->is_gone[square[3]]) {
        peeling->stuck = site.port;
        return false;
    }
    take_square(peeling, square);
    return true;
}

bool domino_find_squares(const Figure *figure, Squares *squares, const Monitor *monitor,
                         GError **error)
{
    g_auto(Graph) graph = {0};
    if (!build_cell_graph(figure, &graph, error))
        return false;

    *squares = (Squares){0};
    Peeling peeling = {.figure = figure, .squares = squares, .is_gone[NO_VERTEX] = true};
    frontier_init(&peeling.frontier, &graph, monitor);
    for (Vertex vertex = 1; vertex <= figure->cell_count; vertex++) {
        peeling.degree[vertex] = graph_degree(&graph, vertex);
        push_if_corner(&peeling, vertex);
    }
    const bool has_run = frontier_spread(&peeling.frontier, peel_corner, &peeling, error);
    frontier_clear(&peeling.frontier);

    const Cell stuck = figure->cells[peeling.stuck];
    return has_run &&
           (!peeling.stuck ||
            fail_unsolvable(error,
                            "the figure does not split into 2x2 squares: none is left to cover row "
                            "%d, column %d",
                            stuck.row + 1, stuck.column + 1));
}
