#include "system/child.h"

#include "base/monitor.h"
#include "system/signals.h"
#include "system/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { KEPT_ERRORS = 2000, READ_BYTES = 1 << 16, POLL_MILLISECONDS = 10 };

void child_clear(Child *child)
{
    if (child->output)
        g_string_free(child->output, TRUE);
    if (child->last_errors)
        g_string_free(child->last_errors, TRUE);
    *child = (Child){0};
}

/* Judges do so, and right solutions rely on it to recurse deeply. */
static void lift_stack_limit(void)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0)
        setrlimit(RLIMIT_STACK, &(struct rlimit){stack.rlim_max, stack.rlim_max});
}

static void prepare_child(gpointer data)
{
    (void)data;
    setpgid(0, 0);
    lift_stack_limit();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

/* Returns the wait status. */
static int reap(pid_t pid, Usage *usage)
{
    int status = 0;
    struct rusage ended = {0};
    wait4(pid, &status, 0, &ended);
    usage_account(usage, &ended);
    return status;
}

/* Kills the child's process group. On Linux, whatever left the group has been handed to this
 * process as its parents died, and is killed in turn. Returns the child's wait status. */
static int kill_all(pid_t pid, Usage *usage)
{
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    const int status = reap(pid, usage);
    g_autofree char *path = g_strdup_printf("/proc/self/task/%d/children", (int)getpid());
    for (;;) {
        g_autofree char *orphans = NULL;
        const pid_t orphan = g_file_get_contents(path, &orphans, NULL, NULL)
                                 ? (pid_t)g_ascii_strtoll(orphans, NULL, 10)
                                 : 0;
        if (orphan <= 0 || kill(orphan, SIGKILL) != 0)
            return status;
        reap(orphan, usage);
    }
}

static bool has_exited(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* Returns whether anything came. A pipe that has ended gets a negative descriptor. */
static bool read_pipes(Child *child, struct pollfd pipes[2], int milliseconds)
{
    bool has_read = false;
    if (poll(pipes, 2, milliseconds) <= 0)
        return false;
    for (size_t i = 0; i < 2; i++) {
        char bytes[READ_BYTES];
        const ssize_t got = pipes[i].revents ? read(pipes[i].fd, bytes, sizeof bytes) : -1;
        if (got == 0)
            close(g_steal_fd(&pipes[i].fd));
        if (got > 0)
            g_string_append_len(i ? child->last_errors : child->output, bytes, got);
        has_read |= got > 0;
    }
    if (child->last_errors->len > KEPT_ERRORS)
        g_string_erase(child->last_errors, 0, (gssize)(child->last_errors->len - KEPT_ERRORS));
    return has_read;
}

static void attend(Child *child, pid_t pid, struct pollfd pipes[2], Limits limits)
{
    const gint64 deadline = deadline_after(limits.clock_seconds);
    const double most_seconds = limits.seconds > 0 ? limits.seconds : G_MAXDOUBLE;
    const uint64_t most_memory = limits.memory ? limits.memory : UINT64_MAX;
    Usage usage = usage_start();
    bool is_late = false;
    while (!stop_signal_has_come() && !has_exited(pid) && child->output->len <= limits.output &&
           usage.peak <= most_memory && usage.seconds <= most_seconds &&
           !(is_late = g_get_monotonic_time() > deadline)) {
        read_pipes(child, pipes, pipes[0].fd < 0 && pipes[1].fd < 0 ? 1 : POLL_MILLISECONDS);
        usage_sample(&usage, pid);
    }
    const int status = kill_all(pid, &usage);
    for (size_t reads = 0; reads < limits.output / READ_BYTES + 2 && read_pipes(child, pipes, 0);)
        reads++;

    child->ending = usage.peak > most_memory             ? CHILD_OVER_MEMORY
                    : child->output->len > limits.output ? CHILD_FLOODED
                    : usage.seconds > most_seconds       ? CHILD_TIMED_OUT
                    : is_late                            ? CHILD_STALLED
                    : WIFSIGNALED(status)                ? CHILD_SIGNALLED
                                                         : CHILD_EXITED;
    child->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

bool child_run(Child *child, char **command, const GString *input, Limits limits, GError **error)
{
    *child = (Child){.output = g_string_new(NULL), .last_errors = g_string_new(NULL)};
    /* A file, as on a judge; a program that never reads its input cannot block us then. */
    FILE *file = tmpfile();
    if (!file || fwrite(input->str, 1, input->len, file) != input->len || fflush(file) != 0 ||
        fseek(file, 0, SEEK_SET) != 0) {
        const int number = errno;
        if (file)
            fclose(file);
        return fail_system(error, number, "write", "a temporary file");
    }

#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    signal(SIGCHLD, SIG_DFL);
    stop_signals_defer();
    GPid pid = 0;
    g_autoptr(GError) refusal = NULL;
    struct pollfd pipes[2] = {{-1, POLLIN, 0}, {-1, POLLIN, 0}};
    if (g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)command, NULL,
                                         G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                         prepare_child, NULL, fileno(file), -1, -1, NULL, NULL, 0,
                                         &pid, NULL, &pipes[0].fd, &pipes[1].fd, &refusal))
        attend(child, pid, pipes, limits);
    fclose(file);
    for (size_t i = 0; i < 2; i++)
        if (pipes[i].fd >= 0)
            close(pipes[i].fd);
    stop_signals_resume();

    return !refusal ||
           fail(error, GRIDREC_ERROR_SYSTEM, "cannot run %s: %s", command[0], refusal->message);
}
