#include "core/scatter.h"

/* A share pays if it has this many keys, and the table is too large for one core's cache. */
enum { LEAST_KEYS = 512, LEAST_ENTRIES = 1 << 16 };

/* A table has at most 2^5 rounds. They even out tables that are not used to their end. */
enum { ROUND_BITS = 5 };

typedef struct {
    ShareTask task;
    void *data;
    size_t count;
    uint32_t scale;
    size_t stops[MAX_TEAM];
} Shares;

static void run_share(void *data, size_t index)
{
    Shares *shares = data;
    const uint64_t start = ((uint64_t)index << 32) / shares->count;
    const uint64_t end = ((uint64_t)(index + 1) << 32) / shares->count;
    const Share share = {index, shares->count, shares->scale, (uint32_t)start,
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
    Shares shares = {
        task, data, count, UINT32_C(1) << (32 + ROUND_BITS - g_bit_storage(entries)), {0}};
    team_run(team, count, run_share, &shares);
    size_t stop = shares.stops[0];
    for (size_t i = 1; i < count; i++)
        stop = MIN(stop, shares.stops[i]);
    return stop;
}

/* Whose a key is is a coin toss, so this does not branch on it. */
size_t scatter_pick(const uint32_t *keys, size_t begin, size_t end, Share share, uint32_t *picked)
{
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t i = begin; i < end; i++) {
        picked[count] = (uint32_t)i;
        count += keys[i] * share.scale - share.start < share.length;
    }
    return count;
}
