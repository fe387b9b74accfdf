/* Runs a command with its output discarded, and prints its seconds, its peak KiB and its status.
 * A child of the Python driver would count the driver's own memory in its peak. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    const double start = now();
    const pid_t child = argc > 1 ? fork() : -1;
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout))
            execvp(argv[1], argv + 1);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        return 1;
#ifdef __APPLE__
    usage.ru_maxrss /= 1024; /* it is in bytes there */
#endif
    printf("%f %ld %d\n", now() - start, usage.ru_maxrss,
           WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    return 0;
}
