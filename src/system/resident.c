#include "system/resident.h"

#include <string.h>
#include <unistd.h>

enum {
    SAMPLE_MICROSECONDS = 10000,
    MOST_SAMPLED = 256,   /* processes, so that a swarm of them cannot delay the time-out */
    FORK_SLACK = 2 << 20, /* for pages touched before exec, and the kernel's rough counting */
};

/* A field of the process's status in bytes, or 0 if it cannot be read. */
static uint64_t status_bytes(pid_t pid, const char *field)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", (int)pid);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, field) : NULL;
    return line ? 1024 * g_ascii_strtoull(line + strlen(field), NULL, 10) : 0;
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

Resident resident_start(void)
{
    return (Resident){.inherited = status_bytes(getpid(), "\nVmRSS:") + FORK_SLACK};
}

void resident_sample(Resident *resident, pid_t child)
{
    if (g_get_monotonic_time() < resident->next_sample)
        return;
    pid_t family[MOST_SAMPLED] = {child};
    for (size_t i = 0, count = 1; i < count; i++) {
        const uint64_t peak = status_bytes(family[i], "\nVmHWM:");
        resident->peak = MAX(resident->peak, peak);
        count += list_children(family[i], family + count, MOST_SAMPLED - count);
    }
    resident->next_sample = g_get_monotonic_time() + SAMPLE_MICROSECONDS;
}

/* Unlike VmHWM, ru_maxrss outlives exec. So it tells of the child only if it exceeds our memory. */
void resident_account(Resident *resident, const struct rusage *usage)
{
    const uint64_t peak = 1024 * (uint64_t)usage->ru_maxrss;
    if (peak > resident->inherited)
        resident->peak = MAX(resident->peak, peak);
}
