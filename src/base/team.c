#include "base/team.h"

#include "base/array.h"
#include "base/cores.h"

/* Waking a thread takes longer than most tasks do, so one that waits stays awake this long. */
enum { SPIN_MICROSECONDS = 100, POLLS_PER_YIELD = 200 };

enum { SMALL_PAGE = 4096, RANGES_PER_SHARE = 8 };

typedef bool (*Condition)(const Team *team, size_t value);

static bool poll(const Team *team, Condition holds, size_t value)
{
    for (size_t i = 0; i < POLLS_PER_YIELD; i++) {
        if (holds(team, value))
            return true;
#ifdef __SSE2__
        __builtin_ia32_pause(); /* the thread that it waits for may share its core */
#endif
    }
    return false;
}

static void await(Team *team, Condition holds, size_t value)
{
    for (gint64 bedtime = 0; !poll(team, holds, value);) {
        const gint64 now = g_get_monotonic_time();
        bedtime = bedtime ? bedtime : now + SPIN_MICROSECONDS;
        if (now < bedtime) {
            g_thread_yield();
            continue;
        }
        g_mutex_lock(&team->mutex);
        team->sleepers++;
        if (!holds(team, value))
            g_cond_wait(&team->changed, &team->mutex);
        team->sleepers--;
        g_mutex_unlock(&team->mutex);
    }
}

static void wake_sleepers(Team *team)
{
    if (!team->sleepers)
        return;
    g_mutex_lock(&team->mutex);
    g_cond_broadcast(&team->changed);
    g_mutex_unlock(&team->mutex);
}

static bool has_news(const Team *team, size_t none)
{
    return team->unclaimed != none || team->is_disbanded;
}

static bool has_unfinished(const Team *team, size_t count)
{
    return team->unfinished == count;
}

static bool has_turn(const Team *team, size_t index)
{
    return team->turn == index;
}

/* A claim keeps the loop unfinished, so its fields stay as they are while the task runs. */
static void claim_tasks(Team *team)
{
    for (size_t left = team->unclaimed; left;) {
        if (!atomic_compare_exchange_weak(&team->unclaimed, &left, left - 1))
            continue;
        team->task(team->data, team->count - left);
        if (--team->unfinished == 0)
            wake_sleepers(team);
        left = team->unclaimed;
    }
}

static gpointer help(gpointer data)
{
    Team *team = data;
    move_past_core(team->first_core, ++team->arrivals);
    for (; !team->is_disbanded; await(team, has_news, 0))
        claim_tasks(team);
    return NULL;
}

static void start_helpers(Team *team, size_t count)
{
    if (!team->has_started) {
        team->has_started = true;
        g_mutex_init(&team->mutex);
        g_cond_init(&team->changed);
        team->first_core = current_core();
        team->arrivals = 0;
    }
    while (team->helper_count < count &&
           (team->helpers[team->helper_count] = g_thread_try_new("gridrec-help", help, team, NULL)))
        team->helper_count++;
    /* A helper that was queued on this core must run to leave it. */
    g_thread_yield();
}

void team_clear(Team *team)
{
    if (!team->has_started)
        return;
    team->is_disbanded = true;
    wake_sleepers(team);
    while (team->helper_count)
        g_thread_join(team->helpers[--team->helper_count]);
    g_mutex_clear(&team->mutex);
    g_cond_clear(&team->changed);
    team->has_started = false;
    team->is_disbanded = false;
}

uint32_t team_threads(Team *team)
{
    if (team && !team->threads)
        team->threads = MIN(count_usable_cores(), MAX_THREADS);
    return team ? team->threads : 1;
}

size_t team_shares(Team *team, size_t items, size_t least)
{
    return items / least < 2 ? 1 : MIN(items / least, MIN(team_threads(team), MAX_TEAM));
}

static void post_tasks(Team *team, size_t count, TeamTask task, void *data)
{
    assert(team->unfinished == 0);
    team->task = task;
    team->data = data;
    team->count = count;
    team->unfinished = count;
    team->unclaimed = count;
    wake_sleepers(team);
}

void team_start(Team *team, size_t count, TeamTask task, void *data)
{
    if (!count)
        return;
    start_helpers(team, team_threads(team) - 1);
    post_tasks(team, count, task, data);
}

void team_finish(Team *team)
{
    if (!team)
        return;
    claim_tasks(team);
    await(team, has_unfinished, 0);
    /* Shared loops count on no more tasks at once than team_shares() allows. */
    if (team->helper_count >= MAX_TEAM)
        team_clear(team);
}

void team_run(Team *team, size_t count, TeamTask task, void *data)
{
    if (team)
        atomic_store_explicit(&team->turn, 0, memory_order_relaxed);
    if (team_shares(team, count, 1) == 1) {
        for (size_t index = 0; index < count; index++)
            task(data, index);
        return;
    }
    if (!team->has_started)
        start_helpers(team, MIN(team_threads(team), MAX_TEAM) - 1);
    post_tasks(team, count, task, data);
    team_finish(team);
}

void team_begin_turn(Team *team, size_t index)
{
    if (team)
        await(team, has_turn, index);
}

void team_end_turn(Team *team)
{
    if (team) {
        team->turn++;
        wake_sleepers(team);
    }
}

typedef struct {
    RangeTask task;
    const void *data;
    size_t count, length;
} Ranges;

static void run_range(void *data, size_t index)
{
    const Ranges *ranges = data;
    const size_t begin = index * ranges->length;
    ranges->task(ranges->data, begin, MIN(begin + ranges->length, ranges->count));
}

void team_run_ranges(Team *team, size_t count, size_t least, RangeTask task, const void *data)
{
    const size_t shares = team_shares(team, count, least);
    Ranges ranges = {task, data, count, MAX(least, count / (RANGES_PER_SHARE * shares) + 1)};
    if (shares == 1)
        task(data, 0, count);
    else
        team_run(team, (count + ranges.length - 1) / ranges.length, run_range, &ranges);
}

typedef struct {
    volatile char *start;
    size_t bytes;
} Memory;

static void touch_pages(const void *data, size_t begin, size_t end)
{
    const Memory *memory = data;
    for (size_t at = begin * HUGE_PAGE; at < MIN(end * HUGE_PAGE, memory->bytes); at += SMALL_PAGE)
        memory->start[at] = 0;
}

void team_populate(Team *team, void *zeros, size_t bytes)
{
    const size_t pages = (bytes + HUGE_PAGE - 1) / HUGE_PAGE;
    if (team_shares(team, pages, 1) > 1)
        team_run_ranges(team, pages, 1, touch_pages, &(Memory){zeros, bytes});
}
