/* From a problem's options to its request. */
#pragma once

#include "command/options.h"
#include "problem.h"

OptionSet options_of_problem(const Problem *problem);

/* The request borrows from the arguments. `stream_seconds` is the default time limit of --all. */
bool parse_request(Arguments *arguments, double stream_seconds, Request *request, GError **error);
