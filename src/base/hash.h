/* A hash whose collisions cannot be chosen. g_str_hash has no key, and its collisions are easy to
 * write down. */
#pragma once

#include "base/text.h"

#include <stdint.h>

/* By SipHash-1-3's construction. */
uint32_t keyed_hash(const uint64_t key[2], Text text);
