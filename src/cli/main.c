#include "cli/help.h"
#include "system/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const char NO_MEMORY[] = "gridrec: out of memory\n";

static _Noreturn void exit_with(const char *line)
{
    (void)!write(STDERR_FILENO, line, strlen(line));
    _exit(GRIDREC_ERROR_SYSTEM);
}

/* GLib's containers cannot fail softly; when memory runs out they log a fatal error. */
static void exit_on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                                gpointer data)
{
    (void)domain, (void)level, (void)data;
    exit_with(strstr(message, "alloc") ? NO_MEMORY : "gridrec: internal error in GLib\n");
}

/* Without the memory even to word that error, GLib aborts, or tries again until the stack is used
 * up. Any other crash takes its course. */
static void exit_if_out_of_memory(int number)
{
    if (errno == ENOMEM)
        exit_with(NO_MEMORY);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_lack_of_memory(void)
{
    static char spare_stack[1 << 16];
    const struct sigaction action = {.sa_handler = exit_if_out_of_memory, .sa_flags = SA_ONSTACK};
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      exit_on_fatal_error, NULL);
}

/* A file that is opened later would take the number of a closed standard stream, and with it the
 * notes or the answer. Each stand-in faces the wrong way, so that using it still fails. */
static bool plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            (stream == STDIN_FILENO ? open("/dev/null", O_WRONLY) : open("/", O_RDONLY)) != stream)
            return false;
    return true;
}

/* Writes the version, or else the help of the command or, for NULL, of the program. */
static int inform(const Command *command, bool wants_version, GError **error)
{
    g_auto(Output) output = {0};
    if (!output_open(&output, NULL, error))
        return status_of(error);
    if (wants_version)
        write_format(output.writer, "gridrec %s\n", gridrec_version());
    else if (command)
        write_command_help(output.writer, command);
    else
        write_program_help(output.writer);
    output_commit(&output, error);
    return status_of(error);
}

static int dispatch(Call *call, Command *command, char **words, GError **error)
{
    const char *name = words[0];
    if (!name) {
        fail_usage(error, "expected a command; see 'gridrec --help'");
        return status_of(error);
    }
    if (g_str_equal(name, "--version"))
        return inform(NULL, true, error);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name))
        return inform(words[1] && command_named(words[1], command) ? command : NULL, false, error);
    if (!command_named(name, command)) {
        fail_usage(error, "found '%s', expected a command; see 'gridrec --help'", name);
        return status_of(error);
    }

    if (command->trim)
        command->trim(words);
    if (!arguments_parse(&call->arguments, words, command->options, error))
        return command->usage_status ? command->usage_status : status_of(error);
    const gboolean *flags = call->arguments.flags;
    if (flags[OPTION_HELP] || flags[OPTION_VERSION])
        return inform(command, !flags[OPTION_HELP], error);
    if (!argument_threads(&call->arguments, &call->console.team, error))
        return status_of(error);
    call->console.is_quiet = flags[OPTION_QUIET];
    return command->run(call, error);
}

int main(int argc, char **argv)
{
    if (!plug_closed_streams())
        exit_with("gridrec: cannot replace a closed standard stream\n");
    /* A closed pipe or a file size limit then fails the write, like a full disk. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
    /* Else glibc raises it as large arrays are freed, and then clears and keeps their memory. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    catch_lack_of_memory();

    Command command;
    Call call = {.command = &command};
    g_autoptr(GError) error = NULL;
    console_init(&call.console);
    const int status = dispatch(&call, &command, argv + MIN(argc, 1), &error);
    team_clear(&call.console.team);
    console_clear_progress(&call.console);
    if (console_is_interrupted())
        raise(SIGINT);
    /* Whoever closed the pipe, as `head` does, has what they wanted. */
    if (error && !g_str_has_suffix(error->message, g_strerror(EPIPE)))
        console_error(&call.console, error->message);
    arguments_clear(&call.arguments);
    return status;
}
