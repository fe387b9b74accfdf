#include "domino/domino.h"
#include "support/support.h"

#include <gridrec/puzzles.h>

/* `rows` are separated by '/'. */
static Answer solve_rows(const char *rows)
{
    g_auto(GStrv) lines = g_strsplit(rows, "/", -1);
    g_autofree char *body = g_strjoinv("\n", lines);
    g_autofree char *input =
        g_strdup_printf("%u %zu\n%s\n", g_strv_length(lines), strlen(lines[0]), body);
    return solve_text(&DOMINO_COMMAND, input);
}

static void expect_filling(const char *board, const char *printed)
{
    g_autofree char *filling = g_strdup(printed);
    const size_t stride = strcspn(board, "/") + 1;
    bool is_used[7][7] = {0};
    require(strlen(filling) == strlen(board) + 1);
    for (size_t i = 0; board[i]; i++) {
        const char *half = g_ascii_isalpha(board[i]) ? strchr(board + i + 1, board[i]) : NULL;
        require(g_ascii_isalpha(board[i]) == (filling[i] >= '0' && filling[i] <= '6'));
        if (!half)
            continue;
        const int a = filling[i] - '0';
        const int b = filling[half - board] - '0';
        require(!is_used[a][b]);
        is_used[a][b] = is_used[b][a] = true;
    }
    for (char *cell = filling; *cell; cell++) {
        if (!g_ascii_isdigit(*cell))
            continue;
        require(cell[1] == *cell && cell[stride] == *cell && cell[stride + 1] == *cell);
        cell[1] = cell[stride] = cell[stride + 1] = '.';
    }
}

START_TEST(the_whole_census_holds)
{
    g_autofree char *census = read_data("domino/census.txt");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(census), "\n", -1);
    size_t solvable = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, " ", 2);
        g_auto(Answer) outcome = solve_rows(fields[1]);
        if (g_str_equal(fields[0], "0")) {
            ck_assert_int_eq(outcome.code, GRIDREC_ERROR_NO_SOLUTION);
            continue;
        }
        g_auto(GStrv) printed = g_strsplit(outcome.out, "\n", 2);
        ck_assert_str_eq(printed[0], fields[0]);
        expect_filling(fields[1], printed[1]);
        solvable++;
    }
    ck_assert_uint_eq(solvable, 859);
}
END_TEST

START_TEST(faults_and_reasons_are_named)
{
    static const char *const cases[][2] = {
        {"aabbccddeeffgghhiijjkkllmmnnooppqqrrssttuuvvwwxxyyzzAABB",
         "does not split into 2x2 squares"},
        {"abcdefghijklmnopqrstuvwxyzAB/abcdefghijklmnopqrstuvwxyzAB", "lie in the same square"},
        {"aab/.b.", "in:3:2: found chip 'b' again, expected it next to its other half"},
        {"aa/a.", "in:3:1: found chip 'a' a third time"},
        {"aa/.b", "in:3:2: found chip 'b' on one cell"},
        {"aa/b?", "in:3:2: found '?'"},
        {"aa/bb", "found 2 chips"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Answer) outcome = solve_rows(cases[i][0]);
        assert_contains(outcome.message, cases[i][1]);
    }
}
END_TEST

START_TEST(the_library_counts_from_memory)
{
    const char *sample = ".aabbcc..defghi.kdefghijklmnopqj.lmnopq..rstuvw.xrstuvwyxzzAABBy";
    uint32_t cells[64];
    for (size_t i = 0; i < 64; i++)
        cells[i] = sample[i] == '.' ? 0 : (uint32_t)sample[i] * 1000;
    g_autofree char *count = gridrec_domino_count(cells, 8, 8, NULL, NULL);
    ck_assert_str_eq(count, "10080");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(gridrec_domino_count(cells, 7, 8, NULL, &error));
    ck_assert_int_eq(error->code, GRIDREC_ERROR_INVALID);
}
END_TEST

SUITE(the_whole_census_holds, faults_and_reasons_are_named, the_library_counts_from_memory)
