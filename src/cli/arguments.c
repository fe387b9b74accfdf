/* From the words of a command line to its arguments. */
#include "cli/command.h"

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
    /* What follows "--" is kept from GOption, which sometimes leaves the marker in. */
    g_auto(GStrv) copy = g_new0(char *, g_strv_length(words) + 1);
    char **rest = words;
    for (; *rest && !g_str_equal(*rest, "--"); rest++)
        copy[rest - words] = g_strdup(*rest);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, &copy, &refusal))
        return fail_usage(error, "%c%s; see 'gridrec %s --help'",
                          g_ascii_tolower(refusal->message[0]), refusal->message + 1, words[0]);
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    for (GStrv operand = arguments->operands; operand && *operand; operand++)
        g_strv_builder_add(operands, *operand);
    while (*rest && *++rest)
        g_strv_builder_add(operands, *rest);
    g_strfreev(arguments->operands);
    arguments->operands = g_strv_builder_end(operands);
    return true;
}
