/* How the user wants a result turned: first transposed, then flipped. */
#pragma once

#include "driver/options.h"

typedef struct {
    bool transposes; /* reverses the order of the axes */
    bool flips[MAX_AXES];
} Orientation;

/* --transpose and --flip, which describe an Orientation. */
extern const Option ORIENTATION_OPTIONS[];
