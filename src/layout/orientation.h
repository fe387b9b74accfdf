/* How the user wants a result turned: first transposed, then flipped. */
#pragma once

#include "core/cell.h"

typedef struct {
    bool transposes; /* reverses the order of the axes */
    bool flips[MAX_AXES];
} Orientation;
