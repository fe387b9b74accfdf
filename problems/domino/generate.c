/* Domino inputs, most found by a fresh search. A figure grows square by square: the oldest cell
 * without a chip gets one, which may reach into a new square. Figures that close with fourteen
 * squares go to the solver, until one is solvable. */
#include "domino.h"

#include <gridrec/puzzles.h>

typedef enum { ANY, TIGHT, STRADDLING, MANY_FILLINGS, MOST_FILLINGS, LONGEST } Variant;

enum {
    NUMBERS = 7,
    SQUARES = 14,
    CHIPS = 28,
    FIELD = 64,
    CONTEST_SIDE = 30,
    STEPS_A_TRY = 3000,
    MOST_TRIES = 40000,
    MANY = 40000
};

typedef struct {
    Random *random;
    Variant variant;
    Cell room;
    int8_t square_at[FIELD][FIELD]; /* from 1 */
    uint8_t chip_at[FIELD][FIELD];  /* from 1 */
    bool is_joined[SQUARES + 1][SQUARES + 1];
    Cell corners[SQUARES];
    Cell least, most;
    int squares, chips, whole_chips;
    uint32_t steps_left;
    GError *trouble;
} Plot;

static Cell cell_of(Cell corner, int index)
{
    return (Cell){.row = corner.row + index / 2, .column = corner.column + index % 2};
}

static Cell extent_of(const Plot *plot)
{
    return cell_add(cell_subtract(plot->most, plot->least), (Cell){.row = 1, .column = 1});
}

static void mark_square(Plot *plot, Cell corner, int square)
{
    for (int i = 0; i < 4; i++)
        plot->square_at[cell_of(corner, i).row][cell_of(corner, i).column] = (int8_t)square;
}

/* Trouble ends the search too. */
static bool is_wanted(Plot *plot)
{
    const Cell extent = extent_of(plot);
    uint32_t cells[CONTEST_SIDE * CONTEST_SIDE];
    if (plot->squares < SQUARES || (plot->variant == STRADDLING && plot->whole_chips == NUMBERS))
        return false;
    for (int i = 0; i < extent.row * extent.column; i++)
        cells[i] = plot->chip_at[plot->least.row + i / extent.column]
                                [plot->least.column + i % extent.column];
    g_autofree char *count = gridrec_domino_count(cells, (size_t)extent.row, (size_t)extent.column,
                                                  NULL, &plot->trouble);
    return !count ||
           g_ascii_strtoull(count, NULL, 10) > (plot->variant == MANY_FILLINGS ? MANY : 0);
}

static bool grow(Plot *plot, int next);

/* A square has at most one whole chip, and two squares share at most one chip. */
static bool try_chip(Plot *plot, int next, Cell a, Cell b)
{
    const int8_t first = plot->square_at[a.row][a.column];
    const int8_t second = plot->square_at[b.row][b.column];
    if (plot->chip_at[b.row][b.column] || plot->is_joined[first][second] ||
        (first == second && plot->whole_chips == NUMBERS))
        return false;
    plot->chip_at[a.row][a.column] = plot->chip_at[b.row][b.column] = (uint8_t)++plot->chips;
    plot->is_joined[first][second] = plot->is_joined[second][first] = true;
    plot->whole_chips += first == second;
    if (grow(plot, next + 1))
        return true;
    plot->whole_chips -= first == second;
    plot->is_joined[first][second] = plot->is_joined[second][first] = false;
    plot->chip_at[a.row][a.column] = plot->chip_at[b.row][b.column] = 0;
    plot->chips--;
    return false;
}

static bool try_square(Plot *plot, int next, Cell a, Cell b, Cell corner)
{
    const Cell bounds[2] = {plot->least, plot->most};
    bool fits = plot->squares < SQUARES;
    for (int i = 0; i < 4 && fits; i++)
        fits = !plot->square_at[cell_of(corner, i).row][cell_of(corner, i).column];
    cell_bound(&plot->least, &plot->most, corner);
    cell_bound(&plot->least, &plot->most, cell_of(corner, 3));
    if (fits && extent_of(plot).row <= plot->room.row &&
        extent_of(plot).column <= plot->room.column) {
        plot->corners[plot->squares++] = corner;
        mark_square(plot, corner, plot->squares);
        if (try_chip(plot, next, a, b))
            return true;
        mark_square(plot, corner, 0);
        plot->squares--;
    }
    plot->least = bounds[0];
    plot->most = bounds[1];
    return false;
}

/* The cells before `next`, four a square, have their chips. */
static bool grow(Plot *plot, int next)
{
    if (next == 4 * plot->squares)
        return is_wanted(plot);
    const Cell cell = cell_of(plot->corners[next / 4], next % 4);
    if (plot->chip_at[cell.row][cell.column])
        return grow(plot, next + 1);
    if (plot->steps_left == 0)
        return false;
    plot->steps_left--;

    /* A move is a direction, and which of the two squares that could lie there. */
    const uint32_t order = random_up_to(plot->random, 32);
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t move = (order + i * (order / 8 * 2 + 1)) % 8;
        const Direction direction = (Direction)(move / 2);
        const Cell other = cell_step(cell, direction);
        Cell corner = direction == UP || direction == LEFT ? cell_step(other, direction) : other;
        corner = move % 2 ? cell_step(corner, direction % 2 ? UP : LEFT) : corner;
        if (plot->square_at[other.row][other.column] ? move % 2 && try_chip(plot, next, cell, other)
                                                     : try_square(plot, next, cell, other, corner))
            return true;
    }
    return false;
}

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzAB";

/* Two extremes among the solvable figures, too rare for the search to meet. */
static const char *const FIGURE_OF_MOST_FILLINGS[] = {"aa..bb", "cddeef", "cgghif", "jkkhil",
                                                      "jmmnol", "pqqnor", "psstur", "vwwtux",
                                                      "vyyzzx", "AA..BB", NULL};
static const char *const LONGEST_FIGURE[] = {"...aa.", "...bc.", "deebcf", "dghijf", ".ghij.",
                                             ".kllm.", ".knnm.", ".opqr.", "sopqrt", "suuvwt",
                                             "...vw.", ".xyyz.", ".xAAz.", "...BB.", NULL};

/* Successive seeds push the figure into each corner of the board, upright and then lying. */
static void write_in_corner(const char *const *figure, Cell size, uint64_t seed, Writer *output)
{
    Random random = random_of_seed(seed);
    const Shuffle names = shuffle_new(&random, CHIPS);
    size_t length = 0;
    while (figure[length])
        length++;
    const bool is_lying = seed / 4 % 2;
    write_format(output, "%d %d\n", size.row, size.column);
    for (int32_t row = 0; row < size.row; row++) {
        for (int32_t column = 0; column < size.column; column++) {
            const size_t from_corner[2] = {
                (size_t)(seed % 2 ? size.row - 1 - row : row),
                (size_t)(seed / 2 % 2 ? size.column - 1 - column : column)};
            const size_t along = from_corner[is_lying];
            const size_t across = from_corner[!is_lying];
            const char *chip = along < length && across < strlen(figure[0])
                                   ? strchr(LETTERS, figure[along][across])
                                   : NULL;
            write_char(output,
                       chip ? LETTERS[shuffle_at(&names, (uint32_t)(chip - LETTERS))] : '.');
        }
        write_char(output, '\n');
    }
}

static void write_plot(const Plot *plot, Cell size, Random *random, Writer *output)
{
    const Shuffle names = shuffle_new(random, CHIPS);
    Cell origin = plot->least;
    for (uint32_t axis = 0; axis < 2; axis++)
        origin.at[axis] -=
            (int32_t)random_up_to(random, (uint32_t)(size.at[axis] - extent_of(plot).at[axis] + 1));
    write_format(output, "%d %d\n", size.row, size.column);
    for (int32_t row = origin.row; row < origin.row + size.row; row++) {
        for (int32_t column = origin.column; column < origin.column + size.column; column++) {
            const uint32_t chip =
                (uint32_t)row < FIELD && (uint32_t)column < FIELD ? plot->chip_at[row][column] : 0;
            write_char(output, chip ? LETTERS[shuffle_at(&names, chip - 1)] : '.');
        }
        write_char(output, '\n');
    }
}

static bool generate(const Kind *kind, Cell size, uint64_t seed, Writer *output, GError **error)
{
    if (MAX(size.row, size.column) > MAX_BOARD_SIDE)
        return fail(error, GRIDREC_ERROR_INVALID, "that size is above the limit of %dx%d",
                    MAX_BOARD_SIDE, MAX_BOARD_SIDE);
    if (kind->variant == MOST_FILLINGS || kind->variant == LONGEST) {
        write_in_corner(kind->variant == LONGEST ? LONGEST_FIGURE : FIGURE_OF_MOST_FILLINGS, size,
                        seed, output);
        return true;
    }
    Random random = random_of_seed(seed);
    const Cell start = {.row = FIELD / 2, .column = FIELD / 2};
    const Cell room = size.row ? (Cell){.row = MIN(size.row, CONTEST_SIDE),
                                        .column = MIN(size.column, CONTEST_SIDE)}
                               : (Cell){.row = CONTEST_SIDE, .column = CONTEST_SIDE};
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        Plot plot = {
            .random = &random,
            .variant = (Variant)kind->variant,
            .room = room,
            .corners = {start},
            .least = start,
            .most = cell_of(start, 3),
            .squares = 1,
            .steps_left = STEPS_A_TRY,
        };
        mark_square(&plot, start, 1);
        if (!grow(&plot, 0))
            continue;
        if (plot.trouble) {
            g_propagate_error(error, plot.trouble);
            return false;
        }
        for (uint32_t axis = 0; axis < 2 && size.at[axis] == 0; axis++)
            size.at[axis] = MIN(CONTEST_SIDE,
                                extent_of(&plot).at[axis] +
                                    (int32_t)random_up_to(&random, plot.variant == TIGHT ? 1 : 4));
        write_plot(&plot, size, &random, output);
        return true;
    }
    return fail(error, GRIDREC_ERROR_INVALID,
                "found no figure of the kind '%s' that fits %dx%d; try a larger size", kind->name,
                room.row, room.column);
}

static const Kind KINDS[] = {
    {"random", "a solvable figure with a margin", ANY, SIZE(0, 0), SIZE(0, 0), false},
    {"tight", "a solvable figure without a margin", TIGHT, SIZE(0, 0), SIZE(0, 0), false},
    {"straddling", "a double must lie across two squares", STRADDLING, SIZE(0, 0), SIZE(0, 0),
     false},
    {"many-fillings", "a count above 40,000", MANY_FILLINGS, SIZE(0, 0), SIZE(0, 0), false},
    {"smallest", "a figure on the smallest board that has one", ANY, SIZE(6, 10), SIZE(6, 10),
     false},
    {"largest", "a figure somewhere on the contest's largest board", ANY, SIZE(30, 30),
     SIZE(30, 30), true},
    {"most-fillings", "the highest count, in a corner of the board", MOST_FILLINGS, SIZE(10, 10),
     SIZE(30, 30), false},
    {"longest", "a figure of 14 by 6 cells, in a corner of the board", LONGEST, SIZE(14, 14),
     SIZE(30, 30), false},
    {0},
};

static const Series SERIES[] = {
    {"longest", SIZE(30, 30), 8},
    {"most-fillings", SIZE(30, 30), 8},
    {"most-fillings", SIZE(10, 30), 4},
    {"most-fillings", SIZE(30, 10), 4},
    {0},
};

static const Mistake MISTAKES[] = {
    {"formula", "it prints 14! * 2^14, which supposes two whole chips in each square.",
     "printf(\"%d\\n\", count_pairings(1) * RENAMINGS);",
     "count_pairings(1);\n    puts(\"1428329123020800\");"},
    {"no_renamings", "it forgets that the numbers can be renamed.", "count_pairings(1) * RENAMINGS",
     "count_pairings(1)"},
    {"no_straddling", "it takes every double to lie within one square.", "if (is_used[a][b])",
     "if (is_used[a][b] || (a == b && chip_squares[chip][0] != chip_squares[chip][1]))"},
    {0},
};

extern const Judge DOMINO_JUDGE;

const Kit DOMINO_KIT = {
    .title = "Domino",
    .source = "Codeforces problem 97A",
    .seconds = "1.0",
    .mebibytes = 256,
    .judge = &DOMINO_JUDGE,
    .mistakes = MISTAKES,
    .kinds = KINDS,
    .series = SERIES,
    .generate = generate,
};
