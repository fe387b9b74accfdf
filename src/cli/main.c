#include "cli/help.h"
#include "system/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* What glibc asks the system for when its heap is full. */
enum { MEMORY_PROBE = 1 << 20 };

static void say(const char *text)
{
    (void)!write(STDERR_FILENO, text, strlen(text));
}

static _Noreturn void exit_with(const char *line)
{
    say(line);
    _exit(GRIDREC_ERROR_SYSTEM);
}

/* GLib's containers cannot fail softly; when memory runs out they log a fatal error. So may other
 * faults, and only GLib's own words tell them apart. */
static void exit_on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                                gpointer data)
{
    (void)domain, (void)level, (void)data;
    say("gridrec: out of memory, or another fault in GLib: ");
    say(message);
    exit_with("\n");
}

/* Without the memory even to word that error, GLib aborts, or tries again until the stack is used
 * up. So a crash is put down to memory if none can be had now, and else takes its course. */
static void exit_if_out_of_memory(int number)
{
    if (mmap(NULL, MEMORY_PROBE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
        MAP_FAILED)
        exit_with("gridrec: out of memory\n");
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
    g_auto(OutputFile) output = {0};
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

static const Command *any_command_named(const char *name)
{
    const Command *command = command_named(COMMANDS, name);
    return command ? command : command_named(KIT_COMMANDS, name);
}

static int call_command(const Command *command, char **words, Console *console, GError **error)
{
    g_auto(Call) call = {0};
    call_init(&call, command);
    if (command->trim)
        command->trim(words);
    if (!call_parse(&call, words, error))
        return command->usage_status ? command->usage_status : status_of(error);
    if (call.wants_help || call.wants_version)
        return inform(command, !call.wants_help, error);
    console->is_quiet = call.is_quiet;
    console_attach(console, &call.run.monitor);
    if (command->main)
        return command->main(&call.run, call.operands, console, error);
    return call_solve(&call, console, error) ? 0 : status_of(error);
}

static int dispatch(char **words, Console *console, GError **error)
{
    const char *name = words[0];
    if (!name)
        fail_usage(error, "expected a command; see 'gridrec --help'");
    else if (g_str_equal(name, "--version"))
        return inform(NULL, true, error);
    else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name))
        return inform(words[1] ? any_command_named(words[1]) : NULL, false, error);
    else if (any_command_named(name))
        return call_command(any_command_named(name), words, console, error);
    else
        fail_usage(error, "found '%s', expected a command; see 'gridrec --help'", name);
    return status_of(error);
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

    Console console;
    g_autoptr(GError) error = NULL;
    console_init(&console);
    const int status = dispatch(argv + MIN(argc, 1), &console, &error);
    console_clear_progress(&console);
    if (console_is_interrupted())
        raise(SIGINT);
    /* Whoever closed the pipe, as `head` does, has what they wanted. */
    if (error && gridrec_error_errno(error) != EPIPE)
        console_error(&console, error->message);
    return status;
}
