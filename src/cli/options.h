/* The one table of options. Parsing, --help, the man page and the completion all read it. */
#pragma once

#include "base/error.h"

typedef enum {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTIONS_END,
} Option;

/* A set of options. */
typedef uint64_t Options;

#define OPTION_BIT(option) (UINT64_C(1) << (option))
#define OPTIONS_OF_EVERY_COMMAND \
    (OPTION_BIT(OPTION_QUIET) | OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION))

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its placeholder; NULL for a flag */
    const char *help;
} OptionInfo;

extern const OptionInfo OPTION_TABLE[OPTIONS_END];

typedef struct {
    char *values[OPTIONS_END];
    gboolean flags[OPTIONS_END];
    GStrv operands; /* never NULL after parsing */
} Arguments;

/* `words` starts with the command's name and ends with NULL. */
bool arguments_parse(Arguments *arguments, char **words, Options allowed, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

#define fail_usage(error, ...) fail(error, GRIDREC_ERROR_INVALID, __VA_ARGS__)
