#include "driver/command.h"

const Command *command_named(const Command *const *commands, const char *name)
{
    while (*commands && !g_str_equal((*commands)->name, name))
        commands++;
    return *commands;
}

const Format *format_named(const Command *command, const char *name)
{
    for (const Format *format = command->formats; format->name; format++)
        if (text_is_among(text_of(name), (const char *[]){format->name, format->aliases[0],
                                                          format->aliases[1], NULL}))
            return format;
    return NULL;
}

char *list_formats(const Command *command)
{
    GString *list = g_string_new(NULL);
    for (const Format *format = command->formats; format && format->name; format++)
        g_string_append_printf(list, list->len ? ", %s" : "%s", format->name);
    return g_string_free(list, FALSE);
}
