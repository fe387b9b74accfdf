/* Typed rows of options, and what holds for the rows of every command. */
#include "support/support.h"

#include "driver/table_options.h"

#include <math.h>

typedef struct {
    bool flag;
    enum { PACE_USUAL, PACE_SLOW, PACE_FAST } pace;
    uint32_t small;
    uint64_t large;
    double amount;
    const char *text;
    Cell size;
    unsigned colour;
} Example;

static const char *const COLOURS[] = {"red", "green", NULL};

static const Option ROWS[] = {
    {"flag", AS_FLAG(Example, flag), .needs_file = true},
    {"slow", AS_MODE(Example, pace, PACE_SLOW)},
    {"fast", AS_MODE(Example, pace, PACE_FAST)},
    {"small", "N", AS_INTEGER(Example, small, 2, 9), .fallback = "5"},
    {"large", "N", AS_INTEGER(Example, large, 0, UINT64_MAX)},
    {"amount", "X", AS_REAL(Example, amount)},
    {"text", "T", AS_TEXT(Example, text)},
    {"size", "HxW", AS_SIZE(Example, size)},
    {"colour", "C", AS_CHOICE(Example, colour, COLOURS)},
    {0},
};

START_TEST(rows_set_their_members)
{
    Example got = {0};
    g_auto(Settings) settings = {0};
    settings_bind(&settings, ROWS, &got);
    ck_assert(got.small == 5 && isnan(got.amount) && got.colour == 2 &&
              !settings_has(&settings, &got.small));
    const char *words[] = {"flag",         "fast",     "fast",
                           "small=3",      "small=09", "large=18446744073709551615",
                           "amount=2.5",   "text=a=b", "size=2X30",
                           "colour=GREEN", NULL};
    ck_assert(settings_take(&settings, words, true, NULL) && settings_has(&settings, &got.small));
    ck_assert(got.flag && got.pace == PACE_FAST && got.small == 9 && got.large == UINT64_MAX);
    ck_assert(got.amount == 2.5 && got.size.row == 2 && got.size.column == 30 && got.colour == 1);
    ck_assert_str_eq(got.text, "a=b");
}
END_TEST

START_TEST(refusals_come_from_the_rows)
{
    static const char *const cases[][3] = {
        {"small=10", NULL, "found '10' after --small, expected a number from 2 to 9"},
        {"amount=-1", NULL, "after --amount, expected a number from 0 up"},
        {"amount=nan", NULL, "after --amount"},
        {"size=3", NULL, "expected a size"},
        {"colour=blue", NULL, "expected one of red, green"},
        {"slow", "fast", "found both --slow and --fast"},
        {"flag", NULL, "for this input"},
        {"text", NULL, "with a value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Example got = {0};
        g_auto(Settings) settings = {0};
        g_autoptr(GError) error = NULL;
        settings_bind(&settings, ROWS, &got);
        ck_assert(!settings_take(&settings, (const char *[]){cases[i][0], cases[i][1], NULL}, false,
                                 &error));
        assert_contains(error->message, cases[i][2]);
    }
}
END_TEST

START_TEST(columns_are_few_and_different)
{
    const char *names[MAX_CHOSEN_COLUMNS + 1];
    char good[] = " from , to";
    ck_assert(split_column_names(good, 2, names) && !names[2]);
    ck_assert(g_str_equal(names[0], "from") && g_str_equal(names[1], "to"));
    char bad[][8] = {"a", "a,a", "a,", "a,b,c"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        ck_assert(!split_column_names(bad[i], 2, names));
}
END_TEST

START_TEST(each_command_is_whole)
{
    for (const Command *const *command = COMMANDS; *command; command++) {
        g_auto(Run) run = {0};
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        run_init(&run, *command);
        ck_assert((*command)->read && (*command)->solve);
        ck_assert(format_named(*command, "TEXT") == (*command)->formats &&
                  run_configure(&run, NULL));
        for (size_t i = 0; i < run.settings.count; i++) {
            const Option *row = run.settings.items[i].row;
            ck_assert(row->help && g_hash_table_add(names, (void *)row->name));
            ck_assert(!row->placeholder == (row->type == OPTION_FLAG || row->type == OPTION_MODE));
        }
    }
}
END_TEST

SUITE(rows_set_their_members, refusals_come_from_the_rows, columns_are_few_and_different,
      each_command_is_whole)
