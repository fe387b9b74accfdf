/* What a child and its descendants use: the processor time of all, and the peak resident memory of
 * the largest. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

typedef struct {
    double seconds;
    double ended_seconds; /* of the processes that have been taken in */
    uint64_t peak;        /* in bytes */
    uint64_t inherited;   /* at least what the child held of our memory between fork and exec */
    gint64 next_sample;
} Usage;

/* Call it as soon as the child has been started. */
Usage usage_start(void);

/* Looks at a running child, so that a runaway can be stopped. Cheap to call often; needs /proc. */
void usage_sample(Usage *usage, pid_t child);

/* Takes in a process that has ended, which no short peak escapes. */
void usage_account(Usage *usage, const struct rusage *ended);
