/* The cost of a layout when its cells are told first, and its bonds after. */
#include "recover/cost.h"

#include <math.h>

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
static double cluster_bits(const Graph *graph, const Unrolling *layout, const Occupancy *taken,
                           double loss)
{
    double perimeter = 0;
    double freedom = log2(graph->order);
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        if (!unrolling_has(layout, vertex))
            continue;
        perimeter += perimeter_share(&layout->space, taken,
                                     space_position(&layout->space, layout->cells[vertex]));
        freedom += log2(count_options(graph, layout, taken, vertex, loss));
    }
    return choice_bits(graph->order + perimeter, graph->order) - freedom;
}

/* Which cells are taken, told as a choice among those of the box. */
static double box_bits(const Lattice *lattice, Cell shape, uint32_t order)
{
    double cells = lattice->sublattice_count;
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        cells *= (double)shape.at[axis] / lattice->periods.rows[axis].at[axis];
    return choice_bits(cells, order);
}

double outline_bits(const Reading *reading, const Subgraph *subgraph, const Occupancy *taken)
{
    const Unrolling *layout = &reading->layout;
    const Lattice *lattice = layout->space.lattice;
    const double unused = (double)(reading->touching + layout->lost - subgraph->edges);
    /* The bonds are told one by one, each at the rate of loss so far. */
    const double bonds = (double)reading->touching + (double)PRESUMED_BONDS;
    return fmin(box_bits(lattice, taken->shape, subgraph->graph.order),
                cluster_bits(&subgraph->graph, layout, taken, (unused + 1) / bonds)) +
           choice_bits(bonds - 1, unused) + log2(bonds / (double)PRESUMED_BONDS) -
           log2(lattice->symmetry_count);
}
