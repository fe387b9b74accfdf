#include "picture/nearest.h"
#include "support/support.h"

#include <math.h>

enum { BLOCKS = 3, LARGEST = 2800, TILE = 16, ROWS = 3, COLUMNS = 4, TILES = ROWS * COLUMNS };

static int16_t random_number(GRand *rand, bool is_extreme)
{
    const int32_t number = g_rand_int_range(rand, -LARGEST, LARGEST + 1);
    return (int16_t)(!is_extreme ? number : number < 0 ? -LARGEST : LARGEST);
}

START_TEST(both_kernels_agree)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 20; round++) {
        int16_t numbers[SKETCH_QUERIES][SKETCH];
        const int16_t *const queries[] = {numbers[0], numbers[1], numbers[2], numbers[3]};
        SketchBlock blocks[BLOCKS] = {0};
        for (size_t i = 0; i < SKETCH; i++) {
            for (size_t query = 0; query < SKETCH_QUERIES; query++)
                numbers[query][i] = random_number(rand, round % 2);
            for (SketchBlock *block = blocks; block < blocks + BLOCKS; block++) {
                for (size_t lane = 0; lane < SKETCH_LANES; lane++) {
                    const int16_t number = random_number(rand, round % 2);
                    block->pairs[i / 2][lane][i % 2] = number;
                    block->norms[lane] += number * number;
                }
            }
        }
        int32_t distances[2][SKETCH_QUERIES * BLOCKS * SKETCH_LANES] = {{0}};
        portable_kernel()(queries, blocks, 1 + round % BLOCKS, distances[0]);
        fastest_kernel()(queries, blocks, 1 + round % BLOCKS, distances[1]);
        ck_assert_mem_eq(distances[0], distances[1], sizeof distances[0]);
    }
}
END_TEST

/* Upright tiles of a smooth picture, in reverse order. */
static GridrecAnswer *solve_reversed(GError **error)
{
    uint16_t pixels[ROWS * TILE][COLUMNS * TILE][3];
    for (int row = 0; row < ROWS * TILE; row++) {
        for (int column = 0; column < COLUMNS * TILE; column++) {
            const int y = (ROWS - 1 - row / TILE) * TILE + row % TILE;
            const int x = (COLUMNS - 1 - column / TILE) * TILE + column % TILE;
            pixels[row][column][0] = (uint16_t)(1000 * x);
            pixels[row][column][1] = (uint16_t)(1300 * y);
            pixels[row][column][2] = (uint16_t)(30000 + 20000 * sin(x * y / 500.0));
        }
    }
    return gridrec_solve_picture(pixels, G_N_ELEMENTS(pixels), G_N_ELEMENTS(pixels[0]), 3, 16, 0,
                                 NULL, NULL, error);
}

static void expect_table(const GridrecAnswer *answer, GridrecField field, size_t rows,
                         size_t columns, const int64_t *items)
{
    g_autoptr(GridrecTable) table = gridrec_answer_table(answer, field, NULL);
    require(table && table->rows == rows && (!rows || table->columns == columns));
    for (size_t i = 0; i < rows * columns; i++)
        ck_assert_int_eq(table->integers[i], items[i]);
}

START_TEST(pixels_give_tables)
{
    g_autoptr(GridrecAnswer) answer = solve_reversed(NULL);
    require(answer && !gridrec_answer_verdict(answer));
    expect_table(answer, GRIDREC_FIELD_SHAPES, 1, 3, (int64_t[]){ROWS, COLUMNS, 0});
    expect_table(answer, GRIDREC_FIELD_TILE, 1, 2, (int64_t[]){TILE, TILE});
    expect_table(answer, GRIDREC_FIELD_CONTENTS, TILES, 1,
                 (int64_t[]){12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1});
    expect_table(answer, GRIDREC_FIELD_TURNS, TILES, 1, (int64_t[TILES]){0});
    expect_table(answer, GRIDREC_FIELD_DOUBTFUL, 0, 0, NULL);
    expect_table(answer, GRIDREC_FIELD_FILES, 0, 0, NULL);

    g_autoptr(GridrecAnswer) blank = gridrec_solve_picture(
        (uint8_t[16]){0}, 4, 4, 1, 8, 0, (const char *[]){"tile=2", NULL}, NULL, NULL);
    require(blank);
    expect_table(blank, GRIDREC_FIELD_DOUBTFUL, 4, 2, (int64_t[]){1, 2, 1, 3, 2, 4, 3, 4});
}
END_TEST

START_TEST(loose_tiles_share_the_rows)
{
    const uint8_t pixels[8][2] = {0};
    g_autoptr(GridrecAnswer) answer = gridrec_solve_picture(
        pixels, 8, 2, 1, 8, 4, (const char *[]){"size=2x2", NULL}, NULL, NULL);
    require(answer);
    expect_table(answer, GRIDREC_FIELD_SHAPES, 1, 3, (int64_t[]){2, 2, 0});
    expect_table(answer, GRIDREC_FIELD_FILES, 0, 0, NULL);

    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(gridrec_solve_picture(pixels, 8, 2, 1, 8, 3, NULL, NULL, &error));
    require(error && strstr(error->message, "each of 3 tiles"));
}
END_TEST

START_TEST(memory_may_run_out_anywhere)
{
    for (size_t allocation = 1, is_reached = can_fail_allocations(); is_reached; allocation++) {
        g_autoptr(GError) error = NULL;
        fail_allocation(allocation);
        g_autoptr(GridrecAnswer) answer = solve_reversed(&error);
        is_reached = fail_allocation(0) == 0;
        require(answer ? !gridrec_answer_verdict(answer)
                       : is_reached && error->code == GRIDREC_ERROR_SYSTEM);
    }
}
END_TEST

SUITE(both_kernels_agree, pixels_give_tables, loose_tiles_share_the_rows,
      memory_may_run_out_anywhere)
