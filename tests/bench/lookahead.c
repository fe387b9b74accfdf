/* The yardstick for clues and easy boards: a plain row-by-row search for one solution, which looks
 * one cell ahead. It reads `H W`, the pieces, and then `piece cell turn` for each clue, from 0. */
#include <stdbool.h>
#include <stdio.h>

enum { LABELS = 32, PIECES = 256 };

typedef struct {
    short piece, top, left, bottom, right;
} Turned;

static Turned table[LABELS][LABELS][4 * PIECES];
static int table_size[LABELS][LABELS];
static Turned board[PIECES];
static bool is_used[PIECES], is_given[PIECES];
static int rows, columns;

/* Whether a piece suits the border, and the clues to its right and below it. */
static bool suits(Turned next, int cell)
{
    const bool is_last_row = cell / columns == rows - 1;
    const bool is_last_column = cell % columns == columns - 1;
    return !next.bottom == is_last_row && !next.right == is_last_column &&
           (is_last_row || !is_given[cell + columns] || board[cell + columns].top == next.bottom) &&
           (is_last_column || !is_given[cell + 1] || board[cell + 1].left == next.right);
}

static bool solve_from(int cell)
{
    if (cell == rows * columns)
        return true;
    if (is_given[cell])
        return suits(board[cell], cell) && solve_from(cell + 1);
    const int top = cell < columns ? 0 : board[cell - columns].bottom;
    const int left = cell % columns ? board[cell - 1].right : 0;
    for (int i = 0; i < table_size[top][left]; i++) {
        const Turned next = table[top][left][i];
        if (is_used[next.piece] || !suits(next, cell))
            continue;
        is_used[next.piece] = true;
        board[cell] = next;
        if (solve_from(cell + 1))
            return true;
        is_used[next.piece] = false;
    }
    return false;
}

int main(void)
{
    static Turned turned[PIECES][4];
    if (scanf("%d %d", &rows, &columns) != 2 || columns < 1)
        return 1;
    for (short piece = 0, s[4] = {0};
         piece < rows * columns && scanf("%hd %hd %hd %hd", s, s + 1, s + 2, s + 3) == 4; piece++)
        for (int t = 0; t < 4; t++) {
            const Turned next = {piece, s[t], s[(t + 1) % 4], s[(t + 2) % 4], s[(t + 3) % 4]};
            table[next.top][next.left][table_size[next.top][next.left]++] = turned[piece][t] = next;
        }
    for (int piece = 0, cell = 0, turn = 0; scanf("%d %d %d", &piece, &cell, &turn) == 3;) {
        board[cell] = turned[piece][turn];
        is_used[piece] = is_given[cell] = true;
    }
    return !solve_from(0);
}
