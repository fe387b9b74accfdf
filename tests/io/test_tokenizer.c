#include "io/expect.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>

static void list_token(GString *list, Token token)
{
    g_string_append_printf(list, "%.*s@%" PRIu64 ":%" PRIu64 " ", (int)token.text.length,
                           token.text.bytes, token.place.line, token.place.column);
}

/* Every token with its place, then the error if there is one. `most` 0 avoids the fast path. */
static char *list_tokens(Source source, size_t block_bytes, size_t most)
{
    g_auto(Tokenizer) tokenizer = {0};
    g_autoptr(GError) error = NULL;
    GString *list = g_string_new(NULL);
    tokenizer_init(&tokenizer, source, block_bytes, &NO_MONITOR);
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

static void expect_decoded(const char *encoding, Text text, const char *want)
{
    Source source = source_of_text("in", text);
    source.encoding = encoding;
    static const size_t mosts[] = {0, 2, SIZE_MAX};
    for (size_t block_bytes = 8; block_bytes < text.length + 20; block_bytes++) {
        for (size_t i = 0; i < G_N_ELEMENTS(mosts); i++) {
            g_autofree char *got = list_tokens(source, block_bytes, mosts[i]);
            if (!g_str_equal(got, want))
                ck_abort_msg("blocks of %zu: '%s', not '%s'", block_bytes, got, want);
        }
    }
}

static void expect_tokens(Text text, const char *want)
{
    expect_decoded(NULL, text, want);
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
    expect_tokens(BYTES("# 1 2\n\"3\",4;\t5 #6\r7\xC2\xA0"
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
    expect_decoded("UTF-16LE",
                   BYTES("1\0"
                         "2\0\n\0\x3D\xD8\x00\xDE"),
                   want);
}
END_TEST

#define NOT_VALID(how) \
    "which is not valid in the " how "; state the file's with --encoding, such as windows-1252"

START_TEST(only_names_must_be_valid)
{
    expect_tokens(BYTES("# caf\xE9 \xF0\x9F\n1 caf\xC3\xA9 caf\xE9 2"),
                  "1@2:1 café@2:3 in:2:8: found 'caf\uFFFD', " NOT_VALID("encoding UTF-8"));
    expect_decoded("Shift_JIS", BYTES("# \x81 \xFF\x81\n1 \x95\x5C"), "1@2:1 表@2:3 ");
}
END_TEST

START_TEST(stated_encodings_decode_across_blocks)
{
    static const char *const encodings[] = {"Shift_JIS", "EUC-JP",   "ISO-2022-JP",
                                            "GB18030",   "UTF-16BE", "UTF-32LE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert("表ソ 12\r\n# 日本\nx日本語表 3 語", -1, encodings[i],
                                           "UTF-8", NULL, &length, NULL);
        require(bytes);
        expect_decoded(encodings[i], (Text){bytes, length},
                       "表ソ@1:1 12@1:4 x日本語表@3:1 3@3:7 語@3:9 ");
    }
    /* This decoder holds each letter back, in case an accent follows. */
    expect_decoded("windows-1258", BYTES("abcdefg caf\xE9"), "abcdefg@1:1 café@1:9 ");
}
END_TEST

START_TEST(cut_off_characters_are_refused)
{
    expect_tokens(BYTES("12345 a\xC3"),
                  "12345@1:1 in:1:7: found 'a\uFFFD', " NOT_VALID("encoding UTF-8"));
    expect_decoded("Shift_JIS", BYTES("12345 a\x95"),
                   "12345@1:1 in:1:7: found 'a\uFFFD', " NOT_VALID("stated encoding"));
    expect_decoded("UTF-16LE", BYTES("a\0 \0b\0c"),
                   "a@1:1 in:1:4: found binary data (byte 0x00), expected text");
}
END_TEST

/* A file, unlike memory, reaches the decoder in steps, which split characters. */
START_TEST(long_files_decode_whole)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (text->len < 200000)
        g_string_append(text, "\x95\x5C\x83\x5C ");
    FILE *file = tmpfile();
    require(file && fputs(text->str, file) >= 0 && fseek(file, 0, SEEK_SET) == 0);
    Source sources[] = {source_of_text("in", text_in(text)),
                        source_of_descriptor("in", fileno(file))};
    sources[0].encoding = sources[1].encoding = "Shift_JIS";
    g_autofree char *want = list_tokens(sources[0], BLOCK_BYTES, 0);
    g_autofree char *got = list_tokens(sources[1], 101, 0);
    ck_assert(g_str_equal(got, want) && g_str_has_suffix(got, "表ソ@1:119998 "));
    require(fclose(file) == 0);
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
        g_autofree char *want = list_tokens(source_of_text("in", text_in(text)), BLOCK_BYTES, 0);
        expect_tokens(text_of(text->str), want);
    }
}
END_TEST

START_TEST(endless_words_are_refused)
{
    g_autofree char *word = g_strnfill(2 * MAX_TOKEN_LENGTH, '7');
    g_autofree char *got = list_tokens(source_of_text("in", text_of(word)), BLOCK_BYTES, SIZE_MAX);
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
      only_names_must_be_valid, stated_encodings_decode_across_blocks,
      cut_off_characters_are_refused, long_files_decode_whole, binary_data_is_refused_at_its_place,
      block_size_and_path_never_matter, endless_words_are_refused, integers_parse_or_are_refused)
