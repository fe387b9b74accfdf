/* From a problem's options to its request. */
#pragma once

#include "cli/options.h"
#include "problem.h"

/* The request borrows from the arguments. */
bool parse_request(Arguments *arguments, Request *request, GError **error);
