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

Answer solve_text(const Problem *problem, const char *input)
{
    g_auto(Tokenizer) tokenizer = {0};
    g_autoptr(GError) error = NULL;
    GString *out = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(out);
    tokenizer_init(&tokenizer, source_of_text("in", text_of(input)), BLOCK_BYTES, &NO_MONITOR);
    const Job job = {.input = &tokenizer, .output = writer, .monitor = &NO_MONITOR};
    const bool has_answered = problem->answer(&job, &error);
    require(has_answered == !error);
    writer_flush(writer, NULL);
    return (Answer){g_string_free(out, FALSE), error ? error->code : 0,
                    g_strdup(error ? error->message : "")};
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
