/* A plain solution of the contest problem. The split into squares is forced. Each number shows on
 * two squares, so it tries all 135,135 pairings; each that works stands for 7! fillings. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 32, NUMBERS = 7, SQUARES = 14, CHIPS = 28, RENAMINGS = 5040 };

static char board[SIDE][SIDE];
static int square_at[SIDE][SIDE]; /* from 1 */
static int chip_squares[CHIPS][2];
static int number_of[SQUARES + 1]; /* from 1 */
static int found[SQUARES + 1];

static bool uses_each_domino_once(void)
{
    bool is_used[NUMBERS + 1][NUMBERS + 1] = {{false}};
    for (int chip = 0; chip < CHIPS; chip++) {
        const int a = number_of[chip_squares[chip][0]];
        const int b = number_of[chip_squares[chip][1]];
        if (is_used[a][b])
            return false;
        is_used[a][b] = is_used[b][a] = true;
    }
    return true;
}

static int count_pairings(int number)
{
    if (number > NUMBERS) {
        if (!uses_each_domino_once())
            return 0;
        memcpy(found, number_of, sizeof found);
        return 1;
    }
    int first = 1;
    while (number_of[first])
        first++;
    int count = 0;
    for (int second = first + 1; second <= SQUARES; second++) {
        if (number_of[second])
            continue;
        number_of[first] = number_of[second] = number;
        count += count_pairings(number + 1);
        number_of[first] = number_of[second] = 0;
    }
    return count;
}

int main(void)
{
    int rows = 0;
    int columns = 0;
    int squares = 0;
    if (scanf("%d %d", &rows, &columns) != 2)
        return 1;
    for (int r = 0; r < rows; r++) {
        if (scanf("%31s", board[r]) != 1)
            return 1;
        for (int c = 0; c < columns; c++) {
            const char letter = board[r][c];
            if (letter == '.')
                continue;
            if (!square_at[r][c])
                square_at[r][c] = square_at[r][c + 1] = square_at[r + 1][c] =
                    square_at[r + 1][c + 1] = ++squares;
            int *ends = chip_squares[letter >= 'a' ? letter - 'a' : letter - 'A' + 26];
            ends[ends[0] != 0] = square_at[r][c];
        }
    }

    printf("%d\n", count_pairings(1) * RENAMINGS);
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < columns; c++)
            putchar(board[r][c] == '.' ? '.' : '0' + found[square_at[r][c]] - 1);
        putchar('\n');
    }
    return 0;
}
