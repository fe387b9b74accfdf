#include "io/scan.h"

#include <glib.h>
#include <string.h>

enum { MAX_DIGITS = 9 };

static const uint64_t EACH_BYTE = 0x0101010101010101;

static inline bool breaks_line(const char *byte)
{
    return byte[0] == '\r' || (byte[0] == '\n' && byte[-1] != '\r');
}

size_t count_line_breaks(const char *text, size_t length)
{
    size_t breaks = 0;
    for (size_t i = 0; i < length; i++)
        breaks += breaks_line(text + i);
    return breaks;
}

/* Reads up to eight digits at once, as one 64-bit word. Returns how many there were. */
static inline size_t take_digits(const char *text, uint32_t *value)
{
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    word = GUINT64_FROM_LE(word) ^ '0' * EACH_BYTE;
    const uint64_t others =
        (((word & 0x7F * EACH_BYTE) + 0x76 * EACH_BYTE) | word) & 0x80 * EACH_BYTE;
    const size_t count = others ? (size_t)__builtin_ctzll(others) / 8 : 8;
    if (count == 0)
        return 0;

    /* Shift in leading zeros, then join the digits in twos, fours and eights. */
    word <<= 8 * (8 - count);
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    *value = (uint32_t)(word * 10000 + (word >> 32));
    return count;
}

void scan_numbers_portable(const char *text, size_t length, Scan *scan)
{
    size_t count = 0;
    size_t breaks = 0;
    scan->line_breaks = 0;
    for (size_t at = 0; at < length;) {
        uint32_t value = 0;
        size_t digits = take_digits(text + at, &value);
        if (digits == MAX_DIGITS - 1 && g_ascii_isdigit(text[at + digits]))
            value = value * 10 + (uint32_t)(text[at + digits++] - '0');
        const size_t end = at + digits;
        if (end >= length || !is_plain_gap(text[end]) || (digits > 1 && text[at] == '0'))
            break;
        if (digits) {
            scan->values[count] = value;
            scan->ends[count++] = (uint32_t)end;
            scan->line_breaks = breaks;
        }
        breaks += breaks_line(text + end);
        at = end + 1;
    }
    scan->count = count;
    scan_find_bounds(scan);
}

void scan_numbers(const char *text, size_t length, Scan *scan)
{
#ifdef HAVE_SCAN_AVX2
    if (scan_can_use_avx2()) {
        scan_numbers_avx2(text, length, scan);
        return;
    }
#endif
    scan_numbers_portable(text, length, scan);
}
