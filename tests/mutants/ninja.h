/* What the Ninja Map solutions share. */
#pragma once

#include "mutant.h"

enum { MOST = 10000 };

static int size, count, degree[MOST + 1], next[MOST + 1][4], map[MOST];

static inline void read_city(void)
{
    size = read_number();
    count = size * size;
    for (int street = 0; street < 2 * (count - size); street++) {
        const int a = read_number();
        const int b = read_number();
        next[a][degree[a]++] = b;
        next[b][degree[b]++] = a;
    }
}
