/* For each side, the few others that are worth the full cost. */
#pragma once

#include "picture/rims.h"

/* A sketch is a side's colours in 32 steps of luma and 16 of each chroma. */
enum { SKETCH = 64, SKETCH_LANES = 8, SKETCH_QUERIES = 4 };

/* Eight sketches, read backwards, in pairs of numbers as one multiplication takes them. */
typedef struct {
    int16_t pairs[SKETCH / 2][SKETCH_LANES][2];
    int32_t norms[SKETCH_LANES];
} SketchBlock;

/* Gives each query's squared distances, but for its own norm, to the sketches of some blocks. The
 * distances of one query follow those of the one before. */
typedef void (*SketchKernel)(const int16_t *const queries[SKETCH_QUERIES],
                             const SketchBlock *blocks, size_t count, int32_t *distances);

/* Both give the same numbers. */
SketchKernel portable_kernel(void);
SketchKernel fastest_kernel(void);

typedef struct {
    uint32_t tiles;
    int16_t (*forwards)[SKETCH];     /* by side */
    SketchBlock *blocks[DIRECTIONS]; /* by the direction of the sides, and then by tile */
} Sketches;

bool sketches_init(Sketches *sketches, const Rims *sides, GError **error);
void sketches_clear(Sketches *sketches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketches, sketches_clear)

/* For sides of one direction: the nearest sides of other tiles, followed by NO_VERTEX if there are
 * too few. Unless tiles turn, those face the opposite way. */
void find_nearest(const Sketches *sketches, const Port sides[SKETCH_QUERIES], bool turns,
                  Port nearest[SKETCH_QUERIES][CANDIDATES]);
