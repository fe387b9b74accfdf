/* The answer of `recover` and `points`: a cell for each vertex, in one space for each connected
 * component. */
#pragma once

#include "core/graph.h"
#include "lattice/space.h"
#include "layout/orientation.h"

#include <gridrec/recover.h>

enum { MAX_WITNESS = 40 };

/* The vertices that show why there is no layout. */
typedef struct {
    Vertex vertices[MAX_WITNESS];
    size_t count;
} Witness;

/* Ignores a vertex that is there already, or one too many. */
void witness_add(Witness *witness, Vertex vertex);

typedef struct {
    Vertex ends[2];
} Edge;

/* A list that grows. Each has its lower end first. */
typedef struct {
    Edge *items;
    size_t count;
} Edges;

bool edges_add(Edges *edges, Vertex a, Vertex b, GError **error);

/* Also removes repeats. */
void edges_sort(Edges *edges);

/* In a sorted list. */
bool edges_have(const Edges *edges, Vertex a, Vertex b);

typedef struct {
    const Lattice *lattice;
    Wraps wraps;
    Cell shape;
    GridrecUniqueness uniqueness;
    size_t edges, touching;   /* of a graph: its edges, and the bonds between its cells */
    const Lattice *runner_up; /* explains it nearly as well; or NULL */

    /* Users' coordinates are those of the pattern, moved, flipped and transposed. */
    Cell origin, axes[MAX_AXES];
    bool is_turned_as_lattice; /* before the user's own turns, the axes were a symmetry */

    const Vertex *vertices; /* ascending */
    uint32_t count;
} Component;

/* The cell of the lattice's pattern that users know by these coordinates. */
static inline Cell component_pattern_cell(const Component *component, Cell cell)
{
    return cell_add(component->origin, combine(component->axes, cell));
}

static inline Cell component_offset(const Component *component, Cell offset)
{
    const Cell *axes = component->axes;
    return (Cell){.at = {(int32_t)cell_dot(axes[0], offset), (int32_t)cell_dot(axes[1], offset),
                         (int32_t)cell_dot(axes[2], offset)}};
}

/* A stencil's steps in users' coordinates: the greater of each opposite pair, in rising order.
 * Returns their number. */
uint32_t component_steps(const Component *component, Cell steps[MAX_BONDS]);

/* The twisted seam's shift as users are told it: a mirror turns c into size - 1 - c + shift. */
int32_t component_shift(const Component *component);

typedef struct {
    Component *components; /* the largest first */
    size_t count;
    Vertex *vertices;     /* behind the components and the strays */
    const Vertex *strays; /* ascending; the vertices that no component has */
    uint32_t stray_count;
    Cell *cell_of; /* by vertex */
    Edges dropped; /* sorted; the input's edges that the layout does not keep */
    Witness witness;
    GPtrArray *lattices; /* behind the components */
    GSList *stencils;    /* behind the lattices */
} Layout;

void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

/* Makes a lattice that lives as long as the layout does. */
const Lattice *layout_add_lattice(Layout *layout, const Pattern *pattern, GError **error);

/* The same, for one whose cells all have these steps and their opposites. */
const Lattice *layout_add_stencil(Layout *layout, uint32_t dimensions, const Cell *steps,
                                  size_t count, GError **error);

/* Lists each component's vertices, and the strays. `component_of` counts from 1, and is 0 for a
 * stray. The components have their counts already. */
void layout_group_vertices(Layout *layout, const uint32_t *component_of, uint32_t order);

/* By vertex: its component, from 1, or 0 for a stray. Free it with array_free(). */
uint32_t *layout_number_components(const Layout *layout, size_t vertex_count, GError **error);

/* One component while it is worked on. Its vertices are numbered from 1, the lowest first. */
typedef struct {
    Component *component;
    const Graph *graph;
    const Vertex *original; /* by vertex: its number in the input; NULL if those tell nothing */
    Cell *cells;            /* by vertex */
} Embedding;

/* In orient.c. Each starts from cells in the pattern's own coordinates. */

/* Applies the lattice's symmetry that gives the simplest wraps and then the smallest box. True if
 * that moved anything. */
bool embedding_turn_upright(Embedding embedding);

/* Gives users' coordinates: from 0, turned by the numbering, and then as `wanted`. */
void embedding_orient(Embedding embedding, const Orientation *wanted);

/* In verify.c. Checks an oriented embedding: each vertex has its own cell of the lattice within
 * the shape, and each edge is a bond; if it is induced, each bond between vertices is an edge. */
bool embedding_verify(Embedding embedding, bool is_induced, Team *team, bool *is_right,
                      GError **error);
