#pragma once

#include <stdint.h>

/* The cores that this process may run on, or fewer if a quota of its control groups pays for
 * fewer. g_get_num_processors() counts the machine's, which a judge or a container does not get. */
uint32_t count_usable_cores(void);

/* The least quota, in cores and rounded up, of the group at `path` and of those above it, among
 * the control groups that are mounted at `root`. UINT32_MAX if there is none. */
uint32_t count_quota_cores(const char *root, const char *path);
