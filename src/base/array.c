#include "base/array.h"

#include <string.h>
#include <sys/mman.h>

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
#endif

void *array_allocate(size_t count, size_t item_size, GError **error)
{
    size_t bytes = 0;
    char *allocation = NULL;
    const bool fits = g_size_checked_mul(&bytes, count, item_size) && bytes < SIZE_MAX / 2;
    const size_t alignment = bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : CACHE_LINE;
    const size_t rounded = (bytes + alignment - 1) / alignment * alignment;
    const size_t padded = sizeof(ArrayHeader) + alignment + rounded;
    if (fits)
        allocation = g_try_malloc0(padded);
    if (!allocation) {
        set_memory_error(error, bytes);
        return NULL;
    }

    char *items = allocation + sizeof(ArrayHeader);
    items += -(uintptr_t)items & (alignment - 1);
#ifdef MADV_HUGEPAGE
    /* Shuffled input touches memory at random, where small pages cost a TLB miss each time. */
    if (alignment == HUGE_PAGE)
        madvise(items, rounded, MADV_HUGEPAGE);
#endif
    ((ArrayHeader *)(void *)items)[-1] = (ArrayHeader){allocation, bytes};
    const size_t before = (size_t)(items - allocation);
    ASAN_POISON_MEMORY_REGION(allocation, before);
    ASAN_POISON_MEMORY_REGION(items + bytes, padded - before - bytes);
    return items;
}

READS_ARRAY_HEADER void array_free(void *array)
{
    if (array)
        g_free(((ArrayHeader *)array)[-1].allocation);
}

bool array_enlarge(void *address, size_t count, size_t item_size, GError **error)
{
    void *old = NULL;
    memcpy(&old, address, sizeof old);
    const size_t old_bytes = array_bytes(old);

    void *larger = array_allocate(MAX(count, old_bytes / item_size * 2), item_size, error);
    if (!larger)
        return false;
    if (old)
        memcpy(larger, old, old_bytes);
    array_free(old);
    memcpy(address, &larger, sizeof larger);
    return true;
}
