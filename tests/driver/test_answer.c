/* gridrec/answer.h: each entry point, with each array's allocation failing in turn. The Python
 * package's tests compare every field with the commands' JSON. */
#include "support/support.h"

#include <errno.h>
#include <gridrec/gridrec.h>

enum { CALLS = 12 };

static const uint32_t LADDER[] = {0, 1, 1, 2, 3, 4, 4, 5, 0, 3, 1, 4, 2, 5};
static const uint32_t PIECES[] = {0, 0, 0, 7, 0, 7, 0, 0, 0, 0, 0, 9};
static const uint32_t BOARD[] = {0, 1, 1, 0, 0, 2, 3, 0, 4, 2, 3, 5, 4, 6, 6, 5};
static const uint32_t QUADS[] = {0, 1, 4, 3, 1, 2, 5, 4, 3, 4, 7, 6};
static const double SPOTS[] = {0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1, 0, 2, 1, 2, 2, 2};
static const double NODES[] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 1, 0,
                               1, 1, 0, 2, 1, 0, 0, 2, 0, 1, 2, 0};

#define OPTIONS(...) ((const char *[]){__VA_ARGS__, NULL})

static GridrecAnswer *solve_string(const char *command, const char *text,
                                   const char *const *options, GError **error)
{
    return gridrec_solve_text(command, "in", text, strlen(text), options, NULL, error);
}

static GridrecAnswer *call(size_t which, GError **error)
{
    switch (which) {
    case 0:
        return gridrec_solve_graph(LADDER, 7, 6, OPTIONS("a", "b", "c", "d", "e", "a"),
                                   OPTIONS("repair"), NULL, error);
    case 1:
        return solve_string("recover", "a b\nb c\nc a\n", OPTIONS("lattice=square", "no-wrap"),
                            error);
    case 2:
        return gridrec_solve_points(SPOTS, 9, 2, NULL, NULL, error);
    case 3:
        return solve_string("points", "x,y\n0,0\n1,0\n2,0\n", NULL, error);
    case 4:
        return gridrec_solve_mesh(QUADS, 3, 4, NODES, 8, OPTIONS("weld=0.1"), NULL, error);
    case 5:
        return gridrec_solve_puzzle("jigsaw", PIECES, 2, 4, OPTIONS("all"), NULL, error);
    case 6:
        return gridrec_solve_puzzle("jigsaw", PIECES, 3, 4, OPTIONS("partial"), NULL, error);
    case 7:
        return gridrec_solve_puzzle("jigsaw", PIECES, 3, 4, NULL, NULL, error);
    case 8:
        return gridrec_solve_puzzle("jigsaw", PIECES, 2, 4, OPTIONS("flips", "partial"), NULL,
                                    error);
    case 9:
        return gridrec_solve_puzzle("ninja", (uint32_t[]){1, 3, 3, 2, 2, 4, 4, 1}, 4, 2, NULL, NULL,
                                    error);
    case 10:
        return gridrec_solve_puzzle("domino", BOARD, 4, 4, OPTIONS("all"), NULL, error);
    default:
        return gridrec_solve_file("domino", TEST_DATA "/domino/slowest.in", NULL, NULL, error);
    }
}

/* All that can be asked of an answer, as one text. NULL if anything fails. */
static char *describe(size_t which, GError **error)
{
    g_autoptr(GridrecAnswer) answer = call(which, error);
    if (!answer)
        return NULL;
    const GError *verdict = gridrec_answer_verdict(answer);
    g_autoptr(GString) text = g_string_new(verdict ? verdict->message : "");
    for (GridrecField field = 0; field <= GRIDREC_FIELD_BONDS; field++) {
        g_autoptr(GridrecTable) table = gridrec_answer_table(answer, field, error);
        if (!table)
            return NULL;
        for (size_t i = 0; i < table->rows * table->columns; i++)
            g_string_append_printf(text, " %s:%g", table->strings ? table->strings[i] : "",
                                   table->reals      ? table->reals[i]
                                   : table->integers ? (double)table->integers[i]
                                                     : 0);
    }
    if (verdict && which == 7)
        return g_strdup(text->str);
    g_autoptr(GBytes) picture = gridrec_answer_write(answer, "svg", error);
    return picture ? g_strdup_printf("%s %u", text->str, g_bytes_hash(picture)) : NULL;
}

START_TEST(an_answer_is_whole_or_an_error)
{
    for (size_t which = 0; which < CALLS; which++) {
        g_autofree char *want = describe(which, NULL);
        ck_assert_msg(want, "call %zu", which);
        for (size_t allocation = 1, is_reached = can_fail_allocations(); is_reached; allocation++) {
            g_autoptr(GError) error = NULL;
            fail_allocation(allocation);
            g_autofree char *got = describe(which, &error);
            is_reached = fail_allocation(0) == 0;
            ck_assert_msg(
                got ? g_str_equal(got, want) : is_reached && error->code == GRIDREC_ERROR_SYSTEM,
                "call %zu, allocation %zu: %s", which, allocation, got ? got : error->message);
        }
    }
}
END_TEST

START_TEST(a_graph_comes_back_as_it_was_read)
{
    g_autoptr(GridrecAnswer) answer =
        solve_string("recover", "7 5\n5 x\n5 7\n", OPTIONS("no-header"), NULL);
    g_autoptr(GridrecTable) edges = gridrec_answer_table(answer, GRIDREC_FIELD_EDGES, NULL);
    g_autoptr(GridrecTable) numbers = gridrec_answer_table(answer, GRIDREC_FIELD_NUMBERS, NULL);
    g_autoptr(GridrecTable) foreign = gridrec_answer_table(answer, GRIDREC_FIELD_NODES, NULL);
    g_clear_pointer(&answer, gridrec_answer_free);
    ck_assert(edges->rows == 2 && edges->columns == 2 && numbers->rows == 3 && foreign->rows == 0);
    ck_assert(memcmp(edges->integers, (int64_t[]){0, 1, 0, 2}, 4 * sizeof(int64_t)) == 0);
    ck_assert(memcmp(numbers->integers, (int64_t[]){5, 7, -1}, 3 * sizeof(int64_t)) == 0);
}
END_TEST

START_TEST(points_have_spacings_models_fits_and_wells)
{
    g_autoptr(GridrecAnswer) answer =
        solve_string("points", "0 0\n2 0\n4 0\n0 3\n2 3\n4 3\n0 6\n2 6\n4 6\n31 17\n", NULL, NULL);
    g_autoptr(GridrecTable) spacings = gridrec_answer_table(answer, GRIDREC_FIELD_SPACINGS, NULL);
    g_autoptr(GridrecTable) models = gridrec_answer_table(answer, GRIDREC_FIELD_MODELS, NULL);
    g_autoptr(GridrecTable) fitted = gridrec_answer_table(answer, GRIDREC_FIELD_FITTED, NULL);
    g_autoptr(GridrecTable) wells = gridrec_answer_table(answer, GRIDREC_FIELD_WELLS, NULL);
    require(spacings->rows == 1 && fitted->rows == 10 && fitted->columns == 3);
    require(spacings->reals[0] == 3 && spacings->reals[1] == 2 && spacings->reals[2] == 0);
    ck_assert_str_eq(models->strings[0], "affine");
    ck_assert_double_eq_tol(fitted->reals[4 * 3 + 2], 3, 1e-3);
    ck_assert_double_nan(fitted->reals[9 * 3]);
    require(g_str_equal(wells->strings[5], "B3") && !*wells->strings[9]);
}
END_TEST

static void expect_refusal(const void *result, GError **error, const char *message)
{
    ck_assert(!result && g_error_matches(*error, GRIDREC_ERROR, GRIDREC_ERROR_INVALID));
    assert_contains((*error)->message, message);
    g_clear_error(error);
}

START_TEST(bad_calls_are_errors)
{
    GError *error = NULL;
    expect_refusal(solve_string("gen", "", NULL, &error), &error, "found 'gen'");
    expect_refusal(solve_string(NULL, "", NULL, &error), &error, "command");
    expect_refusal(solve_string("mesh", "", OPTIONS("repair"), &error), &error, "'repair'");
    expect_refusal(solve_string("recover", "", OPTIONS("output=x"), &error), &error, "'output'");
    expect_refusal(solve_string("recover", "", OPTIONS("lattice"), &error), &error, "with a value");
    expect_refusal(solve_string("recover", "", OPTIONS("repair=1"), &error), &error, "without a");
    expect_refusal(gridrec_solve_puzzle("mesh", QUADS, 3, 4, NULL, NULL, &error), &error,
                   "problems");
    expect_refusal(gridrec_solve_puzzle("jigsaw", PIECES, 4, 3, NULL, NULL, &error), &error,
                   "3 sides");
    expect_refusal(gridrec_solve_puzzle("ninja", NULL, 4, 2, NULL, NULL, &error), &error,
                   "numbers");
    expect_refusal(gridrec_solve_graph(LADDER, 7, 5, NULL, NULL, NULL, &error), &error, "vertex 5");
    expect_refusal(gridrec_solve_graph(LADDER, 1, 2, OPTIONS("a", "\xFF"), NULL, NULL, &error),
                   &error, "UTF-8");
    g_autoptr(GridrecAnswer) bare = gridrec_solve_mesh(QUADS, 3, 4, NULL, 8, NULL, NULL, NULL);
    expect_refusal(gridrec_answer_write(bare, "npz", &error), &error, "without points");
    expect_refusal(gridrec_answer_write(bare, "dot", &error), &error, "'dot'");
    g_autoptr(GridrecAnswer) refused = call(1, NULL);
    expect_refusal(gridrec_answer_write(refused, "csv", &error), &error, "a verdict");
}
END_TEST

static void expect_output(size_t which, const char *format, const char *start)
{
    g_autoptr(GridrecAnswer) answer = call(which, NULL);
    g_autoptr(GBytes) bytes = gridrec_answer_write(answer, format, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    ck_assert_msg(g_str_has_prefix(text, start), "%s", text);
}

START_TEST(every_format_is_written)
{
    expect_output(2, "csv", "x,y,component,row,column\n0,0,1,0,0\n1,0,1,0,1\n");
    expect_output(5, "text", "1 2\n1 2\n\n1 2\n2 1\n");
    expect_output(7, "text", "impossible\n");
    expect_output(9, "json", "{\"status\": \"solved\", \"shape\": [2, 2], \"crossings\": [[1, 3]");

    g_autoptr(GridrecAnswer) mesh = call(4, NULL);
    g_autoptr(GHashTable) files = gridrec_answer_write_files(mesh, "vtm", "wing.vtm", NULL);
    ck_assert(g_hash_table_size(files) == 3 &&
              g_hash_table_contains(files, "wing_blocks/block_2.vts"));
    GBytes *index = g_hash_table_lookup(files, "wing.vtm");
    ck_assert(g_strstr_len(g_bytes_get_data(index, NULL), (gssize)g_bytes_get_size(index),
                           "\"wing_blocks/block_2.vts\""));
}
END_TEST

START_TEST(an_error_carries_its_cause)
{
    g_autoptr(GError) absent = NULL;
    g_autoptr(GError) malformed = NULL;
    ck_assert(!gridrec_solve_file("ninja", TEST_DATA "/absent", NULL, NULL, &absent));
    ck_assert(!solve_string("ninja", "Broken pipe", NULL, &malformed));
    g_autoptr(GError) copy = g_error_copy(absent);
    ck_assert(gridrec_error_errno(copy) == ENOENT && gridrec_error_errno(malformed) == 0);
}
END_TEST

SUITE(every_format_is_written, an_error_carries_its_cause, an_answer_is_whole_or_an_error,
      a_graph_comes_back_as_it_was_read, points_have_spacings_models_fits_and_wells,
      bad_calls_are_errors)
