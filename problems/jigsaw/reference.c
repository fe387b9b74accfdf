/* A plain solution of the contest problem: start in a corner, and fill row after row. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { TOP, LEFT, BOTTOM, RIGHT };

/* Sides are numbered 4 * piece + k. A placed piece is known by its side at the top. */
static int *label;
static int *side_sum; /* by label, the sum of its two sides */
static int *placed;
static bool *is_used;

static int turned(int side, int quarters)
{
    return side / 4 * 4 + (side + quarters) % 4;
}

static int label_at(int cell, int direction)
{
    return label[turned(placed[cell], direction)];
}

/* The piece beyond a side of the one in `cell`, turned to fit. */
static int beyond(int cell, int direction)
{
    const int side = turned(placed[cell], direction);
    return turned(side_sum[label[side]] - side, direction == RIGHT ? 3 : 0);
}

/* Returns the width, or 0 if the puzzle is impossible. */
static int assemble(int count)
{
    int width = 0;
    while (placed[0] < 4 * count && (label_at(0, TOP) || label_at(0, LEFT)))
        placed[0]++;
    if (placed[0] == 4 * count)
        return 0;

    for (int cell = 0; cell < count; cell++) {
        const bool starts_row = width ? cell % width == 0 : cell == 0;
        if (cell > 0 && !(width ? label_at(cell - width, BOTTOM) : label_at(cell - 1, RIGHT)))
            return 0;
        if (cell > 0)
            placed[cell] = width ? beyond(cell - width, BOTTOM) : beyond(cell - 1, RIGHT);
        if (is_used[placed[cell] / 4] || (!width && label_at(cell, TOP)) ||
            label_at(cell, LEFT) != (starts_row ? 0 : label_at(cell - 1, RIGHT)))
            return 0;
        is_used[placed[cell] / 4] = true;

        if (!width && !label_at(cell, RIGHT))
            width = cell + 1;
        if (width && !label_at(cell, RIGHT) != ((cell + 1) % width == 0))
            return 0;
    }
    for (int cell = count - width; cell < count; cell++)
        if (label_at(cell, BOTTOM))
            return 0;
    return width && count % width == 0 ? width : 0;
}

int main(void)
{
    int count = 0;
    if (scanf("%d", &count) != 1)
        return 1;
    label = calloc(4 * (size_t)count, sizeof *label);
    side_sum = calloc(2 * (size_t)count + 1, sizeof *side_sum);
    placed = calloc((size_t)count, sizeof *placed);
    is_used = calloc((size_t)count, sizeof *is_used);
    if (!label || !side_sum || !placed || !is_used)
        return 1;
    for (int side = 0; side < 4 * count; side++) {
        if (scanf("%d", &label[side]) != 1)
            return 1;
        if (label[side])
            side_sum[label[side]] += side;
    }

    const int width = assemble(count);
    if (!width) {
        puts("impossible");
        return 0;
    }
    printf("%d %d\n", count / width, width);
    for (int cell = 0; cell < count; cell++)
        printf("%d%c", placed[cell] / 4 + 1, (cell + 1) % width ? ' ' : '\n');
    return 0;
}
