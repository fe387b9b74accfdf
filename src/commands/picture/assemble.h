/* From matches to a grid of tiles. Each cell holds its tile's port at the top. */
#pragma once

#include "picture/match.h"

static inline Cell cell_at(const Grid *grid, size_t index)
{
    return (Cell){.at = {(int32_t)(index / grid->columns), (int32_t)(index % grid->columns)}};
}

/* In merge.c: the largest island that good joints make, in a grid that just holds it. */
bool merge_islands(const Matches *matches, Budget *budget, Grid *largest, GError **error);

/* In frame.c. Lays all tiles round an island, in a grid of that shape; if tiles turn, perhaps on
 * its side. A shape of zeros is found. */
bool frame_island(const Matches *matches, const Grid *island, Cell shape, Budget *budget,
                  Grid *grid, GError **error);

/* In doubt.c. A set of sides, with both of each sure joint, and how many joints there are. */
typedef struct {
    uint64_t *sure;
    size_t joints, sure_joints;
    size_t likely_joints; /* the sure ones, and those of islands that noise would not make */
} Certainty;

bool weigh_joints(const Matches *matches, const Grid *grid, Certainty *certainty, GError **error);

typedef struct {
    double blank;   /* the share of the joints' length along which nothing changes */
    bool are_plain; /* the picture changes across the joints no more than beside them */
} Seams;

Seams measure_seams(const Matches *matches, const Grid *grid);
