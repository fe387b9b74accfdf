/* The tokenizer's fast path: a run of plain numbers, converted in bulk.
 *
 * A plain number has up to nine digits, no sign and no leading zero, and is followed by a plain
 * gap: a space, tab, comma, semicolon, CR or LF. Anything else ends the run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The text must be readable this far before its start and past its end, and the two arrays need
 * this many items more than the text can hold numbers. */
enum { SCAN_PADDING = 64 };

typedef struct {
    uint32_t *values;
    uint32_t *ends; /* the offset just past each number */
    size_t count;
    size_t line_breaks; /* before the last number */
    uint32_t least, most;
} Scan;

/* Each version of the scan inlines this, and vectorises it as far as its instructions allow. */
static inline void scan_find_bounds(Scan *scan)
{
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (size_t i = 0; i < scan->count; i++) {
        const int32_t value = (int32_t)scan->values[i];
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    scan->least = (uint32_t)least;
    scan->most = (uint32_t)most;
}

static inline bool is_plain_gap(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == ',' ||
           byte == ';';
}

/* The byte before `text` must not be a digit or a CR that belongs to a LF in it. Picks the fastest
 * version that this processor can run; all give the same result. */
void scan_numbers(const char *text, size_t length, Scan *scan);

void scan_numbers_portable(const char *text, size_t length, Scan *scan);

#if defined(__x86_64__) && defined(__GNUC__)
#define HAVE_SCAN_AVX2 1
bool scan_can_use_avx2(void);
void scan_numbers_avx2(const char *text, size_t length, Scan *scan);
#endif

/* CRLF is one break. Looks at the byte before `text`. */
size_t count_line_breaks(const char *text, size_t length);
