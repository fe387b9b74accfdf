/* The table of commands. */
#pragma once

#include "command/solver.h"
#include "system/console.h"

typedef struct Command Command;

/* One call of a command. */
typedef struct {
    const Command *command;
    Arguments arguments;
    Console console;
} Call;

struct Command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary, *description, *example;
    OptionSet options;
    const char *own_help[OPTIONS_END]; /* where the table's does not fit this command */
    Formats formats;
    const Problem *problem; /* for a command that solves one */
    const Solver *solver;   /* for recover, points and mesh */

    /* The names that --lattice takes, if the command has that option. */
    void (*list_lattices)(const char *names[PATTERN_COUNT + 1]);

    /* May cut the words short before they are parsed; usually NULL. */
    void (*trim)(char **words);

    /* The exit status for words that cannot be parsed; 0 for the usual one. */
    int usage_status;

    /* Returns the exit status. With an error, which the caller prints, return its code. */
    int (*run)(Call *call, GError **error);
};

/* In arguments.c. `words` starts with the command's name and ends with NULL. */
bool arguments_parse(Arguments *arguments, char **words, OptionSet allowed, GError **error);

/* The problems, then the other commands. False past the last. */
bool command_at(size_t index, Command *command);
bool command_named(const char *name, Command *command);

/* The command that solves a problem; in solve.c. */
Command solve_command(const Problem *problem);

extern const Command RECOVER_COMMAND, POINTS_COMMAND, MESH_COMMAND, GEN_COMMAND, VALIDATE_COMMAND,
    CHECK_COMMAND, STRESS_COMMAND, PACKAGE_COMMAND;

static inline int status_of(GError *const *error)
{
    return *error ? (*error)->code : 0;
}
