/* A build tool: writes the man page from the tables behind --help, so that the two agree. */
#include "cli/filter.h"
#include "cli/help.h"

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

static void write_options(Writer *writer, OptionSet options)
{
    for (Option option = 0; option < OPTIONS_END; option++) {
        if (!(options & OPTION_BIT(option)))
            continue;
        g_autofree char *synopsis = option_synopsis(option);
        write_roff(writer, ".TP\n.B", synopsis);
        write_roff(writer, ".", OPTION_TABLE[option].help);
    }
}

static void write_man_page(Writer *writer)
{
    write_format(writer,
                 ".TH GRIDREC 1 \"\" \"gridrec %s\"\n.SH NAME\ngridrec \\- %s\n.SH SYNOPSIS\n"
                 ".B gridrec\n.I COMMAND\n[\\fIOPTION\\fR...] [\\fIFILE\\fR]\n",
                 gridrec_version(), PROGRAM_SUMMARY);
    write_roff(writer, ".SH DESCRIPTION", PROGRAM_DESCRIPTION);
    write_string(writer, ".PP\nEvery command takes these options:\n");
    write_options(writer, OPTIONS_OF_EVERY_COMMAND);

    write_string(writer, ".SH COMMANDS\n");
    Command command;
    for (size_t i = 0; command_at(i, &command); i++) {
        g_autofree char *usage = g_strconcat(command.name, " ", command.operands, NULL);
        g_autofree char *formats = list_formats(command.formats);
        write_roff(writer, ".SS", usage);
        write_format(writer, "%c%s.\n", g_ascii_toupper(command.summary[0]), command.summary + 1);
        write_roff(writer, ".", command.description);
        write_options(writer, command.options & ~OPTIONS_OF_EVERY_COMMAND);
        if (*formats)
            write_format(writer, ".PP\nFormats: %s.\n", formats);
        write_roff(writer, ".PP\nExample:\n.IP\n.EX", command.example);
        write_string(writer, ".EE\n");
    }

    write_string(writer, ".SH EXIT STATUS\n");
    for (int status = 0; status < EXIT_STATUSES; status++) {
        write_format(writer, ".TP\n.B %d\n", status);
        write_roff(writer, ".", EXIT_MEANINGS[status]);
    }
}

int main(void)
{
    g_auto(Output) output = {0};
    if (!output_open(&output, NULL, NULL))
        return 1;
    write_man_page(output.writer);
    return !output_commit(&output, NULL);
}
