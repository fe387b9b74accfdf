/* One call of a command from the command line. */
#pragma once

#include "kit/kit.h"

/* It must not move. */
typedef struct {
    Run run;
    GStrv operands;
    const char *path, *format; /* of the answer */
    bool is_quiet, wants_help, wants_version;
} Call;

/* The options that every command takes. They describe a Call. */
extern const Option GENERAL_OPTIONS[];

/* The commands that solve something, then the judge kit's. NULL past the last. */
const Command *command_at(size_t index);

/* The run's settings then hold all the options that the command takes. */
void call_init(Call *call, const Command *command);
void call_clear(Call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

/* `words` starts with the command's name and ends with NULL. */
bool call_parse(Call *call, char **words, GError **error);

/* In solve.c: turns the input into the answer. Fails with the verdict, unless that is an answer. */
bool call_solve(Call *call, Console *console, GError **error);
