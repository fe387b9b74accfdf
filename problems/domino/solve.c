/* From a board and its squares to the search's graph, and from its result back to a filling. */
#include "cover.h"

#include "base/decimal.h"

enum { HALVES_IN_A_SQUARE = 4 };

/* Ranks the squares in breadth-first order, so that the search's early choices bind each other. */
static bool rank_squares(const Figure *figure, const Squares *squares, uint8_t *rank,
                         const Monitor *monitor, GError **error)
{
    g_auto(Graph) graph = {0};
    g_auto(Walk) walk = {0};
    if (!graph_init(&graph, squares->count, HALVES_IN_A_SQUARE, error))
        return false;
    for (Vertex cell = 1; cell <= figure->cell_count; cell++) {
        const Vertex ends[2] = {squares->of_cell[cell] + 1U,
                                squares->of_cell[figure->partner[cell]] + 1U};
        if (ends[0] < ends[1])
            graph_add_edges(&graph, ends, 1, NULL);
    }

    if (!walk_init(&walk, &graph, monitor, error) ||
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

typedef struct {
    Figure figure; /* a copy, whose chips change if it is an outline */
    const Squares *squares;
    SearchOptions *options;
    Fillings *fillings;
    uint8_t rank[MAX_SQUARES];
    bool is_joined[MAX_SQUARES][MAX_SQUARES];
    GError **error;
} FillingSearch;

static bool note_cover(const SquareSet *groups, void *data, GError **error)
{
    FillingSearch *search = data;
    const Figure *figure = &search->figure;
    Fillings *fillings = search->fillings;
    if (fillings->classes++ > 0 && !search->options->visit)
        return true;
    memcpy(fillings->partner, figure->partner, sizeof fillings->partner);
    for (Vertex cell = 1; cell <= figure->cell_count; cell++)
        for (uint8_t number = 0; number < figure->numbers; number++)
            if (groups[number] >> search->rank[search->squares->of_cell[cell]] & 1)
                fillings->number_of_cell[cell] = number;
    if (!is_filling(figure, fillings->number_of_cell))
        return fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a filling failed its check");
    return !search->options->visit ||
           search->options->visit(fillings, search->options->data, error);
}

static bool fill_chips(FillingSearch *search)
{
    SearchOptions *options = search->options;
    const CoverTask task = {search->figure.numbers, options->wants_one, &options->budget,
                            note_cover, search};
    ChipGraph graph;
    return rank_squares(&search->figure, search->squares, search->rank, options->budget.monitor,
                        search->error) &&
           build_chip_graph(&search->figure, search->squares, search->rank, &graph,
                            search->error) &&
           find_covers(&graph, &task, search->error);
}

/* Tries each way to lay chips from this cell on. Two chips within the same squares would be the
 * same domino, and each whole chip is a double. */
static bool lay_chips(FillingSearch *search, Vertex cell, uint32_t whole_chips)
{
    Figure *figure = &search->figure;
    while (cell <= figure->cell_count && figure->partner[cell])
        cell++;
    if (cell > figure->cell_count)
        return fill_chips(search);
    bool goes_on = budget_spend(&search->options->budget, 1, search->error);
    for (Direction direction = DOWN; direction <= RIGHT && goes_on &&
                                     !(search->options->wants_one && search->fillings->classes);
         direction++) {
        const Vertex other = figure_at(figure, cell_step(figure->cells[cell], direction));
        const uint8_t a = search->squares->of_cell[cell];
        const uint8_t b = search->squares->of_cell[other];
        if (!other || figure->partner[other] || search->is_joined[a][b] ||
            (a == b && whole_chips == figure->numbers))
            continue;
        figure->partner[cell] = (uint8_t)other;
        figure->partner[other] = (uint8_t)cell;
        search->is_joined[a][b] = search->is_joined[b][a] = true;
        goes_on = lay_chips(search, cell + 1, whole_chips + (a == b));
        search->is_joined[a][b] = search->is_joined[b][a] = false;
        figure->partner[cell] = figure->partner[other] = NO_VERTEX;
    }
    return goes_on;
}

bool domino_solve(const Figure *figure, const Squares *squares, SearchOptions *options,
                  Fillings *fillings, GError **error)
{
    FillingSearch search = {*figure, squares, options, fillings, .error = error};
    fillings->classes = 0;
    if (!(figure->is_outline ? lay_chips(&search, 1, 0) : fill_chips(&search)))
        return false;
    return fillings->classes > 0 ||
           fail_unsolvable(
               error,
               "the figure splits into %u squares, but however %s, some domino is needed twice",
               squares->count,
               figure->is_outline ? "the chips are laid and the squares numbered"
                                  : "they are numbered");
}

/* Renaming the numbers turns each filling into a different one, so a class has numbers! of them. */
char *domino_count(const Figure *figure, const Fillings *fillings)
{
    GString *digits = decimal_new(fillings->classes);
    decimal_times_factorial(digits, figure->numbers);
    return g_string_free(digits, FALSE);
}
