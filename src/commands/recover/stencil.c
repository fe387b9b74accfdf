/* Where every cell has the same steps, the common neighbours of two vertices that have all their
 * bonds lie symmetrically about the midpoint of the two. Written out for the pairs around one
 * vertex, these equations leave its neighbours only as much freedom as the lattice has axes. */
#include "recover/stencil.h"

#include <math.h>

static const double NEARLY_ZERO = 1e-7;

/* The unknowns are the places of the centre's neighbours, and then of theirs. The centre is 0. */
typedef struct {
    const Graph *graph;
    Vertex centre;
    uint32_t degree, count;
    Vertex vertices[MAX_BONDS * MAX_BONDS];
    double *rows[MAX_BONDS * MAX_BONDS]; /* by unknown: gives it in terms of the earlier ones */
} Equations;

static void equations_clear(Equations *equations)
{
    for (uint32_t i = 0; i < equations->count; i++)
        g_free(equations->rows[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Equations, equations_clear)

/* `count` for a vertex that is none. */
static uint32_t unknown_of(const Equations *equations, Vertex vertex)
{
    uint32_t unknown = 0;
    while (unknown < equations->count && equations->vertices[unknown] != vertex)
        unknown++;
    return unknown;
}

static void add_neighbours(Equations *equations, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, equations->graph, vertex)
        if (neighbour != equations->centre && unknown_of(equations, neighbour) == equations->count)
            equations->vertices[equations->count++] = neighbour;
}

/* Gaussian elimination, the last unknown first. */
static void add_midpoint(Equations *equations, Vertex a, Vertex b)
{
    g_autofree double *row = g_new0(double, equations->count + 1);
    FOR_EACH_NEIGHBOUR (common, equations->graph, a) {
        if (!graph_has_edge(equations->graph, b, common))
            continue;
        row[unknown_of(equations, common)] += 2;
        row[unknown_of(equations, a)]--;
        row[unknown_of(equations, b)]--;
    }
    for (uint32_t last = equations->count; last-- > 0;) {
        const double *known = equations->rows[last];
        const double factor = row[last];
        if (fabs(factor) < NEARLY_ZERO)
            continue;
        for (uint32_t i = 0; i < last; i++)
            row[i] = known ? row[i] + factor * known[i] : -row[i] / factor;
        if (!known) {
            equations->rows[last] = g_steal_pointer(&row);
            return;
        }
    }
}

/* The unknowns that stay free become the axes. Returns their number. */
static uint32_t solve_near(const Equations *equations, double places[MAX_BONDS][MAX_AXES])
{
    uint32_t axes = 0;
    for (uint32_t own = 0; own < equations->degree; own++) {
        const double *row = equations->rows[own];
        for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
            places[own][axis] = !row && axis == axes;
            for (uint32_t i = 0; row && i < own; i++)
                places[own][axis] += row[i] * places[i][axis];
        }
        axes += !row;
    }
    return axes;
}

/* False unless that factor makes whole numbers of all the places. */
static bool scale_places(double places[MAX_BONDS][MAX_AXES], uint32_t count, int32_t factor,
                         Cell steps[MAX_BONDS])
{
    for (uint32_t i = 0; i < count * MAX_AXES; i++) {
        const double scaled = factor * places[i / MAX_AXES][i % MAX_AXES];
        if (fabs(scaled) > INT16_MAX || fabs(scaled - round(scaled)) > sqrt(NEARLY_ZERO))
            return false;
        steps[i / MAX_AXES].at[i % MAX_AXES] = (int32_t)lround(scaled);
    }
    return true;
}

/* False unless the steps differ and come in opposite pairs. */
static bool pair_steps(const Cell *steps, uint32_t degree, Stencil *stencil)
{
    Basis spanned = {0};
    for (uint32_t i = 0; i < degree; i++)
        if (!basis_add(&spanned, steps[i]))
            return false;
    stencil->count = 0;
    for (uint32_t i = 0; i < degree; i++) {
        for (uint32_t later = i + 1; later < degree; later++) {
            if (cell_equal(steps[i], steps[later]))
                return false;
            if (cell_is_zero(cell_add(steps[i], steps[later])) && 2 * stencil->count < degree)
                basis_reduce(&spanned, steps[i], &stencil->steps[stencil->count++]);
        }
    }
    return 2 * stencil->count == degree;
}

static bool learn_at(const Graph *graph, Vertex centre, Stencil *stencil)
{
    g_auto(Equations) equations = {graph, centre, graph_degree(graph, centre), 0, {0}, {0}};
    Vertex full[MAX_BONDS + 1] = {centre};
    uint32_t full_count = 1;
    FOR_EACH_NEIGHBOUR (neighbour, graph, centre)
        if (graph_degree(graph, neighbour) == equations.degree)
            full[full_count++] = neighbour;
    for (uint32_t i = 0; i < full_count; i++)
        add_neighbours(&equations, full[i]);
    for (uint32_t i = 0; i < full_count; i++)
        for (uint32_t k = 0; k <= i; k++)
            add_midpoint(&equations, full[i], full[k]);

    double places[MAX_BONDS][MAX_AXES];
    Cell steps[MAX_BONDS];
    stencil->dimensions = solve_near(&equations, places);
    if (stencil->dimensions < 2 || stencil->dimensions > MAX_AXES)
        return false;
    for (int32_t factor = 1; factor <= MAX_BOND_LENGTH * MAX_BOND_LENGTH; factor++)
        if (scale_places(places, equations.degree, factor, steps))
            return pair_steps(steps, equations.degree, stencil);
    return false;
}

/* How many neighbours have the vertex's degree, if that could be a stencil's. With two pairs of
 * steps there is only the square lattice. */
static uint32_t count_peers(const Graph *graph, Vertex vertex)
{
    const uint32_t degree = graph_degree(graph, vertex);
    uint32_t peers = 0;
    if (degree % 2 == 0 && degree > DIRECTIONS) {
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            peers += graph_degree(graph, neighbour) == degree;
    }
    return peers;
}

bool learn_stencil(const Subgraph *subgraph, Stencil *stencil)
{
    const Graph *graph = &subgraph->graph;
    Vertex centres[STENCIL_CENTRES] = {0};
    uint32_t peers[STENCIL_CENTRES] = {0};
    for (Vertex vertex = 1; subgraph->most_degree > DIRECTIONS && vertex <= graph->order;
         vertex += 1 + graph->order / STENCIL_SAMPLES) {
        const uint32_t own = count_peers(graph, vertex);
        for (size_t place = STENCIL_CENTRES; place-- > 0 && peers[place] < own;) {
            if (place + 1 < STENCIL_CENTRES) {
                centres[place + 1] = centres[place];
                peers[place + 1] = peers[place];
            }
            centres[place] = vertex;
            peers[place] = own;
        }
    }
    for (size_t i = 0; i < STENCIL_CENTRES && centres[i]; i++)
        if (learn_at(graph, centres[i], stencil))
            return true;
    return false;
}
