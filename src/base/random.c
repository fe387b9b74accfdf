#include "base/random.h"

enum { ROUNDS = 4, LEAST_BITS = 6 };

Shuffle shuffle_new(Random *random, uint32_t count)
{
    uint32_t bits = LEAST_BITS;
    while ((uint64_t)1 << bits < count)
        bits++;
    return (Shuffle){random_next(random), count, bits};
}

/* A Feistel network permutes the numbers of `bits` bits; repeating it until the result is in range
 * permutes the numbers below `count`. */
uint32_t shuffle_at(const Shuffle *shuffle, uint32_t index)
{
    const uint32_t low_bits = shuffle->bits / 2;
    const uint32_t low_mask = (UINT32_C(1) << low_bits) - 1;
    const uint32_t high_mask = (UINT32_C(1) << (shuffle->bits - low_bits)) - 1;
    do {
        uint32_t low = index & low_mask;
        uint32_t high = index >> low_bits;
        for (uint64_t round = 0; round < ROUNDS; round += 2) {
            high ^= (uint32_t)scramble(shuffle->key + (round << 32) + low) & high_mask;
            low ^= (uint32_t)scramble(shuffle->key + ((round + 1) << 32) + high) & low_mask;
        }
        index = high << low_bits | low;
    } while (index >= shuffle->count);
    return index;
}
