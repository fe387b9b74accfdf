/* The validator and checker for domino. It needs only libc, and shares no logic with the solver. */
#include "judge.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 30,
    NUMBERS = 7,
    SQUARES = 14,
    CHIPS = 28,
    RENAMINGS = 5040,
    MOST_COUNT = 2000000000
};

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzAB";

typedef struct {
    int row, column;
} Spot;

typedef struct {
    long rows, columns;
    char board[SIDE + 1][SIDE + 2];
    Spot halves[CHIPS][2];
    int square_at[SIDE + 1][SIDE + 1]; /* from 1 */
    long count;
} Test;

static bool read_row(Strict *reader, const Test *test, char *row)
{
    return strict_word(reader, "a row of the board", row, SIDE + 1) &&
           (strlen(row) == (size_t)test->columns ||
            strict_wrong_here(reader, "found a row of %zu cells, expected %ld", strlen(row),
                              test->columns));
}

static bool read_board(Test *test, Strict *input)
{
    int seen[CHIPS] = {0};
    for (int r = 0; r < test->rows; r++) {
        if (!read_row(input, test, test->board[r]))
            return false;
        for (int c = 0; c < test->columns; c++) {
            const char *letter = strchr(LETTERS, test->board[r][c]);
            if (test->board[r][c] == '.')
                continue;
            if (!letter)
                return strict_wrong_here(input,
                                         "found '%c' in column %d, expected a-z, A, B or '.'",
                                         test->board[r][c], c + 1);
            const Spot *first = test->halves[letter - LETTERS];
            int *halves = &seen[letter - LETTERS];
            if (*halves == 2 || (*halves == 1 && abs(r - first->row) + abs(c - first->column) != 1))
                return strict_wrong_here(
                    input, "chip '%c' in column %d does not cover just two adjacent cells", *letter,
                    c + 1);
            test->halves[letter - LETTERS][(*halves)++] = (Spot){r, c};
        }
        if (!strict_gap(input, true))
            return false;
    }
    for (int chip = 0; chip < CHIPS; chip++)
        if (seen[chip] < 2)
            return strict_wrong(input, "chip '%c' covers %s, expected two", LETTERS[chip],
                                seen[chip] ? "one cell" : "no cell");
    return strict_end(input);
}

/* In reading order, the first cell outside the squares so far must be the top left of a new one. */
static bool find_squares(Test *test)
{
    int squares = 0;
    for (int r = 0; r < test->rows; r++) {
        for (int c = 0; c < test->columns; c++) {
            if (test->board[r][c] == '.' || test->square_at[r][c])
                continue;
            squares++;
            for (int i = 0; i < 4; i++) {
                const char cell = test->board[r + i / 2][c + i % 2];
                if (cell == '.' || cell == '\0' || test->square_at[r + i / 2][c + i % 2])
                    return false;
                test->square_at[r + i / 2][c + i % 2] = squares;
            }
        }
    }
    return true;
}

/* The first chip that is the same domino as an earlier one, or CHIPS. Squares without a number yet
 * have 0, and the numbers count from 1. */
static int first_repeat(const Test *test, const int *number_of, int *earlier)
{
    int chip_of[NUMBERS + 1][NUMBERS + 1] = {{0}};
    for (int chip = 0; chip < CHIPS; chip++) {
        const Spot *halves = test->halves[chip];
        const int a = number_of[test->square_at[halves[0].row][halves[0].column]];
        const int b = number_of[test->square_at[halves[1].row][halves[1].column]];
        *earlier = chip_of[a][b] - 1;
        if (a && b && *earlier >= 0)
            return chip;
        chip_of[a][b] = chip_of[b][a] = chip + 1;
    }
    return CHIPS;
}

/* Numbers the squares in order, never using a number before all lower ones. */
static long count_classes(const Test *test, int *number_of, int square, int highest)
{
    int earlier = 0;
    if (first_repeat(test, number_of, &earlier) < CHIPS)
        return 0;
    if (square > SQUARES)
        return 1;
    long classes = 0;
    for (int number = 1; number <= NUMBERS && number <= highest + 1; number++) {
        int uses = 0;
        for (int other = 1; other < square; other++)
            uses += number_of[other] == number;
        number_of[square] = number;
        if (uses < SQUARES / NUMBERS)
            classes +=
                count_classes(test, number_of, square + 1, number > highest ? number : highest);
    }
    number_of[square] = 0;
    return classes;
}

static bool read_test(Test *test, Strict *input)
{
    int number_of[SQUARES + 1] = {0};
    if (!strict_number(input, "the number of rows", 1, SIDE, &test->rows) ||
        !strict_gap(input, false) ||
        !strict_number(input, "the number of columns", 1, SIDE, &test->columns) ||
        !strict_gap(input, true) || !read_board(test, input))
        return false;
    test->count = find_squares(test) ? RENAMINGS * count_classes(test, number_of, 1, 0) : 0;
    return test->count || !input->is_strict ||
           strict_wrong(input, "the board has no filling, but the contest promises one");
}

static void *load(Strict *input)
{
    Test *test = strict_allocate(input, 1, sizeof *test);
    if (test && read_test(test, input))
        return test;
    free(test);
    return NULL;
}

static bool read_filling(const Test *test, Strict *output, int *number_of)
{
    for (int r = 0; r < test->rows; r++) {
        char row[SIDE + 1];
        if (!read_row(output, test, row))
            return false;
        for (int c = 0; c < test->columns; c++) {
            const int square = test->square_at[r][c];
            if (square ? row[c] < '0' || row[c] >= '0' + NUMBERS : row[c] != '.')
                return strict_wrong_here(output, "found '%c' in column %d, expected %s", row[c],
                                         c + 1, square ? "0 to 6" : "'.'");
            if (square && number_of[square] && number_of[square] != row[c] - '0' + 1)
                return strict_wrong_here(output, "the 2x2 square at column %d shows both %d and %c",
                                         c + 1, number_of[square] - 1, row[c]);
            number_of[square] = square ? row[c] - '0' + 1 : 0;
        }
    }
    return true;
}

static bool accepts(const void *data, Strict *output)
{
    const Test *test = data;
    long count = 0;
    int number_of[SQUARES + 1] = {0};
    int earlier = 0;
    if (!strict_number(output, "the number of fillings", 0, MOST_COUNT, &count))
        return false;
    if (count != test->count)
        return strict_wrong_here(output, "found a count of %ld, expected %ld", count, test->count);
    if (count && !read_filling(test, output, number_of))
        return false;
    const int repeat = count ? first_repeat(test, number_of, &earlier) : CHIPS;
    return repeat < CHIPS ? strict_wrong(output, "chips '%c' and '%c' are the same domino",
                                         LETTERS[earlier], LETTERS[repeat])
                          : strict_end(output);
}

const Judge DOMINO_JUDGE = {load, accepts, free};
