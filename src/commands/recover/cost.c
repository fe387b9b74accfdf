#include "recover/cost.h"

#include <math.h>

/* By Stirling's formula; lgamma() writes to a global. */
double choice_bits(double all, double some)
{
    const double rest = all - some;
    if (some < 0.5 || rest < 0.5)
        return 0;
    return some * log2(all / some) + rest * log2(all / rest) +
           fmax(log2(all / (2 * G_PI * some * rest)) / 2, -log2(all));
}

double axis_bits(const Subgraph *subgraph, const Lattice *lattice)
{
    return (lattice->dimensions - 2) * 2 * (2 + log2(subgraph->graph.order));
}

/* What it takes to say what the space is, and which pairs are joined without a bond. */
static double frame_bits(const Subgraph *subgraph, const Space *space, double dropped)
{
    const Lattice *lattice = space->lattice;
    const double order = subgraph->graph.order;
    const double numbers = wraps_count(&space->wraps) + wraps_are_twisted(&space->wraps);
    return choice_bits(order * (order - 1) / 2, dropped) + (double)DROPPED_EDGE_BITS * dropped +
           numbers * (1 + log2(order)) + axis_bits(subgraph, lattice) +
           (lattice_is_stencil(lattice) ? lattice->degree : !lattice->pattern->is_default);
}

static double count_bits_of(const Subgraph *subgraph, const Space *space, double bonds,
                            double dropped)
{
    return choice_bits(bonds, (double)subgraph->edges - dropped) +
           frame_bits(subgraph, space, dropped);
}

typedef struct {
    size_t ends_in_box;   /* of the bonds that start at a vertex and stay in the box */
    size_t ends_touching; /* of those that lead to another vertex */
} Tally;

Cell find_box(const Unrolling *layout, uint32_t order, Cell *corner)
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

/* Leaves `taken` empty for a torus with every bond. */
static bool take_tally(const Subgraph *subgraph, const Unrolling *layout, Occupancy *taken,
                       Tally *tally, GError **error)
{
    *tally = (Tally){2 * subgraph->edges, 2 * subgraph->edges};
    if (!layout->lost && subgraph_is_regular(subgraph, layout->space.lattice->degree))
        return true;
    if (!occupy(subgraph, layout, taken, error))
        return false;
    Tally sum = {0};
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++)
        if (unrolling_has(layout, vertex))
            tally_vertex(&subgraph->graph, layout, vertex, taken, &sum);
    *tally = sum;
    return true;
}

bool count_touching(const Subgraph *subgraph, const Unrolling *layout, size_t *count,
                    GError **error)
{
    g_auto(Occupancy) taken = {0};
    Tally tally;
    const bool has_run = take_tally(subgraph, layout, &taken, &tally, error);
    *count = tally.ends_touching / 2;
    return has_run;
}

bool reading_weigh(Reading *reading, const Subgraph *subgraph, bool has_rivals, GError **error)
{
    Unrolling *layout = &reading->layout;
    Component component = {.lattice = layout->space.lattice, .wraps = layout->space.wraps};
    reading->was_turned =
        embedding_turn_upright((Embedding){&component, &subgraph->graph, NULL, layout->cells});
    layout->space.wraps = component.wraps;

    g_auto(Occupancy) taken = {0};
    Tally tally;
    if (!take_tally(subgraph, layout, &taken, &tally, error))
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
    if (has_rivals && !reading->is_whole && subgraph->graph.order <= OUTLINED_GRAPH)
        reading->bits =
            fmin(reading->bits, outline_bits(reading, subgraph, &taken) +
                                    frame_bits(subgraph, &layout->space, (double)layout->lost));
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
