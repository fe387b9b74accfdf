/* What the jigsaw solutions share. Sides are numbered 4 * piece + k, and a placed piece is known by
 * its side at the top. */
#pragma once

#include "mutant.h"

enum { TOP, LEFT, BOTTOM, RIGHT, MOST = 300000 };

static int count, label[4 * MOST], side_sum[2 * MOST + 1];

static inline void refuse_if(bool is_impossible)
{
    if (!is_impossible)
        return;
    puts("impossible");
    exit(0);
}

static inline int turned(int side, int quarters)
{
    return side / 4 * 4 + (side + quarters) % 4;
}

static inline int label_at(int top, int direction)
{
    return label[turned(top, direction)];
}

static inline int beyond(int top, int direction)
{
    const int side = turned(top, direction);
    return turned(side_sum[label[side]] - side, 6 - direction);
}

static inline void read_pieces(void)
{
    count = read_number();
    for (int side = 0; side < 4 * count; side++) {
        label[side] = read_number();
        if (label[side])
            side_sum[label[side]] += side;
    }
}

/* The first corner of the input, or the last if FROM_LAST is set. */
static inline int find_corner(void)
{
    const bool is_from_last = getenv("FROM_LAST");
    for (int i = 0; i < 4 * count; i++) {
        const int top = is_from_last ? 4 * count - 1 - i : i;
        if (!label_at(top, TOP) && !label_at(top, LEFT))
            return top;
    }
    return -1;
}
