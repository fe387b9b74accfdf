#include "io/scan.h"
#include "support/support.h"

enum { LONGEST = 400 };

typedef struct {
    uint32_t values[LONGEST + SCAN_PADDING], ends[LONGEST + SCAN_PADDING];
    Scan scan;
} Result;

/* The definition in scan.h, word for word. */
static void scan_slowly(const char *text, size_t length, Scan *scan)
{
    *scan = (Scan){.values = scan->values, .ends = scan->ends, .least = INT32_MAX};
    for (size_t at = strspn(text, " \t,;\r\n"); at < length; at += strspn(text + at, " \t,;\r\n")) {
        const size_t digits = strspn(text + at, "0123456789");
        if (digits == 0 || digits > 9 || (digits > 1 && text[at] == '0') || at + digits >= length ||
            !is_plain_gap(text[at + digits]))
            return;
        scan->values[scan->count] = (uint32_t)g_ascii_strtoull(text + at, NULL, 10);
        scan->least = MIN(scan->least, scan->values[scan->count]);
        scan->most = MAX(scan->most, scan->values[scan->count]);
        at += digits;
        scan->ends[scan->count++] = (uint32_t)at;
        scan->line_breaks = count_line_breaks(text, at);
    }
}

static void expect_same(void (*scanner)(const char *, size_t, Scan *), const char *text,
                        size_t length)
{
    Result want = {.scan = {.values = want.values, .ends = want.ends}};
    Result got = {.scan = {.values = got.values, .ends = got.ends}};
    scan_slowly(text, length, &want.scan);
    scanner(text, length, &got.scan);
    require(got.scan.count == want.scan.count && got.scan.line_breaks == want.scan.line_breaks);
    require(got.scan.least == want.scan.least && got.scan.most == want.scan.most);
    require(memcmp(got.values, want.values, want.scan.count * sizeof(uint32_t)) == 0);
    require(memcmp(got.ends, want.ends, want.scan.count * sizeof(uint32_t)) == 0);
}

static void append_random_token(GString *text, GRand *rand, uint32_t longest)
{
    static const char *const gaps[] = {" ", " ", "\n", "\r\n", "\r", "\t", ", ", ";", "\n\n"};
    static const char *const spoilers[] = {"0",    "-",    "x", "/",         ":",
                                           "\xB1", "\xA0", "#", "1234567890"};
    if (random_below(rand, 80) == 0)
        g_string_append(text, spoilers[random_below(rand, G_N_ELEMENTS(spoilers))]);
    const uint32_t digits = 1 + random_below(rand, longest);
    for (uint32_t i = 0; i < digits; i++)
        g_string_append_c(text, (char)('9' - random_below(rand, i || digits == 1 ? 10 : 9)));
    g_string_append(text, gaps[random_below(rand, G_N_ELEMENTS(gaps))]);
}

/* Every length cuts the text, and every indent moves it against the 64-byte vectors. */
static void try_at_every_boundary(void (*scanner)(const char *, size_t, Scan *))
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (uint32_t round = 0; round < 640; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%*s", SCAN_PADDING + (int)round % 64, "");
        while (text->len < SCAN_PADDING + LONGEST + SCAN_PADDING)
            append_random_token(text, rand, 1 + round % 9);
        for (size_t length = 0; length <= LONGEST; length++)
            expect_same(scanner, text->str + SCAN_PADDING, length);
    }
}

START_TEST(portable_scan_meets_the_definition)
{
    try_at_every_boundary(scan_numbers_portable);
}
END_TEST

START_TEST(fastest_scan_meets_the_definition)
{
    try_at_every_boundary(scan_numbers);
}
END_TEST

SUITE(portable_scan_meets_the_definition, fastest_scan_meets_the_definition)
