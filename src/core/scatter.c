#include "core/scatter.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A share pays if it has this many keys, and the table is too large for one core's cache. */
enum { LEAST_KEYS = 512, LEAST_ENTRIES = 1 << 16 };

/* A table has at most 2^5 rounds. They even out tables that are not used to their end. */
enum { ROUND_BITS = 5 };

typedef struct {
    ShareTask task;
    void *data;
    size_t count;
    uint32_t shift;
    size_t stops[MAX_TEAM];
} Shares;

static void run_share(void *data, size_t index)
{
    Shares *shares = data;
    const uint64_t start = ((uint64_t)index << 32) / shares->count;
    const uint64_t end = ((uint64_t)(index + 1) << 32) / shares->count;
    const Share share = {index, shares->count, shares->shift, (uint32_t)start,
                         (uint32_t)(end - start)};
    shares->stops[index] = shares->task(shares->data, share);
}

size_t scatter_run(Team *team, size_t key_count, size_t entries, ShareTask task, void *data)
{
    assert(key_count <= UINT32_MAX);
    const size_t count = team_shares(team, entries < LEAST_ENTRIES ? 0 : key_count, LEAST_KEYS);
    if (count == 1)
        return task(data, (Share){.count = 1});

    /* In a large table two shares' stretches are whole pages, which each faults in alone. */
    Shares shares = {task, data, count, 32 + ROUND_BITS - g_bit_storage(entries), {0}};
    team_run(team, count, run_share, &shares);
    size_t stop = shares.stops[0];
    for (size_t i = 1; i < count; i++)
        stop = MIN(stop, shares.stops[i]);
    return stop;
}

#ifdef __SSE2__
/* Takes four keys a step, for as long as there are four. A table packs the positions that it keeps.
 */
static size_t pick_by_fours(const uint32_t *keys, size_t *begin, size_t end, Share share,
                            uint32_t *picked)
{
    static const uint32_t packed[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    /* There is no unsigned comparison, so both sides move by half the range. */
    const __m128i start = _mm_set1_epi32((int)(share.start ^ 1U << 31));
    const __m128i length = _mm_set1_epi32((int)(share.length ^ 1U << 31));
    const __m128i shift = _mm_cvtsi32_si128((int)share.shift);
    __m128i positions = _mm_set1_epi32((int)*begin);
    size_t count = 0;
    size_t i = *begin;
    for (; i + 4 <= end; i += 4) {
        const __m128i places = _mm_sll_epi32(_mm_loadu_si128((const void *)(keys + i)), shift);
        const int own = _mm_movemask_ps(
            _mm_castsi128_ps(_mm_cmplt_epi32(_mm_sub_epi32(places, start), length)));
        _mm_storeu_si128((void *)(picked + count),
                         _mm_add_epi32(positions, _mm_loadu_si128((const void *)packed[own])));
        positions = _mm_add_epi32(positions, _mm_set1_epi32(4));
        count += counts[own];
    }
    *begin = i;
    return count;
}
#endif

/* Whose a key is is a coin toss, so this does not branch on it. */
size_t scatter_pick(const uint32_t *keys, size_t begin, size_t end, Share share, uint32_t *picked)
{
    size_t count = 0;
#ifdef __SSE2__
    count = pick_by_fours(keys, &begin, end, share, picked);
#endif
    for (size_t i = begin; i < end; i++) {
        picked[count] = (uint32_t)i;
        count += (keys[i] << share.shift) - share.start < share.length;
    }
    return count;
}
