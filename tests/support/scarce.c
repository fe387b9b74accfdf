/* Linked into a copy of the program, this fails the input-sized allocation whose number, from 1,
 * is in GRIDREC_FAILS. It says so on standard error, which tells a test when it has tried all. */
#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *__real_g_try_malloc0(gsize bytes);
void *__wrap_g_try_malloc0(gsize bytes);
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);

static bool is_to_fail(void)
{
    static atomic_ulong made;
    const char *chosen = getenv("GRIDREC_FAILS");
    if (!chosen || ++made != strtoul(chosen, NULL, 10))
        return false;
    fputs("[allocation failed]\n", stderr);
    return true;
}

void *__wrap_g_try_malloc0(gsize bytes)
{
    return is_to_fail() ? NULL : __real_g_try_malloc0(bytes);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_to_fail() ? NULL : __real_calloc(count, size);
}
