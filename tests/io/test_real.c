#include "base/random.h"
#include "io/real.h"
#include "support/support.h"

#include <math.h>

static bool is_same(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

static char *spell(double value)
{
    GString *text = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(text);
    write_real(writer, value);
    writer_flush(writer, NULL);
    return g_string_free(text, FALSE);
}

START_TEST(reals_agree_with_strtod_to_the_last_bit)
{
    Random random = {1};
    for (int round = 0; round < 200000; round++) {
        const double scale =
            pow(10, (int)random_up_to(&random, round % 8 ? 34 : 600) - (round % 8 ? 14 : 300));
        const double value = ((double)(random_next(&random) >> 11) / 0x1p52 - 1) * scale;
        g_autofree char *ours = spell(value);
        require(is_same(g_ascii_strtod(ours, NULL), value));
        g_autofree char *typed =
            g_strdup_printf(round % 2 ? "%.*e" : "%.*g", (int)random_up_to(&random, 21), value);
        double parsed = 0;
        require(parse_real(text_of(typed), &parsed) &&
                is_same(parsed, g_ascii_strtod(typed, NULL)));
    }
}
END_TEST

START_TEST(short_numbers_stay_short)
{
    static const char *const numbers[] = {"0", "-0", "1", "0.1", "-120", "0.000125", "999.999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_autofree char *ours = spell(g_ascii_strtod(numbers[i], NULL));
        ck_assert_str_eq(ours, numbers[i]);
    }
    static const char *const refused[] = {"", "-", ".", "1,5", "1e", "0x10", "1.2.3"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        ck_assert_msg(!parse_real(text_of(refused[i]), &(double){0}), "took '%s'", refused[i]);
}
END_TEST

SUITE(reals_agree_with_strtod_to_the_last_bit, short_numbers_stay_short)
