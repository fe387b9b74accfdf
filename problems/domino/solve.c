/* From a board and its squares to the search's graph, and from its result back to a filling. */
#include "cover.h"

#include <inttypes.h>

enum { HALVES_IN_A_SQUARE = 4 };

/* Ranks the squares in breadth-first order, so that the search's early choices bind each other. */
static bool rank_squares(const Figure *figure, const Squares *squares, uint8_t *rank,
                         const Watch *watch, GError **error)
{
    g_auto(Graph) graph = {0};
    g_auto(Walk) walk = {0};
    if (!graph_init(&graph, squares->count, HALVES_IN_A_SQUARE, error))
        return false;
    for (Vertex cell = 1; cell <= figure->cell_count; cell++) {
        const Vertex ends[2] = {squares->of_cell[cell] + 1U,
                                squares->of_cell[figure->partner[cell]] + 1U};
        if (ends[0] < ends[1])
            graph_add_edges(&graph, ends, 1);
    }

    if (!walk_init(&walk, &graph, watch, error) ||
        !walk_from(&walk, graph_least_degree(&graph, 0), error))
        return false;
    for (Vertex square = 1; square <= graph.order; square++)
        if (!walk_from(&walk, square, error))
            return false;
    for (uint8_t i = 0; i < squares->count; i++)
        rank[walk.order[i] - 1] = i;
    return true;
}

static bool build_chip_graph(const Figure *figure, const Squares *squares, const uint8_t *rank,
                             ChipGraph *graph, GError **error)
{
    *graph = (ChipGraph){.count = squares->count};
    for (Vertex cell = 1; cell <= figure->cell_count; cell++) {
        if (figure->partner[cell] < cell)
            continue;
        const uint8_t a = rank[squares->of_cell[cell]];
        const uint8_t b = rank[squares->of_cell[figure->partner[cell]]];
        SquareSet *joined = a == b ? &graph->with_whole_chip : &graph->neighbours[a];
        if (*joined >> b & 1)
            return fail_unsolvable(error,
                                   "the chip in row %d, column %d and the one beside it lie in the "
                                   "same %s, so they would be the same domino",
                                   figure->cells[cell].row + 1, figure->cells[cell].column + 1,
                                   a == b ? "square" : "two squares");
        *joined |= (SquareSet)1 << b;
        if (a != b)
            graph->neighbours[b] |= (SquareSet)1 << a;
    }
    return true;
}

/* Works from the board itself, so that it owes nothing to the search. */
static bool is_filling(const Figure *figure, const uint8_t *number_of_cell)
{
    bool is_used[MAX_NUMBERS][MAX_NUMBERS] = {0};
    bool is_in_square[MAX_CELLS + 1] = {[NO_VERTEX] = true};
    for (Vertex vertex = 1; vertex <= figure->cell_count; vertex++) {
        const uint8_t number = number_of_cell[vertex];
        const uint8_t other = number_of_cell[figure->partner[vertex]];
        if (vertex < figure->partner[vertex]) {
            if (MAX(number, other) >= figure->numbers || is_used[number][other])
                return false;
            is_used[number][other] = is_used[other][number] = true;
        }
        if (is_in_square[vertex])
            continue;
        const Cell right = cell_step(figure->cells[vertex], RIGHT);
        const Cell rest[] = {right, cell_step(figure->cells[vertex], DOWN), cell_step(right, DOWN)};
        for (size_t i = 0; i < G_N_ELEMENTS(rest); i++) {
            const Vertex mate = figure_at(figure, rest[i]);
            if (is_in_square[mate] || number_of_cell[mate] != number)
                return false;
            is_in_square[mate] = true;
        }
    }
    return true;
}

bool domino_solve(const Figure *figure, const Squares *squares, Fillings *fillings,
                  const Watch *watch, GError **error)
{
    uint8_t rank[MAX_SQUARES] = {0};
    ChipGraph graph;
    Covers covers;
    if (!rank_squares(figure, squares, rank, watch, error) ||
        !build_chip_graph(figure, squares, rank, &graph, error) ||
        !count_covers(&graph, figure->numbers, &covers, error))
        return false;
    if (covers.count == 0)
        return fail_unsolvable(error,
                               "the figure splits into %u squares, but however they are "
                               "numbered, some domino is needed twice",
                               squares->count);

    *fillings = (Fillings){.classes = covers.count};
    for (Vertex cell = 1; cell <= figure->cell_count; cell++)
        for (uint8_t number = 0; number < figure->numbers; number++)
            if (covers.first[number] >> rank[squares->of_cell[cell]] & 1)
                fillings->number_of_cell[cell] = number;
    return is_filling(figure, fillings->number_of_cell) ||
           fail(error, GRIDREC_ERROR_SYSTEM, "internal error: the filling failed its check");
}

/* Renaming the numbers turns each filling into a different one, so a class has numbers! of them. */
char *domino_count(const Figure *figure, const Fillings *fillings)
{
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" PRIu64, fillings->classes);
    for (uint32_t factor = 2; factor <= figure->numbers; factor++) {
        uint32_t carry = 0;
        for (size_t i = digits->len; i-- > 0; carry /= 10) {
            carry += (uint32_t)(digits->str[i] - '0') * factor;
            digits->str[i] = (char)('0' + carry % 10);
        }
        for (; carry; carry /= 10)
            g_string_prepend_c(digits, (char)('0' + carry % 10));
    }
    return g_string_free(digits, FALSE);
}
