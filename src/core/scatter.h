/* The one loop that updates a large table at shuffled keys.
 *
 * Every thread reads all the keys, and updates only the entries of its own share of the table. So
 * nothing is locked, and each entry gets its updates in the input's order, as with one thread. */
#pragma once

#include "core/graph.h"

/* The table is cut into rounds of equal length, and a share is the same stretch of each. A key,
 * shifted left, is its place in its round, as a fraction of 2^32. */
typedef struct {
    size_t index, count;
    uint32_t shift, start, length;
} Share;

typedef struct {
    const uint32_t *keys;
    size_t count;
    const void *table;
    size_t entry_bytes;
} Scatter;

/* Calls scatter_share(), and returns what that does. */
typedef size_t (*ShareTask)(void *data, Share share);

/* Runs a task for each share of a table of `entries`. Returns the least result. */
size_t scatter_run(Team *team, size_t key_count, size_t entries, ShareTask task, void *data);

/* Updates the entry of the key at a position. Returns false to end the share's work there. */
typedef bool (*Update)(void *data, size_t position);

enum { SCATTER_BATCH = 4096 };

/* Lists the positions, from `begin` up to `end`, of the share's keys, and returns their number. */
size_t scatter_pick(const uint32_t *keys, size_t begin, size_t end, Share share, uint32_t *picked);

G_ALWAYS_INLINE static inline void scatter_fetch(Scatter scatter, size_t position)
{
    prefetch((const char *)scatter.table + scatter.keys[position] * scatter.entry_bytes);
}

/* Takes the first `count` of the `picked` positions, or for NULL of all. Returns how many it took.
 */
G_ALWAYS_INLINE static inline size_t scatter_batch(Scatter scatter, const uint32_t *picked,
                                                   size_t count, Update update, void *data)
{
    for (size_t i = 0; i < MIN(count, FETCH_DISTANCE); i++)
        scatter_fetch(scatter, picked ? picked[i] : i);
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_DISTANCE < count)
            scatter_fetch(scatter, picked ? picked[i + FETCH_DISTANCE] : i + FETCH_DISTANCE);
        if (G_UNLIKELY(!update(data, picked ? picked[i] : i)))
            return i;
    }
    return count;
}

/* Returns the position at which `update` stopped, or the number of keys. Inlined, so that `update`
 * is too. */
G_ALWAYS_INLINE static inline size_t scatter_share(Scatter scatter, Share share, Update update,
                                                   void *data)
{
    if (share.count == 1)
        return scatter_batch(scatter, NULL, scatter.count, update, data);
    uint32_t picked[SCATTER_BATCH];
    for (size_t begin = 0; begin < scatter.count; begin += SCATTER_BATCH) {
        const size_t count = scatter_pick(scatter.keys, begin,
                                          MIN(begin + SCATTER_BATCH, scatter.count), share, picked);
        const size_t taken = scatter_batch(scatter, picked, count, update, data);
        if (taken < count)
            return picked[taken];
    }
    return scatter.count;
}
