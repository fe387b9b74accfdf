/* Graphs that are cut from a lattice, and so have a known layout. Nothing here uses the lattice's
 * tables of nearby cells, so that it can judge the code that does. */
#pragma once

#include "embed/subgraph.h"
#include "lattice/space.h"
#include "support/support.h"

#include <string.h>

enum { MOST_PATCH_CELLS = 256 };

/* Connected, and each vertex but the first has a lower neighbour. */
typedef struct {
    Subgraph subgraph;
    Cell cells[MOST_PATCH_CELLS + 1]; /* by vertex */
} Patch;

static inline void patch_clear(Patch *patch)
{
    subgraph_clear(&patch->subgraph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Patch, patch_clear)

/* The first built-in one of that name, which is the flat one if there are two. */
static inline Lattice *lattice_named(const char *name)
{
    size_t index = 0;
    while (strcmp(PATTERNS[index].name, name) != 0)
        require(++index < PATTERN_COUNT);
    return lattice_new(&PATTERNS[index], NULL, NULL);
}

static inline bool are_bonded(const Space *space, Cell a, Cell b)
{
    const uint32_t sublattice = lattice_find_sublattice(space->lattice, a);
    require(sublattice != NO_SUBLATTICE);
    const Sublattice *own = &space->lattice->sublattices[sublattice];
    for (uint32_t bond = 0; bond < own->degree; bond++)
        if (cell_equal(wraps_fold(&space->wraps, cell_add(a, own->bonds[bond].offset)), b))
            return true;
    return false;
}

/* Whether the cells differ, and each edge is a bond. */
static inline bool is_layout(const Space *space, const Graph *graph, const Cell *cells)
{
    for (Vertex a = 1; a <= graph->order; a++)
        for (Vertex b = 1; b < a; b++)
            if (cell_equal(cells[a], cells[b]) ||
                (graph_has_edge(graph, a, b) && !are_bonded(space, cells[a], cells[b])))
                return false;
    return true;
}

static inline void add_edge(Graph *graph, Vertex a, Vertex b)
{
    require(graph_add_edges(graph, (Vertex[]){a, b}, 1, NULL) == NO_VERTEX);
}

/* Call it again after changing the graph. */
static inline void patch_survey(Patch *patch)
{
    array_free(patch->subgraph.core_degree);
    array_free(patch->subgraph.height);
    require(subgraph_survey(&patch->subgraph, &NO_MONITOR, NULL));
}

/* Makes an edge of each bond between the first `order` cells. */
static inline void patch_join(Patch *patch, const Space *space, uint32_t order)
{
    require(graph_init(&patch->subgraph.graph, order, MAX_BONDS, NULL));
    for (Vertex a = 1; a <= order; a++)
        for (Vertex b = 1; b < a; b++)
            if (are_bonded(space, patch->cells[a], patch->cells[b]))
                add_edge(&patch->subgraph.graph, a, b);
    patch_survey(patch);
}

/* Numbered row by row, on a flat lattice that has every cell. */
static inline void patch_box(Patch *patch, const Space *space, int32_t rows, int32_t columns)
{
    require(rows * columns <= MOST_PATCH_CELLS);
    for (int32_t i = 0; i < rows * columns; i++)
        patch->cells[i + 1] = (Cell){.at = {i / columns, i % columns}};
    patch_join(patch, space, (uint32_t)(rows * columns));
}

static inline void patch_grow(Patch *patch, const Space *space, uint32_t order, GRand *rand)
{
    require(order <= MOST_PATCH_CELLS);
    patch->cells[1] = space->lattice->sublattices[0].cell;
    for (uint32_t count = 1; count < order;) {
        const Position from = space_position(space, patch->cells[1 + random_below(rand, count)]);
        const uint32_t bond = random_below(rand, space_sublattice(space, from)->degree);
        patch->cells[count + 1] = space_step(space, from, bond).cell;
        Vertex twin = 1;
        while (!cell_equal(patch->cells[twin], patch->cells[count + 1]))
            twin++;
        count += twin > count;
    }
    patch_join(patch, space, order);
}
