/* The threads that share one computation's loops. A NULL team is the caller alone.
 *
 * A loop is cut into tasks, which the caller and the helpers claim in order. No task belongs to a
 * thread, so a helper that cannot start, or gets no core, delays nothing. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_THREADS = 256 };

/* Shared loops wait on memory, and gain little from more threads than this. */
enum { MAX_TEAM = 8 };

/* A task must not let GLib allocate, as for a GError: a helper may get no memory at all. */
typedef void (*TeamTask)(void *data, size_t index);

/* Starts as all zero. Only one thread may give it work. */
typedef struct {
    uint32_t threads; /* how many may run; 0 for one a usable core */
    uint32_t helper_count;
    bool has_started;
    GThread *helpers[MAX_THREADS - 1];
    int first_core;         /* the caller's, when the helpers started */
    atomic_size_t arrivals; /* of helpers */

    TeamTask task;
    void *data;
    size_t count;
    atomic_size_t unclaimed, unfinished, turn, sleepers;
    atomic_bool is_disbanded;
    GMutex mutex; /* only to sleep on */
    GCond changed;
} Team;

void team_clear(Team *team);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Team, team_clear)

/* How many threads the computation may use. */
uint32_t team_threads(Team *team);

/* How many tasks can run at once, if each needs `least` of the `items` to pay for its thread. */
size_t team_shares(Team *team, size_t items, size_t least);

/* Returns when tasks 0 to `count` are done. They must not use the team, except to take turns. */
void team_run(Team *team, size_t count, TeamTask task, void *data);

/* For work that gains from every core, and during which the caller has its own to do: the helpers,
 * as many as the team may have, start on tasks 0 to `count`. team_finish() does what is left. */
void team_start(Team *team, size_t count, TeamTask task, void *data);
void team_finish(Team *team);

/* Tasks run the part between these calls one at a time, in order. All or none of a loop's do. */
void team_begin_turn(Team *team, size_t index);
void team_end_turn(Team *team);

/* Does the items from `begin` up to `end`. */
typedef void (*RangeTask)(const void *data, size_t begin, size_t end);

/* Does items 0 to `count`, in ranges of at least `least`. */
void team_run_ranges(Team *team, size_t count, size_t least, RangeTask task, const void *data);

/* Has the system back zeroed memory now. Threads that fault on one page at once would each clear
 * a page, and all but one in vain. */
void team_populate(Team *team, void *zeros, size_t bytes);
