#include "base/hash.h"

static uint64_t rotated(uint64_t word, unsigned by)
{
    return word << by | word >> (64 - by);
}

static inline void sip_round(uint64_t v[4])
{
    v[0] += v[1], v[1] = rotated(v[1], 13) ^ v[0], v[0] = rotated(v[0], 32);
    v[2] += v[3], v[3] = rotated(v[3], 16) ^ v[2];
    v[0] += v[3], v[3] = rotated(v[3], 21) ^ v[0];
    v[2] += v[1], v[1] = rotated(v[1], 17) ^ v[2], v[2] = rotated(v[2], 32);
}

static inline uint64_t load_bytes(const char *bytes, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

/* Up to seven bytes, by loads that may overlap. The length, hashed beside them, tells them apart.
 */
static inline uint64_t load_tail(const char *bytes, size_t length)
{
    if (length >= 4)
        return GUINT64_FROM_LE(load_bytes(bytes, 4)) |
               GUINT64_FROM_LE(load_bytes(bytes + length - 4, 4)) >> 8 << 32;
    return length ? (uint64_t)(guchar)bytes[0] | (uint64_t)(guchar)bytes[length / 2] << 8 |
                        (uint64_t)(guchar)bytes[length - 1] << 16
                  : 0;
}

static inline void sip_absorb(uint64_t v[4], uint64_t word)
{
    v[3] ^= word;
    sip_round(v);
    v[0] ^= word;
}

uint32_t keyed_hash(const uint64_t key[2], Text text)
{
    uint64_t v[4] = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d,
                     key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573};
    size_t at = 0;
    for (; at + 8 <= text.length; at += 8)
        sip_absorb(v, load_bytes(text.bytes + at, 8));
    sip_absorb(v, (uint64_t)text.length << 56 ^ load_tail(text.bytes + at, text.length - at));
    v[2] ^= 0xff;
    for (int round = 0; round < 3; round++)
        sip_round(v);
    return (uint32_t)(v[0] ^ v[1] ^ v[2] ^ v[3]);
}
