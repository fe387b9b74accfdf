#include "base/monitor.h"

bool monitor_report(const Monitor *monitor, const char *stage, uint64_t done, uint64_t total,
                    GError **error)
{
    const GridrecProgress *progress = monitor->progress;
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
    return monitor_report(budget->monitor, "searching", budget->done, budget->total, error);
}

void monitor_note(const Monitor *monitor, const char *format, ...)
{
    if (!monitor->note)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    monitor->note(sentence, monitor->note_data);
}
