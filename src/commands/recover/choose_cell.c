#include "recover/choose_cell.h"

#include "embed/domain.h"
#include "recover/census.h"

enum { MAX_CELLS = 2 * MAX_BONDS };
G_STATIC_ASSERT(MAX_CELLS <= 64); /* a set of them is one word */

typedef struct {
    Position position;
    Vertex from;
    uint32_t bond;
    int32_t votes;
} Candidate;

typedef struct {
    PartialLayout *partial;
    Vertex vertex;
    Candidate candidates[MAX_CELLS];
    size_t count;
    Bonds seconded, heard; /* sets of the unplaced neighbours */
} Ballot;

/* A vertex on the way from one of the voter's neighbours. */
typedef struct {
    Vertex vertex;
    uint8_t length, voter;
} Stop;

bool find_agreed_cell(const PartialLayout *partial, Vertex vertex, Position *position)
{
    assert(!board_has(&partial->board, vertex));
    const Board *board = &partial->board;
    Neighbours neighbours;
    sort_neighbours(partial->graph, board, vertex, &neighbours);
    if (neighbours.placed_count < 2 || neighbours.placed_count < partial->quorum)
        return false;
    const Position from = board_position(board, neighbours.placed[0]);
    Bonds bonds = space_sublattice(&partial->space, from)->all;
    for (uint32_t i = 1; i < neighbours.placed_count; i++)
        bonds &=
            space_nearby(&partial->space, from, board_cell(board, neighbours.placed[i])).towards;
    uint32_t free_cells = 0;
    while (bonds) {
        const Position own = space_step(&partial->space, from, take_bond(&bonds));
        if (!board_at(board, own.cell)) {
            *position = own;
            free_cells++;
        }
    }
    return free_cells == 1 && neighbours.placed_count + neighbours.waiting_count <=
                                  space_sublattice(&partial->space, *position)->degree;
}

static void count_neighbours(Ballot *ballot)
{
    const PartialLayout *partial = ballot->partial;
    FOR_EACH_NEIGHBOUR (neighbour, partial->graph, ballot->vertex) {
        if (!board_has(&partial->board, neighbour))
            continue;
        const Position from = board_position(&partial->board, neighbour);
        for (Bonds rest = space_sublattice(&partial->space, from)->all; rest;) {
            const uint32_t bond = take_bond(&rest);
            const Position position = space_step(&partial->space, from, bond);
            if (board_at(&partial->board, position.cell))
                continue;
            size_t i = 0;
            while (i < ballot->count &&
                   !cell_equal(ballot->candidates[i].position.cell, position.cell))
                i++;
            if (i == ballot->count && i < MAX_CELLS)
                ballot->candidates[ballot->count++] = (Candidate){position, neighbour, bond, 0};
            if (i < ballot->count)
                ballot->candidates[i].votes += NEIGHBOUR_VOTE;
        }
    }
}

/* Ears are slow to count, and seldom make up for a placed neighbour's vote. Returns the most
 * votes that a dropped cell had. */
static int32_t drop_hopeless(Ballot *ballot)
{
    int32_t most = 0;
    for (size_t i = 0; i < ballot->count; i++)
        most = MAX(most, ballot->candidates[i].votes);
    const int32_t least =
        most - (ballot->partial->space.lattice->degree > SPARSE_DEGREE ? 0 : NEIGHBOUR_VOTE);
    size_t kept = 0;
    int32_t dropped = 0;
    for (size_t i = 0; i < ballot->count; i++) {
        if (ballot->candidates[i].votes >= least)
            ballot->candidates[kept++] = ballot->candidates[i];
        else
            dropped = MAX(dropped, ballot->candidates[i].votes);
    }
    assert(kept > 0 && dropped < most);
    ballot->count = kept;
    return dropped;
}

/* Whether a walk of just that length gets there through free cells, never stepping back. */
static bool has_free_path(PartialLayout *partial, Cell behind, Position from, Cell to,
                          uint32_t length)
{
    assert(length >= 2);
    const Space *space = &partial->space;
    if (length > 2 && !space_may_reach(space, from, to, length))
        return false;
    partial->work += length > 2;
    for (Bonds rest = length == 2 ? space_nearby(space, from, to).towards
                                  : space_sublattice(space, from)->all;
         rest;) {
        const Position next = space_step(space, from, take_bond(&rest));
        if (!cell_equal(next.cell, behind) && !board_at(&partial->board, next.cell) &&
            (length == 2 || has_free_path(partial, from.cell, next, to, length - 1)))
            return true;
    }
    return false;
}

/* A neighbour is heard until one of its ears tells the cells apart. One that fits them all only
 * shows that the vertex belongs here, and counts once. */
static void count_ear(Ballot *ballot, Stop last, Vertex placed, int32_t vote)
{
    assert(last.voter < MAX_BONDS && board_has(&ballot->partial->board, placed));
    const Cell to = board_cell(&ballot->partial->board, placed);
    const Bonds voter = 1U << last.voter;
    uint64_t fitting = 0;
    size_t count = 0;
    for (size_t i = 0; i < ballot->count; i++) {
        const Position from = ballot->candidates[i].position;
        const bool fits = has_free_path(ballot->partial, from.cell, from, to, last.length + 1U);
        fitting |= (uint64_t)fits << i;
        count += fits;
    }
    if (count == 0 || (count == ballot->count && ballot->seconded & voter))
        return;
    ballot->seconded |= voter;
    ballot->heard |= count < ballot->count || count == 1 ? voter : 0;
    for (size_t i = 0; i < ballot->count; i++)
        ballot->candidates[i].votes += fitting >> i & 1 ? vote : 0;
}

static bool is_listed(const Stop *stops, size_t count, Vertex vertex)
{
    bool found = false;
    for (size_t i = 0; i < count; i++)
        found |= stops[i].vertex == vertex;
    return found;
}

/* A short ear closes a face, and a long one the hole of a lost edge. On a dense lattice long ones
 * fit anywhere. */
static void count_ears(Ballot *ballot, bool is_thorough)
{
    PartialLayout *partial = ballot->partial;
    const Lattice *lattice = partial->space.lattice;
    const uint32_t short_ear = lattice->face - 2;
    const uint32_t longest =
        is_thorough && lattice->degree <= LONG_EAR_DEGREE
            ? lattice->face +
                  (lattice->triangles || lattice->degree > WIDE_HOLE_DEGREE ? 0 : WIDE_HOLE_STEPS)
            : short_ear;
    Stop stops[EAR_VERTICES] = {{ballot->vertex, 0, 0}};
    size_t count = 1;
    size_t ears = 0;
    for (size_t next = 0; next < count && ears < MOST_EARS; next++) {
        const Stop stop = stops[next];
        FOR_EACH_NEIGHBOUR (neighbour, partial->graph, stop.vertex) {
            const bool is_placed = board_has(&partial->board, neighbour);
            if (next > 0 && ballot->heard >> stop.voter & 1)
                break;
            if (is_placed && next > 0 && ears++ < MOST_EARS)
                count_ear(ballot, stop, neighbour,
                          stop.length < short_ear ? SHORT_EAR_VOTE : LONG_EAR_VOTE);
            if (is_placed || stop.length + 1U >= longest || count == EAR_VERTICES ||
                is_listed(stops, count, neighbour))
                continue;
            stops[count] = (Stop){neighbour, (uint8_t)(stop.length + 1),
                                  next ? stop.voter : (uint8_t)(count - 1)};
            count++;
        }
    }
    partial->work += count / STOPS_A_LOOK + ears;
}

/* Higher for a cell whose bonds lie on as many triangles as the edges do, that touches only
 * neighbours, has the vertex's degree, and goes straight on. */
static int32_t likeness(const Ballot *ballot, const Candidate *candidate)
{
    const PartialLayout *partial = ballot->partial;
    const Space *space = &partial->space;
    const Sublattice *own = space_sublattice(space, candidate->position);
    int32_t score =
        graph_degree(partial->graph, ballot->vertex) > own->degree ? -CROWDING_PENALTY : 0;
    for (Bonds rest = own->all; rest;) {
        const Cell cell = space_step(space, candidate->position, take_bond(&rest)).cell;
        const Vertex other = board_at(&partial->board, cell);
        if (other && !graph_has_edge(partial->graph, ballot->vertex, other))
            score -= TOUCH_PENALTY;
        else if (other && space->lattice->triangles)
            score -=
                TRIANGLE_PENALTY *
                ABS((int32_t)count_common_neighbours(partial->graph, ballot->vertex, other) -
                    (int32_t)count_bits(space_nearby(space, candidate->position, cell).towards));
    }
    const Position from = board_position(&partial->board, candidate->from);
    Bonds back = space_sublattice(space, from)->bonds[candidate->bond].opposite;
    return score +
           (back && board_at(&partial->board, space_step(space, from, take_bond(&back)).cell));
}

Choice choose_cell(PartialLayout *partial, Vertex vertex, bool is_thorough)
{
    assert(!board_has(&partial->board, vertex));
    Ballot ballot;
    ballot.partial = partial;
    ballot.vertex = vertex;
    ballot.count = ballot.seconded = ballot.heard = 0;
    partial->work++;
    count_neighbours(&ballot);
    if (ballot.count == 0)
        return (Choice){0};
    int32_t second = drop_hopeless(&ballot);
    /* Among the first few cells of a dense lattice any ear fits, and the triangles say more. */
    const Lattice *lattice = partial->space.lattice;
    const bool is_opening =
        lattice->triangles > EARLESS_TRIANGLES && partial->board.count < lattice->degree;
    if (!is_opening && (ballot.count > 1 || ballot.candidates[0].votes == NEIGHBOUR_VOTE))
        count_ears(&ballot, is_thorough);

    const Candidate *best = ballot.candidates;

    for (const Candidate *candidate = best + 1; candidate < ballot.candidates + ballot.count;
         candidate++) {
        second = MAX(second, MIN(candidate->votes, best->votes));
        if (candidate->votes > best->votes ||
            (is_thorough && candidate->votes == best->votes &&
             likeness(&ballot, candidate) > likeness(&ballot, best)))
            best = candidate;
    }
    assert(best->votes >= NEIGHBOUR_VOTE && best->votes >= second);
    assert(!board_at(&partial->board, best->position.cell));
    return (Choice){best->position, best->votes, best->votes - second};
}
