/* What the commands' public functions are built on. */
#pragma once

#include "driver/run.h"

struct GridrecAnswer {
    Run run;
    GPtrArray *notes;
};

/* Runs a command on the arrays that its `take` expects. */
GridrecAnswer *answer_of_arrays(const Command *command, const void *arrays,
                                const char *const *options, const GridrecProgress *progress,
                                GError **error);

/* For the direct calls, to which a verdict is an error: the state of an answer that has a solution,
 * and else NULL. `answer` may be NULL, if the error is set. */
void *answer_solution(GridrecAnswer *answer, GError **error);

/* By the name that a caller gave. */
const Command *find_command(const char *name, GError **error);
