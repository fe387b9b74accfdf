#include "command/options.h"

#include "base/monitor.h"
#include "base/text.h"
#include "core/graph.h"

#include <inttypes.h>

const OptionInfo OPTION_TABLE[OPTIONS_END] = {
    [OPTION_OUTPUT] = {"output", 'o', "PATH", "write the output there, whole or not at all"},
    [OPTION_FORMAT] = {"format", 0, "FORMAT",
                       "the answer's form; else the extension of -o decides, else text"},
    [OPTION_COUNT] = {"count", 0, NULL, "print only the number of solutions"},
    [OPTION_FIRST] = {"first", 0, NULL, "print only one solution"},
    [OPTION_ALL] = {"all", 0, NULL, "stream all solutions, separated by blank lines"},
    [OPTION_OUTLINE] = {"outline", 0, NULL,
                        "read only a shape, with # for a cell, and find the chips too"},
    [OPTION_REPEATS] = {"repeats", 0, NULL, "let labels repeat; the header may then be H W"},
    [OPTION_SIGNED] = {"signed", 0, NULL, "make a label meet its negative; implies --repeats"},
    [OPTION_UNFRAMED] = {"unframed", 0, NULL, "drop the straight border; implies --repeats"},
    [OPTION_NO_TURN] = {"no-turn", 0, NULL,
                        "let pieces lie only as they are listed; implies --repeats"},
    [OPTION_FLIPS] = {"flips", 0, NULL, "let pieces be flipped over; implies --repeats"},
    [OPTION_BORDER_INSIDE] = {"border-inside", 0, NULL,
                              "let the border's label meet itself inside too; implies --repeats"},
    [OPTION_FIX] =
        {"fix", 0, "PIECE:ROW,COLUMN[,TURN]",
         "a given piece, with rows and columns from 1; may be repeated; implies --repeats"},
    [OPTION_SIDES] = {"sides", 0, "ORDER",
                      "the order of a piece's sides: NWSE, which is counter-clockwise, by default; "
                      "NESW is clockwise"},
    [OPTION_BORDER] = {"border", 0, "LABEL", "the label of a straight side; 0 by default"},
    [OPTION_TURNS] = {"turns", 0, NULL,
                      "show each piece as PIECE/TURN, with f after a flipped one"},
    [OPTION_PARTIAL] = {"partial", 0, NULL,
                        "assemble what can be assembled, and list what is left"},
    [OPTION_THREADS] = {"threads", 0, "N", "use N threads; by default, one for each usable core"},
    [OPTION_FROM] = {"from", 0, "FORMAT",
                     "the input's format; else its content and extension decide"},
    [OPTION_COLUMNS] = {"columns", 0, "A,B",
                        "the columns to read from a table: titles, or numbers from 1"},
    [OPTION_NAME] = {"name", 0, "COLUMN",
                     "the column that names the points; else they count from 0"},
    [OPTION_HEADER] = {"header", 0, NULL, "the table has a header"},
    [OPTION_NO_HEADER] = {"no-header", 0, NULL, "all of the table's rows are data"},
    [OPTION_DELIMITER] = {"delimiter", 0, "CHAR",
                          "what separates the table's fields: a character, tab or space"},
    [OPTION_LATTICE] = {"lattice", 0, "NAME", "else it is recognised"},
    [OPTION_LATTICE_FILE] =
        {"lattice-file", 0, "FILE",
         "a lattice of your own: a line 'name NAME', a line such as 'period 2 0' "
         "for each axis, and lines such as 'bond 0 0 0 1' that join two cells"},
    [OPTION_DIMS] = {"dims", 0, "2|3", "the number of axes; else the graph's cycles decide"},
    [OPTION_NO_WRAP] = {"no-wrap", 0, NULL, "rule out cylinders, tori and the like"},
    [OPTION_COMPACT] = {"compact", 0, NULL, "put the smallest box before the other preferences"},
    [OPTION_INDUCED] = {"induced", 0, NULL, "let only cells that are joined touch"},
    [OPTION_REPAIR] = {"repair", 0, NULL,
                       "drop and list the edges that do not fit; their number is not proved least"},
    [OPTION_TRANSPOSE] = {"transpose", 0, NULL, "reverse the order of the axes"},
    [OPTION_FLIP] = {"flip", 0, "AXIS",
                     "then reverse an axis: 0, 1 or 2, also called i, j or k; may be repeated"},
    [OPTION_WELD] = {"weld", 0, "TOLERANCE", "first join nodes that lie within this distance"},
    [OPTION_ZONE] = {"zone", 0, "N", "which zone of an SU2 file to read, from 1"},
    [OPTION_TIME_LIMIT] = {"time-limit", 0, "SECONDS",
                           "give a search up as undecided after this long; " G_STRINGIFY(
                               DEFAULT_TIME_LIMIT) " by default, 0 for never"},
    [OPTION_KIND] = {"kind", 0, "KIND", "what sort of input to make"},
    [OPTION_LIST_KINDS] = {"list-kinds", 0, NULL, "list the kinds instead"},
    [OPTION_SEED] = {"seed", 0, "N", "the random seed; 1 by default"},
    [OPTION_SIZE] = {"size", 0, "HxW", "the numbers of rows and columns"},
    [OPTION_RUNS] = {"runs", 0, "N",
                     "how many inputs to try; by default 100 random ones and the fixed series"},
    [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS",
                        "how long one run may take; 2 by default, 0 for ever"},
    [OPTION_MEMORY] = {"memory", 0, "MIB",
                       "how much resident memory one run may take; the contest's limit by default, "
                       "0 for any amount"},
    [OPTION_ICPC] = {"icpc", 0, NULL, "follow the ICPC's convention"},
    [OPTION_SPEC] = {"spec", 0, "VERSION", "the package format: legacy, the default, or 2025-09"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "keep only errors on standard error"},
    [OPTION_HELP] = {"help", 'h', NULL, "show the help and exit"},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version and exit"},
};

static void add_value(GStrv *values, const char *value)
{
    const guint count = *values ? g_strv_length(*values) : 0;
    *values = g_renew(char *, *values, count + 2);
    (*values)[count] = g_strdup(value);
    (*values)[count + 1] = NULL;
}

/* Not through GOption, which sets the process's name. */
bool arguments_take(Arguments *arguments, const char *const *words, OptionSet allowed,
                    GError **error)
{
    for (; words && *words; words++) {
        const Text name = {*words, strcspn(*words, "=")};
        const char *value = name.bytes[name.length] ? name.bytes + name.length + 1 : NULL;
        Option option = 0;
        while (option < OPTIONS_END && !text_is(name, OPTION_TABLE[option].name))
            option++;
        if (option == OPTIONS_END || !(allowed & OPTION_BIT(option)))
            return fail_usage(
                error, "found the option '%s', expected one that this command takes for this input",
                excerpt(name).string);
        if (!value != !OPTION_TABLE[option].value)
            return fail_usage(error, "found '%s', expected it with%s a value",
                              excerpt(text_of(*words)).string, value ? "out" : "");
        if (value)
            add_value(&arguments->values[option], value);
        else
            arguments->flags[option] = TRUE;
    }
    return true;
}

void arguments_clear(Arguments *arguments)
{
    g_free(arguments->clues);
    for (Option option = 0; option < OPTIONS_END; option++)
        g_strfreev(arguments->values[option]);
    g_strfreev(arguments->operands);
    g_strfreev(arguments->columns);
}

const char *argument(const Arguments *arguments, Option option)
{
    GStrv values = arguments->values[option];
    return values ? values[g_strv_length(values) - 1] : NULL;
}

static bool refuse(Option option, const char *value, const char *expected, GError **error)
{
    return fail_usage(error, "found '%s' after --%s, expected %s", value, OPTION_TABLE[option].name,
                      expected);
}

bool argument_number(const Arguments *arguments, Option option, uint64_t least, uint64_t most,
                     uint64_t *number, GError **error)
{
    const char *value = argument(arguments, option);
    guint64 parsed = *number;
    if (!value || g_ascii_string_to_unsigned(value, 10, least, most, &parsed, NULL)) {
        *number = parsed;
        return true;
    }
    g_autofree char *expected =
        g_strdup_printf("a number from %" PRIu64 " to %" PRIu64, least, most);
    return refuse(option, value, expected, error);
}

bool argument_real(const Arguments *arguments, Option option, double *real, GError **error)
{
    const char *value = argument(arguments, option);
    char *end = NULL;
    if (!value)
        return true;
    *real = g_ascii_strtod(value, &end);
    return (end != value && !*end && *real >= 0) ||
           refuse(option, value, "a number from 0 up, such as 2.5", error);
}

bool argument_threads(const Arguments *arguments, Team *team, GError **error)
{
    uint64_t threads = 0;
    const bool is_sound =
        argument_number(arguments, OPTION_THREADS, 1, MAX_THREADS, &threads, error);
    team->threads = (uint32_t)threads;
    return is_sound;
}

bool argument_size(const Arguments *arguments, Cell *size, GError **error)
{
    const char *value = argument(arguments, OPTION_SIZE);
    g_auto(GStrv) sides = value ? g_strsplit_set(value, "xX", -1) : NULL;
    for (uint32_t axis = 0; value && axis < 2; axis++) {
        guint64 side = 0;
        if (g_strv_length(sides) != 2 ||
            !g_ascii_string_to_unsigned(sides[axis], 10, 1, MAX_VERTICES, &side, NULL))
            return refuse(OPTION_SIZE, value, "a size such as 20x30", error);
        size->at[axis] = (int32_t)side;
    }
    return true;
}

bool argument_choice(const Arguments *arguments, Option option, const char *const *names,
                     size_t *index, GError **error)
{
    const char *value = argument(arguments, option);
    if (!value)
        return true;
    g_autoptr(GString) expected = g_string_new("one of");
    for (*index = 0; names[*index]; ++*index) {
        if (g_ascii_strcasecmp(value, names[*index]) == 0)
            return true;
        g_string_append_printf(expected, *index ? ", %s" : " %s", names[*index]);
    }
    return refuse(option, value, expected->str, error);
}

static bool argument_delimiter(const Arguments *arguments, char *delimiter, GError **error)
{
    const char *value = argument(arguments, OPTION_DELIMITER);
    if (!value)
        return true;
    if (text_is_among(text_of(value), (const char *[]){"tab", "\\t", "\t", NULL}))
        *delimiter = '\t';
    else if (text_is_among(text_of(value), (const char *[]){"space", " ", NULL}))
        *delimiter = ' ';
    else if (g_ascii_ispunct(value[0]) && !value[1] && value[0] != '"')
        *delimiter = value[0];
    else
        return refuse(OPTION_DELIMITER, value,
                      "a punctuation mark other than a quote, tab or space", error);
    return true;
}

bool argument_table(Arguments *arguments, size_t most, TableOptions *options, GError **error)
{
    const gboolean *flags = arguments->flags;
    const char *value = argument(arguments, OPTION_COLUMNS);
    *options = (TableOptions){.header = flags[OPTION_HEADER]      ? HEADER_PRESENT
                                        : flags[OPTION_NO_HEADER] ? HEADER_ABSENT
                                                                  : HEADER_GUESSED};
    if (flags[OPTION_HEADER] && flags[OPTION_NO_HEADER])
        return fail_usage(error, "found both --header and --no-header, expected one of them");
    if (value) {
        GStrv names = arguments->columns = g_strsplit(value, ",", -1);
        bool is_sound = g_strv_length(names) >= 2 && g_strv_length(names) <= most;
        for (size_t i = 0; is_sound && names[i]; i++) {
            is_sound = *g_strstrip(names[i]) && !g_strv_contains(options->columns, names[i]);
            options->columns[i] = names[i];
        }
        if (!is_sound)
            return refuse(OPTION_COLUMNS, value,
                          most == 2 ? "two different columns, such as from,to or 2,3"
                                    : "two or three different columns, such as x,y or 2,3",
                          error);
    }
    return argument_delimiter(arguments, &options->delimiter, error);
}

bool argument_orientation(const Arguments *arguments, Orientation *orientation, GError **error)
{
    static const char *const names[MAX_AXES][3] = {{"0", "i"}, {"1", "j"}, {"2", "k"}};
    *orientation = (Orientation){.transposes = arguments->flags[OPTION_TRANSPOSE]};
    for (GStrv value = arguments->values[OPTION_FLIP]; value && *value; value++) {
        size_t axis = 0;
        while (axis < MAX_AXES && !text_is_among(text_of(*value), names[axis]))
            axis++;
        if (axis == MAX_AXES)
            return refuse(OPTION_FLIP, *value,
                          "an axis in the order of the shape: 0, 1 or 2, or i, j or k", error);
        orientation->flips[axis] ^= true;
    }
    return true;
}
