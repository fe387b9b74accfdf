/* The turns and mirror images of a space about a cell. The search tries only one of the steps that
 * they make alike, which is also what makes "unique" mean "apart from turning and mirroring". */
#pragma once

#include "core/space.h"

enum { MAX_SYMMETRIES = 48 };

/* A set of indices into a Symmetries. */
typedef uint64_t SymmetrySet;

typedef struct {
    uint32_t count;
    uint8_t image[MAX_SYMMETRIES][MAX_STEPS]; /* what each makes of each step */
} Symmetries;

void symmetries_init(Symmetries *symmetries, const Lattice *lattice);

/* Those that map the space onto itself and leave `centre` where it is. */
SymmetrySet symmetries_about(const Symmetries *symmetries, const Space *space, Cell centre);

/* Those of the set that leave a step as it is. */
SymmetrySet symmetries_keeping(const Symmetries *symmetries, SymmetrySet set, uint32_t step);

/* One of each kind of steps that the set makes alike. */
Steps symmetries_reduce(const Symmetries *symmetries, SymmetrySet set, Steps steps);
