/* The validator and checker for jigsaw. It needs only libc, and shares no logic with the solver. */
#include "judge.h"

#include <stdlib.h>
#include <string.h>

enum { CONTEST_PIECES = 300000, MOST_PIECES = 100000000, TOP = 0, LEFT, BOTTOM, RIGHT };

/* Sides are numbered 4 * piece + k, from 0. A placed piece is known by its side at the top. */
typedef struct {
    long count;
    int32_t *labels;
    long width;    /* of some solution, or 0 if there is none */
    int32_t *laid; /* room for a grid of pieces */
} Test;

static int32_t label_at(const Test *test, int32_t top, int direction)
{
    return test->labels[top / 4 * 4 + (top + direction) % 4];
}

/* Turns the piece in a cell to match its upper and left neighbours and the border. No label is
 * twice on one piece, so turns that both fit look alike. */
static bool turn_to_fit(const Test *test, long cell, long width)
{
    int32_t *laid = test->laid;
    const int32_t above = cell < width ? 0 : label_at(test, laid[cell - width], BOTTOM);
    const int32_t beside = cell % width ? label_at(test, laid[cell - 1], RIGHT) : 0;
    for (int turn = 0; turn < 4; turn++) {
        const int32_t top = laid[cell] / 4 * 4 + turn;
        if (label_at(test, top, TOP) == above && label_at(test, top, LEFT) == beside &&
            !label_at(test, top, BOTTOM) == (cell + width >= test->count) &&
            !label_at(test, top, RIGHT) == ((cell + 1) % width == 0)) {
            laid[cell] = top;
            return true;
        }
    }
    return false;
}

/* The first cell whose piece does not fit, or the count. */
static long first_misfit(const Test *test, long width)
{
    long cell = 0;
    while (cell < test->count && turn_to_fit(test, cell, width))
        cell++;
    return cell;
}

/* Lays the pieces out from a corner by following the labels, for first_misfit() to judge. `sums`
 * holds the sum of each label's two sides. Returns the width, or 0. */
static long lay_out(const Test *test, const int32_t *sums, bool *is_used)
{
    int32_t *laid = test->laid;
    for (laid[0] = 0; label_at(test, laid[0], TOP) || label_at(test, laid[0], LEFT);)
        if (++laid[0] == 4 * test->count)
            return 0;
    long width = 0;
    for (long cell = 0; cell < test->count; cell++) {
        if (cell > 0) {
            const int32_t from = laid[width ? cell - width : cell - 1];
            const int32_t side = from / 4 * 4 + (from + (width ? BOTTOM : RIGHT)) % 4;
            if (!test->labels[side])
                return 0;
            const int32_t met = sums[test->labels[side]] - side;
            laid[cell] = width ? met : met / 4 * 4 + (met + 3) % 4;
        }
        if (is_used[laid[cell] / 4])
            return 0;
        is_used[laid[cell] / 4] = true;
        if (!width && !label_at(test, laid[cell], RIGHT))
            width = cell + 1;
    }
    return width && test->count % width == 0 && first_misfit(test, width) == test->count ? width
                                                                                         : 0;
}

static bool read_pieces(Test *test, Strict *input, int32_t *sums, unsigned char *uses)
{
    long highest = 0;
    for (int32_t side = 0; side < 4 * test->count; side++) {
        long label = 0;
        if (!strict_number(input, "a label", 0, 2 * test->count, &label))
            return false;
        if (label && uses[label] == 2)
            return strict_wrong_here(input, "label %ld is used a third time", label);
        if (label && uses[label] == 1 && sums[label] / 4 == side / 4)
            return strict_wrong_here(input, "label %ld is on one piece twice", label);
        test->labels[side] = (int32_t)label;
        sums[label] += label ? side : 0;
        uses[label] = (unsigned char)(uses[label] + (label != 0));
        highest = label > highest ? label : highest;
        if (!strict_gap(input, side % 4 == 3))
            return false;
    }
    for (long label = 1; label <= highest; label++)
        if (uses[label] == 1 || (uses[label] == 0 && input->is_strict))
            return strict_wrong(input, "label %ld is on %s, but each from 1 to %ld must be on two",
                                label, uses[label] ? "one piece" : "no piece", highest);
    return strict_end(input);
}

static void release(void *data)
{
    Test *test = data;
    free(test->labels);
    free(test->laid);
    free(test);
}

static void *load(Strict *input)
{
    long count = 0;
    if (!strict_number(input, "the number of pieces", 1,
                       input->is_strict ? CONTEST_PIECES : MOST_PIECES, &count) ||
        !strict_gap(input, true))
        return NULL;
    Test *test = strict_allocate(input, 1, sizeof *test);
    if (!test)
        return NULL;
    const size_t size = (size_t)count;
    *test = (Test){count, strict_allocate(input, 4 * size, sizeof(int32_t)), 0,
                   strict_allocate(input, size, sizeof(int32_t))};
    int32_t *sums = strict_allocate(input, 2 * size + 1, sizeof *sums);
    unsigned char *uses = strict_allocate(input, 2 * size + 1, 1);
    bool *is_used = strict_allocate(input, size, sizeof *is_used);
    const bool is_read = test->labels && test->laid && sums && uses && is_used &&
                         read_pieces(test, input, sums, uses);
    if (is_read)
        test->width = lay_out(test, sums, is_used);
    else
        release(test);
    free(sums);
    free(uses);
    free(is_used);
    return is_read ? test : NULL;
}

static bool read_grid(const Test *test, Strict *output, bool *is_used)
{
    for (long cell = 0; cell < test->count; cell++) {
        long piece = 0;
        if (!strict_number(output, "a piece", 1, test->count, &piece))
            return false;
        if (is_used[piece - 1])
            return strict_wrong_here(output, "piece %ld is used twice", piece);
        is_used[piece - 1] = true;
        test->laid[cell] = (int32_t)(4 * (piece - 1));
    }
    return strict_end(output);
}

static bool fits_when_mirrored(const Test *test, long width)
{
    for (long cell = 0; cell < test->count; cell++) {
        const long twin = cell - cell % width + (width - 1 - cell % width);
        const int32_t kept = test->laid[cell];
        test->laid[cell] = twin > cell ? test->laid[twin] : kept;
        test->laid[twin] = twin > cell ? kept : test->laid[twin];
    }
    return first_misfit(test, width) == test->count;
}

static bool accepts(const void *data, Strict *output)
{
    const Test *test = data;
    if (strict_sees(output, 'i')) {
        char word[sizeof "impossible"];
        if (!strict_word(output, "'impossible' or a height", word, sizeof word) ||
            !strict_end(output))
            return false;
        if (strcmp(word, "impossible") != 0)
            return strict_wrong(output, "found '%s', expected 'impossible' or a height", word);
        return !test->width ||
               strict_wrong(output,
                            "says 'impossible', but the pieces make a rectangle of %ld x %ld",
                            test->count / test->width, test->width);
    }

    long height = 0;
    long width = 0;
    if (!strict_number(output, "a height", 1, test->count, &height) ||
        !strict_number(output, "a width", 1, test->count, &width))
        return false;
    if ((int64_t)height * width != test->count)
        return strict_wrong_here(output, "%ld x %ld is not the number of pieces, %ld", height,
                                 width, test->count);
    bool *is_used = strict_allocate(output, (size_t)test->count, sizeof *is_used);
    const bool is_read = is_used && read_grid(test, output, is_used);
    free(is_used);
    const long cell = is_read ? first_misfit(test, width) : 0;
    if (!is_read || cell == test->count)
        return is_read;
    const long piece = test->laid[cell] / 4 + 1;
    return strict_wrong(output, "piece %ld does not fit in row %ld, column %ld%s", piece,
                        cell / width + 1, cell % width + 1,
                        !test->width                      ? "; the puzzle is impossible"
                        : fits_when_mirrored(test, width) ? "; this is a mirror image of a solution"
                                                          : "");
}

const Judge JIGSAW_JUDGE = {load, accepts, release};
