/* Short relations fix a stencil only up to a change of axes. A coordinate is the product of a cell
 * with a *normal*, and any normals with a determinant of 1 or -1 will do. Small changes are tried
 * until none is better. */
#include "recover/stencil.h"

#include <stdlib.h>

/* The normals whose components are at most 2, one of each opposite pair. */
enum { NORMAL_SIDE = 5, NORMALS = NORMAL_SIDE * NORMAL_SIDE * NORMAL_SIDE / 2 };

static const Cell UNITS[MAX_AXES] = {{.row = 1}, {.column = 1}, {.layer = 1}};

typedef struct {
    Cell normal;
    int64_t width;  /* of the cells along it */
    int64_t length; /* the squares of the steps along it */
} Gauge;

/* What the axes are chosen for. Without cells, only the steps count. */
typedef struct {
    Stencil *stencil;
    Basis laps;
    Cell *cells;
    size_t count;
    Cell images[MAX_AXES]; /* of the axes that it began with */
} Subject;

typedef struct {
    bool is_twisted;
    double volume;
    int64_t length;
} Merit;

static Cell in_axes(const Cell normals[MAX_AXES], Cell cell)
{
    return (Cell){.at = {(int32_t)cell_dot(normals[0], cell), (int32_t)cell_dot(normals[1], cell),
                         (int32_t)cell_dot(normals[2], cell)}};
}

static int64_t determinant(const Cell rows[MAX_AXES])
{
    const Cell a = rows[1];
    const Cell b = rows[2];
    return cell_dot(rows[0], (Cell){.at = {a.column * b.layer - a.layer * b.column,
                                           a.layer * b.row - a.row * b.layer,
                                           a.row * b.column - a.column * b.row}});
}

static Gauge measure(const Subject *subject, Cell normal)
{
    int64_t least = subject->count ? INT64_MAX : 0;
    int64_t most = -least;
    for (size_t i = 0; i < subject->count; i++) {
        least = MIN(least, cell_dot(normal, subject->cells[i]));
        most = MAX(most, cell_dot(normal, subject->cells[i]));
    }
    Gauge gauge = {normal, most - least + 1, 0};
    for (uint32_t i = 0; i < subject->stencil->count; i++)
        gauge.length += cell_dot(normal, subject->stencil->steps[i]) *
                        cell_dot(normal, subject->stencil->steps[i]);
    return gauge;
}

static Basis laps_in_axes(const Basis *laps, const Cell normals[MAX_AXES])
{
    Basis turned = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        basis_add(&turned, in_axes(normals, laps->rows[axis]));
    return turned;
}

/* Keeps the normals in `best` if they are axes, and better ones. */
static void consider(const Subject *subject, const Gauge gauges[MAX_AXES], Merit *least,
                     Cell best[MAX_AXES])
{
    const Cell normals[MAX_AXES] = {gauges[0].normal, gauges[1].normal, gauges[2].normal};
    if (ABS(determinant(normals)) != 1)
        return;
    const Basis laps = laps_in_axes(&subject->laps, normals);
    Merit own = {.volume = 1};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int64_t size = laps.rows[axis].at[axis];
        own.is_twisted |= cell_dot(laps.rows[axis], laps.rows[axis]) != size * size;
        own.volume *= (double)(size ? size : gauges[axis].width);
        own.length += gauges[axis].length;
    }
    if (own.is_twisted != least->is_twisted ? least->is_twisted
        : own.volume != least->volume       ? own.volume < least->volume
                                            : own.length < least->length) {
        *least = own;
        memcpy(best, normals, sizeof normals);
    }
}

/* False if the axes are the best already. */
static bool improve(Subject *subject)
{
    const bool is_flat = subject->stencil->dimensions == 2;
    const Cell shape = {.at = {NORMAL_SIDE, NORMAL_SIDE, is_flat ? 1 : NORMAL_SIDE}};
    const Cell middle = {.at = {shape.row / 2, shape.column / 2, shape.layer / 2}};
    const size_t count = cell_volume(shape) / 2;
    Gauge gauges[NORMALS];
    Cell at = {0};
    for (size_t i = 0; i < count; i++, cell_advance(&at, shape))
        gauges[i] = measure(subject, cell_subtract(middle, at));

    const Gauge now[MAX_AXES] = {measure(subject, UNITS[0]), measure(subject, UNITS[1]),
                                 measure(subject, UNITS[2])};
    Merit least = {true, G_MAXDOUBLE, 0};
    Cell best[MAX_AXES] = {0};
    consider(subject, now, &least, best);
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++)
            for (size_t c = is_flat ? count - 1 : b + 1; c < count; c++)
                consider(subject, (Gauge[]){gauges[a], gauges[b], is_flat ? now[2] : gauges[c]},
                         &least, best);

    for (uint32_t i = 0; i < subject->stencil->count; i++)
        subject->stencil->steps[i] = in_axes(best, subject->stencil->steps[i]);
    for (size_t i = 0; i < subject->count; i++)
        subject->cells[i] = in_axes(best, subject->cells[i]);
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        subject->images[axis] = in_axes(best, subject->images[axis]);
    subject->laps = laps_in_axes(&subject->laps, best);
    return memcmp(best, UNITS, sizeof UNITS) != 0;
}

static bool has_short_steps(const Stencil *stencil)
{
    bool has = true;
    for (uint32_t i = 0; i < stencil->count * MAX_AXES; i++)
        has &= ABS(stencil->steps[i / MAX_AXES].at[i % MAX_AXES]) <= MAX_BOND_LENGTH;
    return has;
}

const Lattice *stencil_lattice(Layout *layout, Stencil stencil, GError **error)
{
    while (improve(&(Subject){.stencil = &stencil}))
        continue;
    return has_short_steps(&stencil)
               ? layout_add_stencil(layout, stencil.dimensions, stencil.steps, stencil.count, error)
               : NULL;
}

/* Each edge of a seam that the known laps leave open votes for all the laps that it could mean. */
static size_t vote_on_laps(const Unrolling *unrolling, const Basis *laps, Cell *votes)
{
    const Sublattice *own = unrolling->space.lattice->sublattices;
    size_t count = 0;
    for (size_t i = 0; i < 2 * unrolling->seams.count; i++) {
        const Vertex from = unrolling->seams.items[i / 2].ends[i % 2];
        const Vertex to = unrolling->seams.items[i / 2].ends[1 - i % 2];
        const Cell apart = cell_subtract(unrolling->cells[from], unrolling->cells[to]);
        size_t end = count;
        bool is_open = true;
        for (Bonds rest = unrolling->free_bonds[from]; rest; end++) {
            votes[end] =
                basis_reduce(laps, cell_add(apart, own->bonds[take_bond(&rest)].offset), NULL);
            is_open &= !cell_is_zero(votes[end]);
        }
        count = is_open ? end : count;
    }
    return count;
}

/* A seam has at least as many edges as a cell has bonds; false edges do not agree so often. */
static bool find_laps(const Unrolling *unrolling, Basis *laps, GError **error)
{
    const Lattice *lattice = unrolling->space.lattice;
    auto_array Cell *votes =
        array_new(Cell, 2 * unrolling->seams.count * lattice->degree + 1, error);
    for (uint32_t axis = 0; votes && axis < lattice->dimensions; axis++) {
        const size_t count = vote_on_laps(unrolling, laps, votes);
        qsort(votes, count, sizeof *votes, compare_cells);
        Cell winner = {0};
        for (size_t i = 0, most = lattice->degree - 1; i + most < count; i++) {
            for (; i + most < count && cell_equal(votes[i], votes[i + most]); most++)
                winner = votes[i];
        }
        basis_add(laps, winner);
    }
    return votes != NULL;
}

bool stencil_align(Layout *layout, const Subgraph *subgraph, Unrolling *unrolling, GError **error)
{
    const Pattern *pattern = unrolling->space.lattice->pattern;
    assert(lattice_is_stencil(unrolling->space.lattice) &&
           !wraps_are_twisted(&unrolling->space.wraps));
    Stencil stencil = {.dimensions = pattern->dimensions};
    for (; stencil.count < pattern->bond_count; stencil.count++)
        stencil.steps[stencil.count] = pattern->bonds[stencil.count][1];
    auto_array Cell *rim = array_new(Cell, subgraph->graph.order, error);
    Subject subject = {.stencil = &stencil, .cells = rim};
    memcpy(subject.images, UNITS, sizeof UNITS);
    const bool has_wraps = unrolling->space.has_wraps;
    subject.laps = wraps_periods(&unrolling->space.wraps).basis;
    if (!rim || (!has_wraps && !find_laps(unrolling, &subject.laps, error)))
        return false;
    /* The end of an open axis lacks a bond. */
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++)
        if (graph_degree(&subgraph->graph, vertex) != 2 * stencil.count)
            rim[subject.count++] = unrolling->cells[vertex];
    while (improve(&subject))
        continue;
    if (memcmp(subject.images, UNITS, sizeof UNITS) == 0 || !has_short_steps(&stencil))
        return true;

    /* The bonds keep their order, so the unrolling's sets of them still hold. */
    const Lattice *lattice =
        layout_add_stencil(layout, stencil.dimensions, stencil.steps, stencil.count, error);
    if (!lattice)
        return false;
    Wraps wraps = {0};
    for (uint32_t axis = 0; has_wraps && axis < MAX_AXES; axis++)
        wraps.size.at[axis] = subject.laps.rows[axis].at[axis];
    unrolling->space = space_new(lattice, wraps);
    for (Vertex vertex = 1; vertex <= subgraph->graph.order; vertex++)
        unrolling->cells[vertex] =
            space_fold(&unrolling->space, combine(subject.images, unrolling->cells[vertex]));
    return true;
}

static bool has_step(const Stencil *stencil, Cell step)
{
    bool has = false;
    for (uint32_t i = 0; i < stencil->count; i++)
        has |=
            cell_equal(stencil->steps[i], step) || cell_is_zero(cell_add(stencil->steps[i], step));
    return has;
}

/* Each built-in pattern with one kind of cell has its axes among its steps, so all ways to send
 * those to the stencil's steps are tried. */
bool stencil_is_pattern(const Stencil *stencil, const Pattern *pattern)
{
    if (pattern->dimensions != stencil->dimensions || pattern->bond_count != stencil->count ||
        pattern->periods[1].column != 1)
        return false;
    const int32_t degree = 2 * (int32_t)stencil->count;
    const Cell ways = {.at = {degree, degree, pattern->dimensions == 3 ? degree : 1}};
    Cell way = {0};
    for (size_t i = 0; i < cell_volume(ways); i++, cell_advance(&way, ways)) {
        Cell axes[MAX_AXES] = {[2].layer = 1};
        for (uint32_t axis = 0; axis < pattern->dimensions; axis++)
            axes[axis] = cell_times(stencil->steps[way.at[axis] / 2], way.at[axis] % 2 ? -1 : 1);
        bool is_same = determinant(axes) != 0;
        for (size_t bond = 0; is_same && bond < pattern->bond_count; bond++)
            is_same = has_step(stencil, combine(axes, pattern->bonds[bond][1]));
        if (is_same)
            return true;
    }
    return false;
}
