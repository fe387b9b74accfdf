/* The yardstick for --repeats: a plain row-by-row count, with a table of pieces by their top and
 * left labels. It reads `H W` and then the pieces. */
#include <stdbool.h>
#include <stdio.h>

enum { LABELS = 32, PIECES = 256, FITTING = 64 };

typedef struct {
    int piece, bottom, right;
} Turned;

static Turned table[LABELS][LABELS][FITTING];
static int table_size[LABELS][LABELS];
static Turned board[PIECES];
static bool is_used[PIECES];
static int rows, columns;

static long count_from(int cell)
{
    if (cell == rows * columns)
        return 1;
    const int top = cell < columns ? 0 : board[cell - columns].bottom;
    const int left = cell % columns ? board[cell - 1].right : 0;
    long count = 0;
    for (int i = 0; i < table_size[top][left]; i++) {
        const Turned next = table[top][left][i];
        if (is_used[next.piece] || !next.bottom != (cell / columns == rows - 1) ||
            !next.right != (cell % columns == columns - 1))
            continue;
        is_used[next.piece] = true;
        board[cell] = next;
        count += count_from(cell + 1);
        is_used[next.piece] = false;
    }
    return count;
}

int main(void)
{
    if (scanf("%d %d", &rows, &columns) != 2 || columns < 1)
        return 1;
    for (int piece = 0, s[4] = {0};
         piece < rows * columns && scanf("%d %d %d %d", s, s + 1, s + 2, s + 3) == 4; piece++)
        for (int t = 0; t < 4; t++)
            table[s[t]][s[(t + 1) % 4]][table_size[s[t]][s[(t + 1) % 4]]++] =
                (Turned){piece, s[(t + 2) % 4], s[(t + 3) % 4]};
    printf("%ld\n", count_from(0));
    return 0;
}
