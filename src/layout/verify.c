/* The check of a finished layout against the graph, which trusts nothing that came before it. */
#include "lattice/occupancy.h"
#include "layout/layout.h"

/* Where a bond of the pattern leads, in users' coordinates. */
static Cell bond_end(const Component *component, Cell from, const Bond *bond)
{
    return wraps_fold(&component->wraps, cell_add(from, component_offset(component, bond->offset)));
}

static bool is_bond_over_seam(const Component *component, uint32_t sublattice, Cell from, Cell to)
{
    const Sublattice *own = &component->lattice->sublattices[sublattice];
    for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++)
        if (cell_equal(bond_end(component, from, bond), to))
            return true;
    return false;
}

static bool edges_are_bonds(Embedding embedding, Vertex first, Vertex last)
{
    const Component *component = embedding.component;
    bool is_right = true;
    for (Vertex vertex = first; vertex <= last; vertex++) {
        const Cell cell = embedding.cells[vertex];
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            is_right &= (uint32_t)cell.at[axis] < (uint32_t)component->shape.at[axis];
        const uint32_t sublattice =
            lattice_sublattice(component->lattice, component_pattern_cell(component, cell));
        if (sublattice == NO_SUBLATTICE)
            return false;
        Vertex lower[MAX_BONDS];
        for (uint32_t i = graph_lower_neighbours(embedding.graph, vertex, lower); i-- > 0;) {
            const Cell other = embedding.cells[lower[i]];
            const Cell offset = combine(component->axes, cell_subtract(other, cell));
            is_right &= lattice_nearby(component->lattice, sublattice, offset).to ||
                        is_bond_over_seam(component, sublattice, cell, other);
        }
    }
    return is_right;
}

typedef struct {
    Embedding embedding;
    atomic_bool *has_fault;
} EdgeCheck;

static void check_edges(const void *data, size_t begin, size_t end)
{
    const EdgeCheck *check = data;
    if (!edges_are_bonds(check->embedding, (Vertex)begin + 1, (Vertex)end))
        *check->has_fault = true;
}

static bool check_cells_differ(Embedding embedding, bool *differ, GError **error)
{
    const uint32_t order = embedding.graph->order;
    g_auto(Occupancy) taken = {0};
    if (!occupancy_init(&taken, (Cell){0}, embedding.component->shape, order, error))
        return false;
    Vertex vertex = 1;
    while (vertex <= order && !occupancy_has(&taken, embedding.cells[vertex]))
        occupancy_add(&taken, embedding.cells[vertex++]);
    *differ = vertex > order;
    return true;
}

static bool check_bonds_are_edges(Embedding embedding, bool *are_edges, GError **error)
{
    const Component *component = embedding.component;
    const Lattice *lattice = component->lattice;
    g_auto(Board) board = {0};
    if (!board_init(&board, embedding.graph->order, lattice->dimensions, error))
        return false;
    for (Vertex vertex = 1; vertex <= embedding.graph->order; vertex++) {
        const Cell cell = embedding.cells[vertex];
        const Sublattice *own = &lattice->sublattices[lattice_sublattice(
            lattice, component_pattern_cell(component, cell))];
        for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++) {
            const Vertex other = board_at(&board, bond_end(component, cell, bond));
            *are_edges &= !other || graph_has_edge(embedding.graph, vertex, other);
        }
        board_put(&board, vertex, (Position){.cell = cell});
    }
    return true;
}

bool embedding_verify(Embedding embedding, bool is_induced, Team *team, bool *is_right,
                      GError **error)
{
    atomic_bool has_fault = false;
    team_run_ranges(team, embedding.graph->order, VERTICES_PER_TASK, check_edges,
                    &(EdgeCheck){embedding, &has_fault});
    *is_right = !has_fault && embedding.component->is_turned_as_lattice;
    return (!*is_right || check_cells_differ(embedding, is_right, error)) &&
           (!*is_right || !is_induced || check_bonds_are_edges(embedding, is_right, error));
}
