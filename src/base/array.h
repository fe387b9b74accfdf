/* Arrays whose size comes from the input. They fail softly, start zeroed, are aligned to a cache
 * line and, when large, lie on huge pages. Free them with array_free(), never g_free(). */
#pragma once

#include "base/error.h"

#include <assert.h>

/* Under AddressSanitizer the padding and the header around the items are poisoned, so that an
 * overrun by one byte shows. */
#if defined(__SANITIZE_ADDRESS__) || g_macro__has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#define READS_ARRAY_HEADER __attribute__((no_sanitize_address))
#else
#define READS_ARRAY_HEADER
#endif

/* For an invariant that takes a pass over the input. The sanitized builds check it. */
#ifdef HAS_ADDRESS_SANITIZER
#define assert_slowly(condition) assert(condition)
#else
#define assert_slowly(condition) assert(true || (condition))
#endif

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *array_allocate(size_t count, size_t item_size, GError **error) G_GNUC_MALLOC;
void array_free(void *array);

#define array_new(Type, count, error) ((Type *)array_allocate(count, sizeof(Type), error))

/* Makes room for `count` items in the array that `address` points to, which may be NULL. It
 * grows by doubling, and new items are zero. */
bool array_enlarge(void *address, size_t count, size_t item_size, GError **error);

/* Lies just before the items. */
typedef struct {
    void *allocation;
    size_t bytes;
} ArrayHeader;

READS_ARRAY_HEADER static inline size_t array_bytes(const void *array)
{
    return array ? ((const ArrayHeader *)array)[-1].bytes : 0;
}

static inline bool array_has_room(const void *array, size_t count, size_t item_size)
{
    return array && count <= array_bytes(array) / item_size;
}

#define array_reserve(address, count, error)                       \
    ((array_has_room(*(address), count, sizeof **(address)) ||     \
      array_enlarge(address, count, sizeof **(address), error)) && \
     *(address))

static inline void array_free_at(void *address)
{
    array_free(*(void **)address);
}

/* Like g_autofree. */
#define auto_array __attribute__((cleanup(array_free_at)))

/* Asks for memory that will be needed soon, into the second-level cache: that can wait for about
 * twice as many lines at once as the first. */
G_ALWAYS_INLINE static inline void prefetch(const void *address)
{
    __builtin_prefetch(address, 0, 2);
}

/* A set of small numbers, a bit each. */
static inline uint64_t *bits_new(size_t largest, GError **error)
{
    return array_new(uint64_t, largest / 64 + 1, error);
}

static inline bool bits_has(const uint64_t *bits, size_t index)
{
    return bits[index / 64] >> (index % 64) & 1;
}

static inline void bits_add(uint64_t *bits, size_t index)
{
    bits[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline void bits_remove(uint64_t *bits, size_t index)
{
    bits[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

/* The builtin is a library call on a generic x86-64. */
static inline uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}
