/* Pixels cannot prove a joint. One counts as sure if it beats its rivals, closes a ring of four
 * such joints, and belongs to an island of them that is too large for chance. */
#include "picture/assemble.h"

typedef struct {
    const Matches *matches;
    const Grid *grid;
    uint64_t *firm; /* sides */
    bool is_strict; /* about ties and seams */
} Review;

static bool leads(const Review *review, Cell cell, Direction way, float margin)
{
    const Port top = grid_at(review->grid, cell);
    const Port other = grid_at(review->grid, cell_step(cell, way));
    const Port a = port_facing(top, way);
    const Port b = port_facing(other, opposite(way));
    if (!top || !other || matches_joint(review->matches, a, b).lead <= margin)
        return false;
    if (!review->is_strict)
        return true;
    /* Where no partner fits, one is still the best. */
    const Steps steps = rims_steps(&review->matches->rims, a, b);
    return !matches_tie(review->matches, a, b) &&
           MAX(steps.across, steps.tint) <= BROKEN_RATIO * steps.within + BROKEN_STEP;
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

/* The joints of islands with fewer tiles stop being firm. `seen` is empty before and after. */
static void drop_islands(const Review *review, size_t least, Cell *cells, uint64_t *seen)
{
    const Grid *grid = review->grid;
    for (size_t i = 0; i < grid_area(grid); i++) {
        const Port top = grid->cells[i];
        cells[0] = cell_at(grid, i);
        const size_t count =
            top && !bits_has(seen, top >> TILE_SIDE_BITS) ? list_island(review, cells, seen) : 0;
        for (size_t k = 0; count < least && k < count * DIRECTIONS; k++)
            bits_remove(review->firm,
                        port_facing(grid_at(grid, cells[k / DIRECTIONS]), k % DIRECTIONS));
    }
    for (Vertex tile = 1; tile <= review->matches->tiles; tile++)
        bits_remove(seen, tile);
}

static void count_joints(const Review *review, Certainty *certainty)
{
    const Grid *grid = review->grid;
    certainty->joints = certainty->sure_joints = 0;
    for (size_t i = 0; i < grid_area(grid); i++) {
        for (Direction way = DOWN; grid->cells[i] && way <= RIGHT; way++) {
            certainty->joints += grid_at(grid, cell_step(cell_at(grid, i), way)) != NO_VERTEX;
            certainty->sure_joints += bits_has(review->firm, port_facing(grid->cells[i], way));
        }
    }
}

/* The fewer joints are firm, the more of the picture repeats, and the larger chance's islands are.
 */
static size_t least_island(const Certainty *firm, uint32_t tiles)
{
    if ((float)firm->sure_joints < MOSTLY_FIRM * (float)firm->joints)
        return MIN(SURE_ISLAND_AMID_DOUBT, tiles);
    return MIN(SURE_ISLAND, tiles - tiles / 4);
}

bool weigh_joints(const Matches *matches, const Grid *grid, Certainty *certainty, GError **error)
{
    auto_array uint64_t *seen = bits_new(matches->tiles, error);
    auto_array Cell *cells = seen ? array_new(Cell, matches->tiles, error) : NULL;
    *certainty = (Certainty){.sure = cells ? bits_new(matches->rims.end, error) : NULL};
    if (!cells || !certainty->sure)
        return false;
    const Review lax = {matches, grid, certainty->sure, false};
    for (size_t i = 0; i < grid_area(grid); i++)
        find_firm_joints(&lax, cell_at(grid, i));
    drop_islands(&lax, MIN(SURE_ISLAND, matches->tiles / 2), cells, seen);
    count_joints(&lax, certainty);
    certainty->likely_joints = certainty->sure_joints;
    for (Port side = FIRST_SIDE; side < matches->rims.end; side++)
        bits_remove(certainty->sure, side);

    const Review strict = {matches, grid, certainty->sure, true};
    for (size_t i = 0; i < grid_area(grid); i++)
        find_firm_joints(&strict, cell_at(grid, i));
    count_joints(&strict, certainty);
    drop_islands(&strict, least_island(certainty, matches->tiles), cells, seen);
    count_joints(&strict, certainty);
    return true;
}

Seams measure_seams(const Matches *matches, const Grid *grid)
{
    Steps sums = {0};
    double count = 0;
    int32_t votes = 0; /* which a few strong lines that happen to lie on joints cannot sway */
    for (size_t joint = 0; joint < 2 * grid_area(grid); joint++) {
        const Direction way = joint % 2 ? DOWN : RIGHT;
        const Port top = grid->cells[joint / 2];
        const Port other = grid_at(grid, cell_step(cell_at(grid, joint / 2), way));
        if (!top || !other)
            continue;
        const Steps steps =
            rims_steps(&matches->rims, port_facing(top, way), port_facing(other, opposite(way)));
        sums.across += steps.across;
        sums.within += steps.within;
        sums.blank += steps.blank;
        votes += (steps.across > steps.within) - (steps.across < steps.within);
        count++;
    }
    return (Seams){sums.blank / MAX(count, 1),
                   votes <= 0 || sums.across <= SEAM_RATIO * sums.within};
}
