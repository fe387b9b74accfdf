/* The validator and checker for ninja. It needs only libc, and shares no logic with the solver. */
#include "judge.h"

#include <stdlib.h>

enum { CONTEST_SIZE = 100, MOST_SIZE = 10000, MOST_STREETS = 4 };

typedef struct {
    int32_t streets[MOST_STREETS];
    int32_t degree;
} Crossing;

typedef struct {
    long size;
    Crossing *crossings; /* from 1 */
    int32_t *map;        /* room for one */
} Test;

static bool are_joined(const Test *test, int32_t a, int32_t b)
{
    for (int32_t i = 0; i < test->crossings[a].degree; i++)
        if (test->crossings[a].streets[i] == b)
            return true;
    return false;
}

static bool read_streets(Test *test, Strict *input)
{
    for (long street = 0; street < 2 * test->size * (test->size - 1); street++) {
        long ends[2] = {0, 0};
        if (!strict_number(input, "a crossing", 1, test->size * test->size, &ends[0]) ||
            !strict_gap(input, false) ||
            !strict_number(input, "a crossing", 1, test->size * test->size, &ends[1]))
            return false;
        if (ends[0] == ends[1] || are_joined(test, (int32_t)ends[0], (int32_t)ends[1]))
            return strict_wrong_here(input, "street %ld-%ld is %s", ends[0], ends[1],
                                     ends[0] == ends[1] ? "a loop" : "repeated");
        for (int i = 0; i < 2; i++) {
            Crossing *crossing = &test->crossings[ends[i]];
            if (crossing->degree == MOST_STREETS)
                return strict_wrong_here(input, "crossing %ld has a fifth street", ends[i]);
            crossing->streets[crossing->degree++] = (int32_t)ends[1 - i];
        }
        if (!strict_gap(input, true))
            return false;
    }
    return strict_end(input);
}

/* An unused neighbour of `from` that is joined to `also`, if that is not 0; of those, one with the
 * fewest streets. */
static int32_t next_crossing(const Test *test, const bool *is_used, int32_t from, int32_t also)
{
    int32_t best = 0;
    for (int32_t i = 0; i < test->crossings[from].degree; i++) {
        const int32_t other = test->crossings[from].streets[i];
        if (!is_used[other] && (!also || are_joined(test, other, also)) &&
            (!best || test->crossings[other].degree < test->crossings[best].degree))
            best = other;
    }
    return best;
}

/* The contest's promise. A map that is filled this way has a street between all its neighbours, and
 * there are just that many streets. */
static bool is_grid(const Test *test, Strict *input, bool *is_used)
{
    const long size = test->size;
    int32_t *map = test->map;
    for (map[0] = 1; test->crossings[map[0]].degree != 2; map[0]++)
        if (map[0] == size * size)
            return strict_wrong(input, "the streets form no grid: no crossing has exactly two");
    for (long cell = 1; cell < size * size; cell++) {
        is_used[map[cell - 1]] = true;
        map[cell] = cell < size ? next_crossing(test, is_used, map[cell - 1], 0)
                                : next_crossing(test, is_used, map[cell - size],
                                                cell % size ? map[cell - 1] : 0);
        if (!map[cell])
            return strict_wrong(input,
                                "the streets form no grid: from the corner %ld, no crossing fits "
                                "row %ld, column %ld",
                                (long)map[0], cell / size + 1, cell % size + 1);
    }
    return true;
}

static void release(void *data)
{
    Test *test = data;
    free(test->crossings);
    free(test->map);
    free(test);
}

static void *load(Strict *input)
{
    long size = 0;
    if (!strict_number(input, "the size", 2, input->is_strict ? CONTEST_SIZE : MOST_SIZE, &size) ||
        !strict_gap(input, true))
        return NULL;
    Test *test = strict_allocate(input, 1, sizeof *test);
    if (!test)
        return NULL;
    const size_t count = (size_t)(size * size);
    *test = (Test){size, strict_allocate(input, count + 1, sizeof(Crossing)),
                   strict_allocate(input, count, sizeof(int32_t))};
    bool *is_used = strict_allocate(input, count + 1, sizeof *is_used);
    const bool is_read = test->crossings && test->map && is_used && read_streets(test, input) &&
                         is_grid(test, input, is_used);
    free(is_used);
    if (!is_read)
        release(test);
    return is_read ? test : NULL;
}

static bool read_map(const Test *test, Strict *output, bool *is_used)
{
    const long size = test->size;
    for (long cell = 0; cell < size * size; cell++) {
        long crossing = 0;
        if (!strict_number(output, "a crossing", 1, size * size, &crossing))
            return false;
        if (is_used[crossing])
            return strict_wrong_here(output, "crossing %ld is used twice", crossing);
        is_used[crossing] = true;
        test->map[cell] = (int32_t)crossing;
        const int32_t earlier[2] = {cell % size ? test->map[cell - 1] : 0,
                                    cell >= size ? test->map[cell - size] : 0};
        for (int i = 0; i < 2; i++)
            if (earlier[i] && !are_joined(test, earlier[i], test->map[cell]))
                return strict_wrong_here(output, "no street joins crossing %ld to %ld %s", crossing,
                                         (long)earlier[i], i ? "above it" : "on its left");
    }
    return strict_end(output);
}

static bool accepts(const void *data, Strict *output)
{
    const Test *test = data;
    bool *is_used = strict_allocate(output, (size_t)(test->size * test->size) + 1, sizeof *is_used);
    const bool is_right = is_used && read_map(test, output, is_used);
    free(is_used);
    return is_right;
}

const Judge NINJA_JUDGE = {load, accepts, release};
