#include "recover/partial_layout.h"

static inline bool is_bond(const PartialLayout *partial, Vertex a, Vertex b)
{
    const Board *board = &partial->board;
    return board_has(board, a) && board_has(board, b) &&
           space_nearby(&partial->space, board_position(board, a), board_cell(board, b)).to;
}

uint32_t count_kept(const PartialLayout *partial, Vertex vertex)
{
    uint32_t kept = 0;
    FOR_EACH_NEIGHBOUR (neighbour, partial->graph, vertex)
        kept += is_bond(partial, vertex, neighbour);
    return kept;
}

int64_t measure_fit(const PartialLayout *partial, bool *is_flawless)
{
    const Board *board = &partial->board;
    int64_t fit = 0;
    for (uint32_t i = 0; i < board->count; i++) {
        const Position position = board_position(board, board->trail[i]);
        const uint32_t kept = count_kept(partial, board->trail[i]);
        uint32_t placed = 0;
        FOR_EACH_NEIGHBOUR (neighbour, partial->graph, board->trail[i])
            placed += board_has(board, neighbour);
        fit += KEPT_EDGE_FIT * (int64_t)kept - PLACED_EDGE_FIT * (int64_t)placed;
        *is_flawless &= kept == placed;
        for (Bonds rest = space_sublattice(&partial->space, position)->all; rest;)
            fit -= !!board_at(board, space_step(&partial->space, position, take_bond(&rest)).cell);
    }
    return fit;
}

bool list_dropped(const PartialLayout *partial, Unrolling *unrolling, GError **error)
{
    unrolling->dropped.count = unrolling->lost = 0;
    for (Vertex vertex = 1; vertex <= partial->graph->order; vertex++) {
        Vertex lower[MAX_BONDS];
        const uint32_t count = graph_lower_neighbours(partial->graph, vertex, lower);
        for (uint32_t i = 0; i < count; i++) {
            const Vertex neighbour = lower[i];
            if (is_bond(partial, vertex, neighbour))
                continue;
            unrolling->lost++;
            if ((board_has(&partial->board, vertex) || board_has(&partial->board, neighbour)) &&
                !edges_add(&unrolling->dropped, vertex, neighbour, error))
                return false;
        }
    }
    return true;
}

static Bonds find_free_bonds(const PartialLayout *partial, Vertex vertex)
{
    const Position position = board_position(&partial->board, vertex);
    Bonds bonds =
        board_has(&partial->board, vertex) ? space_sublattice(&partial->space, position)->all : 0;
    for (Bonds rest = bonds; rest;) {
        const uint32_t bond = take_bond(&rest);
        if (board_at(&partial->board, space_step(&partial->space, position, bond).cell))
            bonds ^= 1U << bond;
    }
    return bonds;
}

bool copy_cells(const PartialLayout *partial, Unrolling *unrolling, GError **error)
{
    const Board *board = &partial->board;
    const uint32_t order = partial->graph->order;
    assert(board->count > 0);
    assert(!unrolling->cells && unrolling->seams.count == 0);
    if (!(unrolling->cells = array_new(Cell, (size_t)order + 1, error)) ||
        !(unrolling->placed = bits_new(order, error)) ||
        !(unrolling->free_bonds = array_new(Bonds, (size_t)order + 1, error)))
        return false;
    for (Vertex vertex = 1; vertex <= order; vertex++) {
        const bool is_placed = board_has(board, vertex);
        unrolling->cells[vertex] = board_cell(board, is_placed ? vertex : board->trail[0]);
        if (is_placed)
            bits_add(unrolling->placed, vertex);
    }
    edges_sort(&unrolling->dropped);
    Bonds *free_bonds = unrolling->free_bonds;
    for (size_t i = 0; i < unrolling->dropped.count; i++) {
        const Vertex *ends = unrolling->dropped.items[i].ends;
        for (size_t end = 0; end < 2; end++)
            free_bonds[ends[end]] = find_free_bonds(partial, ends[end]);
        if (free_bonds[ends[0]] && free_bonds[ends[1]] &&
            !edges_add(&unrolling->seams, ends[0], ends[1], error))
            return false;
    }
    return true;
}
