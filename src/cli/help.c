#include "cli/help.h"

enum { LINE_WIDTH = 80, COMMAND_COLUMN = 12, OPTION_COLUMN = 26, STATUS_COLUMN = 5 };

const char PROGRAM_SUMMARY[] = "rebuild a grid from which things touch";

const char PROGRAM_DESCRIPTION[] =
    "A command reads FILE, or standard input if FILE is absent or '-'. The answer goes to standard "
    "output; reasons, notes and progress go to standard error. Every answer is verified against "
    "the input before it is printed.";

const char *const EXIT_MEANINGS[EXIT_STATUSES] = {
    "answered; 'impossible' and a count of 0 are answers",
    "well-formed, but not what was asked for",
    "wrong usage, malformed input, or input past a limit",
    "undecided within the time limit",
    "a file cannot be read or written, or memory ran out",
};

/* Writes a paragraph whose first line is already `indent` columns in. */
static void write_wrapped(Writer *writer, const char *paragraph, int indent)
{
    g_auto(GStrv) words = g_strsplit(paragraph, " ", -1);
    size_t column = (size_t)indent;
    for (char **word = words; *word; word++) {
        if (word != words && column + 1 + strlen(*word) > LINE_WIDTH) {
            write_format(writer, "\n%*s", indent, "");
            column = (size_t)indent;
        } else if (word != words) {
            write_char(writer, ' ');
            column++;
        }
        write_string(writer, *word);
        column += strlen(*word);
    }
    write_char(writer, '\n');
}

static void write_entry(Writer *writer, const char *term, int column, const char *meaning)
{
    if (strlen(term) > (size_t)column - 3)
        write_format(writer, "  %s\n%*s", term, column, "");
    else
        write_format(writer, "  %-*s ", column - 3, term);
    write_wrapped(writer, meaning, column);
}

char *option_synopsis(const Option *option)
{
    GString *synopsis = g_string_new(NULL);
    if (option->letter)
        g_string_append_printf(synopsis, "-%c, ", option->letter);
    g_string_append_printf(synopsis, "--%s", option->name);
    if (option->placeholder)
        g_string_append_printf(synopsis, " %s", option->placeholder);
    return g_string_free(synopsis, FALSE);
}

char *option_help(const Option *option)
{
    GString *help = g_string_new(NULL);
    for (const char *const *name = option->choices; name && *name; name++)
        g_string_append_printf(help, "%s%s", *name, !name[1] ? "; " : name[2] ? ", " : " or ");
    return g_string_free(g_string_append(help, option->help), FALSE);
}

bool takes_problem(const Command *command)
{
    return command_named(KIT_COMMANDS, command->name) != NULL;
}

void write_program_help(Writer *writer)
{
    write_format(writer, "gridrec: %s\n\nUsage: gridrec COMMAND [OPTION...] [FILE]\n\n",
                 PROGRAM_SUMMARY);
    write_wrapped(writer, PROGRAM_DESCRIPTION, 0);
    write_string(writer, "\nCommands:\n");
    for (size_t i = 0; command_at(i); i++)
        write_entry(writer, command_at(i)->name, COMMAND_COLUMN, command_at(i)->summary);
    write_string(writer, "\nExit status:\n");
    for (int status = 0; status < EXIT_STATUSES; status++)
        write_entry(writer, (char[]){(char)('0' + status), '\0'}, STATUS_COLUMN,
                    EXIT_MEANINGS[status]);
    write_format(writer, "\nExample:\n  %s\n\n'gridrec COMMAND --help' tells more.\n",
                 COMMANDS[0]->example);
}

void write_command_help(Writer *writer, const Command *command)
{
    write_format(writer, "gridrec %s: %s\n\nUsage: gridrec %s [OPTION...] %s\n\n", command->name,
                 command->summary, command->name, command->operands);
    write_wrapped(writer, command->description, 0);
    write_string(writer, "\nOptions:\n");
    g_auto(Call) call = {0};
    call_init(&call, command);
    for (size_t i = 0; i < call.run.settings.count; i++) {
        const Option *option = call.run.settings.items[i].row;
        g_autofree char *synopsis = option_synopsis(option);
        g_autofree char *help = option_help(option);
        write_entry(writer, synopsis, OPTION_COLUMN, help);
    }
    g_autofree char *formats = list_formats(command);
    if (*formats)
        write_format(writer, "\nFormats: %s\n", formats);
    if (takes_problem(command)) {
        g_autofree char *problems = list_problems(", ");
        write_format(writer, "\nProblems: %s\n", problems);
    }
    write_format(writer, "\nExample:\n  %s\n", command->example);
}
