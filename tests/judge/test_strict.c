#include "judge/strict.h"
#include "support/support.h"

typedef struct {
    Strict reader;
    Ruling ruling;
    char *text;
} Reading;

static Reading *reading_new(const char *text, bool is_strict)
{
    Reading *reading = g_new0(Reading, 1);
    reading->text = g_strdup(text);
    FILE *file = fmemopen(reading->text, strlen(text), "r");
    require(file);
    strict_init(&reading->reader, file, "t", is_strict, &reading->ruling);
    return reading;
}

static void reading_free(Reading *reading)
{
    fclose(reading->reader.file);
    g_free(reading->text);
    g_free(reading);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

/* The file should be one line with two numbers from 0 to 99. */
static Ruling read_pair(const char *text, bool is_strict)
{
    g_autoptr(Reading) reading = reading_new(text, is_strict);
    Strict *reader = &reading->reader;
    long value = 0;
    const bool is_read = strict_number(reader, "a", 0, 99, &value) && strict_gap(reader, false) &&
                         strict_number(reader, "b", 0, 99, &value) && strict_gap(reader, true) &&
                         strict_end(reader);
    require(is_read == (reading->ruling.verdict == ACCEPTED));
    return reading->ruling;
}

START_TEST(a_fault_has_a_verdict_and_a_place)
{
    static const struct {
        const char *text;
        Verdict verdict;
        const char *message;
    } cases[] = {
        {"0 99\n", ACCEPTED, ""},
        {"1 100\n", WRONG_ANSWER, "t:1:3: found 100, expected b from 0 to 99"},
        {"01 2\n", UNREADABLE, "t:1:1: found '01', expected a"},
        {"1 -2\n", UNREADABLE, "t:1:3: found '-2', expected b"},
        {"1  2\n", UNREADABLE, "t:1:3: found a space, expected b"},
        {"1 2\r\n", UNREADABLE, "t:1:4: found a carriage return, expected a newline"},
        {"1 2", UNREADABLE, "t:1:4: found the end of the file, expected a newline"},
        {"1 2\n\x1B", UNREADABLE, "t:2:1: found '\\x1B', expected the end of the file"},
        {"9999999999999999999", UNREADABLE, "t:1:1: found '9999999999999999999', expected a"},
        {"abcdefghijklmnopqrstuvwxyz", UNREADABLE,
         "t:1:1: found 'abcdefghijklmnopqrstuvwx...', expected a"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Ruling ruling = read_pair(cases[i].text, true);
        ck_assert_str_eq(ruling.message, cases[i].message);
        ck_assert_int_eq(ruling.verdict, cases[i].verdict);
    }
}
END_TEST

START_TEST(both_ways_of_reading_accept_what_a_pattern_does)
{
    static const char alphabet[] = "0117 \n\r-";
    g_autoptr(GRegex) exact = g_regex_new("\\A(0|[1-9]\\d?) (0|[1-9]\\d?)\\n\\z", 0, 0, NULL);
    g_autoptr(GRegex) loose =
        g_regex_new("\\A\\s*(0|[1-9]\\d?)\\s+(0|[1-9]\\d?)\\s*\\z", 0, 0, NULL);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 400; round++) {
        char text[] = "10 7\n\0";
        for (size_t edits = round % 3; edits > 0; edits--)
            text[random_below(rand, sizeof text - 1)] =
                alphabet[random_below(rand, sizeof alphabet - 1)];
        require((read_pair(text, true).verdict == ACCEPTED) == g_regex_match(exact, text, 0, NULL));
        require((read_pair(text, false).verdict == ACCEPTED) ==
                g_regex_match(loose, text, 0, NULL));
    }
}
END_TEST

START_TEST(a_number_may_straddle_two_buffers)
{
    for (size_t before = 0; before <= 5; before++) {
        g_autofree char *padding = g_strnfill(STRICT_BUFFER - before, '\n');
        g_autofree char *text = g_strconcat(padding, "12345", NULL);
        g_autoptr(Reading) reading = reading_new(text, false);
        long value = 0;
        require(strict_number(&reading->reader, "a", 0, 99999, &value) && value == 12345);
        require(reading->reader.word_line == (long)(STRICT_BUFFER - before) + 1);
        require(strict_end(&reading->reader));
    }
}
END_TEST

START_TEST(a_word_must_fit_with_its_terminator)
{
    g_autoptr(Reading) reading = reading_new("\xEF\xBB\xBFyes maybe", false);
    Strict *reader = &reading->reader;
    char word[4];
    strict_skip_mark(reader);
    require(strict_sees(reader, 'y') && !strict_sees(reader, 'e'));
    require(strict_word(reader, "an answer", word, sizeof word) && g_str_equal(word, "yes"));
    require(!strict_word(reader, "an answer", word, sizeof word));
    require(reading->ruling.verdict == UNREADABLE);
}
END_TEST

START_TEST(the_first_ruling_stands)
{
    g_autoptr(Reading) reading = reading_new("x", true);
    long value = 0;
    require(!strict_wrong(&reading->reader, "fault %d", 1));
    require(!strict_wrong_here(&reading->reader, "fault %d", 2));
    require(!strict_number(&reading->reader, "a", 0, 9, &value) && !strict_end(&reading->reader));
    require(reading->ruling.verdict == WRONG_ANSWER);
    ck_assert_str_eq(reading->ruling.message, "t: fault 1");
}
END_TEST

SUITE(a_fault_has_a_verdict_and_a_place, both_ways_of_reading_accept_what_a_pattern_does,
      a_number_may_straddle_two_buffers, a_word_must_fit_with_its_terminator,
      the_first_ruling_stands)
