#include "base/cores.h"
#include "support/support.h"

enum { TASKS = 500 };

typedef struct {
    Team *team;
    size_t log[TASKS], logged;
} Turns;

static void log_in_turn(void *data, size_t index)
{
    Turns *turns = data;
    /* Longer than the others stay awake. */
    if (index % 100 == 0)
        g_usleep(2000);
    team_begin_turn(turns->team, index);
    turns->log[turns->logged++] = index;
    team_end_turn(turns->team);
}

START_TEST(tasks_take_their_turns_in_order)
{
    for (uint32_t threads = 1; threads <= MAX_TEAM + 1; threads++) {
        g_auto(Team) team = {.threads = threads};
        for (size_t count = 0; count <= TASKS; count = 7 * count + 1) {
            Turns turns = {.team = &team};
            team_run(&team, count, log_in_turn, &turns);
            require(turns.logged == count);
            for (size_t i = 0; i < count; i++)
                require(turns.log[i] == i);
        }
        require(team.helper_count == MIN(threads, MAX_TEAM) - 1);
    }
}
END_TEST

static void count_visits(const void *data, size_t begin, size_t end)
{
    uint8_t *const *visits = data;
    for (size_t i = begin; i < end; i++)
        (*visits)[i]++;
}

START_TEST(ranges_cover_each_item_once)
{
    g_auto(Team) team = {.threads = 3};
    for (size_t count = 0; count < 300; count++) {
        g_autofree uint8_t *visits = g_new0(uint8_t, count + 1);
        team_run_ranges(&team, count, 1 + count % 7, count_visits, &visits);
        for (size_t i = 0; i <= count; i++)
            require(visits[i] == (i < count));
    }
}
END_TEST

START_TEST(the_tightest_quota_counts)
{
    static const char root[] = TEST_DATA "/cgroup";
    ck_assert_uint_eq(count_quota_cores(root, "/"), UINT32_MAX);
    ck_assert_uint_eq(count_quota_cores(root, "/absent"), UINT32_MAX);
    ck_assert_uint_eq(count_quota_cores(root, "/outer"), 3);
    ck_assert_uint_eq(count_quota_cores(root, "/outer/loose"), 3);
    ck_assert_uint_eq(count_quota_cores(root, "/outer/version1"), 1);
}
END_TEST

START_TEST(a_moved_thread_keeps_all_its_cores)
{
    const uint32_t cores = count_usable_cores();
    for (size_t steps = 1; steps <= MAX_TEAM; steps++) {
        move_past_core(current_core(), steps);
        ck_assert_uint_eq(count_usable_cores(), cores);
    }
}
END_TEST

SUITE(tasks_take_their_turns_in_order, ranges_cover_each_item_once, the_tightest_quota_counts,
      a_moved_thread_keeps_all_its_cores)
