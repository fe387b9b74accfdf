#include "support/support.h"

enum { GENEROUS_SECONDS = 600 };

const Monitor NO_MONITOR = {0};

int run_suite(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    for (; *tests; tests++) {
        /* A case for each test, so that CK_RUN_CASE can pick one. */
        TCase *one = tcase_create((*tests)->name);
        tcase_set_timeout(one, GENEROUS_SECONDS);
        tcase_add_test(one, *tests);
        suite_add_tcase(suite, one);
    }

    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}

void answer_clear(Answer *outcome)
{
    g_free(outcome->out);
    g_free(outcome->message);
}

Answer solve_text(const Command *command, const char *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GridrecAnswer) answer =
        gridrec_solve_text(command->name, "in", input, strlen(input), NULL, NULL, &error);
    if (!answer_solution(answer, &error))
        return (Answer){g_strdup(""), error->code, g_strdup(error->message)};
    g_autoptr(GBytes) text = gridrec_answer_write(answer, "text", NULL);
    return (Answer){g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text)), 0,
                    g_strdup("")};
}

char *read_data(const char *path)
{
    g_autofree char *full = g_build_filename(TEST_DATA, path, NULL);
    char *contents = NULL;
    ck_assert_msg(g_file_get_contents(full, &contents, NULL, NULL), "cannot read %s", full);
    return contents;
}

uint32_t random_below(GRand *rand, size_t end)
{
    return (uint32_t)g_rand_int_range(rand, 0, (gint32)end);
}

uint32_t *random_order(GRand *rand, size_t count)
{
    uint32_t *numbers = g_new0(uint32_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        const size_t other = random_below(rand, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = (uint32_t)i + 1;
    }
    return numbers;
}
