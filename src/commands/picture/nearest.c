#include "picture/nearest.h"

#include <math.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define HAVE_SKETCH_AVX2
#endif

/* Blocks that stay in the first cache; and a bound that keeps every distance within 31 bits. */
enum { BLOCKS_AT_ONCE = 16, LARGEST_NUMBER = 2800 };

static void compare_portably(const int16_t *const queries[SKETCH_QUERIES],
                             const SketchBlock *blocks, size_t count, int32_t *distances)
{
    for (size_t query = 0; query < SKETCH_QUERIES; query++) {
        for (const SketchBlock *block = blocks; block < blocks + count; block++) {
            int32_t products[SKETCH_LANES] = {0};
            for (size_t pair = 0; pair < SKETCH / 2; pair++)
                for (size_t lane = 0; lane < SKETCH_LANES; lane++)
                    products[lane] += queries[query][2 * pair] * block->pairs[pair][lane][0] +
                                      queries[query][2 * pair + 1] * block->pairs[pair][lane][1];
            for (size_t lane = 0; lane < SKETCH_LANES; lane++)
                *distances++ = block->norms[lane] - 2 * products[lane];
        }
    }
}

SketchKernel portable_kernel(void)
{
    return compare_portably;
}

#ifdef HAVE_SKETCH_AVX2
__attribute__((target("avx2"))) static void
compare_with_avx2(const int16_t *const queries[SKETCH_QUERIES], const SketchBlock *blocks,
                  size_t count, int32_t *distances)
{
    for (size_t block = 0; block < count; block++) {
        __m256i products[SKETCH_QUERIES] = {0};
#pragma GCC unroll 2
        for (size_t pair = 0; pair < SKETCH / 2; pair++) {
            const __m256i lanes = _mm256_loadu_si256((const void *)blocks[block].pairs[pair]);
            for (size_t query = 0; query < SKETCH_QUERIES; query++) {
                int32_t both = 0;
                memcpy(&both, queries[query] + 2 * pair, sizeof both);
                products[query] = _mm256_add_epi32(
                    products[query], _mm256_madd_epi16(lanes, _mm256_set1_epi32(both)));
            }
        }
        const __m256i norms = _mm256_loadu_si256((const void *)blocks[block].norms);
        for (size_t query = 0; query < SKETCH_QUERIES; query++)
            _mm256_storeu_si256((void *)(distances + (query * count + block) * SKETCH_LANES),
                                _mm256_sub_epi32(norms, _mm256_slli_epi32(products[query], 1)));
    }
}
#endif

SketchKernel fastest_kernel(void)
{
#ifdef HAVE_SKETCH_AVX2
    if (__builtin_cpu_supports("avx2"))
        return compare_with_avx2;
#endif
    return compare_portably;
}

/* Each step is the mean of some pixels. The second half mirrors the first, so that a sketch read
 * backwards has the same steps. */
static void sketch_colour(const Rims *sides, Port side, size_t colour, int16_t *steps, size_t count)
{
    const size_t length = sides->lengths[side % 2];
    const float *pixels = rims_line(sides, side, colour);
    const float *slopes = rims_line(sides, side, COLOURS + colour);
    const float weight = colour ? 2 * sides->noise.sketch_chroma : 2;
    for (size_t step = 0; step < count; step++) {
        const size_t first = step * length / count;
        const size_t end = length - (count - 1 - step) * length / count;
        float sum = 0;
        for (size_t i = first; i < end; i++)
            sum += pixels[i] + SKETCH_SLOPE * slopes[i];
        const float mean = weight * sum / (float)(end - first);
        steps[step] = (int16_t)CLAMP(mean, -(float)LARGEST_NUMBER, (float)LARGEST_NUMBER);
    }
}

bool sketches_init(Sketches *sketches, const Rims *sides, GError **error)
{
    static const size_t starts[COLOURS + 1] = {0, SKETCH / 2, 3 * SKETCH / 4, SKETCH};
    sketches->tiles = (sides->end >> TILE_SIDE_BITS) - 1;
    if (!(sketches->forwards = array_allocate(sides->end, sizeof *sketches->forwards, error)))
        return false;
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        if (!(sketches->blocks[direction] =
                  array_new(SketchBlock, sketches->tiles / SKETCH_LANES + 1, error)))
            return false;
    for (Port side = FIRST_SIDE; side < sides->end; side++) {
        const size_t index = (side >> TILE_SIDE_BITS) - 1;
        SketchBlock *block = &sketches->blocks[side % DIRECTIONS][index / SKETCH_LANES];
        int16_t *own = sketches->forwards[side];
        for (size_t colour = 0; colour < COLOURS; colour++) {
            const size_t end = starts[colour + 1];
            sketch_colour(sides, side, colour, own + starts[colour], end - starts[colour]);
            for (size_t i = starts[colour], back = end - 1; i < end; i++, back--) {
                block->pairs[back / 2][index % SKETCH_LANES][back % 2] = own[i];
                block->norms[index % SKETCH_LANES] += own[i] * own[i];
            }
        }
    }
    return true;
}

void sketches_clear(Sketches *sketches)
{
    array_free(sketches->forwards);
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        array_free(sketches->blocks[direction]);
}

typedef struct {
    Port side;
    Port *nearest;
    int32_t distances[CANDIDATES];
} Shortlist;

static void offer(Shortlist *list, const int32_t *distances, size_t count, Port first)
{
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < count; i++)
        least = MIN(least, distances[i]);
    for (size_t i = 0; i < count && least < list->distances[CANDIDATES - 1]; i++) {
        const Port side = first + (Port)(i << TILE_SIDE_BITS);
        if (distances[i] >= list->distances[CANDIDATES - 1] || (side ^ list->side) < DIRECTIONS)
            continue;
        size_t place = CANDIDATES - 1;
        for (; place > 0 && list->distances[place - 1] > distances[i]; place--) {
            list->distances[place] = list->distances[place - 1];
            list->nearest[place] = list->nearest[place - 1];
        }
        list->distances[place] = distances[i];
        list->nearest[place] = side;
    }
}

void find_nearest(const Sketches *sketches, const Port sides[SKETCH_QUERIES], bool turns,
                  Port nearest[SKETCH_QUERIES][CANDIDATES])
{
    enum { TILES_AT_ONCE = BLOCKS_AT_ONCE * SKETCH_LANES };
    const SketchKernel kernel = fastest_kernel();
    const int16_t *queries[SKETCH_QUERIES];
    Shortlist lists[SKETCH_QUERIES];
    for (size_t query = 0; query < SKETCH_QUERIES; query++) {
        queries[query] = sketches->forwards[sides[query]];
        lists[query] = (Shortlist){sides[query], nearest[query], {0}};
        for (size_t i = 0; i < CANDIDATES; i++) {
            lists[query].distances[i] = INT32_MAX;
            nearest[query][i] = NO_VERTEX;
        }
    }
    /* Each query starts at its own tile, so that blank sides do not all list the same few. */
    const size_t batches = (sketches->tiles - 1) / TILES_AT_ONCE + 1;
    for (size_t i = 0; i < batches * (turns ? DIRECTIONS : 1); i++) {
        const Direction direction = (opposite(sides[0] % DIRECTIONS) + i / batches) % DIRECTIONS;
        const size_t first =
            (i + (sides[0] >> TILE_SIDE_BITS) / TILES_AT_ONCE) % batches * TILES_AT_ONCE;
        const size_t count = MIN(sketches->tiles - first, TILES_AT_ONCE);
        const size_t blocks = (count - 1) / SKETCH_LANES + 1;
        int32_t distances[SKETCH_QUERIES * TILES_AT_ONCE];
        kernel(queries, sketches->blocks[direction] + first / SKETCH_LANES, blocks, distances);
        for (size_t query = 0; query < SKETCH_QUERIES; query++)
            offer(&lists[query], distances + query * blocks * SKETCH_LANES, count,
                  (Port)(first + 1) << TILE_SIDE_BITS | direction);
    }
}
