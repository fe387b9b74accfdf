/* Places on the grid, and the steps between them. */
#pragma once

#include <stdint.h>

typedef struct {
    int32_t row, column;
} Cell;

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
