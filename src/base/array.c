#include "base/array.h"

#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static ArrayHeader *header_of(void *array)
{
    return (ArrayHeader *)array - 1;
}

void *array_allocate(size_t count, size_t item_size, GError **error)
{
    size_t bytes = 0;
    char *allocation = NULL;
    const bool fits = g_size_checked_mul(&bytes, count, item_size) && bytes < SIZE_MAX / 2;
    const size_t alignment = bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : CACHE_LINE;
    const size_t rounded = (bytes + alignment - 1) / alignment * alignment;
    if (fits)
        allocation = g_try_malloc0(sizeof(ArrayHeader) + alignment + rounded);
    if (!allocation) {
        set_error(error, GRIDREC_ERROR_SYSTEM, "out of memory: no room for %zu more MiB",
                  (bytes >> 20) + 1);
        return NULL;
    }

    char *items = allocation + sizeof(ArrayHeader);
    items += -(uintptr_t)items & (alignment - 1);
#ifdef MADV_HUGEPAGE
    /* Shuffled input touches memory at random, where small pages cost a TLB miss each time. */
    if (alignment == HUGE_PAGE)
        madvise(items, rounded, MADV_HUGEPAGE);
#endif
    *header_of(items) = (ArrayHeader){allocation, bytes};
    return items;
}

void array_free(void *array)
{
    if (array)
        g_free(header_of(array)->allocation);
}

bool array_enlarge(void *address, size_t count, size_t item_size, GError **error)
{
    void *old = NULL;
    memcpy(&old, address, sizeof old);
    const size_t old_bytes = old ? header_of(old)->bytes : 0;

    void *larger = array_allocate(MAX(count, old_bytes / item_size * 2), item_size, error);
    if (!larger)
        return false;
    if (old)
        memcpy(larger, old, old_bytes);
    array_free(old);
    memcpy(address, &larger, sizeof larger);
    return true;
}
