#include "base/halves.h"

#include <glib.h>

enum { WORTH_A_THREAD = 1 << 17 };

typedef struct {
    RangeWork work;
    const void *data;
    size_t begin, end;
    bool went_well;
} Half;

static gpointer do_half(gpointer data)
{
    Half *half = data;
    half->went_well = half->work(half->begin, half->end, half->data);
    return NULL;
}

bool work_in_halves(size_t count, RangeWork work, const void *data)
{
    Half second = {work, data, count / 2, count, false};
    GThread *thread = NULL;
    if (count >= WORTH_A_THREAD && g_get_num_processors() > 1)
        thread = g_thread_try_new("gridrec-half", do_half, &second, NULL);
    if (!thread)
        return work(0, count, data);

    const bool first_went_well = work(0, second.begin, data);
    g_thread_join(thread);
    return first_went_well && second.went_well;
}
