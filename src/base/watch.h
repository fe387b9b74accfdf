/* How a computation talks to whoever started it: progress, cancellation and notes. */
#pragma once

#include "base/error.h"

typedef struct {
    const GridrecProgress *progress;                /* may be NULL */
    void (*note)(const char *sentence, void *data); /* may be NULL */
    void *note_data;
} Watch;

/* Reports that `done` of `total` units are through; `total` is 0 if unknown. Fails as undecided
 * if the caller wants no more. */
bool watch_report(const Watch *watch, const char *stage, uint64_t done, uint64_t total,
                  GError **error);

/* On the monotonic clock; 0 seconds is no limit. */
static inline gint64 deadline_after(double seconds)
{
    return seconds > 0 && seconds < 1e9
               ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC)
               : G_MAXINT64;
}

/* Passes on something that the user should know but that is no fault. */
void watch_note(const Watch *watch, const char *format, ...) G_GNUC_PRINTF(2, 3);
