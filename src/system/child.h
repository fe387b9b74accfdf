/* Running someone else's program within bounds, and leaving nothing of it behind. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum {
    CHILD_EXITED,
    CHILD_SIGNALLED,
    CHILD_TIMED_OUT, /* by the processor's time */
    CHILD_STALLED,   /* by the clock */
    CHILD_FLOODED,
    CHILD_OVER_MEMORY
} Ending;

typedef struct {
    double seconds;       /* of processor time, in all its processes; 0 for ever */
    double clock_seconds; /* 0 for ever */
    uint64_t memory;      /* resident bytes of any one process; 0 for any amount */
    size_t output;        /* bytes */
} Limits;

typedef struct {
    Ending ending;
    int code; /* the exit status or the signal */
    GString *output;
    GString *last_errors; /* the end of its standard error */
} Child;

void child_clear(Child *child);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Child, child_clear)

/* If this process is interrupted meanwhile, it kills the child and then dies of that signal. */
bool child_run(Child *child, char **command, const GString *input, Limits limits, GError **error);
