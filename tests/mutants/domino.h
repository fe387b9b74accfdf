/* What the domino solutions share: the board, its squares, and which of them the chips join. */
#pragma once

#include "mutant.h"

enum { SIDE = 32, NUMBERS = 7, SQUARES = 14, CHIPS = 28, RENAMINGS = 5040 };

static char board[SIDE][SIDE];
static int rows, columns, square_at[SIDE][SIDE], ends[CHIPS][2]; /* squares from 1 */
static int number_of[SQUARES + 1], found[SQUARES + 1];           /* numbers from 1 */

static inline void read_board(void)
{
    rows = read_number();
    columns = read_number();
    for (int row = 0; row < rows; row++)
        overflow_if(scanf("%31s", board[row]) != 1);
}

/* Looks only at so many rows and columns. */
static inline void find_squares(int height, int width)
{
    int squares = 0;
    for (int r = 0; r < height; r++) {
        for (int c = 0; c < width; c++) {
            const char letter = board[r][c];
            if (letter < 'A')
                continue;
            if (!square_at[r][c])
                square_at[r][c] = square_at[r][c + 1] = square_at[r + 1][c] =
                    square_at[r + 1][c + 1] = ++squares;
            int *chip = ends[letter >= 'a' ? letter - 'a' : letter - 'A' + 26];
            chip[chip[0] != 0] = square_at[r][c];
        }
    }
}

static inline void print_answer(int count)
{
    printf("%d\n", count);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c <= columns; c++)
            putchar(c == columns         ? '\n'
                    : board[r][c] == '.' ? '.'
                                         : '0' + found[square_at[r][c]] - 1);
}
