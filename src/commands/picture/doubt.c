/* Pixels cannot prove a joint. One counts as sure if it beats its rivals, closes a ring of four
 * such joints, and belongs to an island of them that is too large for chance. */
#include "picture/assemble.h"

typedef struct {
    const Matches *matches;
    const Grid *grid;
    uint64_t *firm; /* sides */
} Review;

static bool leads(const Review *review, Cell cell, Direction way, float margin)
{
    const Port top = grid_at(review->grid, cell);
    const Port other = grid_at(review->grid, cell_step(cell, way));
    return top && other && matches_between(review->matches, top, way, other).lead > margin;
}

static void make_firm(const Review *review, Cell cell, Direction way)
{
    bits_add(review->firm, port_facing(grid_at(review->grid, cell), way));
    bits_add(review->firm, port_facing(grid_at(review->grid, cell_step(cell, way)), opposite(way)));
}

/* A single row has no rings, so there a joint must lead by more. */
static void find_firm_joints(const Review *review, Cell cell)
{
    const float margin = review->matches->rims.noise.sure_lead;
    const Cell below = cell_step(cell, DOWN);
    const Cell beside = cell_step(cell, RIGHT);
    const Direction along = review->grid->rows == 1 ? RIGHT : DOWN;
    if (MIN(review->grid->rows, review->grid->columns) == 1 &&
        leads(review, cell, along, SURE_LEAD_IN_STRIP))
        make_firm(review, cell, along);
    if (leads(review, cell, DOWN, margin) && leads(review, cell, RIGHT, margin) &&
        leads(review, below, RIGHT, margin) && leads(review, beside, DOWN, margin)) {
        make_firm(review, cell, DOWN);
        make_firm(review, cell, RIGHT);
        make_firm(review, below, RIGHT);
        make_firm(review, beside, DOWN);
    }
}

/* Lists the cells that firm joints tie to the first in `cells`, and returns their number. */
static size_t list_island(const Review *review, Cell *cells, uint64_t *seen)
{
    size_t count = 1;
    bits_add(seen, grid_at(review->grid, cells[0]) >> TILE_SIDE_BITS);
    for (size_t i = 0; i < count * DIRECTIONS; i++) {
        const Cell cell = cells[i / DIRECTIONS];
        const Cell next = cell_step(cell, i % DIRECTIONS);
        const Vertex tile = grid_at(review->grid, next) >> TILE_SIDE_BITS;
        if (bits_has(review->firm, port_facing(grid_at(review->grid, cell), i % DIRECTIONS)) &&
            !bits_has(seen, tile)) {
            bits_add(seen, tile);
            cells[count++] = next;
        }
    }
    return count;
}

bool weigh_joints(const Matches *matches, const Grid *grid, Certainty *certainty, GError **error)
{
    auto_array uint64_t *seen = bits_new(matches->tiles, error);
    auto_array Cell *cells = seen ? array_new(Cell, matches->tiles, error) : NULL;
    *certainty = (Certainty){.sure = cells ? bits_new(matches->rims.end, error) : NULL};
    if (!certainty->sure)
        return false;
    const Review review = {matches, grid, certainty->sure};
    const Cell shape = {.at = {(int32_t)grid->rows, (int32_t)grid->columns, 1}};
    Cell cell = {0};
    for (size_t i = 0; i < grid_area(grid); i++, cell_advance(&cell, shape))
        find_firm_joints(&review, cell);

    cell = (Cell){0};
    for (size_t i = 0; i < grid_area(grid); i++, cell_advance(&cell, shape)) {
        const Port top = grid->cells[i];
        cells[0] = cell;
        const size_t count =
            top && !bits_has(seen, top >> TILE_SIDE_BITS) ? list_island(&review, cells, seen) : 0;
        for (size_t k = 0; count < MIN(SURE_ISLAND, matches->tiles / 2) && k < count * DIRECTIONS;
             k++)
            bits_remove(review.firm,
                        port_facing(grid_at(grid, cells[k / DIRECTIONS]), k % DIRECTIONS));
        for (Direction way = DOWN; top && way <= RIGHT; way++) {
            certainty->joints += grid_at(grid, cell_step(cell, way)) != NO_VERTEX;
            certainty->sure_joints += bits_has(review.firm, port_facing(top, way));
        }
    }
    return true;
}
