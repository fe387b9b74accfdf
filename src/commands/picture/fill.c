#include "picture/fill.h"

#include "picture/assemble.h"

#include <math.h>

bool filler_init(Filler *filler, const Matches *matches, Cell room, Cell frame, GError **error)
{
    *filler = (Filler){.matches = matches, .frame = frame, .least = room};
    if (!grid_init(&filler->grid, room, TILE_SIDE_BITS, error) ||
        !(filler->free = array_new(Vertex, matches->tiles, error)) ||
        !(filler->cell_of = array_new(Cell, (size_t)matches->tiles + 1, error)) ||
        !(filler->laid = array_new(Cell, matches->tiles, error)) ||
        !(filler->place_of = array_new(uint32_t, (size_t)matches->tiles + 1, error)))
        return false;
    for (Vertex tile = 1; tile <= matches->tiles; tile++) {
        filler->free[filler->free_count++] = tile;
        filler->place_of[tile] = tile;
    }
    return true;
}

void filler_clear(Filler *filler)
{
    array_free(filler->grid.cells);
    array_free(filler->free);
    array_free(filler->place_of);
    array_free(filler->cell_of);
    array_free(filler->laid);
    array_free(filler->heap.moves);
    *filler = (Filler){0};
}

static double gain_at(const Filler *filler, Cell cell, Port top)
{
    double gain = 0;
    for (Direction way = UP; way < DIRECTIONS; way++) {
        const Port other = grid_at(&filler->grid, cell_step(cell, way));
        gain += other ? matches_between(filler->matches, top, way, other).gain : 0;
    }
    return gain;
}

void filler_lay(Filler *filler, Cell cell, Port top)
{
    const uint32_t place = filler->place_of[top >> TILE_SIDE_BITS];
    assert(place && grid_contains(&filler->grid, cell) && !grid_at(&filler->grid, cell));
    filler->free[place - 1] = filler->free[--filler->free_count];
    filler->place_of[filler->free[place - 1]] = place;
    filler->place_of[top >> TILE_SIDE_BITS] = 0;
    filler->gain += gain_at(filler, cell, top);
    *grid_cell(&filler->grid, cell) = top;
    filler->cell_of[top >> TILE_SIDE_BITS] = cell;
    cell_bound(&filler->least, &filler->most, cell);
}

Port filler_lift(Filler *filler, Cell cell)
{
    const Port top = grid_at(&filler->grid, cell);
    if (!top)
        return NO_VERTEX;
    filler->free[filler->free_count++] = top >> TILE_SIDE_BITS;
    filler->place_of[top >> TILE_SIDE_BITS] = filler->free_count;
    filler->gain -= gain_at(filler, cell, top);
    *grid_cell(&filler->grid, cell) = NO_VERTEX;
    return top;
}

static bool is_open(const Filler *filler, Cell cell)
{
    Cell least = filler->least;
    Cell most = filler->most;
    cell_bound(&least, &most, cell);
    return grid_contains(&filler->grid, cell) && !grid_at(&filler->grid, cell) &&
           most.row - least.row < filler->frame.row &&
           most.column - least.column < filler->frame.column;
}

/* Of the free tiles that a neighbour lists. Without one the port is NO_VERTEX, and the merit is
 * lower than any; without a neighbour it is NAN. */
static Move best_move(Filler *filler, Cell cell)
{
    Port around[DIRECTIONS];
    Move best = {NAN, (uint32_t)(grid_cell(&filler->grid, cell) - filler->grid.cells), NO_VERTEX};
    for (Direction way = UP; way < DIRECTIONS; way++) {
        const Port other = grid_at(&filler->grid, cell_step(cell, way));
        around[way] = other ? port_facing(other, opposite(way)) : NO_VERTEX;
        best.merit = other ? -INFINITY : best.merit;
    }
    for (size_t i = 0; i < (size_t)DIRECTIONS * CANDIDATES; i++) {
        const Direction from = (Direction)(i / CANDIDATES);
        const Port side = filler->matches->partners[around[from]].sides[i % CANDIDATES];
        if (!filler->place_of[side >> TILE_SIDE_BITS])
            continue;
        const Port top = port_at_top(side, from);
        float merit = 0;
        for (Direction way = UP; way < DIRECTIONS; way++)
            if (around[way])
                merit += joint_evidence(
                    matches_joint(filler->matches, port_facing(top, way), around[way]));
        best = merit > best.merit ? (Move){merit, best.first, top} : best;
        filler->work++;
    }
    return best;
}

/* For a cell whose neighbours list no free tile. */
static Port last_resort(Filler *filler, Cell cell)
{
    const uint32_t turns = filler->matches->turns ? DIRECTIONS : 1;
    Port best = NO_VERTEX;
    float least = INFINITY;
    for (uint32_t i = 0; i < MIN(filler->free_count * turns, LAST_RESORTS); i++) {
        const Port top = filler->free[i / turns] << TILE_SIDE_BITS | i % turns;
        float cost = 0;
        for (Direction way = UP; way < DIRECTIONS; way++) {
            const Port other = grid_at(&filler->grid, cell_step(cell, way));
            if (other)
                cost += rims_cost(&filler->matches->rims, port_facing(top, way),
                                  port_facing(other, opposite(way)));
        }
        best = cost < least ? top : best;
        least = MIN(least, cost);
        filler->work += DIRECTIONS;
    }
    return best;
}

static bool offer(Filler *filler, Cell cell, GError **error)
{
    if (!is_open(filler, cell))
        return true;
    const Move move = best_move(filler, cell);
    return isnan(move.merit) || heap_push(&filler->heap, move, error);
}

void filler_undo(Filler *filler)
{
    while (filler->laid_count)
        filler_lift(filler, filler->laid[--filler->laid_count]);
}

bool filler_fill(Filler *filler, const Cell *cells, size_t count, GError **error)
{
    filler->heap.count = filler->laid_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!offer(filler, cells[i], error))
            return false;
    while (filler->free_count) {
        /* Where no tile is left to start from, any will do. */
        for (size_t i = 0; !filler->heap.count && i < count; i++)
            if (is_open(filler, cells[i]) &&
                !heap_push(
                    &filler->heap,
                    (Move){-INFINITY,
                           (uint32_t)(grid_cell(&filler->grid, cells[i]) - filler->grid.cells),
                           NO_VERTEX},
                    error))
                return false;
        /* The frame has a cell for each tile, and an open one is either listed or was offered. */
        const Move promised = heap_pop(&filler->heap);
        const Cell cell = cell_at(&filler->grid, promised.first);
        if (!is_open(filler, cell))
            continue;
        const Move move = best_move(filler, cell);
        if (move.merit < promised.merit) {
            if (!heap_push(&filler->heap, move, error))
                return false;
            continue;
        }
        filler->laid[filler->laid_count++] = cell;
        filler_lay(filler, cell, move.second ? move.second : last_resort(filler, cell));
        for (Direction way = UP; way < DIRECTIONS; way++)
            if (!offer(filler, cell_step(cell, way), error))
                return false;
    }
    return true;
}
