#include "cli/options.h"

const OptionInfo OPTION_TABLE[OPTIONS_END] = {
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write the answer to FILE, whole or not at all"},
    [OPTION_FORMAT] = {"format", 0, "FORMAT",
                       "the answer's form; else the extension of -o decides, else text"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "keep only errors on standard error"},
    [OPTION_HELP] = {"help", 'h', NULL, "show the help and exit"},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version and exit"},
};

bool arguments_parse(Arguments *arguments, char **words, Options allowed, GError **error)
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
            .arg = info->value ? G_OPTION_ARG_FILENAME : G_OPTION_ARG_NONE,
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
        g_free(arguments->values[option]);
    g_strfreev(arguments->operands);
}
