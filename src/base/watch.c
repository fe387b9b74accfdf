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

bool check_deadline(gint64 deadline, const char *hint, GError **error)
{
    return g_get_monotonic_time() < deadline ||
           fail(error, GRIDREC_ERROR_UNDECIDED, "the time limit passed%s", hint);
}

bool patience_check(Patience *patience, GError **error)
{
    patience->work = 0;
    return check_deadline(patience->deadline, patience->hint, error) &&
           watch_report(patience->watch, "searching", patience->done, patience->total, error);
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
