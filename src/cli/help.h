/* --help, and the wording that it shares with the man page. */
#pragma once

#include "cli/call.h"

enum { EXIT_STATUSES = 5 };

extern const char PROGRAM_SUMMARY[];
extern const char PROGRAM_DESCRIPTION[];
extern const char *const EXIT_MEANINGS[EXIT_STATUSES];

/* Such as "-o, --output FILE". The caller frees it. */
char *option_synopsis(const Option *option);

/* What it does, after its choices. The caller frees it. */
char *option_help(const Option *option);

/* Whether its first operand is a problem. */
bool takes_problem(const Command *command);

void write_program_help(Writer *writer);
void write_command_help(Writer *writer, const Command *command);
