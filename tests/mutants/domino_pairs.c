/* Gives each number to a pair of squares, and backs out as soon as a domino repeats. */
#include "domino.h"

static bool repeats_a_domino(void)
{
    bool is_used[NUMBERS + 1][NUMBERS + 1] = {{false}};
    for (int chip = 0; chip < CHIPS; chip++) {
        const int a = number_of[ends[chip][0]];
        const int b = number_of[ends[chip][1]];
        if (!a || !b)
            continue;
        if (is_used[a][b] || (WRONG("no_straddling") && a == b && ends[chip][0] != ends[chip][1]))
            return true;
        is_used[a][b] = true;
        is_used[b][a] |= !WRONG("ordered_dominoes");
    }
    return false;
}

static int count_pairings(int number)
{
    if (number > NUMBERS) {
        memcpy(found, number_of, sizeof found);
        return 1;
    }
    int first = 1;
    while (number_of[first])
        first++;
    int count = 0;
    for (int second = first + 1 + WRONG("never_the_next"); second <= SQUARES; second++) {
        if (number_of[second] || (count && WRONG("stops_at_one")))
            continue;
        number_of[first] = number_of[second] = number;
        count += repeats_a_domino() ? 0 : count_pairings(number + 1);
        number_of[first] = number_of[second] = 0;
    }
    return count;
}

int main(int argc, char **argv)
{
    choose_mistake(argc, argv);
    read_board();
    find_squares(rows, columns);
    const int count = count_pairings(1) * (WRONG("no_renamings") ? 1 : RENAMINGS);
    overflow_if((WRONG("count_in_15_bits") && count >> 15) ||
                (WRONG("count_in_16_bits") && count >> 16) ||
                (WRONG("count_in_5_digits") && count > 99999));
    print_answer(count);
    return 0;
}
