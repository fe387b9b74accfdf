/* What a computation gets from its caller: progress reports, cancellation, notes and threads. */
#pragma once

#include "base/error.h"
#include "base/team.h"

typedef struct {
    const GridrecProgress *progress;                /* may be NULL */
    void (*note)(const char *sentence, void *data); /* may be NULL */
    void *note_data;
    Team *team; /* may be NULL */
} Monitor;

/* Reports that `done` of `total` units are through; `total` is 0 if unknown. Fails as undecided
 * if the caller wants no more. */
bool monitor_report(const Monitor *monitor, const char *stage, uint64_t done, uint64_t total,
                    GError **error);

/* For a pass that does little for each item: reports after every ITEMS_A_REPORT of them. */
enum { ITEMS_A_REPORT = 1 << 18 };

static inline bool monitor_pass(const Monitor *monitor, const char *stage, uint64_t done,
                                uint64_t total, GError **error)
{
    return !done || done % ITEMS_A_REPORT || monitor_report(monitor, stage, done, total, error);
}

/* On the monotonic clock; 0 seconds is no limit. */
static inline gint64 deadline_after(double seconds)
{
    return seconds > 0 && seconds < 1e9
               ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC)
               : G_MAXINT64;
}

/* In seconds. A macro, so that the help can quote it. */
#define DEFAULT_TIME_LIMIT 10

/* Keeps a search in touch with the clock and the caller, at little cost a step. */
typedef struct {
    const Monitor *monitor;
    gint64 deadline;
    const char *hint;     /* follows "the time limit passed" */
    uint64_t work;        /* since the last check */
    uint64_t grace;       /* work that is left before the clock counts */
    uint64_t done, total; /* for the report, if the search knows them */
} Budget;

enum { BUDGET_INTERVAL = 1 << 16 };

static inline Budget budget_new(const Monitor *monitor, double seconds, const char *hint)
{
    return (Budget){.monitor = monitor,
                    .deadline = deadline_after(seconds),
                    .hint = hint,
                    .work = BUDGET_INTERVAL};
}

bool budget_check(Budget *budget, GError **error);

/* Fails as undecided if the search should end. */
static inline bool budget_spend(Budget *budget, uint64_t work, GError **error)
{
    return (budget->work += work) < BUDGET_INTERVAL || budget_check(budget, error);
}

/* Passes on something that the user should know but that is no fault. */
void monitor_note(const Monitor *monitor, const char *format, ...) G_GNUC_PRINTF(2, 3);
