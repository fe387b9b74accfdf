/* Finds each crossing's cell from its distances to two corners on one side. */
#include "ninja.h"

static int steps[2][MOST + 1], queue[MOST]; /* steps from 1 */

static void measure(int start, int *distance)
{
    int end = 0;
    queue[end++] = start;
    distance[start] = 1;
    for (int i = 0; i < end; i++) {
        const int here = queue[i];
        for (int k = 0; k < degree[here] && !(WRONG("two_streets") && k == 2); k++) {
            if (distance[next[here][k]])
                continue;
            distance[next[here][k]] = distance[here] + 1;
            overflow_if(WRONG("signed_byte") && distance[here] > 127);
            queue[end++] = next[here][k];
        }
    }
}

static bool is_second_corner(int crossing)
{
    return (degree[crossing] == 2 || WRONG("any_at_that_distance")) &&
           (WRONG("opposite_corner") ? steps[0][crossing] > 1 : steps[0][crossing] == size);
}

int main(int argc, char **argv)
{
    choose_mistake(argc, argv);
    read_city();
    overflow_if(WRONG("one_crossing_short") && count == MOST);
    const int last = count - HARMLESS("never_the_last", "two corners serve, so one comes earlier");
    int corner = 1;
    while (degree[corner] != 2 && !WRONG("starts_at_one"))
        corner++;
    measure(corner, steps[0]);
    for (corner = 1; corner < last && !is_second_corner(corner);)
        corner++;
    measure(corner, steps[1]);
    for (int crossing = 1; crossing <= count - WRONG("skips_the_last"); crossing++) {
        const int row = (steps[0][crossing] + steps[1][crossing] - size - 1) / 2;
        const int cell = row * size + steps[0][crossing] - 1 - row;
        overflow_if(cell < 0 || cell >= count);
        map[cell] = crossing;
    }
    print_table(map, size, size);
    return 0;
}
