#include "recover/cost.h"

#include "lattice/occupancy.h"

#include <math.h>

/* Stirling's formula for log2 of a binomial coefficient; lgamma() writes to a global. */
static double choice_bits(double all, double some)
{
    const double rest = all - some;
    if (some < 0.5 || rest < 0.5)
        return 0;
    return some * log2(all / some) + rest * log2(all / rest) +
           fmax(log2(all / (2 * G_PI * some * rest)) / 2, -log2(all));
}

static double count_bits_of(const Subgraph *subgraph, const Space *space, double bonds,
                            double dropped)
{
    const Lattice *lattice = space->lattice;
    const double order = subgraph->graph.order;
    const double numbers = wraps_count(&space->wraps) + wraps_are_twisted(&space->wraps);
    return choice_bits(bonds, (double)subgraph->edges - dropped) +
           choice_bits(order * (order - 1) / 2, dropped) + (double)DROPPED_EDGE_BITS * dropped +
           numbers * (1 + log2(order)) + (lattice->dimensions - 2) * 2 * (2 + log2(order)) +
           (lattice_is_stencil(lattice) ? lattice->degree : !lattice->pattern->is_default);
}

typedef struct {
    size_t ends_in_box;   /* of the bonds that start at a vertex and stay in the box */
    size_t ends_touching; /* of those that lead to another vertex */
} Tally;

static bool unrolling_has(const Unrolling *layout, Vertex vertex)
{
    return !layout->placed || bits_has(layout->placed, vertex);
}

/* Returns its shape. */
static Cell find_box(const Unrolling *layout, uint32_t order, Cell *corner)
{
    Cell least = space_fold(&layout->space, layout->cells[1]);
    Cell most = least;
    for (Vertex vertex = 2; vertex <= order; vertex++)
        cell_bound(&least, &most, space_fold(&layout->space, layout->cells[vertex]));
    Cell shape = layout->space.wraps.size;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        corner->at[axis] = shape.at[axis] ? 0 : least.at[axis];
        shape.at[axis] = shape.at[axis] ? shape.at[axis] : most.at[axis] - least.at[axis] + 1;
    }
    return shape;
}

static bool occupy(const Subgraph *subgraph, const Unrolling *layout, Occupancy *taken,
                   GError **error)
{
    const uint32_t order = subgraph->graph.order;
    Cell least;
    const Cell shape = find_box(layout, order, &least);
    if (!occupancy_init(taken, least, shape, order, error))
        return false;
    for (Vertex vertex = 1; vertex <= order; vertex++)
        if (unrolling_has(layout, vertex))
            occupancy_add(taken, space_fold(&layout->space, layout->cells[vertex]));
    return true;
}

static void tally_vertex(const Graph *graph, const Unrolling *layout, Vertex vertex,
                         const Occupancy *taken, Tally *tally)
{
    const Space *space = &layout->space;
    const Position position = space_position(space, layout->cells[vertex]);
    const uint32_t degree = space_sublattice(space, position)->degree;
    if (!layout->lost && graph_degree(graph, vertex) == degree) {
        tally->ends_in_box += degree;
        tally->ends_touching += degree;
        return;
    }
    for (uint32_t bond = 0; bond < degree; bond++) {
        const Cell end = space_step(space, position, bond).cell;
        if (occupancy_covers(taken, end)) {
            tally->ends_in_box++;
            tally->ends_touching += occupancy_has(taken, end);
        }
    }
}

static bool take_tally(const Subgraph *subgraph, const Unrolling *layout, Tally *tally,
                       GError **error)
{
    *tally = (Tally){2 * subgraph->edges, 2 * subgraph->edges};
    if (!layout->lost && subgraph_is_regular(subgraph, layout->space.lattice->degree))
        return true;
    g_auto(Occupancy) taken = {0};
    if (!occupy(subgraph, layout, &taken, error))
        return false;
    Tally sum = {0};
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++)
        if (unrolling_has(layout, vertex))
            tally_vertex(&subgraph->graph, layout, vertex, &taken, &sum);
    *tally = sum;
    return true;
}

bool count_touching(const Subgraph *subgraph, const Unrolling *layout, size_t *count,
                    GError **error)
{
    Tally tally;
    const bool has_run = take_tally(subgraph, layout, &tally, error);
    *count = tally.ends_touching / 2;
    return has_run;
}

bool reading_weigh(Reading *reading, const Subgraph *subgraph, GError **error)
{
    Unrolling *layout = &reading->layout;
    Component component = {.lattice = layout->space.lattice, .wraps = layout->space.wraps};
    reading->was_turned =
        embedding_turn_upright((Embedding){&component, &subgraph->graph, NULL, layout->cells});
    layout->space.wraps = component.wraps;

    Tally tally;
    if (!take_tally(subgraph, layout, &tally, error))
        return false;
    reading->touching = tally.ends_touching / 2;
    assert(reading->touching + layout->lost >= subgraph->edges);
    /* An empty cell shows as a bond in the box that is no edge, unless no bond leads there.
     * Any strip is a whole coil one cell thick, so that says nothing. */
    const bool is_coil =
        wraps_count(&component.wraps) == 1 && component.wraps.shift && !component.wraps.mirror;
    reading->is_whole = !layout->lost && tally.ends_in_box == 2 * subgraph->edges && !is_coil;
    reading->bits = count_bits_of(subgraph, &layout->space, (double)tally.ends_in_box / 2,
                                  (double)layout->lost);
    return true;
}

bool reading_beats(const Reading *a, const Reading *b)
{
    return a->is_whole != b->is_whole ? a->is_whole : a->bits < b->bits;
}

double reading_usage(const Reading *reading, const Subgraph *subgraph)
{
    const double lost = (double)reading->layout.lost;
    return reading->touching ? ((double)subgraph->edges - 2 * lost) / (double)reading->touching : 1;
}

/* The mean number of bonds at a cell, and of those that stay in a slab two cells thick. */
static void count_bonds(const Lattice *lattice, double *all, double *in_slab)
{
    *all = *in_slab = 0;
    for (const Sublattice *own = lattice->sublattices;
         own < lattice->sublattices + lattice->sublattice_count; own++) {
        for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++) {
            *all += 1.0 / lattice->sublattice_count;
            *in_slab += (bond->offset.row >> 1 ? 0.0 : 1.0) / lattice->sublattice_count;
        }
    }
}

/* At its best the graph is two cells thick along each open axis. */
bool space_may_beat(const Space *space, const Subgraph *subgraph, const Reading *lead)
{
    if (!lead)
        return true;
    double all = 0;
    double in_slab = 0;
    count_bonds(space->lattice, &all, &in_slab);
    const uint32_t open_axes = space->lattice->dimensions - wraps_count(&space->wraps);
    const double bonds = subgraph->graph.order * all / 2 * pow(in_slab / all, open_axes);
    const Reading best = {.is_whole = bonds < (double)subgraph->edges + 1,
                          .bits = count_bits_of(subgraph, space, bonds, 0)};
    return reading_beats(&best, lead);
}

double listing_bits(const Subgraph *subgraph)
{
    const double order = subgraph->graph.order;
    return choice_bits(order * (order - 1) / 2, (double)subgraph->edges);
}

static bool is_taken(const Occupancy *taken, Cell cell)
{
    return occupancy_covers(taken, cell) && occupancy_has(taken, cell);
}

static uint32_t count_taken_around(const Space *space, const Occupancy *taken, Position position)
{
    uint32_t count = 0;
    for (uint32_t bond = 0; bond < space_sublattice(space, position)->degree; bond++)
        count += is_taken(taken, space_step(space, position, bond).cell);
    return count;
}

/* A vertex's share of the empty cells that border on the layout. */
static double perimeter_share(const Space *space, const Occupancy *taken, Position own)
{
    double share = 0;
    for (uint32_t bond = 0; bond < space_sublattice(space, own)->degree; bond++) {
        const Position end = space_step(space, own, bond);
        share += is_taken(taken, end.cell) ? 0 : 1.0 / count_taken_around(space, taken, end);
    }
    return share;
}

/* The cells that would serve a vertex, its own included. One counts less for each further bond that
 * it would leave unused. */
static double count_options(const Graph *graph, const Unrolling *layout, const Occupancy *taken,
                            Vertex vertex, double loss)
{
    const Space *space = &layout->space;
    const Position own = space_position(space, layout->cells[vertex]);
    const Position pivot = space_position(space, layout->cells[graph_slots(graph, vertex)[0]]);
    const double touches = count_taken_around(space, taken, own);
    double options = 1;
    for (uint32_t bond = 0; bond < space_sublattice(space, pivot)->degree; bond++) {
        const Position cell = space_step(space, pivot, bond);
        bool serves = !is_taken(taken, cell.cell);
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
            serves =
                serves && space_nearby(space, cell, space_fold(space, layout->cells[neighbour])).to;
        if (!serves)
            continue;
        const double others =
            count_taken_around(space, taken, cell) - !!space_nearby(space, cell, own.cell).to;
        options += pow(loss, fmax(others - touches, 0));
    }
    return options;
}

/* Which cells are taken, told as a cluster that grows from any one of them: each cell that it meets
 * is taken or not. Every other layout that would have served as well makes that cheaper. */
static bool cluster_bits(const Subgraph *subgraph, const Unrolling *layout, double loss,
                         double *bits, GError **error)
{
    const Graph *graph = &subgraph->graph;
    g_auto(Occupancy) taken = {0};
    if (!occupy(subgraph, layout, &taken, error))
        return false;
    double perimeter = 0;
    double freedom = log2(graph->order);
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        if (!unrolling_has(layout, vertex))
            continue;
        perimeter += perimeter_share(&layout->space, &taken,
                                     space_position(&layout->space, layout->cells[vertex]));
        freedom += log2(count_options(graph, layout, &taken, vertex, loss));
    }
    *bits = choice_bits(graph->order + perimeter, graph->order) - freedom;
    return true;
}

/* Which cells are taken, told as a choice among those of the box. */
static double box_bits(const Unrolling *layout, uint32_t order)
{
    const Lattice *lattice = layout->space.lattice;
    Cell least;
    const Cell shape = find_box(layout, order, &least);
    double cells = lattice->sublattice_count;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        cells *= (double)shape.at[axis] / lattice->periods.rows[axis].at[axis];
    return choice_bits(cells, order);
}

static bool are_twins(const Graph *graph, Vertex a, Vertex b)
{
    const uint32_t degree = graph_degree(graph, a);
    return graph_degree(graph, b) == degree &&
           count_common_neighbours(graph, a, b) + graph_has_edge(graph, a, b) == degree;
}

/* Vertices with the same neighbours may exchange their cells. */
static double twin_bits(const Graph *graph)
{
    double bits = 0;
    for (Vertex vertex = 2; vertex <= graph->order; vertex++) {
        const Vertex pivot = graph_slots(graph, vertex)[0];
        uint32_t count = pivot < vertex && are_twins(graph, vertex, pivot) ? 2 : 1;
        FOR_EACH_NEIGHBOUR (other, graph, pivot)
            count += other < vertex && are_twins(graph, vertex, other);
        bits += log2(count);
    }
    return bits;
}

/* Stirling's formula for log2 of a factorial. */
static double permutation_bits(double count)
{
    return count * log2(count / G_E) + log2(2 * G_PI * count) / 2;
}

bool reading_excess(const Reading *reading, const Subgraph *subgraph, double *excess,
                    GError **error)
{
    const Unrolling *layout = &reading->layout;
    const double order = subgraph->graph.order;
    const double pairs = order * (order - 1) / 2;
    const double dropped = (double)layout->lost;
    const double unused = (double)(reading->touching + layout->lost - subgraph->edges);
    /* The bonds are told one by one, each at the rate of loss so far. */
    const double bonds = (double)reading->touching + (double)PRESUMED_BONDS;
    const double bond_bits = choice_bits(bonds - 1, unused) + log2(bonds / (double)PRESUMED_BONDS);
    const double name_bits = permutation_bits(order) - log2(layout->space.lattice->symmetry_count);
    const double rest = name_bits + bond_bits + choice_bits(pairs, dropped) -
                        (log2(pairs) + listing_bits(subgraph));
    const double in_box = box_bits(layout, subgraph->graph.order);
    *excess = rest + in_box;
    if (*excess < -(double)MOST_EXCESS_BITS)
        return true;
    double in_cluster = 0;
    if (!cluster_bits(subgraph, layout, (unused + 1) / bonds, &in_cluster, error))
        return false;
    *excess = rest + fmin(in_box, in_cluster) - twin_bits(&subgraph->graph);
    return true;
}

Forecast forecast(const Census *census, const Subgraph *subgraph, const Lattice *lattice)
{
    double all = 0;
    double in_slab = 0;
    count_bonds(lattice, &all, &in_slab);
    double offered = 0;
    double crowded = 0;
    for (uint32_t degree = 0; degree <= MAX_BONDS; degree++) {
        offered += census->by_degree[degree] * (degree > in_slab ? all : in_slab);
        crowded += census->by_degree[degree] * fmax((double)degree - lattice->degree, 0);
    }
    const Space flat = {.lattice = lattice};
    const uint32_t misfit =
        may_be_small_torus(subgraph, lattice) ? 0 : census_misfit(census, lattice);
    const double edges_an_end = (double)subgraph->edges / MAX(census->ends, 1);
    return (Forecast){
        .likely_bits =
            count_bits_of(subgraph, &flat, subgraph->graph.order * all / 2, misfit * edges_an_end),
        .least_bits =
            count_bits_of(subgraph, &flat, offered * edges_an_end, crowded * edges_an_end),
        .most_usage = census->ends / offered,
    };
}
