/* Options are typed rows beside their command. Parsing, range errors, --help, the man page and the
 * completion all come from the rows. */
#pragma once

#include "base/error.h"
#include "core/cell.h"

typedef enum {
    OPTION_FLAG,
    OPTION_MODE, /* a flag that sets an enum, and so excludes the other modes of that member */
    OPTION_INTEGER,
    OPTION_REAL, /* from 0 up; NAN if absent */
    OPTION_TEXT,
    OPTION_SIZE,
    OPTION_CHOICE, /* an index; that of the closing NULL if absent */
    OPTION_CUSTOM,
} OptionType;

/* Runs each time that the option is given. It may keep and change `text`. Returns NULL, or else
 * what it expected. */
typedef const char *(*OptionParser)(char *text, void *member);

/* A list of rows ends with a NULL name. */
typedef struct {
    const char *name;
    const char *placeholder; /* NULL if it takes no value */
    const char *help;        /* for a choice, this follows the list of choices */
    const char *fallback;    /* the value if it is absent; else the member stays zero */
    char letter;
    bool needs_file; /* it means nothing to an input of arrays */

    /* Set these with the macros below, which check the member's type. */
    OptionType type;
    size_t offset, member_size;
    uint64_t least, most;
    unsigned mode;
    const char *const *choices;
    OptionParser parse;
} Option;

/* clang-format off */
#define MEMBER(Struct, member, Type) \
    .offset = _Generic(((Struct *)0)->member, Type: offsetof(Struct, member))

#define AS_FLAG(Struct, member) .type = OPTION_FLAG, MEMBER(Struct, member, bool)
#define AS_REAL(Struct, member) .type = OPTION_REAL, MEMBER(Struct, member, double)
#define AS_TEXT(Struct, member) .type = OPTION_TEXT, MEMBER(Struct, member, const char *)
#define AS_SIZE(Struct, member) .type = OPTION_SIZE, MEMBER(Struct, member, Cell)
#define AS_MODE(Struct, member, value) \
    .type = OPTION_MODE, MEMBER(Struct, member, unsigned), .mode = (value)
#define AS_CHOICE(Struct, member, names) \
    .type = OPTION_CHOICE, MEMBER(Struct, member, unsigned), .choices = (names)
#define AS_CUSTOM(Struct, member, parser) \
    .type = OPTION_CUSTOM, .offset = offsetof(Struct, member), .parse = (parser)
#define AS_INTEGER(Struct, member, from, to) \
    .type = OPTION_INTEGER, .offset = offsetof(Struct, member), .least = (from), .most = (to), \
    .member_size = _Generic(((Struct *)0)->member, uint32_t: 4, uint64_t: 8)
/* clang-format on */

/* Rows that describe one struct within a command's state. A list of groups ends with NULL rows. */
typedef struct {
    const Option *rows;
    size_t offset;
} OptionGroup;

/* A row, with the member that it sets in one run. */
typedef struct {
    const Option *row;
    void *member;
    bool is_given;
} Setting;

/* Starts as all zero. */
typedef struct {
    Setting *items;
    size_t count;
    GStringChunk *strings; /* behind the members */
} Settings;

void settings_clear(Settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

/* Binds rows to the zeroed struct that they describe, and gives it their fallbacks. */
void settings_bind(Settings *settings, const Option *rows, void *target);

/* `value` is NULL if the option takes none. */
bool settings_set(Settings *settings, Setting *setting, const char *value, GError **error);

/* Whether an option that sets this member was given. */
bool settings_has(const Settings *settings, const void *member);

/* From "NAME" and "NAME=VALUE", as the library takes them. `words` ends with NULL, or is NULL. */
bool settings_take(Settings *settings, const char *const *words, bool has_file, GError **error);

/* For an option whose choices depend on the operands. `choices` ends with NULL. */
bool find_choice(const char *option, const char *value, const char *const *choices, unsigned *index,
                 GError **error);

#define TIME_LIMIT_HELP                                             \
    ("give a search up as undecided after this long; " G_STRINGIFY( \
        DEFAULT_TIME_LIMIT) " by default, 0 for never")

#define fail_usage(error, ...) fail(error, GRIDREC_ERROR_INVALID, __VA_ARGS__)
