#include "cli/call.h"

static const Option ANSWER_OPTIONS[] = {
    {"output", "PATH", AS_TEXT(Call, path), .letter = 'o',
     .help = "write the answer there, whole or not at all"},
    {"format", "FORMAT", AS_TEXT(Call, format),
     .help = "the answer's form; else the extension of -o decides, else text"},
    {0},
};

const Option GENERAL_OPTIONS[] = {
    {"quiet", AS_FLAG(Call, is_quiet), .letter = 'q', .help = "keep only errors on standard error"},
    {"help", AS_FLAG(Call, wants_help), .letter = 'h', .help = "show the help and exit"},
    {"version", AS_FLAG(Call, wants_version), .help = "show the version and exit"},
    {0},
};

const Command *command_at(size_t index)
{
    const Command *const *command = COMMANDS;
    for (; *command && index; index--)
        command++;
    return *command ? *command : KIT_COMMANDS[index];
}

void call_init(Call *call, const Command *command)
{
    *call = (Call){0};
    run_init(&call->run, command);
    if (command->formats)
        settings_bind(&call->run.settings, ANSWER_OPTIONS, call);
    settings_bind(&call->run.settings, GENERAL_OPTIONS, call);
}

void call_clear(Call *call)
{
    run_clear(&call->run);
    g_strfreev(call->operands);
}

/* What the command line says of one option. */
typedef struct {
    GStrv values;
    gboolean is_flagged;
} Mentions;

/* Fills in the operands, and the mentions of each setting. */
static bool split_words(Call *call, char **words, Mentions *mentions, GError **error)
{
    /* Every value is taken as a file name: GOption would read 010 as 8, and would refuse other
     * strings that the locale cannot convert. */
    const Settings *settings = &call->run.settings;
    g_auto(GStrv) remaining = NULL;
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, settings->count + 2);
    entries[settings->count] = (GOptionEntry){
        G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &remaining};
    for (size_t i = 0; i < settings->count; i++) {
        const Option *row = settings->items[i].row;
        entries[i] = (GOptionEntry){
            .long_name = row->name,
            .short_name = row->letter,
            .arg = row->placeholder ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
            .arg_data =
                row->placeholder ? (void *)&mentions[i].values : (void *)&mentions[i].is_flagged,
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
    for (GStrv operand = remaining; operand && *operand; operand++)
        g_strv_builder_add(operands, *operand);
    while (*rest && *++rest)
        g_strv_builder_add(operands, *rest);
    call->operands = g_strv_builder_end(operands);
    return true;
}

static bool apply(Settings *settings, Setting *setting, Mentions mentions, GError **error)
{
    for (GStrv value = mentions.values; value && *value; value++)
        if (!settings_set(settings, setting, *value, error))
            return false;
    return !mentions.is_flagged || settings_set(settings, setting, NULL, error);
}

bool call_parse(Call *call, char **words, GError **error)
{
    Settings *settings = &call->run.settings;
    g_autofree Mentions *mentions = g_new0(Mentions, settings->count);
    g_autoptr(GError) fault = NULL;
    const bool is_split = split_words(call, words, mentions, &fault);
    for (size_t i = 0; i < settings->count; i++) {
        if (is_split)
            apply(settings, &settings->items[i], mentions[i], fault ? NULL : &fault);
        g_strfreev(mentions[i].values);
    }
    /* Whoever asks for help needs it most when a value is wrong. */
    if (!fault || call->wants_help || call->wants_version)
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}
