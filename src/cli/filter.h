/* What the commands that turn one input into one answer share: opening both, and the format. */
#pragma once

#include "cli/command.h"
#include "system/output.h"

typedef struct {
    Tokenizer input;
    Output output;
    Format format;
    bool owns_input;
} Filter;

bool filter_open(Filter *filter, Call *call, GError **error);

/* Configures a run that has only its solver, opens the filter, reads and solves. */
bool filter_solve(Filter *filter, Run *run, Call *call, GError **error);

/* Writes the solution. With a verdict it fails, once the formats that can have shown it. */
bool filter_answer(Filter *filter, const Run *run, GError **error);

/* Both of them, as a command's `run`. */
int filter_run(Call *call, GError **error);

void filter_clear(Filter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_clear)
