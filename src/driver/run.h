/* One run of a command, as the program and the library both drive it: set its options, configure,
 * solve, and then write or tabulate. */
#pragma once

#include "driver/command.h"

/* It must not move. */
struct Run {
    const Command *command;
    void *state;
    Settings settings;
    Monitor monitor;
    Team team;
    Tokenizer input;

    /* The program knows these from the start. The library's callers choose later, so there they
     * are NULL, and a run keeps what any format needs. */
    const Format *format;
    Output *output;

    bool streams;       /* `configure` sets this if `solve` will call run_emit() */
    uint64_t emitted;   /* solutions */
    bool has_input;     /* else a verdict came while reading, and has nothing to show */
    GError *verdict;    /* why there is no solution, or why that stays undecided */
    const char *advice; /* what else to try then; or NULL */

    const char *encoding; /* of the input, if users state it */

    /* A second file that an option asks for, if the path is not NULL. */
    const char *side_path;
    const Format *side_format;
};

/* Allocates the state, and binds the command's options to it. */
void run_init(Run *run, const Command *command);
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

bool run_configure(Run *run, GError **error);

/* These read and solve. A verdict is no failure, but goes to the run. The first takes over the
 * source, and reads it in blocks of that size. */
bool run_solve_source(Run *run, Source source, size_t block_bytes, GError **error);
bool run_solve_arrays(Run *run, const void *arrays, GError **error);

/* Writes the solution that the state holds now to the output. Fails if the output has. */
bool run_emit(Run *run, GError **error);

/* Writes the solution, or the verdict if the format can show it. */
bool run_write(const Run *run, const Format *format, Output *output, GError **error);

void run_annotate(const Run *run);

/* Whether this is the format that the program will write. */
static inline bool run_writes(const Run *run, const char *format)
{
    return run->format && g_str_equal(run->format->name, format);
}

/* The same, or the format is not chosen yet. */
static inline bool run_may_write(const Run *run, const char *format)
{
    return !run->format || run_writes(run, format);
}
