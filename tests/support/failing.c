/* Makes one of the library's array allocations fail, where the linker can send them here. */
#include "support/support.h"

static _Thread_local size_t allocations_until_failure;

#ifdef WRAPS_ALLOCATIONS
gpointer __real_g_try_malloc0(gsize bytes);
gpointer __wrap_g_try_malloc0(gsize bytes);

gpointer __wrap_g_try_malloc0(gsize bytes)
{
    return allocations_until_failure && --allocations_until_failure == 0
               ? NULL
               : __real_g_try_malloc0(bytes);
}
#endif

bool can_fail_allocations(void)
{
#ifdef WRAPS_ALLOCATIONS
    return true;
#else
    return false;
#endif
}

size_t fail_allocation(size_t number)
{
    const size_t left = allocations_until_failure;
    allocations_until_failure = number;
    return left;
}
