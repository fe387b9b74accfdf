#include "cover.h"

typedef struct {
    SquareSet members;
    SquareSet reach; /* the squares that a chip joins to a member */
} Group;

typedef struct {
    const ChipGraph *graph;
    const CoverTask *task;
    Group *groups; /* a stack of lists: all groups, then those that fit each choice so far */
    size_t group_count;
    SquareSet chosen[MAX_NUMBERS];
    Random random;
    uint64_t nodes_left; /* before a restart */
    bool is_done, has_failed;
    GError **error;
} Search;

enum { FIRST_NODES = 200 };

static SquareSet only(uint32_t square)
{
    return (SquareSet)1 << square;
}

static bool has_one(SquareSet set)
{
    return (set != 0) & !(set & (set - 1));
}

/* Lists every way to add `missing` squares from `next` on. Two chips from the group to one square
 * would be the same domino, whatever that square shows, so reaches must not overlap. */
static bool list_groups(Search *search, Group group, uint32_t doubles, uint32_t next,
                        uint32_t missing)
{
    if (missing == 0) {
        if (doubles == 0)
            return true;
        if (!array_reserve(&search->groups, search->group_count + 1, search->error))
            return false;
        search->groups[search->group_count++] = group;
        return true;
    }
    const ChipGraph *graph = search->graph;
    for (uint32_t square = next; square < graph->count; square++) {
        const SquareSet neighbours = graph->neighbours[square];
        const uint32_t with_square = doubles + (uint32_t)(graph->with_whole_chip >> square & 1) +
                                     (uint32_t)__builtin_popcountll(neighbours & group.members);
        const Group larger = {group.members | only(square), group.reach | neighbours};
        if (with_square <= 1 && !(neighbours & group.reach) &&
            !list_groups(search, larger, with_square, square + 1, missing - 1))
            return false;
    }
    return true;
}

/* The open square that the fewest groups hold. */
static SquareSet tightest(const Group *list, size_t count, SquareSet open)
{
    uint32_t holders[MAX_SQUARES] = {0};
    for (size_t i = 0; i < count; i++)
        for (SquareSet rest = list[i].members; rest; rest &= rest - 1)
            holders[__builtin_ctzll(rest)]++;
    uint32_t best = (uint32_t)__builtin_ctzll(open);
    for (SquareSet rest = open; rest; rest &= rest - 1)
        if (holders[__builtin_ctzll(rest)] < holders[best])
            best = (uint32_t)__builtin_ctzll(rest);
    return only(best);
}

/* Moves the groups that hold a square to the front, and counts them. */
static size_t gather(Group *list, size_t count, SquareSet square)
{
    size_t holders = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(list[i].members & square))
            continue;
        const Group kept = list[holders];
        list[holders++] = list[i];
        list[i] = kept;
    }
    return holders;
}

/* False once the search is to stop or to restart. */
static bool cover(Search *search, Group *list, size_t count, SquareSet open, uint32_t depth)
{
    const CoverTask *task = search->task;
    if (depth == task->numbers) {
        search->has_failed = !task->found(search->chosen, task->data, search->error);
        search->is_done = task->wants_one;
        return !search->has_failed && !search->is_done;
    }
    const size_t holders = gather(list, count, tightest(list, count, open));
    const size_t first = task->wants_one ? random_up_to(&search->random, (uint32_t)holders) : 0;
    Group *const fitting = list + count;
    for (size_t choice = 0; choice < holders; choice++) {
        search->has_failed = !budget_spend(task->budget, count, search->error);
        if (search->has_failed || search->nodes_left-- == 0)
            return false;
        const Group group = list[(first + choice) % holders];
        size_t fitting_count = 0;
        SquareSet coverable = group.members;
        for (size_t i = holders; i < count; i++) {
            const bool fits =
                !(list[i].members & group.members) & has_one(list[i].members & group.reach);
            fitting[fitting_count] = list[i];
            fitting_count += fits;
            coverable |= list[i].members & -(SquareSet)fits;
        }
        search->chosen[depth] = group.members;
        if (coverable == open &&
            !cover(search, fitting, fitting_count, open & ~group.members, depth + 1))
            return false;
    }
    return true;
}

bool find_covers(const ChipGraph *graph, const CoverTask *task, GError **error)
{
    Search search = {.graph = graph, .task = task, .error = error};
    search.has_failed =
        !list_groups(&search, (Group){0}, 0, 0, graph->count / task->numbers) ||
        !array_reserve(&search.groups, search.group_count * (task->numbers + 1) + 1, error);
    for (uint64_t nodes = FIRST_NODES; !search.has_failed && !search.is_done; nodes += nodes / 16) {
        search.nodes_left = task->wants_one ? nodes : UINT64_MAX;
        if (cover(&search, search.groups, search.group_count, only(graph->count) - 1, 0))
            search.is_done = true;
    }
    array_free(search.groups);
    return !search.has_failed;
}
