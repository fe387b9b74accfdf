/* Places on the grid, and the steps between them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_AXES = 3 };

typedef union {
    struct {
        int32_t row, column, layer;
    };
    int32_t at[MAX_AXES];
} Cell;

/* gcc copies a union through memory, where the next load stalls. This copy stays in registers. */
static inline Cell cell_copy(Cell cell)
{
    return (Cell){.at = {cell.row, cell.column, cell.layer}};
}

static inline Cell cell_add(Cell a, Cell b)
{
    return (Cell){.at = {a.row + b.row, a.column + b.column, a.layer + b.layer}};
}

static inline Cell cell_subtract(Cell a, Cell b)
{
    return (Cell){.at = {a.row - b.row, a.column - b.column, a.layer - b.layer}};
}

static inline Cell cell_times(Cell cell, int32_t factor)
{
    return (Cell){.at = {cell.row * factor, cell.column * factor, cell.layer * factor}};
}

static inline int64_t cell_dot(Cell a, Cell b)
{
    return (int64_t)a.row * b.row + (int64_t)a.column * b.column + (int64_t)a.layer * b.layer;
}

static inline bool cell_is_zero(Cell cell)
{
    return (cell.row | cell.column | cell.layer) == 0;
}

static inline bool cell_equal(Cell a, Cell b)
{
    return ((a.row ^ b.row) | (a.column ^ b.column) | (a.layer ^ b.layer)) == 0;
}

/* For qsort(): by row, then column, then layer. */
static inline int compare_cells(const void *first, const void *second)
{
    const Cell apart = cell_subtract(*(const Cell *)first, *(const Cell *)second);
    return apart.row ? apart.row : apart.column ? apart.column : apart.layer;
}

/* Its place in a box of that shape, with the last axis fastest. */
static inline size_t cell_index(Cell cell, Cell shape)
{
    return ((size_t)cell.row * (size_t)shape.column + (size_t)cell.column) * (size_t)shape.layer +
           (size_t)cell.layer;
}

static inline size_t cell_volume(Cell shape)
{
    return (size_t)shape.row * (size_t)shape.column * (size_t)shape.layer;
}

/* Moves on through a box with the first axis fastest. */
static inline void cell_advance(Cell *cell, Cell shape)
{
    for (uint32_t axis = 0; axis < MAX_AXES && ++cell->at[axis] == shape.at[axis]; axis++)
        cell->at[axis] = 0;
}

/* Widens a bounding box to hold a cell. */
static inline void cell_bound(Cell *least, Cell *most, Cell cell)
{
    *least = (Cell){.at = {MIN(least->row, cell.row), MIN(least->column, cell.column),
                           MIN(least->layer, cell.layer)}};
    *most = (Cell){.at = {MAX(most->row, cell.row), MAX(most->column, cell.column),
                          MAX(most->layer, cell.layer)}};
}

/* The remainder that is never negative. */
static inline int32_t modulo(int64_t value, int32_t size)
{
    if (value >= -(int64_t)size && value < size)
        return (int32_t)(value < 0 ? value + size : value);
    const int64_t rest = value % size;
    return (int32_t)(rest < 0 ? rest + size : rest);
}

/* The quotient that goes with it. */
static inline int32_t floor_divide(int32_t value, int32_t size)
{
    /* Most periods are powers of two, and a shift is far quicker. */
    if (!(size & (size - 1)))
        return value < 0 ? ~(~value >> __builtin_ctz((unsigned)size))
                         : value >> __builtin_ctz((unsigned)size);
    return value / size - (value % size < 0);
}

/* Counter-clockwise, like the sides of a piece. */
typedef enum { UP, LEFT, DOWN, RIGHT, DIRECTIONS } Direction;

static inline Direction opposite(Direction direction)
{
    return (Direction)(direction ^ 2);
}

static inline Cell cell_step(Cell cell, Direction direction)
{
    cell.row += (direction == DOWN) - (direction == UP);
    cell.column += (direction == RIGHT) - (direction == LEFT);
    return cell;
}
