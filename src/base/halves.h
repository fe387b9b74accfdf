/* Sharing a long loop with the second core. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Does the items from `begin` up to `end`, and says whether all went well. */
typedef bool (*RangeWork)(size_t begin, size_t end, const void *data);

/* Does items 0 to `count`, in two halves at once if there are enough of them to pay for a thread.
 * True if both halves went well. */
bool work_in_halves(size_t count, RangeWork work, const void *data);
