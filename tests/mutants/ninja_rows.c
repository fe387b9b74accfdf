/* Walks one border, and then takes for each cell the unused neighbour of the one above. */
#include "ninja.h"

static bool is_used[MOST + 1];

static int unused_beside(int crossing, int most_streets)
{
    for (int k = WRONG("skips_first_street"); k < degree[crossing] - WRONG("skips_last_street");
         k++)
        if (!is_used[next[crossing][k]] && degree[next[crossing][k]] <= most_streets)
            return next[crossing][k];
    return 0;
}

int main(int argc, char **argv)
{
    choose_mistake(argc, argv);
    read_city();
    int corner = 1;
    while (degree[corner] != 2)
        corner++;
    overflow_if(WRONG("corner_in_a_byte") && corner > 255);
    overflow_if(WRONG("corner_below_9990") && corner >= 9990);
    map[0] = corner;
    is_used[corner] = !WRONG("corner_unmarked");
    for (int cell = 1; cell < count; cell++) {
        map[cell] = cell < size ? unused_beside(map[cell - 1], WRONG("leaves_the_border") ? 4 : 3)
                                : unused_beside(map[cell - size], 4);
        overflow_if(WRONG("expects_three_streets") && cell == 1 && degree[map[cell]] != 3);
        is_used[map[cell]] = true;
    }
    print_table(map, size, size);
    return 0;
}
