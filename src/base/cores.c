#include "base/cores.h"

#include <glib.h>
#include <sched.h>
#include <string.h>

/* A file's word as a number; 0 if it is missing, "max" or negative. */
static uint64_t read_setting(const char *folder, const char *name, guint index)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return 0;
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    return index < g_strv_length(words) ? (uint64_t)MAX(g_ascii_strtoll(words[index], NULL, 10), 0)
                                        : 0;
}

static uint64_t cores_paid(const char *folder)
{
    /* Version 2 of control groups has one file where version 1 has two. */
    const uint64_t unified = read_setting(folder, "cpu.max", 0);
    const uint64_t quota = unified ? unified : read_setting(folder, "cpu.cfs_quota_us", 0);
    const uint64_t period = !quota    ? 0
                            : unified ? read_setting(folder, "cpu.max", 1)
                                      : read_setting(folder, "cpu.cfs_period_us", 0);
    return period ? (quota - 1) / period + 1 : UINT32_MAX;
}

uint32_t count_quota_cores(const char *root, const char *path)
{
    g_autofree char *folder = g_strconcat(root, g_str_equal(path, "/") ? "" : path, NULL);
    uint64_t cores = UINT32_MAX;
    for (char *end = folder + strlen(folder); end; end = strrchr(folder + strlen(root), '/')) {
        *end = '\0';
        const uint64_t paid = cores_paid(folder);
        cores = MIN(cores, paid);
    }
    return (uint32_t)cores;
}

static uint32_t count_allowed_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    return g_get_num_processors();
}

uint32_t count_usable_cores(void)
{
    uint32_t cores = count_allowed_cores();
    g_autofree char *groups = NULL;
    if (cores == 1 || !g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL))
        return cores;

    /* A line is ID:CONTROLLERS:PATH, and version 2 names no controllers. */
    g_auto(GStrv) lines = g_strsplit(groups, "\n", 0);
    for (GStrv line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_auto(GStrv) controllers = g_strsplit(fields[1], ",", 0);
        if (*controllers && !g_strv_contains((const char *const *)controllers, "cpu"))
            continue;
        const uint32_t paid =
            count_quota_cores(*controllers ? "/sys/fs/cgroup/cpu" : "/sys/fs/cgroup", fields[2]);
        cores = MIN(cores, paid);
    }
    return cores;
}

int current_core(void)
{
#ifdef CPU_COUNT
    return sched_getcpu();
#else
    return -1;
#endif
}

void move_past_core(G_GNUC_UNUSED int core, G_GNUC_UNUSED size_t steps)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    size_t target = (size_t)core;
    while (steps) {
        target = (target + 1) % CPU_SETSIZE;
        steps -= CPU_ISSET(target, &allowed) != 0;
    }
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(target, &only);
    if (sched_setaffinity(0, sizeof only, &only) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
#endif
}
