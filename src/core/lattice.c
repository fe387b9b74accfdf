#include "core/lattice.h"

static int32_t along_axes(Cell offset)
{
    return abs(offset.row) + abs(offset.column) + abs(offset.layer);
}

/* A step and its way back. */
#define BOTH_WAYS(row, column, layer)         \
    {.at = {row, column, layer}},             \
    {                                         \
        .at = { -(row), -(column), -(layer) } \
    }

const Lattice SQUARE_LATTICE = {
    .name = "square",
    .dimensions = 2,
    .step_count = 4,
    .steps = {BOTH_WAYS(1, 0, 0), BOTH_WAYS(0, 1, 0)},
    .is_bipartite = true,
    .distance = along_axes,
};

const Lattice CUBIC_LATTICE = {
    .name = "square",
    .dimensions = 3,
    .step_count = 6,
    .steps = {BOTH_WAYS(1, 0, 0), BOTH_WAYS(0, 1, 0), BOTH_WAYS(0, 0, 1)},
    .is_bipartite = true,
    .distance = along_axes,
};
