#include "cli/options.h"

#include "base/text.h"

#include <inttypes.h>

const OptionInfo OPTION_TABLE[OPTIONS_END] = {
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write the answer to FILE, whole or not at all"},
    [OPTION_FORMAT] = {"format", 0, "FORMAT",
                       "the answer's form; else the extension of -o decides, else text"},
    [OPTION_FROM] = {"from", 0, "FORMAT",
                     "the input's format; else its content and extension decide"},
    [OPTION_LATTICE] = {"lattice", 0, "NAME", "the lattice: square"},
    [OPTION_DIMS] = {"dims", 0, "2|3", "the number of axes; else the graph's cycles decide"},
    [OPTION_NO_WRAP] = {"no-wrap", 0, NULL, "rule out cylinders, tori and the like"},
    [OPTION_TRANSPOSE] = {"transpose", 0, NULL, "reverse the order of the axes"},
    [OPTION_FLIP] = {"flip", 0, "AXIS",
                     "then reverse an axis: 0, 1 or 2, also called i, j or k; may be repeated"},
    [OPTION_TIME_LIMIT] = {"time-limit", 0, "SECONDS",
                           "give a search up as undecided after this long; 0 for never"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "keep only errors on standard error"},
    [OPTION_HELP] = {"help", 'h', NULL, "show the help and exit"},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version and exit"},
};

bool arguments_parse(Arguments *arguments, char **words, OptionSet allowed, GError **error)
{
    /* Every value is taken as a file name: GOption would read 010 as 8, and would refuse other
     * strings that the locale cannot convert. */
    GOptionEntry entries[OPTIONS_END + 2] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->operands, NULL, NULL},
    };
    GOptionEntry *entry = entries + 1;
    for (Option option = 0; option < OPTIONS_END; option++) {
        const OptionInfo *info = &OPTION_TABLE[option];
        if (!(allowed & OPTION_BIT(option)))
            continue;
        *entry++ = (GOptionEntry){
            .long_name = info->name,
            .short_name = info->letter,
            .arg = info->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
            .arg_data = info->value ? (void *)&arguments->values[option]
                                    : (void *)&arguments->flags[option],
        };
    }

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) copy = g_strdupv(words);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, &copy, &refusal))
        return fail_usage(error, "%c%s; see 'gridrec %s --help'",
                          g_ascii_tolower(refusal->message[0]), refusal->message + 1, words[0]);
    if (!arguments->operands)
        arguments->operands = g_new0(char *, 1);
    return true;
}

void arguments_clear(Arguments *arguments)
{
    for (Option option = 0; option < OPTIONS_END; option++)
        g_strfreev(arguments->values[option]);
    g_strfreev(arguments->operands);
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

bool argument_seconds(const Arguments *arguments, Option option, double *seconds, GError **error)
{
    const char *value = argument(arguments, option);
    char *end = NULL;
    if (!value)
        return true;
    *seconds = g_ascii_strtod(value, &end);
    return (end != value && !*end && *seconds >= 0) ||
           refuse(option, value, "seconds, such as 2.5", error);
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
