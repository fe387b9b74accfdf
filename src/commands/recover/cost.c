#include "recover/cost.h"

#include "lattice/board.h"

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
    Cell least, most;
    size_t ends_in_box; /* of the bonds that start at a vertex and stay in the box */
    size_t unjoined;    /* pairs that touch */
} Tally;

static bool is_within(Cell cell, const Tally *tally, const Wraps *wraps)
{
    bool is_inside = true;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        is_inside &= wraps->size.at[axis] || (cell.at[axis] >= tally->least.at[axis] &&
                                              cell.at[axis] <= tally->most.at[axis]);
    return is_inside;
}

/* A vertex that uses all its bonds needs no look, so only the others go on the board. */
static void tally_vertex(const Graph *graph, const Unrolling *layout, Vertex vertex,
                         bool has_dropped, Board *board, Tally *tally)
{
    const Space *space = &layout->space;
    const Position position = space_position(space, layout->cells[vertex]);
    const uint32_t degree = space_sublattice(space, position)->degree;
    tally->ends_in_box += degree;
    if (!has_dropped && graph_degree(graph, vertex) == degree)
        return;
    for (uint32_t bond = 0; bond < degree; bond++) {
        const Cell end = space_step(space, position, bond).cell;
        const bool is_inside = is_within(end, tally, &space->wraps);
        const Vertex other = is_inside ? board_at(board, end) : NO_VERTEX;
        tally->ends_in_box -= !is_inside;
        tally->unjoined += other && !graph_has_edge(graph, vertex, other);
    }
    board_put(board, vertex, position);
}

static bool take_tally(const Subgraph *subgraph, const Unrolling *layout, Tally *tally,
                       GError **error)
{
    const Graph *graph = &subgraph->graph;
    *tally = (Tally){layout->cells[1], layout->cells[1], 0, 0};
    if (!layout->lost && subgraph_is_regular(subgraph, layout->space.lattice->degree)) {
        tally->ends_in_box = 2 * subgraph->edges;
        return true;
    }
    g_auto(Board) board = {0};
    auto_array uint64_t *has_dropped = bits_new(graph->order, error);
    if (!has_dropped || !board_init(&board, graph->order, layout->space.lattice->dimensions, error))
        return false;
    for (size_t i = 0; i < 2 * layout->dropped.count; i++)
        bits_add(has_dropped, layout->dropped.items[i / 2].ends[i % 2]);
    for (Vertex vertex = 2; vertex <= graph->order; vertex++)
        cell_bound(&tally->least, &tally->most, layout->cells[vertex]);
    for (Vertex vertex = 1; vertex <= graph->order; vertex++)
        if (!layout->placed || bits_has(layout->placed, vertex))
            tally_vertex(graph, layout, vertex, bits_has(has_dropped, vertex), &board, tally);
    return true;
}

bool count_touching(const Subgraph *subgraph, const Unrolling *layout, size_t *count,
                    GError **error)
{
    Tally tally;
    const bool has_run = take_tally(subgraph, layout, &tally, error);
    *count = subgraph->edges + tally.unjoined;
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
    reading->touching = subgraph->edges - layout->lost + tally.unjoined;
    assert(2 * reading->touching <= tally.ends_in_box);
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
