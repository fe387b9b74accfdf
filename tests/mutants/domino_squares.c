/* Numbers square after square, and brings in the new numbers in rising order. */
#include "domino.h"

static int uses[NUMBERS + 1];

static bool fits(void)
{
    unsigned seen[NUMBERS + 1] = {0};
    for (int chip = 0; chip < CHIPS; chip++) {
        const int a = number_of[ends[chip][0]];
        const int b = number_of[ends[chip][1]];
        if (a && b && seen[a] >> b & 1 && !(WRONG("doubles_repeat") && a == b))
            return false;
        seen[a] |= 1U << b;
        seen[b] |= 1U << a;
    }
    return true;
}

static int count_from(int square, int highest)
{
    if (square > SQUARES) {
        memcpy(found, number_of, sizeof found);
        return 1;
    }
    int count = 0;
    for (int number = 1; number <= highest + 1 && number <= NUMBERS; number++) {
        if (uses[number] == 2 && !HARMLESS("thrice", "twelve halves of one number repeat a domino"))
            continue;
        number_of[square] = number;
        uses[number]++;
        count += fits() ? count_from(square + 1, number > highest ? number : highest) : 0;
        uses[number]--;
    }
    number_of[square] = 0;
    return count;
}

int main(int argc, char **argv)
{
    choose_mistake(argc, argv);
    read_board();
    const int height = WRONG("rows_up_to_29") && rows > 29 ? 29 : rows - WRONG("no_last_row");
    const int width =
        WRONG("columns_up_to_29") && columns > 29 ? 29 : columns - WRONG("no_last_column");
    find_squares(WRONG("rows_up_to_width") ? width : height,
                 WRONG("columns_up_to_height") ? height : width);
    overflow_if(WRONG("no_last_cell") && square_at[29][29]);
    print_answer(count_from(1, 0) * RENAMINGS);
    return 0;
}
