/* A lattice as data: bonds between cells of the integer grid, which repeat by some periods. */
#pragma once

#include "core/cell.h"

typedef struct {
    const char *name;
    uint32_t dimensions;
    Cell periods[MAX_AXES];
    const Cell (*bonds)[2];
    size_t bond_count;
    bool is_default;    /* taken when the graph's cycles point to no other */
    bool is_on_request; /* never recognised, only asked for */
    bool has_mirrors;   /* may wrap into a Möbius strip or a Klein bottle */
} Pattern;

/* The built-in ones, the sparsest first. A name has one entry for each number of axes. */
enum { PATTERN_COUNT = 12 };
extern const Pattern PATTERNS[PATTERN_COUNT];

/* Of every pattern that is learnt. */
#define STENCIL_NAME "stencil"

/* Their distinct names, followed by NULL. */
extern const char *const PATTERN_NAMES[];
