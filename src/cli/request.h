/* From a problem's options to its request. */
#pragma once

#include "cli/options.h"
#include "problem.h"

bool parse_request(const Arguments *arguments, Request *request, GError **error);
