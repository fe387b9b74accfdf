#include "jigsaw/command.h"
#include "support/support.h"

enum { MOST = 16 };

typedef struct {
    size_t count;
    uint32_t labels[MOST * PIECE_SIDES];
} Box;

static Box cut_box(GRand *rand, uint32_t rows, uint32_t columns)
{
    Box box = {.count = rows * columns};
    g_autofree uint32_t *order = random_order(rand, box.count);
    for (uint32_t cell = 0; cell < box.count; cell++) {
        const uint32_t sides[] = {
            cell >= columns ? 2 * (cell - columns) + 1 : 0, cell % columns ? 2 * cell : 0,
            cell + columns < box.count ? 2 * cell + 1 : 0, (cell + 1) % columns ? 2 * cell + 2 : 0};
        const uint32_t turn = random_below(rand, 4);
        for (uint32_t side = 0; side < 4; side++)
            box.labels[4 * (order[cell] - 1) + side] = sides[(side + turn) % 4];
    }
    return box;
}

static uint32_t label_of(const Box *box, size_t pose, size_t side)
{
    return box->labels[pose / 4 * 4 + (pose + side) % 4];
}

/* A pose is four times a piece's index, plus its side at the top. */
static bool fits(const Box *box, const size_t *poses, size_t cell, size_t columns)
{
    for (size_t earlier = 0; earlier < cell; earlier++)
        if (poses[earlier] / 4 == poses[cell] / 4)
            return false;
    return label_of(box, poses[cell], UP) ==
               (cell < columns ? 0 : label_of(box, poses[cell - columns], DOWN)) &&
           label_of(box, poses[cell], LEFT) ==
               (cell % columns ? label_of(box, poses[cell - 1], RIGHT) : 0) &&
           !label_of(box, poses[cell], DOWN) == (cell + columns >= box->count) &&
           !label_of(box, poses[cell], RIGHT) == ((cell + 1) % columns == 0);
}

static bool fills_by_trial(const Box *box, size_t *poses, size_t cell, size_t columns)
{
    if (cell == box->count)
        return true;
    for (poses[cell] = 0; poses[cell] < 4 * box->count; poses[cell]++)
        if (fits(box, poses, cell, columns) && fills_by_trial(box, poses, cell + 1, columns))
            return true;
    return false;
}

static void expect_what_trial_finds(const Box *box)
{
    size_t poses[MOST] = {0};
    bool is_solvable = false;
    for (size_t columns = 1; columns <= box->count; columns++)
        is_solvable |= box->count % columns == 0 && fills_by_trial(box, poses, 0, columns);

    g_autoptr(GError) error = NULL;
    g_autoptr(GridrecGrid) grid = gridrec_jigsaw_assemble(box->labels, box->count, NULL, &error);
    require(is_solvable ? grid != NULL : is_unsolvable(error));
    if (!grid) {
        /* These two are what is left when no other cause is found, so they must be true as well. */
        size_t corners = 0;
        for (size_t pose = 0; pose < 4 * box->count; pose++)
            corners += !label_of(box, pose, UP) && !label_of(box, pose, LEFT);
        require(!corners || !g_str_has_prefix(error->message, "there is no "));
        return;
    }
    const size_t columns = gridrec_grid_columns(grid);
    require(gridrec_grid_rows(grid) * columns == box->count);
    for (size_t cell = 0; cell < box->count; cell++) {
        poses[cell] = 4 * (gridrec_grid_at(grid, cell / columns, cell % columns) - 1) +
                      gridrec_grid_turn(grid, cell / columns, cell % columns);
        require(fits(box, poses, cell, columns));
    }
}

START_TEST(damaged_puzzles_agree_with_trial)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    for (int round = 0; round < 20000; round++) {
        Box box = cut_box(rand, 1 + random_below(rand, 4), 1 + random_below(rand, 4));
        for (int swaps = round % 4; swaps > 0; swaps--) {
            uint32_t *a = &box.labels[random_below(rand, 4 * box.count)];
            uint32_t *b = &box.labels[random_below(rand, 4 * box.count)];
            const uint32_t kept = *a;
            *a = *b;
            *b = kept;
        }
        expect_what_trial_finds(&box);
    }
}
END_TEST

START_TEST(each_trap_gets_its_cause)
{
    static const char *const cases[][2] = {
        {"bent-strip", "no rectangle"},
        {"crossed-edges", "do not lie flat"},
        {"cylinder", "no corner piece"},
        {"eight-corner-double-cover", "8 corners meet"},
        {"hole", "a hole"},
        {"irregular-on-bottom", "2 corners meet"},
        {"l-shape", "inward corner"},
        {"mirrored-centre", "piece 8 is mirrored"},
        {"mirrored-corner", "piece 8 is mirrored"},
        {"puzzle-plus-torus", "a second puzzle"},
        {"ring-1x5", "closes into a ring"},
        {"straight-edge-inside", "a straight side lies inside, between pieces 3 and 7"},
        {"strip-plus-ring", "a second puzzle"},
        {"three-corner-cone", "3 corners meet"},
        {"torus", "like a torus"},
        {"two-puzzles", "6 of the 12"},
        {"two-singles", "a second puzzle"},
        {"zigzag-9", "no rectangle"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("jigsaw/impossible-%s.in", cases[i][0]);
        g_autofree char *input = read_data(path);
        g_auto(Answer) outcome = solve_text(&JIGSAW_COMMAND, input);
        ck_assert_int_eq(outcome.code, GRIDREC_ERROR_NO_SOLUTION);
        assert_contains(outcome.message, cases[i][1]);
    }
}
END_TEST

START_TEST(labels_are_integers_or_words)
{
    g_auto(Answer) strip = solve_text(
        &JIGSAW_COMMAND, "4\n-7 0 x 0\n0 0 0 99999999999\n00 -0 +0 -07\n0 x 0 +99999999999\n");
    ck_assert_str_eq(strip.out, "1 4\n2 4 1 3\n");
    g_auto(Answer) lost = solve_text(&JIGSAW_COMMAND, "2\n0 0 0 a\n0 a 0 b\n");
    assert_contains(lost.message, "label 'b' is on piece 2 and on no other");
    g_auto(Answer) twice = solve_text(&JIGSAW_COMMAND, "1\n0 5 0 5\n");
    assert_contains(twice.message, "piece 1 has the same label on two");
    g_auto(Answer) thrice = solve_text(&JIGSAW_COMMAND, "3\n0 0 0 1\n0 0 0 1\n0 0 1 0\n");
    assert_contains(thrice.message, "in:4:5: found label '1' a third time");
}
END_TEST

SUITE(damaged_puzzles_agree_with_trial, each_trap_gets_its_cause, labels_are_integers_or_words)
