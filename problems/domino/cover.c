#include "cover.h"

typedef struct {
    SquareSet members;
    SquareSet reach; /* the squares that a chip joins to a member */
} Group;

typedef struct {
    const ChipGraph *graph;
    uint32_t numbers;
    Group *groups; /* a stack of lists: all groups, then those that fit each choice so far */
    size_t group_count;
    SquareSet chosen[MAX_NUMBERS];
    Covers *covers;
    GError **error;
} Search;

static SquareSet only(uint32_t square)
{
    return (SquareSet)1 << square;
}

static bool has_one(SquareSet set)
{
    return set && !(set & (set - 1));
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

/* The list is sorted by first member, so the groups that hold the first open square lead it. */
static void cover(Search *search, Group *list, size_t count, SquareSet open, uint32_t depth)
{
    if (depth == search->numbers) {
        if (search->covers->count++ == 0)
            memcpy(search->covers->first, search->chosen, sizeof search->chosen);
        return;
    }
    const SquareSet first_open = open & -open;
    size_t leaders = 0;
    while (leaders < count && list[leaders].members & first_open)
        leaders++;

    Group *const fitting = list + count;
    for (size_t choice = 0; choice < leaders; choice++) {
        const Group group = list[choice];
        size_t fitting_count = 0;
        SquareSet coverable = group.members;
        for (size_t i = leaders; i < count; i++) {
            if (!(list[i].members & group.members) && has_one(list[i].members & group.reach)) {
                fitting[fitting_count++] = list[i];
                coverable |= list[i].members;
            }
        }
        search->chosen[depth] = group.members;
        if (coverable == open)
            cover(search, fitting, fitting_count, open & ~group.members, depth + 1);
    }
}

bool count_covers(const ChipGraph *graph, uint32_t numbers, Covers *covers, GError **error)
{
    *covers = (Covers){0};
    Search search = {.graph = graph, .numbers = numbers, .covers = covers, .error = error};
    const bool has_room = list_groups(&search, (Group){0}, 0, 0, graph->count / numbers) &&
                          array_reserve(&search.groups, search.group_count * (numbers + 1), error);
    if (has_room)
        cover(&search, search.groups, search.group_count, only(graph->count) - 1, 0);
    array_free(search.groups);
    return has_room;
}
