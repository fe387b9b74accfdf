/* A build tool: writes the man page or, given an argument, the bash completion. Both come from the
 * tables behind --help, so all three agree. */
#include "cli/help.h"
#include "system/output.h"

static void write_roff(Writer *writer, const char *request, const char *text)
{
    /* \& keeps a leading dot or quote from being read as a request. */
    write_format(writer, "%s\n\\&", request);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            write_string(writer, *text == '-' ? "\\-" : "\\e");
        else if (*text == '\'')
            write_string(writer, "\\(aq");
        else
            write_char(writer, *text);
    }
    write_char(writer, '\n');
}

static void write_option(Writer *writer, const Option *option)
{
    g_autofree char *synopsis = option_synopsis(option);
    g_autofree char *help = option_help(option);
    write_roff(writer, ".TP\n.B", synopsis);
    write_roff(writer, ".", help);
}

/* The general options come last, and are left out. */
static void write_own_options(Writer *writer, const Command *command)
{
    g_auto(Call) call = {0};
    call_init(&call, command);
    for (const Setting *setting = call.run.settings.items; setting->row != GENERAL_OPTIONS;
         setting++)
        write_option(writer, setting->row);
}

static void write_man_page(Writer *writer)
{
    write_format(writer,
                 ".TH GRIDREC 1 \"\" \"gridrec %s\"\n.SH NAME\ngridrec \\- %s\n.SH SYNOPSIS\n"
                 ".B gridrec\n.I COMMAND\n[\\fIOPTION\\fR...] [\\fIFILE\\fR]\n",
                 gridrec_version(), PROGRAM_SUMMARY);
    write_roff(writer, ".SH DESCRIPTION", PROGRAM_DESCRIPTION);
    write_string(writer, ".PP\nEvery command takes these options:\n");
    for (const Option *option = GENERAL_OPTIONS; option->name; option++)
        write_option(writer, option);

    write_string(writer, ".SH COMMANDS\n");
    for (size_t i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        g_autofree char *usage = g_strconcat(command->name, " ", command->operands, NULL);
        g_autofree char *formats = list_formats(command);
        write_roff(writer, ".SS", usage);
        write_format(writer, "%c%s.\n", g_ascii_toupper(command->summary[0]), command->summary + 1);
        write_roff(writer, ".", command->description);
        write_own_options(writer, command);
        if (*formats)
            write_format(writer, ".PP\nFormats: %s.\n", formats);
        write_roff(writer, ".PP\nExample:\n.IP\n.EX", command->example);
        write_string(writer, ".EE\n");
    }

    write_string(writer, ".SH EXIT STATUS\n");
    for (int status = 0; status < EXIT_STATUSES; status++) {
        write_format(writer, ".TP\n.B %d\n", status);
        write_roff(writer, ".", EXIT_MEANINGS[status]);
    }
}

static void write_command_case(Writer *writer, const Command *command)
{
    write_format(writer, "    %s)\n        options='", command->name);
    g_auto(Call) call = {0};
    call_init(&call, command);
    const Settings *settings = &call.run.settings;
    for (size_t i = 0; i < settings->count; i++)
        write_format(writer, " --%s", settings->items[i].row->name);
    g_autofree char *formats = g_strdelimit(list_formats(command), ",", ' ');
    write_format(writer, "'\n        formats='%s'\n", formats);
    for (size_t i = 0; i < settings->count; i++) {
        const Option *option = settings->items[i].row;
        if (!option->choices)
            continue;
        write_format(writer, "        [[ ${COMP_WORDS[COMP_CWORD - 1]} == --%s ]] && words='",
                     option->name);
        for (const char *const *name = option->choices; *name; name++)
            write_format(writer, " %s", *name);
        write_string(writer, "'\n");
    }
    if (takes_problem(command)) {
        g_autofree char *problems = list_problems(" ");
        write_format(writer, "        ((COMP_CWORD == 2)) && words=' %s'\n", problems);
    }
    write_string(writer, "        ;;\n");
}

static void write_completion(Writer *writer)
{
    write_string(writer, "_gridrec() {\n    local word=${COMP_WORDS[COMP_CWORD]} words='' "
                         "options='--help --version' formats=''\n"
                         "    case $COMP_CWORD:${COMP_WORDS[1]} in 1:*) words='");
    for (size_t i = 0; command_at(i); i++)
        write_format(writer, " %s", command_at(i)->name);
    write_string(writer, "' ;; esac\n    case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; command_at(i); i++)
        write_command_case(writer, command_at(i));
    write_string(writer, "    esac\n    [[ $word == -* ]] && words=$options\n"
                         "    [[ ${COMP_WORDS[COMP_CWORD - 1]} == --format ]] && words=$formats\n"
                         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
                         "complete -o default -F _gridrec gridrec\n");
}

int main(int argc, char **argv)
{
    (void)argv;
    g_auto(OutputFile) output = {0};
    if (!output_open(&output, NULL, NULL))
        return 1;
    (argc > 1 ? write_completion : write_man_page)(output.writer);
    return !output_commit(&output, NULL);
}
