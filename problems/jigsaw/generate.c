/* Jigsaw inputs: their kinds, and how a box is written. */
#include "box.h"

#include "base/rank.h"

/* A pair of sides is known by the rank of its lower one. */
static uint32_t label_of(const Box *box, const Ranks *pairs, const Shuffle *labels, int32_t side)
{
    const int32_t met = box_met_by(box, side);
    return met == NONE ? 0 : 1 + shuffle_at(labels, rank_of(pairs, (uint32_t)MIN(side, met)));
}

/* Deals the corners out counter-clockwise from the box's first, to the places in the list that the
 * shuffle gave to corners. A strip has only two, whose turn decides which way a solution goes. */
static void order_corner(const Box *box, int32_t *dealt, int32_t *piece, int32_t *turn)
{
    const int32_t last = box->rows * box->columns - 1;
    const int32_t corners[] = {0, last + 1 - box->columns, last, box->columns - 1};
    bool is_corner = false;
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        is_corner |= *piece == corners[i];
    if (!is_corner || box->first_corner == NONE)
        return;
    if (MIN(box->rows, box->columns) > 1)
        *piece = corners[(box->first_corner + (*dealt)++) % 4];
    else if (box->variant == EACH_CORNER)
        *turn = 4 + (box->first_corner + (*piece ? 2 : 0)) % 4;
}

static bool write_box(const Box *box, Random *random, Writer *output, GError **error)
{
    const int32_t pieces = box->sheets * box->rows * box->columns + box->spares;
    const int32_t last_side = PIECE_SIDES * pieces - 1;
    auto_array Ranks *pairs = ranks_new((uint32_t)last_side, error);
    if (!pairs)
        return false;
    for (int32_t side = 0; side <= last_side; side++)
        ranks_add_if(pairs, (uint32_t)side, box_met_by(box, side) > side);
    const uint32_t label_count = ranks_finish(pairs, (uint32_t)last_side);

    const Shuffle order = shuffle_new(random, (uint32_t)pieces);
    const Shuffle labels = shuffle_new(random, label_count);
    write_format(output, "%d\n", pieces - (box->removed != NONE));
    int32_t corners_dealt = 0;
    for (uint32_t i = 0; i < order.count && !output->trouble; i++) {
        int32_t piece = (int32_t)shuffle_at(&order, i);
        int32_t turn = 4 + (int32_t)random_up_to(random, 4);
        order_corner(box, &corners_dealt, &piece, &turn);
        uint32_t sides[PIECE_SIDES];
        for (int32_t k = 0; k < PIECE_SIDES; k++)
            sides[k] = label_of(box, pairs, &labels,
                                4 * piece + (piece == box->flipped ? turn - k : turn + k) % 4);
        if (piece != box->removed)
            write_line(output, sides, PIECE_SIDES);
    }
    return true;
}

static bool generate(const Kind *kind, Cell size, uint64_t seed, Writer *output, GError **error)
{
    Random random = random_of_seed(seed);
    Box box = {(Variant)kind->variant, size.row, size.column, 1, .removed = NONE, .flipped = NONE};
    if (box.variant == TWO_PUZZLES || box.variant == PUZZLE_AND_TORUS)
        box.sheets = 2;
    if (box.variant == CONE || box.variant == DOUBLE_COVER) {
        box.sheets = box.variant == CONE ? 3 : 8;
        box.rows = box.columns = MIN(size.row, size.column);
    }
    /* A middle piece would meet itself across the fold. */
    if (box.variant == FOLDED)
        box.columns -= box.columns % 2;
    const int64_t area = (int64_t)box.sheets * box.rows * box.columns;
    if (area <= MAX_VERTICES)
        box_damage(&box, seed, &random);
    if (area + box.spares > MAX_VERTICES)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "that size makes more pieces than the limit of %d", MAX_VERTICES);
    return write_box(&box, &random, output, error);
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
    {"each-corner", "a solvable puzzle; the seed picks the corner that is listed first",
     EACH_CORNER, SIZE(1, 1), SIZE(500, 600), false},
    {"border-pair", "two neighbours share a label on the border that the seed picks", BORDER_PAIR,
     SIZE(1, 2), SIZE(500, 600), false},
    {"border-ends", "the two ends of one border share a label", BORDER_ENDS, SIZE(1, 2),
     SIZE(500, 600), false},
    {"border-across", "one row or column closes on itself", BORDER_ACROSS, SIZE(2, 2),
     SIZE(500, 600), false},
    {"bump", "a further piece hangs on the border", BUMP, SIZE(1, 2), SIZE(499, 600), false},
    {"cut-seam", "two straight sides touch, in the place that the seed picks", CUT_SEAM, SIZE(1, 2),
     SIZE(500, 600), false},
    {"crossed-seams", "two seams side by side have exchanged a label", CROSSED_SEAMS, SIZE(2, 2),
     SIZE(500, 600), false},
    {"flipped-piece", "the piece that the seed picks is flipped over", FLIPPED_PIECE, SIZE(2, 2),
     SIZE(500, 600), false},
    {"missing-piece", "the piece that the seed picks is missing", MISSING_PIECE, SIZE(2, 2),
     SIZE(500, 600), false},
    {"loose-piece", "the piece that the seed picks is cut loose", LOOSE_PIECE, SIZE(2, 2),
     SIZE(500, 600), false},
    {"leftovers", "a whole puzzle, and one to four pieces more", LEFTOVERS, SIZE(1, 1),
     SIZE(499, 600), false},
    {"folded", "half a puzzle, closed so that each piece fits in two places", FOLDED, SIZE(1, 2),
     SIZE(300, 500), false},
    {0},
};

static const Series SERIES[] = {
    /* Every place in a small puzzle. */
    {"each-corner", SIZE(1, 3), 4},
    {"each-corner", SIZE(2, 3), 2},
    {"border-pair", SIZE(3, 4), 12},
    {"border-pair", SIZE(4, 3), 12},
    {"border-pair", SIZE(1, 3), 8},
    {"border-pair", SIZE(2, 5), 16},
    {"border-pair", SIZE(5, 2), 16},
    {"border-across", SIZE(2, 2), 4},
    {"border-ends", SIZE(3, 4), 4},
    {"border-across", SIZE(3, 4), 7},
    {"bump", SIZE(3, 3), 12},
    {"cut-seam", SIZE(3, 4), 17},
    {"cut-seam", SIZE(4, 3), 17},
    {"cut-seam", SIZE(1, 4), 3},
    {"crossed-seams", SIZE(3, 4), 12},
    {"flipped-piece", SIZE(3, 4), 12},
    {"flipped-piece", SIZE(4, 3), 12},
    {"missing-piece", SIZE(3, 3), 9},
    {"loose-piece", SIZE(3, 3), 9},
    {"leftovers", SIZE(1, 2), 4},
    {"leftovers", SIZE(2, 2), 4},
    {"leftovers", SIZE(3, 5), 4},
    {"folded", SIZE(1, 2), 2},
    {"folded", SIZE(2, 4), 2},
    /* Lopsided, both ways round. */
    {"each-corner", SIZE(1, 1100), 4},
    {"border-pair", SIZE(2, 1100), 4},
    {"border-pair", SIZE(1100, 2), 4},
    {"flipped-piece", SIZE(3, 1100), 2},
    {"flipped-piece", SIZE(1100, 3), 2},
    {"each-corner", SIZE(2, 150000), 2},
    {"each-corner", SIZE(299, 1003), 2},
    {"each-corner", SIZE(547, 548), 1},
    {"flipped-piece", SIZE(500, 600), 1},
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
    .series = SERIES,
    .generate = generate,
};
