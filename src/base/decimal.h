/* Counts that outgrow every integer type, as strings of digits. */
#pragma once

#include <glib.h>
#include <stdint.h>

GString *decimal_new(uint64_t value);

/* Multiplies by 1 · 2 · … · n. */
void decimal_times_factorial(GString *digits, uint32_t n);
