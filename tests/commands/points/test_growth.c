#include "points/points.h"
#include "support/support.h"

#include <math.h>

enum { ROWS = 7, COLUMNS = 9, CELLS = ROWS * COLUMNS, MOST_POINTS = 2 * CELLS };

typedef struct {
    double coordinates[2 * MOST_POINTS];
    Cell planted[MOST_POINTS + 1]; /* by vertex */
    uint32_t count;
} Cloud;

/* Lengths are in steps. `hole` is a cell to leave out, from 1 and row by row. */
typedef struct {
    double angle, noise, bend, shift;
    uint32_t hole;
} Plan;

static void add_point(Cloud *cloud, double x, double y, Cell cell)
{
    cloud->coordinates[2 * cloud->count] = x;
    cloud->coordinates[2 * cloud->count + 1] = y;
    cloud->planted[++cloud->count] = cell;
}

static void plant(Cloud *cloud, Plan plan, GRand *rand)
{
    g_autofree uint32_t *order = random_order(rand, CELLS);
    for (size_t i = 0; i < CELLS; i++) {
        const int32_t index = (int32_t)order[i] - 1;
        const Cell cell = {.at = {index / COLUMNS, index % COLUMNS}};
        const double x = cell.column + plan.noise * g_rand_double_range(rand, -1, 1);
        const double y = cell.row + plan.noise * g_rand_double_range(rand, -1, 1) +
                         plan.bend * pow(cell.column - (COLUMNS - 1) / 2.0, 2);
        if (order[i] != plan.hole)
            add_point(cloud, plan.shift + x * cos(plan.angle) - y * sin(plan.angle),
                      x * sin(plan.angle) + y * cos(plan.angle), cell);
    }
}

static bool find(const Cloud *cloud, PointGrids *grids, GError **error)
{
    return find_grids(&(PointSet){cloud->coordinates, cloud->count, 2}, &(PointsOptions){0}, grids,
                      &NO_MONITOR, error);
}

static int32_t square_between(Cell a, Cell b)
{
    const Cell step = cell_subtract(a, b);
    return step.row * step.row + step.column * step.column;
}

/* Cells that keep all their distances are the planted ones, however they are turned. */
static void expect_planted(const Cloud *cloud, const Layout *layout, size_t index, uint32_t count)
{
    const Component *component = &layout->components[index];
    require(component->count == count);
    for (const Vertex *a = component->vertices; a < component->vertices + count; a++)
        for (const Vertex *b = component->vertices; b < a; b++)
            require(square_between(layout->cell_of[*a], layout->cell_of[*b]) ==
                    square_between(cloud->planted[*a], cloud->planted[*b]));
}

START_TEST(growth_follows_a_turned_bent_and_noisy_grid)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (uint32_t round = 0; round < 8; round++) {
        const Plan plan = {.angle = g_rand_double_range(rand, 0, 2 * G_PI),
                           .noise = round & 1 ? 0.06 : 0,
                           .bend = round & 2 ? 0.03 : 0};
        Cloud cloud = {0};
        g_auto(PointGrids) grids = {0};
        plant(&cloud, plan, rand);
        require(find(&cloud, &grids, NULL) && grids.layout.count == 1);
        expect_planted(&cloud, &grids.layout, 0, CELLS);
        require(grids.fits->missing_count == 0 && grids.fits->rms <= grids.fits->worst + 1e-9);
        require(plan.noise > 0 ? grids.fits->rms > 0.01 : grids.fits->rms < 0.01);
    }
}
END_TEST

START_TEST(a_hole_is_listed_where_its_point_would_lie)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    Cloud cloud = {0};
    g_auto(PointGrids) grids = {0};
    plant(&cloud, (Plan){.hole = 2 * COLUMNS + 5 + 1}, rand);
    require(find(&cloud, &grids, NULL) && grids.layout.count == 1);
    expect_planted(&cloud, &grids.layout, 0, CELLS - 1);
    require(grids.fits->missing_count == 1);
    ck_assert_double_eq_tol(grids.fits->missing->at[0], 5, 1e-3);
    ck_assert_double_eq_tol(grids.fits->missing->at[1], 2, 1e-3);
}
END_TEST

START_TEST(strays_and_repeats_get_no_cell)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    Cloud cloud = {0};
    g_auto(PointGrids) grids = {0};
    plant(&cloud, (Plan){.noise = 0.02}, rand);
    add_point(&cloud, 3.5, 2.5, (Cell){0});
    add_point(&cloud, -20.3, 31.7, (Cell){0});
    add_point(&cloud, cloud.coordinates[0], cloud.coordinates[1], (Cell){0});
    require(find(&cloud, &grids, NULL) && grids.layout.count == 1 && grids.layout.stray_count == 3);
    expect_planted(&cloud, &grids.layout, 0, CELLS);
    require(grids.layout.strays[0] == CELLS + 1);
}
END_TEST

START_TEST(grids_apart_are_components_with_the_largest_first)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    Cloud cloud = {0};
    g_auto(PointGrids) grids = {0};
    plant(&cloud, (Plan){.noise = 0.02, .hole = 30}, rand);
    plant(&cloud, (Plan){.noise = 0.02, .angle = 0.5, .shift = 60}, rand);
    require(find(&cloud, &grids, NULL) && grids.layout.count == 2);
    expect_planted(&cloud, &grids.layout, 0, CELLS);
    expect_planted(&cloud, &grids.layout, 1, CELLS - 1);
}
END_TEST

static void expect_refusal(const Cloud *cloud, const char *reason)
{
    g_auto(PointGrids) grids = {0};
    g_autoptr(GError) error = NULL;
    require(!find(cloud, &grids, &error) && error->code == GRIDREC_ERROR_NO_SOLUTION);
    assert_contains(error->message, reason);
}

START_TEST(what_is_no_grid_is_refused_with_the_reason)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    Cloud line = {0};
    Cloud scatter = {0};
    for (uint32_t i = 0; i < 30; i++) {
        if (i == 3)
            expect_refusal(&line, "there are 3");
        add_point(&line, i, 2.0 * i, (Cell){0});
        const double x = g_rand_double(rand);
        add_point(&scatter, x, g_rand_double(rand), (Cell){0});
    }
    expect_refusal(&line, "on one line");
    expect_refusal(&scatter, "more regular than chance");
}
END_TEST

SUITE(growth_follows_a_turned_bent_and_noisy_grid, a_hole_is_listed_where_its_point_would_lie,
      strays_and_repeats_get_no_cell, grids_apart_are_components_with_the_largest_first,
      what_is_no_grid_is_refused_with_the_reason)
