/* The descriptor through which a command plugs into the program, the library and Python. */
#pragma once

#include "driver/options.h"
#include "driver/table.h"
#include "io/tokenizer.h"
#include "io/writer.h"

typedef struct Run Run;
typedef struct Kit Kit;
typedef struct Console Console;
typedef struct Output Output;

/* Where an answer goes: a file or memory. */
struct Output {
    Writer *writer;

    /* For a format of several files: ends the last one, and starts the next in a folder beside the
     * main file. `*path` gets the way from there to the new file, and is valid as the writer is. */
    Writer *(*add_file)(Output *output, const char *folder, const char *name, const char **path,
                        GError **error);
};

/* Writes nothing if it fails. */
typedef bool (*FormatWriter)(const Run *run, Output *output, GError **error);

/* A list of formats starts with the default, and ends with a NULL name. */
typedef struct {
    const char *name;
    FormatWriter write;
    FormatWriter write_verdict; /* if this is NULL or writes nothing, the format cannot show it */
    const char *aliases[2];
    bool has_several_files;
} Format;

/* The steps get their state from the run. Those marked * may be NULL. */
typedef struct {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary, *description, *example;
    size_t state_size; /* of its options, its input and its result; it starts as all zero */
    const OptionGroup *options; /* * */
    const Format *formats;

    bool reads_bytes; /* and so has no encoding */

    /* * Settles the options that depend on others. */
    bool (*configure)(Run *run, GError **error);
    bool (*read)(Run *run, Tokenizer *input, GError **error);

    /* * In place of `read`, for the arrays that the command's own public functions pass. */
    bool (*take)(Run *run, const void *arrays, GError **error);

    /* Leaves a verified result in the state, or fails. */
    bool (*solve)(Run *run, GError **error);

    /* * Gives the notes on a solution, which follow it. */
    void (*annotate)(const Run *run);

    /* * Leaves the table empty for a field that the run lacks. */
    bool (*tabulate)(const Run *run, GridrecField field, Table *table, GError **error);
    void (*clear)(void *state); /* * */

    /* What the contest prints when there is no solution. If NULL, that is a failure. */
    const char *unsolvable_answer;
    const Kit *kit; /* of a contest problem */

    /* The judge kit's commands have this in place of the steps and the formats. It returns the exit
     * status; with an error, which the caller prints, that is its code. */
    int (*main)(Run *run, char **operands, Console *console, GError **error);
    void (*trim)(char **words); /* * may cut the command line short before it is parsed */
    int usage_status;           /* for a command line that cannot be parsed; 0 for the usual one */
} Command;

/* Those that solve something. Meson generates the list, which ends with NULL. */
extern const Command *const COMMANDS[];

/* NULL if there is none. */
const Command *command_named(const Command *const *commands, const char *name);
const Format *format_named(const Command *command, const char *name);

/* Such as "text, json, svg". The caller frees it. */
char *list_formats(const Command *command);
