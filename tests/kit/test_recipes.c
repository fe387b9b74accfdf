/* The generators, the solvers and the checkers agree. */
#include "support/support.h"

#include "kit/kit.h"

static void check_kind(const Command *problem, const Kind *kind)
{
    const Recipe recipe = {kind, 7, kind->least};
    g_autoptr(GString) input = cook_recipe(problem->kit, recipe, NULL);
    g_autoptr(GString) again = cook_recipe(problem->kit, recipe, NULL);
    ck_assert(g_string_equal(input, again));
    g_auto(Answer) answer = solve_text(problem, input->str);
    g_autoptr(GString) output = g_string_new(answer.code ? problem->unsolvable_answer : answer.out);
    ck_assert_msg(check_texts(problem->kit->judge, input, output).verdict == ACCEPTED, "%s",
                  kind->name);
    g_string_append(output, "1\n");
    ck_assert_msg(check_texts(problem->kit->judge, input, output).verdict != ACCEPTED, "%s",
                  kind->name);
}

START_TEST(each_kind_is_solved_and_accepted)
{
    for (const Command *const *problem = COMMANDS; *problem; problem++)
        for (size_t i = 0; (*problem)->kit && i < count_kinds((*problem)->kit); i++)
            if (!(*problem)->kit->kinds[i].is_largest)
                check_kind(*problem, &(*problem)->kit->kinds[i]);
}
END_TEST

SUITE(each_kind_is_solved_and_accepted)
