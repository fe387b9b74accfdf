/* A set of small numbers that tells at once how many of its members lie below a given one. */
#pragma once

#include "base/array.h"

/* For 32 numbers: which are members, and how many smaller numbers are. */
typedef struct {
    uint32_t members, before;
} Ranks;

/* Free it with array_free(). */
static inline Ranks *ranks_new(uint32_t largest, GError **error)
{
    return array_new(Ranks, largest / 32 + 1, error);
}

static inline void ranks_add_if(Ranks *ranks, uint32_t number, bool is_member)
{
    ranks[number / 32].members |= (uint32_t)is_member << number % 32;
}

/* Call this between the last addition and the first rank_of(). Returns the number of members. */
static inline uint32_t ranks_finish(Ranks *ranks, uint32_t largest)
{
    uint32_t count = 0;
    for (Ranks *word = ranks; word <= ranks + largest / 32; word++) {
        word->before = count;
        count += count_bits(word->members);
    }
    return count;
}

static inline uint32_t rank_of(const Ranks *ranks, uint32_t number)
{
    const Ranks word = ranks[number / 32];
    return word.before + count_bits(word.members & ((1U << number % 32) - 1));
}
