/* Which model wins, on points that only one of them should explain. */
#include "points/points.h"
#include "support/support.h"

enum { SIDE = 8, CELLS = SIDE * SIDE };

static const double EVEN[SIDE] = {0, 1, 2, 3, 4, 5, 6, 7};

/* Columns at these places, in even rows that may bend. */
static void find(const double columns[SIDE], double bend, double roughness, PointGrids *grids)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    double coordinates[CELLS][MAX_AXES];
    for (size_t i = 0; i < CELLS; i++) {
        const double x = columns[i % SIDE];
        coordinates[i][0] = x + g_rand_double_range(rand, -0.02, 0.02);
        coordinates[i][1] =
            EVEN[i / SIDE] + bend * (x - 3.5) * (x - 3.5) + g_rand_double_range(rand, -0.02, 0.02);
        coordinates[i][2] = roughness * g_rand_double(rand);
    }
    require(find_grids(&(PointSet){(const double *)coordinates, CELLS, MAX_AXES},
                       &(PointsOptions){0}, grids, &NO_MONITOR, NULL));
    require(grids->layout.stray_count == 0);
}

static void expect(const double columns[SIDE], double bend, Model model, int32_t width)
{
    g_auto(PointGrids) grids = {0};
    find(columns, bend, 0, &grids);
    require(grids.layout.count == 1 && grids.fits->model == model);
    require(grids.layout.components->shape.row == SIDE);
    require(grids.layout.components->shape.column == width);
    require(grids.fits->lane_count == (size_t)(width - SIDE));
}

START_TEST(the_simplest_model_that_fits_wins)
{
    expect(EVEN, 0, MODEL_AFFINE, SIDE);
    expect(EVEN, 0.04, MODEL_CURVED, SIDE);
    expect((double[]){0, 1.6, 2.6, 4.9, 6.2, 8, 9.1, 11.6}, 0, MODEL_SEPARABLE, SIDE);
}
END_TEST

START_TEST(a_whole_gap_is_a_lane_and_a_seam_is_none)
{
    expect((double[]){0, 2, 3, 4, 7, 8, 9, 10}, 0, MODEL_AFFINE, SIDE + 3);
    expect((double[]){0, 1, 2, 3, 4.35, 5.35, 6.35, 7.35}, 0, MODEL_SEPARABLE, SIDE);
}
END_TEST

START_TEST(blocks_are_one_grid_only_on_one_lattice)
{
    g_auto(PointGrids) grids = {0};
    find((double[]){0, 1, 2, 3, 6.5, 7.5, 8.5, 9.5}, 0, 0, &grids);
    require(grids.layout.count == 2);
    expect((double[]){0, 1, 2, 3, 6, 7, 8, 9}, 0, MODEL_AFFINE, SIDE + 2);
}
END_TEST

START_TEST(rough_heights_are_left_out)
{
    g_auto(PointGrids) grids = {0};
    find(EVEN, 0, 5, &grids);
    require(grids.chart.kind == CHART_FLAT && grids.layout.count == 1);
    require(grids.fits->model == MODEL_AFFINE);
}
END_TEST

SUITE(the_simplest_model_that_fits_wins, a_whole_gap_is_a_lane_and_a_seam_is_none,
      blocks_are_one_grid_only_on_one_lattice, rough_heights_are_left_out)
