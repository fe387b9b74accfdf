/* The peak resident memory of a child: that of the largest process among it and its descendants. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

typedef struct {
    uint64_t peak;      /* in bytes */
    uint64_t inherited; /* at least what the child held of our memory between fork and exec */
    gint64 next_sample;
} Resident;

/* Call it as soon as the child has been started. */
Resident resident_start(void);

/* Looks at a running child, so that a runaway can be stopped. Cheap to call often; needs /proc. */
void resident_sample(Resident *resident, pid_t child);

/* Takes in the usage of a process that has ended, which no short peak escapes. */
void resident_account(Resident *resident, const struct rusage *usage);
