/* Seeded randomness that is the same on every platform and in every release, unlike GRand, whose
 * sequence an environment variable can change. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Random;

/* SplitMix64's mixing step: each bit of the result depends on all bits of the argument. */
static inline uint64_t scramble(uint64_t word)
{
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

static inline uint64_t random_next(Random *random)
{
    return scramble(random->state += 0x9E3779B97F4A7C15);
}

/* From 0 up to `end`, which is left out. */
static inline uint32_t random_up_to(Random *random, uint32_t end)
{
    return (uint32_t)((random_next(random) >> 32) * end >> 32);
}

/* A random order of the numbers below `count` that takes no memory. */
typedef struct {
    uint64_t key;
    uint32_t count;
    uint32_t bits;
} Shuffle;

Shuffle shuffle_new(Random *random, uint32_t count);
uint32_t shuffle_at(const Shuffle *shuffle, uint32_t index);
