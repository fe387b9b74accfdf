#include "io/expect.h"
#include "support/support.h"

#include <inttypes.h>

static void list_token(GString *list, Token token)
{
    g_string_append_printf(list, "%.*s@%" PRIu64 ":%" PRIu64 " ", (int)token.text.length,
                           token.text.bytes, token.place.line, token.place.column);
}

/* Every token with its place, then the error if there is one. `most` 0 avoids the fast path. */
static char *list_tokens(Text text, size_t block_bytes, size_t most)
{
    g_auto(Tokenizer) tokenizer = {0};
    g_autoptr(GError) error = NULL;
    GString *list = g_string_new(NULL);
    tokenizer_init(&tokenizer, source_of_text("in", text), block_bytes, &NO_MONITOR);
    NumberRun run;
    Token token;
    while (tokenizer_numbers(&tokenizer, most, &run, &error)) {
        for (size_t i = 0; i < run.count; i++) {
            token = tokenizer_token_in_run(&tokenizer, i);
            int64_t value = -1;
            require(parse_integer(token.text, &value) && value == run.values[i]);
            list_token(list, token);
        }
        if (!tokenizer_next(&tokenizer, &token, &error) || !token.text.bytes)
            break;
        list_token(list, token);
    }
    g_string_append(list, error ? error->message : "");
    return g_string_free(list, FALSE);
}

static void expect_tokens(Text text, const char *want)
{
    static const size_t mosts[] = {0, 2, SIZE_MAX};
    for (size_t block_bytes = 8; block_bytes < text.length + 20; block_bytes++) {
        for (size_t i = 0; i < G_N_ELEMENTS(mosts); i++) {
            g_autofree char *got = list_tokens(text, block_bytes, mosts[i]);
            if (!g_str_equal(got, want))
                ck_abort_msg("blocks of %zu: '%s', not '%s'", block_bytes, got, want);
        }
    }
}

#define BYTES(literal) ((Text){literal, sizeof(literal) - 1})

START_TEST(places_count_lines_and_characters)
{
    expect_tokens(BYTES("1 22\r\n333\r4\n\n 5"), "1@1:1 22@1:3 333@2:1 4@3:1 5@5:2 ");
    expect_tokens(BYTES("\xEF\xBB\xBFZo\xC3\xAB\xC2\xA0"
                        "7 8 \xF0\x9F\x98\x80 9\n"),
                  "Zo\xC3\xAB@1:1 7@1:5 8@1:7 \xF0\x9F\x98\x80@1:9 9@1:11 ");
}
END_TEST

START_TEST(gaps_comments_and_quotes_vanish)
{
    expect_tokens(BYTES("# 1 2\n\"3\",4;\t5 #6\r7\xA0"
                        "a#b\x1A"),
                  "3@2:1 4@2:5 5@2:8 7@3:1 a#b@3:3 ");
}
END_TEST

START_TEST(utf16_reads_like_utf8)
{
    const char *want = "12@1:1 \xF0\x9F\x98\x80@2:1 ";
    expect_tokens(BYTES("\xFF\xFE"
                        "1\0"
                        "2\0\r\0\n\0\x3D\xD8\x00\xDE"),
                  want);
    expect_tokens(BYTES("\xFE\xFF\0"
                        "1\0"
                        "2\0\n\xD8\x3D\xDE\x00"),
                  want);
    expect_tokens(BYTES("1\0"
                        "2\0\n\0\x3D\xD8\x00\xDE"),
                  want);
}
END_TEST

START_TEST(stray_bytes_are_windows_1252)
{
    expect_tokens(BYTES("caf\xE9 caf\xC3\xA9 \x80\xC3\xA9\x81 1"),
                  "caf\xC3\xA9@1:1 caf\xC3\xA9@1:6 \xE2\x82\xAC\xC3\xA9\xC2\x81@1:11 1@1:15 ");
}
END_TEST

START_TEST(binary_data_is_refused_at_its_place)
{
    expect_tokens(BYTES("1 2\n34\0 5"),
                  "1@1:1 2@1:3 in:2:3: found binary data (byte 0x00), expected text");
    expect_tokens(BYTES("\xFF\xFE"
                        "1\0 \0\x00\xD8"),
                  "1@1:1 in:1:3: found binary data (byte 0x00), expected text");
}
END_TEST

START_TEST(block_size_and_path_never_matter)
{
    static const char *const parts[] = {"1", "23", "0", "45678901", " ",           " ", "\n", "\r",
                                        ",", "x",  "#", "\xC3\xAB", "\xE2\x80\xAF"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int round = 0; round < 150; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        while (text->len < 90)
            g_string_append(text, parts[random_below(rand, G_N_ELEMENTS(parts))]);
        g_autofree char *want = list_tokens(text_of(text->str), BLOCK_BYTES, 0);
        expect_tokens(text_of(text->str), want);
    }
}
END_TEST

START_TEST(endless_words_are_refused)
{
    g_autofree char *word = g_strnfill(2 * MAX_TOKEN_LENGTH, '7');
    g_autofree char *got = list_tokens(text_of(word), BLOCK_BYTES, SIZE_MAX);
    assert_contains(got, "in:1:1: found a word that is longer than the limit");
}
END_TEST

START_TEST(integers_parse_or_are_refused)
{
    int64_t value = 0;
    ck_assert(parse_integer(text_of("-007"), &value) && value == -7);
    ck_assert(parse_integer(text_of("+12.00"), &value) && value == 12);
    ck_assert(parse_integer(text_of("9223372036854775807"), &value) && value == INT64_MAX);
    static const char *const refused[] = {
        "", "-", ".0", "1.000", "4.5", "1e3", "9223372036854775808"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        ck_assert_msg(!parse_integer(text_of(refused[i]), &value), "took '%s'", refused[i]);
}
END_TEST

SUITE(places_count_lines_and_characters, gaps_comments_and_quotes_vanish, utf16_reads_like_utf8,
      stray_bytes_are_windows_1252, binary_data_is_refused_at_its_place,
      block_size_and_path_never_matter, endless_words_are_refused, integers_parse_or_are_refused)
