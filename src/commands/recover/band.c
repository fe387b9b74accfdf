/* Wraps must come from a graph's own cycles. Without that rule, any false edge could be explained
 * by a seam. */
#include "recover/census.h"
#include "recover/vote.h"

#include <math.h>

typedef struct {
    uint32_t edges;
    bool has_face;
} Cut;

/* No cut across the wrap passes through a single edge, and most pass through a face. */
static bool is_band(const Cut *cuts, size_t length)
{
    size_t edges = 0;
    size_t with_face = 0;
    size_t thinnest = SIZE_MAX;
    size_t thickest = 0;
    for (size_t i = 0; i < length; i++) {
        edges += cuts[i].edges;
        with_face += cuts[i].has_face;
        thinnest = MIN(thinnest, cuts[i].edges);
        thickest = MAX(thickest, cuts[i].edges);
    }
    const bool is_ladder = thinnest == 1 && thickest == 2 && length >= SHORTEST_LADDER &&
                           4 * edges >= LADDER_RAIL_QUARTERS * length;
    return (thinnest >= 2 || is_ladder) && 2 * with_face > length;
}

/* Measures how far round one wrap a cell lies: its product with `normal`, modulo `period`. */
typedef struct {
    Cell normal;
    int64_t period, cuts;
} Gauge;

/* Gauss's reduction, to the two shortest periods. */
static void shorten(Cell *a, Cell *b)
{
    for (;;) {
        if (cell_dot(*a, *a) > cell_dot(*b, *b)) {
            const Cell longer = *a;
            *a = *b;
            *b = longer;
        }
        if (2 * ABS(cell_dot(*a, *b)) <= cell_dot(*a, *a))
            return;
        *b = cell_subtract(*b, cell_times(*a, (int32_t)llround((double)cell_dot(*a, *b) /
                                                               (double)cell_dot(*a, *a))));
    }
}

/* With a shift the axes may wind round many times, so the cuts go along the periods instead. */
static size_t list_gauges(const Wraps *wraps, Gauge gauges[MAX_AXES])
{
    size_t count = 0;
    Cell periods[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t size = wraps->size.at[axis];
        if (!size)
            continue;
        gauges[count] = (Gauge){.period = size, .cuts = size};
        gauges[count].normal.at[axis] = 1;
        periods[count].at[axis] = size;
        if (axis == wraps->twisted)
            periods[count].at[1 - axis] = -wraps->shift;
        count++;
    }
    if (wraps->mirror || !wraps->shift)
        return count;
    if (count == 2)
        shorten(&periods[0], &periods[1]);
    for (size_t i = 0; i < count; i++) {
        const Cell own = periods[i];
        const Cell normal = count == 2 ? (Cell){.at = {periods[!i].column, -periods[!i].row}} : own;
        gauges[i] = (Gauge){cell_times(normal, cell_dot(normal, own) < 0 ? -1 : 1),
                            ABS(cell_dot(normal, own)), MAX(ABS(own.row), ABS(own.column))};
    }
    return count;
}

static void count_crossings(const Graph *graph, const Space *space, const Cell *cells, Gauge gauge,
                            Cut *cuts)
{
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        const Position position = space_position(space, cells[vertex]);
        const Sublattice *own = space_sublattice(space, position);
        const int64_t start =
            (cell_dot(gauge.normal, position.cell) % gauge.period + gauge.period) % gauge.period;
        const int64_t first = start * gauge.cuts / gauge.period;
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
            Bonds bonds = space_nearby(space, position, cells[neighbour]).to;
            const int64_t span =
                bonds ? cell_dot(gauge.normal, own->bonds[take_bond(&bonds)].offset) : 0;
            for (int64_t at = first; (at + 1) * gauge.period <= (start + span) * gauge.cuts; at++) {
                Cut *cut = &cuts[modulo(at, (int32_t)gauge.cuts)];
                cut->edges++;
                cut->has_face =
                    cut->has_face || shortest_cycle(graph, vertex, neighbour, space->lattice->face);
            }
        }
    }
}

bool wraps_are_borne_out(const Subgraph *subgraph, const Space *space, const Cell *cells,
                         bool *answer, GError **error)
{
    *answer = true;
    /* With every bond there, nothing is in doubt. */
    if (subgraph_is_regular(subgraph, space->lattice->degree))
        return true;
    Gauge gauges[MAX_AXES];
    const size_t count = list_gauges(&space->wraps, gauges);
    assert(count == wraps_count(&space->wraps));
    for (size_t i = 0; i < count && *answer; i++) {
        assert(gauges[i].cuts > 0 && gauges[i].period > 0);
        auto_array Cut *cuts = array_new(Cut, (size_t)gauges[i].cuts, error);
        if (!cuts)
            return false;
        count_crossings(&subgraph->graph, space, cells, gauges[i], cuts);
        *answer = is_band(cuts, (size_t)gauges[i].cuts);
    }
    return true;
}
