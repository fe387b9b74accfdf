/* A corner piece fixes the whole puzzle, since each side leads to one piece in one turn. */
#include "puzzle.h"

enum { NARROW = 8 };

static inline Port follow_side(const Graph *pieces, Port top, const Port around[DIRECTIONS],
                               Direction direction)
{
    (void)around;
    return next_piece(pieces, top, direction);
}

DEFINE_PLACEMENT(place_pieces, follow_side, PIECE_SIDE_BITS)

/* The lowest-numbered corner, turned for the top left; the end of a strip points to the right. */
static Port find_corner(const Graph *pieces)
{
    for (Vertex piece = 1; piece <= pieces->order; piece++) {
        const Port *sides = graph_slots(pieces, piece);
        if ((sides[0] && sides[2]) || (sides[1] && sides[3]))
            continue;
        const bool is_single = graph_degree(pieces, piece) == 0;
        for (Port top = piece << PIECE_SIDE_BITS; piece_of(top) == piece; top++)
            if (!next_piece(pieces, top, UP) && !next_piece(pieces, top, LEFT) &&
                (is_single || next_piece(pieces, top, RIGHT)))
                return top;
    }
    return NO_VERTEX;
}

/* Follows the top and the left border in step until the shorter ends; the number of pieces then
 * gives the other length. Neither can run in a circle, since each starts at a straight side. */
static Cell measure(const Graph *pieces, Port corner)
{
    const int32_t count = (int32_t)pieces->order;
    Port along_top = corner;
    Port along_left = corner;
    for (int32_t length = 1;; length++) {
        if (!(along_left = next_piece(pieces, along_left, DOWN)))
            return (Cell){.row = length, .column = (count + length - 1) / length};
        if (!(along_top = next_piece(pieces, along_top, RIGHT)))
            return (Cell){.row = (count + length - 1) / length, .column = length};
    }
}

static bool check_all_paired(const Puzzle *puzzle, Faulty *faulty, GError **error)
{
    uint32_t label = 0;
    const Port side = pairing_find_unpaired(&puzzle->pairing, &label);
    if (side == NO_VERTEX)
        return true;
    *faulty = (Faulty){{piece_of(side)}};
    Spelling spelling;
    const size_t count = puzzle->pairing.unpaired;
    return fail_unsolvable(error,
                           "a piece is lost, or a label lies on the border: label '%s' is on piece "
                           "%u and on no other (%zu such label%s)",
                           excerpt(names_text(&puzzle->labels, label, &spelling)).string,
                           piece_of(side), count, plural(count));
}

bool jigsaw_place(Puzzle *puzzle, const Monitor *monitor, Grid **grid, Fault *fault, GError **error)
{
    const Graph *pieces = &puzzle->graph;
    const Port corner = find_corner(pieces);
    *fault = (Fault){.kind = FAULT_NONE};
    if (!corner)
        return true;
    const Cell size = measure(pieces, corner);
    /* Along a narrow puzzle each look-up waits for the last, so all sides are linked at once. */
    if (MIN(size.row, size.column) < NARROW)
        pairing_link(&puzzle->pairing);

    g_auto(Placement) placement = {0};
    if (!placement_init(&placement, pieces, size, monitor, error) ||
        !place_pieces(&placement, corner, grid, error))
        return false;
    *fault = placement.fault;
    return true;
}

Grid *jigsaw_solve(Puzzle *puzzle, const Monitor *monitor, Faulty *faulty, GError **error)
{
    if (!check_all_paired(puzzle, faulty, error))
        return NULL;

    Grid *grid = NULL;
    Fault fault;
    if (jigsaw_place(puzzle, monitor, &grid, &fault, error) && !grid) {
        pairing_link(&puzzle->pairing);
        jigsaw_explain(&puzzle->graph, fault, monitor, faulty, error);
    }
    return grid;
}
