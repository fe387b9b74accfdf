#pragma once

#include <stddef.h>
#include <stdint.h>

/* The cores that this process may run on, or fewer if a quota of its control groups pays for
 * fewer. g_get_num_processors() counts the machine's, which a judge or a container does not get. */
uint32_t count_usable_cores(void);

/* The least quota, in cores and rounded up, of the group at `path` and of those above it, among
 * the control groups that are mounted at `root`. UINT32_MAX if there is none. */
uint32_t count_quota_cores(const char *root, const char *path);

/* The core that the calling thread is on; negative if the system does not tell. */
int current_core(void);

/* Moves the calling thread to the allowed core that is `steps` past `core`, and leaves it free to
 * move again. Linux may start a thread on its parent's core and keep it there for 10 ms, which is
 * most of a contest-sized run. */
void move_past_core(int core, size_t steps);
