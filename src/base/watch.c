#include "base/watch.h"

bool watch_report(const Watch *watch, const char *stage, uint64_t done, uint64_t total,
                  GError **error)
{
    const GridrecProgress *progress = watch->progress;
    const double fraction = total ? MIN((double)done / (double)total, 1.0) : -1.0;
    if (progress && progress->report && !progress->report(stage, fraction, progress->data))
        return fail(error, GRIDREC_ERROR_UNDECIDED, "cancelled while %s", stage);
    return true;
}

bool budget_check(Budget *budget, GError **error)
{
    budget->grace -= MIN(budget->grace, budget->work);
    budget->work = 0;
    if (!budget->grace && g_get_monotonic_time() >= budget->deadline)
        return fail(error, GRIDREC_ERROR_UNDECIDED, "the time limit passed%s", budget->hint);
    return watch_report(budget->watch, "searching", budget->done, budget->total, error);
}

void watch_note(const Watch *watch, const char *format, ...)
{
    if (!watch->note)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    watch->note(sentence, watch->note_data);
}
