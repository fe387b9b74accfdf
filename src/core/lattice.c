#include "core/lattice.h"

#include <glib.h>

enum { FORWARD_STEPS = 0x15, BACKWARD_STEPS = 0x2A };

static int32_t along_axes(Cell offset)
{
    return abs(offset.row) + abs(offset.column) + abs(offset.layer);
}

static int32_t with_one_diagonal(Cell offset)
{
    return (along_axes(offset) + abs(offset.row + offset.column)) / 2;
}

static int32_t with_both_diagonals(Cell offset)
{
    return MAX(abs(offset.row), abs(offset.column));
}

/* The cells whose coordinates add up to 0 or 1. */
static Steps honeycomb_steps(Cell cell)
{
    return cell.row + cell.column + cell.layer == 0 ? FORWARD_STEPS : BACKWARD_STEPS;
}

/* The same at twice the size. A cell half-way along an edge has one odd coordinate. */
static Steps heavy_hex_steps(Cell cell)
{
    const Steps along_edge =
        (cell.row & 1 ? 0x03U : 0) | (cell.column & 1 ? 0x0CU : 0) | (cell.layer & 1 ? 0x30U : 0);
    return along_edge ? along_edge : honeycomb_steps(cell);
}

/* clang-format off */
#define BOTH_WAYS(row, column, layer) {.at = {row, column, layer}}, {.at = {-(row), -(column), -(layer)}}
#define PLANE_AXES BOTH_WAYS(1, 0, 0), BOTH_WAYS(0, 1, 0)

const Lattice SQUARE_LATTICE = {
    "square", .dimensions = 2, .step_count = 4, .steps = {PLANE_AXES},
    .degree = 4, .corner_degree = 2, .kinds_of_cell = 1, .distance = along_axes,
    .is_bipartite = true, .may_wrap = true,
};

const Lattice CUBIC_LATTICE = {
    "square", .dimensions = 3, .step_count = 6, .steps = {PLANE_AXES, BOTH_WAYS(0, 0, 1)},
    .degree = 6, .corner_degree = 3, .kinds_of_cell = 1, .distance = along_axes,
    .is_bipartite = true, .may_wrap = true,
};

const Lattice TRIANGULAR_LATTICE = {
    "triangular", .dimensions = 2, .step_count = 6, .steps = {PLANE_AXES, BOTH_WAYS(1, -1, 0)},
    .degree = 6, .corner_degree = 3, .kinds_of_cell = 1, .distance = with_one_diagonal,
    .geometry = GEOMETRY_SHEARED,
};

const Lattice KING_LATTICE = {
    "king", .dimensions = 2, .step_count = 8,
    .steps = {PLANE_AXES, BOTH_WAYS(1, -1, 0), BOTH_WAYS(1, 1, 0)},
    .degree = 8, .corner_degree = 4, .kinds_of_cell = 1, .distance = with_both_diagonals,
};

static const Lattice HONEYCOMB_WALL = {
    "honeycomb", .dimensions = 2, .step_count = 4, .steps = {PLANE_AXES},
    .distance = along_axes, .geometry = GEOMETRY_WALL,
};

const Lattice HONEYCOMB_LATTICE = {
    "honeycomb", .dimensions = 2, .step_count = 6, .steps = {PLANE_AXES, BOTH_WAYS(0, 0, 1)},
    .degree = 3, .corner_degree = 2, .kinds_of_cell = 1, .distance = along_axes,
    .is_bipartite = true, .steps_at = honeycomb_steps, .wall = &HONEYCOMB_WALL,
};

static const Lattice HEAVY_HEX_WALL = {
    "heavy-hex", .dimensions = 2, .step_count = 4, .steps = {PLANE_AXES},
    .distance = along_axes, .geometry = GEOMETRY_HEAVY_WALL,
};

const Lattice HEAVY_HEX_LATTICE = {
    "heavy-hex", .dimensions = 2, .step_count = 6, .steps = {PLANE_AXES, BOTH_WAYS(0, 0, 1)},
    .degree = 3, .corner_degree = 2, .kinds_of_cell = 2, .distance = along_axes,
    .is_bipartite = true, .steps_at = heavy_hex_steps, .wall = &HEAVY_HEX_WALL,
};
/* clang-format on */

const Lattice *const LATTICES[] = {&SQUARE_LATTICE,    &TRIANGULAR_LATTICE, &KING_LATTICE,
                                   &HONEYCOMB_LATTICE, &HEAVY_HEX_LATTICE,  NULL};
