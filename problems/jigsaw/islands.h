/* What can be assembled of a box of pieces that makes no whole puzzle. */
#pragma once

#include "tiles.h"

/* A grid of tiles holds a whole Pose below each piece's number. */
enum { POSE_BITS = PIECE_SIDE_BITS + 1 };

static inline Pose pose_in(const Grid *grid, Port port)
{
    return (Pose)(port & ((1U << grid->side_bits) - 1));
}

/* The side that points in a direction, as a port of the puzzle's graph. */
static inline Port side_facing(const Grid *grid, Port port, Direction direction)
{
    return port >> grid->side_bits << PIECE_SIDE_BITS | pose_side(pose_in(grid, port), direction);
}

static inline Port tiling_port(const Tiling *tiling, uint32_t cell)
{
    return (Port)tiling->pieces[cell] << POSE_BITS | tiling->poses[cell];
}

static inline uint16_t colour_of_side(const TileSet *tiles, Port side)
{
    return tiles->sides[piece_of(side) - 1][side % PIECE_SIDES];
}

/* Each piece lies in one island, and pieces that touch match. */
typedef struct {
    Grid *grids; /* the most pieces first; a hole is NO_VERTEX */
    Port *cells; /* of all the grids */
    uint32_t count, pieces;
    bool is_whole;
    size_t holes; /* in the first island */

    /* Sets of bits. */
    uint64_t *foreign;  /* pieces that no chain of labels joins to the first island */
    uint64_t *misfits;  /* the other pieces that lie alone, outside the first island */
    uint64_t *labelled; /* the sides that are not straight; NULL for tiles */
} Islands;

void islands_clear(Islands *islands);

/* islands_grow.c */
bool islands_of_puzzle(Islands *islands, Puzzle *puzzle, const Monitor *monitor, GError **error);

/* islands_tiles.c: the connected components of a board, and each tile that is not on it. A board
 * with given tiles stays whole, so that they keep their cells. */
bool islands_of_tiling(Islands *islands, const TileSet *tiles, const Tiling *tiling,
                       GError **error);

/* Islands as they are found: each a run of sites, with cells from any origin. */
typedef struct {
    Site *sites;
    uint32_t *starts; /* by island, and one more for the end */
    uint32_t count, pieces, side_bits;
    Cell board; /* unless zero, the box of the first island, whose cells count from its corner */

    /* Whether two sides may touch. */
    bool (*match)(const void *rules, Port side, Port other);
    const void *rules;
} IslandSites;

/* islands.c. `found->pieces` must be set. */
bool island_sites_allocate(IslandSites *found, GError **error);
void island_sites_clear(IslandSites *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IslandSites, island_sites_clear)

/* Sorts the islands, lays each into a grid and verifies them. None is taken to be foreign. */
bool islands_of_sites(Islands *islands, const IslandSites *found, GError **error);
