/* Jigsaw inputs. A box is described by which side meets which, without being built, so that any
 * size streams in under a byte a piece. */
#include "jigsaw.h"

#include "base/rank.h"

typedef enum {
    WHOLE,
    CYLINDER,
    TORUS,
    TWO_PUZZLES,
    PUZZLE_AND_TORUS,
    STRAIGHT_INSIDE,
    LABEL_ON_BORDER,
    CROSSED,
    HOLE,
    L_SHAPE,
    MIRRORED,
    CONE,
    DOUBLE_COVER,
    STAIRCASE,
} Variant;

enum { NONE = -1, MOST_CHANGES = 8 };

/* Sides are numbered 4 * piece + direction, and the pieces sheet by sheet and row by row. */
typedef struct {
    Variant variant;
    int32_t rows, columns, sheets;
    int32_t removed, flipped;         /* pieces */
    int32_t changes[MOST_CHANGES][2]; /* a side, and what it meets instead */
    size_t change_count;
} Box;

static int32_t side_at(const Box *box, int32_t sheet, Cell cell, Direction direction)
{
    return 4 * ((sheet * box->rows + cell.row) * box->columns + cell.column) + (int32_t)direction;
}

/* Even pieces lead down, odd ones to the right. */
static int32_t met_on_stairs(const Box *box, int32_t side)
{
    const int32_t piece = side / 4;
    const Direction direction = (Direction)(side % 4);
    const int32_t other = direction == (piece % 2 ? RIGHT : DOWN) ? piece + 1
                          : direction == (piece % 2 ? UP : LEFT)  ? piece - 1
                                                                  : NONE;
    return other >= 0 && other < box->rows * box->columns ? 4 * other + (int32_t)opposite(direction)
                                                          : NONE;
}

static int32_t met_by(const Box *box, int32_t side)
{
    for (size_t i = 0; i < box->change_count; i++)
        if (box->changes[i][0] == side)
            return box->changes[i][1];
    if (box->variant == STAIRCASE)
        return met_on_stairs(box, side);

    const Direction direction = (Direction)(side % 4);
    const int32_t row = side / 4 / box->columns;
    const int32_t sheet = box->sheets == 1 ? 0 : row / box->rows;
    const Cell cell = {.row = row - sheet * box->rows, .column = side / 4 - row * box->columns};
    Cell next = cell_step(cell, direction);
    const bool is_torus = box->variant == TORUS || (box->variant == PUZZLE_AND_TORUS && sheet == 1);
    next.row = is_torus ? modulo(next.row, box->rows) : next.row;
    next.column =
        is_torus || box->variant == CYLINDER ? modulo(next.column, box->columns) : next.column;
    if (next.row >= 0 && next.row < box->rows && next.column >= 0 && next.column < box->columns)
        return side_at(box, sheet, next, opposite(direction));

    /* Square sheets fan out round their top left corners, each one's top on the next one's left. */
    const bool is_fan = box->variant == CONE || box->variant == DOUBLE_COVER;
    if (is_fan && direction == UP)
        return side_at(box, (sheet + 1) % box->sheets, (Cell){.row = cell.column}, LEFT);
    if (is_fan && direction == LEFT)
        return side_at(box, (sheet + box->sheets - 1) % box->sheets, (Cell){.column = cell.row},
                       UP);
    return NONE;
}

static void change(Box *box, int32_t side, int32_t met)
{
    box->changes[box->change_count][0] = side;
    box->changes[box->change_count++][1] = met;
}

static void join(Box *box, int32_t a, int32_t b)
{
    change(box, a, b);
    change(box, b, a);
}

static void cut(Box *box, int32_t side)
{
    const int32_t met = met_by(box, side);
    if (met == NONE)
        return;
    change(box, side, NONE);
    change(box, met, NONE);
}

static void damage(Box *box, Random *random)
{
    Cell inner = {.row = 1 + (int32_t)random_up_to(random, (uint32_t)MAX(box->rows - 2, 1))};
    inner.column = 1 + (int32_t)random_up_to(random, (uint32_t)MAX(box->columns - 2, 1));
    const int32_t first = side_at(box, 0, inner, UP);
    const int32_t side = first + (int32_t)random_up_to(random, 4);
    if (box->variant == STRAIGHT_INSIDE) {
        cut(box, side);
    } else if (box->variant == LABEL_ON_BORDER) {
        const Cell bottom = {.row = box->rows - 1, .column = inner.column};
        join(box, side_at(box, 0, bottom, DOWN), side_at(box, 0, cell_step(bottom, RIGHT), DOWN));
    } else if (box->variant == CROSSED) {
        const int32_t met[2] = {met_by(box, first + DOWN), met_by(box, first - 4 + DOWN)};
        join(box, first + DOWN, met[1]);
        join(box, first - 4 + DOWN, met[0]);
    } else if (box->variant == HOLE || box->variant == L_SHAPE) {
        box->removed = box->variant == HOLE ? first / 4 : 0;
        for (int32_t direction = UP; direction < DIRECTIONS; direction++)
            cut(box, 4 * box->removed + direction);
    } else if (box->variant == MIRRORED) {
        box->flipped = first / 4;
    }
}

/* A pair of sides is known by the rank of its lower one. */
static uint32_t label_of(const Box *box, const Ranks *pairs, const Shuffle *labels, int32_t side)
{
    const int32_t met = met_by(box, side);
    return met == NONE ? 0 : 1 + shuffle_at(labels, rank_of(pairs, (uint32_t)MIN(side, met)));
}

static bool write_box(const Box *box, Random *random, Writer *output, GError **error)
{
    const int32_t pieces = box->sheets * box->rows * box->columns;
    const int32_t last_side = PIECE_SIDES * pieces - 1;
    auto_array Ranks *pairs = ranks_new((uint32_t)last_side, error);
    if (!pairs)
        return false;
    for (int32_t side = 0; side <= last_side; side++)
        ranks_add_if(pairs, (uint32_t)side, met_by(box, side) > side);
    const uint32_t label_count = ranks_finish(pairs, (uint32_t)last_side);

    const Shuffle order = shuffle_new(random, (uint32_t)pieces);
    const Shuffle labels = shuffle_new(random, label_count);
    write_format(output, "%d\n", pieces - (box->removed != NONE));
    for (uint32_t i = 0; i < order.count && !output->trouble; i++) {
        const int32_t piece = (int32_t)shuffle_at(&order, i);
        const int32_t turn = 4 + (int32_t)random_up_to(random, 4);
        uint32_t sides[PIECE_SIDES];
        for (int32_t k = 0; k < PIECE_SIDES; k++)
            sides[k] = label_of(box, pairs, &labels,
                                4 * piece + (piece == box->flipped ? turn - k : turn + k) % 4);
        if (piece != box->removed)
            write_line(output, sides, PIECE_SIDES);
    }
    return true;
}

static bool generate(const Kind *kind, Cell size, Random *random, Writer *output, GError **error)
{
    Box box = {(Variant)kind->variant, size.row, size.column, 1, NONE, NONE, .change_count = 0};
    if (box.variant == TWO_PUZZLES || box.variant == PUZZLE_AND_TORUS)
        box.sheets = 2;
    if (box.variant == CONE || box.variant == DOUBLE_COVER) {
        box.sheets = box.variant == CONE ? 3 : 8;
        box.rows = box.columns = MIN(size.row, size.column);
    }
    if ((int64_t)box.sheets * box.rows * box.columns > MAX_VERTICES)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "that size makes more pieces than the limit of %d", MAX_VERTICES);
    damage(&box, random);
    return write_box(&box, random, output, error);
}

static const Kind KINDS[] = {
    {"random", "a solvable puzzle", WHOLE, SIZE(1, 1), SIZE(500, 600), false},
    {"single", "one piece", WHOLE, SIZE(1, 1), SIZE(1, 1), false},
    {"strip", "one row", WHOLE, SIZE(1, 2), SIZE(1, 300000), false},
    {"ring", "one row that closes on itself", CYLINDER, SIZE(1, 2), SIZE(1, 300000), false},
    {"cylinder", "a puzzle whose left side is joined to its right", CYLINDER, SIZE(2, 2),
     SIZE(500, 600), false},
    {"torus", "a puzzle without a border", TORUS, SIZE(2, 2), SIZE(500, 600), false},
    {"two-puzzles", "two puzzles of the size in one box", TWO_PUZZLES, SIZE(1, 1), SIZE(300, 500),
     false},
    {"puzzle-and-torus", "a whole puzzle, and a torus of the same size", PUZZLE_AND_TORUS,
     SIZE(2, 2), SIZE(300, 500), false},
    {"straight-inside", "two straight sides touch inside", STRAIGHT_INSIDE, SIZE(3, 3),
     SIZE(500, 600), false},
    {"label-on-border", "two sides on the border share a label", LABEL_ON_BORDER, SIZE(2, 3),
     SIZE(500, 600), false},
    {"crossed", "two pieces have exchanged a label", CROSSED, SIZE(3, 3), SIZE(500, 600), false},
    {"hole", "an inner piece is missing, with straight sides round it", HOLE, SIZE(3, 3),
     SIZE(500, 600), false},
    {"l-shape", "a corner is cut away", L_SHAPE, SIZE(2, 2), SIZE(500, 600), false},
    {"mirrored", "one piece is flipped over", MIRRORED, SIZE(3, 3), SIZE(500, 600), false},
    {"cone", "three square sheets round a point", CONE, SIZE(1, 1), SIZE(316, 316), false},
    {"double-cover", "eight square sheets round a point", DOUBLE_COVER, SIZE(1, 1), SIZE(193, 193),
     false},
    {"staircase", "a chain whose bounding box overflows 32 bits", STAIRCASE, SIZE(1, 3),
     SIZE(1, 300000), true},
    {"longest-strip", "one row, too deep for recursion", WHOLE, SIZE(1, 2), SIZE(1, 300000), true},
    {"largest", "a solvable puzzle of the contest's largest size", WHOLE, SIZE(1, 1),
     SIZE(500, 600), true},
    {0},
};

static const Mistake MISTAKES[] = {
    {"clockwise", "it reads the sides clockwise, and so prints the mirror image.",
     "scanf(\"%d\", &label[side]) != 1)\n            return 1;\n        if (label[side])\n         "
     "   side_sum[label[side]] += side;",
     "scanf(\"%d\", &label[side ^ 3]) != 1)\n            return 1;\n        if (label[side ^ 3])\n "
     "           side_sum[label[side ^ 3]] += side ^ 3;"},
    {"trusts_the_rows", "it never compares a piece with the one on its left.",
     "label_at(cell, LEFT) != (starts_row ? 0 : label_at(cell - 1, RIGHT))",
     "(starts_row && label_at(cell, LEFT))"},
    {"no_strips", "it takes every corner to have exactly two straight sides.",
     "(label_at(0, TOP) || label_at(0, LEFT))",
     "(label_at(0, TOP) || label_at(0, LEFT) || !label_at(0, BOTTOM) || !label_at(0, RIGHT))"},
    {0},
};

extern const Judge JIGSAW_JUDGE;

const Kit JIGSAW_KIT = {
    .title = "Jigsaw Puzzle",
    .source = "German Collegiate Programming Contest 2018",
    .seconds = "2.0",
    .mebibytes = 512,
    .judge = &JIGSAW_JUDGE,
    .mistakes = MISTAKES,
    .kinds = KINDS,
    .generate = generate,
};
