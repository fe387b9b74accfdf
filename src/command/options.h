/* The one table of options. Parsing, --help, the man page and the completion all read it. */
#pragma once

#include "io/table.h"
#include "layout/orientation.h"

typedef enum {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_COUNT,
    OPTION_FIRST,
    OPTION_ALL,
    OPTION_OUTLINE,
    OPTION_REPEATS,
    OPTION_SIGNED,
    OPTION_UNFRAMED,
    OPTION_NO_TURN,
    OPTION_FLIPS,
    OPTION_BORDER_INSIDE,
    OPTION_FIX,
    OPTION_SIDES,
    OPTION_BORDER,
    OPTION_TURNS,
    OPTION_PARTIAL,
    OPTION_THREADS,
    OPTION_FROM,
    OPTION_COLUMNS,
    OPTION_NAME,
    OPTION_HEADER,
    OPTION_NO_HEADER,
    OPTION_DELIMITER,
    OPTION_LATTICE,
    OPTION_LATTICE_FILE,
    OPTION_DIMS,
    OPTION_NO_WRAP,
    OPTION_COMPACT,
    OPTION_INDUCED,
    OPTION_REPAIR,
    OPTION_TRANSPOSE,
    OPTION_FLIP,
    OPTION_WELD,
    OPTION_ZONE,
    OPTION_TIME_LIMIT,
    OPTION_KIND,
    OPTION_LIST_KINDS,
    OPTION_SEED,
    OPTION_SIZE,
    OPTION_RUNS,
    OPTION_TIMEOUT,
    OPTION_MEMORY,
    OPTION_ICPC,
    OPTION_SPEC,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTIONS_END,
} Option;

/* A set of options. */
typedef uint64_t OptionSet;

#define OPTION_BIT(option) (UINT64_C(1) << (option))
#define OPTIONS_OF_EVERY_COMMAND \
    (OPTION_BIT(OPTION_QUIET) | OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION))

#define OPTIONS_OF_TABLES                                                                    \
    (OPTION_BIT(OPTION_COLUMNS) | OPTION_BIT(OPTION_HEADER) | OPTION_BIT(OPTION_NO_HEADER) | \
     OPTION_BIT(OPTION_DELIMITER))

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its placeholder; NULL for a flag */
    const char *help;  /* see option_help() */
} OptionInfo;

extern const OptionInfo OPTION_TABLE[OPTIONS_END];

typedef struct {
    GStrv values[OPTIONS_END]; /* each time that it was given */
    gboolean flags[OPTIONS_END];
    GStrv operands; /* never NULL for a command line */
    GStrv columns;  /* behind argument_table() */
    void *clues;    /* behind parse_request() */
} Arguments;

/* From "NAME" and "NAME=VALUE", as the library takes them. `words` ends with NULL, or is NULL. */
bool arguments_take(Arguments *arguments, const char *const *words, OptionSet allowed,
                    GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

/* The last value given, or NULL. */
const char *argument(const Arguments *arguments, Option option);

/* These leave the result alone if the option is absent. */
bool argument_number(const Arguments *arguments, Option option, uint64_t least, uint64_t most,
                     uint64_t *number, GError **error);
bool argument_real(const Arguments *arguments, Option option, double *real, GError **error);

bool argument_threads(const Arguments *arguments, Team *team, GError **error);
bool argument_size(const Arguments *arguments, Cell *size, GError **error);

/* The index of the value in `names`, which ends with NULL. */
bool argument_choice(const Arguments *arguments, Option option, const char *const *names,
                     size_t *index, GError **error);

/* From OPTIONS_OF_TABLES. --columns takes two names, or up to `most`; the options borrow them. */
bool argument_table(Arguments *arguments, size_t most, TableOptions *options, GError **error);

/* From --transpose and --flip. */
bool argument_orientation(const Arguments *arguments, Orientation *orientation, GError **error);

#define fail_usage(error, ...) fail(error, GRIDREC_ERROR_INVALID, __VA_ARGS__)
