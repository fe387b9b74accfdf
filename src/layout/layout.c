#include "layout/layout.h"

#include <stdlib.h>

void witness_add(Witness *witness, Vertex vertex)
{
    for (size_t i = 0; i < witness->count; i++)
        if (witness->vertices[i] == vertex)
            return;
    if (witness->count < MAX_WITNESS)
        witness->vertices[witness->count++] = vertex;
}

bool edges_add(Edges *edges, Vertex a, Vertex b, GError **error)
{
    if (!array_reserve(&edges->items, edges->count + 1, error))
        return false;
    edges->items[edges->count++] = (Edge){{MIN(a, b), MAX(a, b)}};
    return true;
}

static int compare_edges(const void *first, const void *second)
{
    const Vertex *a = ((const Edge *)first)->ends;
    const Vertex *b = ((const Edge *)second)->ends;
    const size_t end = a[0] == b[0];
    return (a[end] > b[end]) - (a[end] < b[end]);
}

void edges_sort(Edges *edges)
{
    if (edges->count == 0)
        return;
    qsort(edges->items, edges->count, sizeof(Edge), compare_edges);
    size_t kept = 1;
    for (size_t i = 1; i < edges->count; i++)
        if (compare_edges(&edges->items[kept - 1], &edges->items[i]) != 0)
            edges->items[kept++] = edges->items[i];
    edges->count = kept;
}

bool edges_have(const Edges *edges, Vertex a, Vertex b)
{
    const Edge key = {{MIN(a, b), MAX(a, b)}};
    return edges->count && bsearch(&key, edges->items, edges->count, sizeof key, compare_edges);
}

int32_t component_shift(const Component *component)
{
    const Wraps *wraps = &component->wraps;
    const uint32_t across = 1 - wraps->twisted;
    const int32_t shift = wraps->shift - (wraps->mirror ? component->shape.at[across] - 1 : 0);
    return wraps->size.at[across] ? modulo(shift, wraps->size.at[across]) : shift;
}

uint32_t component_steps(const Component *component, Cell steps[MAX_BONDS])
{
    assert(component->lattice->sublattice_count == 1);
    const Sublattice *own = component->lattice->sublattices;
    uint32_t count = 0;
    for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++) {
        steps[count] = component_offset(component, bond->offset);
        count += compare_cells(&steps[count], &(Cell){0}) > 0;
    }
    qsort(steps, count, sizeof *steps, compare_cells);
    return count;
}

static void free_lattice(void *lattice)
{
    lattice_free(lattice);
}

const Lattice *layout_add_lattice(Layout *layout, const Pattern *pattern, GError **error)
{
    Lattice *lattice = lattice_new(pattern, NULL, error);
    if (!layout->lattices)
        layout->lattices = g_ptr_array_new_with_free_func(free_lattice);
    if (lattice)
        g_ptr_array_add(layout->lattices, lattice);
    return lattice;
}

typedef struct {
    Pattern pattern;
    Cell bonds[MAX_BONDS / 2][2];
} StencilPattern;

const Lattice *layout_add_stencil(Layout *layout, uint32_t dimensions, const Cell *steps,
                                  size_t count, GError **error)
{
    assert(count <= MAX_BONDS / 2);
    StencilPattern *own = g_new0(StencilPattern, 1);
    layout->stencils = g_slist_prepend(layout->stencils, own);
    own->pattern = (Pattern){STENCIL_NAME, dimensions, .bonds = (const Cell(*)[2])own->bonds,
                             .bond_count = count};
    for (uint32_t axis = 0; axis < dimensions; axis++)
        own->pattern.periods[axis].at[axis] = 1;
    for (size_t i = 0; i < count; i++)
        own->bonds[i][1] = steps[i];
    return layout_add_lattice(layout, &own->pattern, error);
}

void layout_group_vertices(Layout *layout, const uint32_t *component_of, uint32_t order)
{
    Vertex *next = layout->vertices;
    for (size_t i = 0; i < layout->count; i++) {
        layout->components[i].vertices = next;
        next += layout->components[i].count;
        layout->components[i].count = 0;
    }
    layout->strays = next;
    for (Vertex vertex = 1; vertex <= order; vertex++) {
        Component *component =
            component_of[vertex] ? &layout->components[component_of[vertex] - 1] : NULL;
        if (component)
            layout->vertices[component->vertices - layout->vertices + component->count++] = vertex;
        else
            next[layout->stray_count++] = vertex;
    }
}

uint32_t *layout_number_components(const Layout *layout, size_t vertex_count, GError **error)
{
    uint32_t *component_of = array_new(uint32_t, vertex_count + 1, error);
    for (uint32_t i = 0; component_of && i < layout->count; i++)
        for (uint32_t k = 0; k < layout->components[i].count; k++)
            component_of[layout->components[i].vertices[k]] = i + 1;
    return component_of;
}

void layout_clear(Layout *layout)
{
    array_free(layout->components);
    array_free(layout->vertices);
    array_free(layout->cell_of);
    array_free(layout->dropped.items);
    g_clear_pointer(&layout->lattices, g_ptr_array_unref);
    g_slist_free_full(layout->stencils, g_free);
    *layout = (Layout){0};
}
