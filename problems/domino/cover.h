/* The search for fillings, on the graph whose vertices are squares and whose edges are chips.
 *
 * A *group* is the set of squares that show one number. Exactly one chip lies within a group, its
 * double, and exactly one between any two groups. So a filling, up to renaming the numbers, is an
 * exact cover of the squares by groups that pairwise share one chip. */
#pragma once

#include "domino.h"

typedef uint64_t SquareSet;

/* No two chips join the same squares, and no square holds two whole chips. */
typedef struct {
    uint32_t count;
    SquareSet neighbours[MAX_SQUARES];
    SquareSet with_whole_chip;
} ChipGraph;

typedef struct {
    uint32_t numbers;
    bool wants_one; /* stop at the first cover, and restart at random to find it soon */
    Budget *budget;

    /* Gets the groups of each cover. */
    bool (*found)(const SquareSet *groups, void *data, GError **error);
    void *data;
} CoverTask;

/* Ties between squares go by their order, so neighbours should be close in it. */
bool find_covers(const ChipGraph *graph, const CoverTask *task, GError **error);
