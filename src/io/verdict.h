/* The JSON that every command gives when it has no answer. */
#pragma once

#include "io/writer.h"

/* Writes the status and the reason, and leaves the object open. `no_solution` is the command's
 * word for that status; the other is "undecided". */
void begin_json_verdict(Writer *output, const char *no_solution, const GError *verdict);
