#include "io/escape.h"
#include "support/support.h"

START_TEST(tables_match_printf_across_flushes)
{
    enum { ROWS = 7, COLUMNS = 9001 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_autofree uint32_t *items = g_new(uint32_t, ROWS * COLUMNS);
    g_autoptr(GString) want = g_string_new(NULL);
    uint32_t power = 1;
    for (size_t i = 0; i < ROWS * COLUMNS; i++) {
        power = i % 2 ? power : power < 1000000000 ? power * 10 : 1;
        items[i] = i < 40 ? power - i % 2 : g_rand_int(rand) >> random_below(rand, 32);
        g_string_append_printf(want, "%u%c", items[i], (i + 1) % COLUMNS ? ' ' : '\n');
    }
    g_autoptr(GString) got = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(got);
    write_table(writer, (NumberTable){items, ROWS, COLUMNS, 0, UINT32_MAX});
    ck_assert(writer_flush(writer, NULL));
    ck_assert(g_string_equal(got, want));
}
END_TEST

static void expect_escaped(void (*escape)(Writer *, Text), const char *text, const char *want)
{
    g_autoptr(GString) got = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(got);
    escape(writer, text_of(text));
    writer_flush(writer, NULL);
    ck_assert_str_eq(got->str, want);
}

START_TEST(text_stays_text)
{
    expect_escaped(write_json_string, "a\"\\\n\xEB", "\"a\\\"\\\\\\u000A\xC3\xAB\"");
    expect_escaped(write_xml_text, "<a b='&'>\x1B", "&#60;a b=&#39;&#38;&#39;&#62;\\u001B");
    const Excerpt shown = excerpt(text_of("\x1B[2J\xE2\x80\xAE"));
    ck_assert_str_eq(shown.string, "\\u001B[2J\\u202E");
}
END_TEST

START_TEST(a_failed_write_sticks)
{
    g_autofree Writer *writer = writer_to_descriptor("nowhere", -1);
    g_autoptr(GError) error = NULL;
    write_string(writer, "x");
    ck_assert(!writer_flush(writer, NULL));
    ck_assert(!writer_flush(writer, &error));
    assert_contains(error->message, "cannot write nowhere");
}
END_TEST

SUITE(tables_match_printf_across_flushes, text_stays_text, a_failed_write_sticks)
