#include "system/usage.h"

#include <string.h>
#include <unistd.h>

enum {
    SAMPLE_MICROSECONDS = 10000,
    MOST_SAMPLED = 256,   /* processes, so that a swarm of them cannot delay the time-out */
    FORK_SLACK = 2 << 20, /* for pages touched before exec, and the kernel's rough counting */
};

#ifdef __APPLE__
enum { MAXRSS_BYTES = 1 };
#else
enum { MAXRSS_BYTES = 1024 };
#endif

/* A field of the process's status in bytes, or 0 if it cannot be read. */
static uint64_t status_bytes(pid_t pid, const char *field)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", (int)pid);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, field) : NULL;
    return line ? 1024 * g_ascii_strtoull(line + strlen(field), NULL, 10) : 0;
}

/* The processor time of a process and of the children that it has waited for, or 0. */
static double processor_seconds(pid_t pid)
{
    enum { FIRST_TIME = 12, TIMES = 4 }; /* fields after the name, which may hold anything */
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", (int)pid);
    g_autofree char *stat = NULL;
    const char *field = g_file_get_contents(path, &stat, NULL, NULL) ? strrchr(stat, ')') : NULL;
    uint64_t ticks = 0;
    for (int i = 1; field && i < FIRST_TIME + TIMES; i++)
        if ((field = strchr(field + 1, ' ')) && i >= FIRST_TIME)
            ticks += g_ascii_strtoull(field, NULL, 10);
    return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

/* Returns how many it has stored. */
static size_t list_children(pid_t pid, pid_t *children, size_t room)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", (int)pid, (int)pid);
    g_autofree char *list = NULL;
    size_t count = 0;
    if (!g_file_get_contents(path, &list, NULL, NULL))
        return 0;
    for (char *next = list; count < room; count++) {
        children[count] = (pid_t)g_ascii_strtoll(next, &next, 10);
        if (children[count] <= 0)
            break;
    }
    return count;
}

Usage usage_start(void)
{
    return (Usage){.inherited = status_bytes(getpid(), "\nVmRSS:") + FORK_SLACK};
}

void usage_sample(Usage *usage, pid_t child)
{
    if (g_get_monotonic_time() < usage->next_sample)
        return;
    pid_t family[MOST_SAMPLED] = {child};
    double seconds = 0;
    /* Parents come first, so a child that ends meanwhile is not counted twice. */
    for (size_t i = 0, count = 1; i < count; i++) {
        const uint64_t peak = status_bytes(family[i], "\nVmHWM:");
        usage->peak = MAX(usage->peak, peak);
        seconds += processor_seconds(family[i]);
        count += list_children(family[i], family + count, MOST_SAMPLED - count);
    }
    usage->seconds = MAX(usage->seconds, seconds);
    usage->next_sample = g_get_monotonic_time() + SAMPLE_MICROSECONDS;
}

static double seconds_in(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

void usage_account(Usage *usage, const struct rusage *ended)
{
    usage->ended_seconds += seconds_in(ended->ru_utime) + seconds_in(ended->ru_stime);
    usage->seconds = MAX(usage->seconds, usage->ended_seconds);

    /* Unlike VmHWM, ru_maxrss outlives exec. So it tells of the child only above our memory. */
    const uint64_t peak = MAXRSS_BYTES * (uint64_t)ended->ru_maxrss;
    if (peak > usage->inherited)
        usage->peak = MAX(usage->peak, peak);
}
