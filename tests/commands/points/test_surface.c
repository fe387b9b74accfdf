#include "points/surface.h"
#include "support/support.h"

enum { SIDE = 9, CELLS = SIDE * SIDE };

static Vector place_of(Cell cell, double bend)
{
    return (Vector){2.0 * cell.column + 0.5 * cell.row, cell.row + bend * cell.column * cell.column,
                    0};
}

static Cell cell_at(uint32_t index)
{
    return (Cell){.at = {(int32_t)index / SIDE, (int32_t)index % SIDE, 1}};
}

/* Fits the first `count` cells, row by row. */
static bool fit(Surface *surface, uint32_t count, double bend, double noise)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    KdPoint *points = array_new(KdPoint, (size_t)count + 1, NULL);
    require(points);
    for (uint32_t i = 0; i < count; i++) {
        const Vector at = place_of(cell_at(i), bend);
        points[i + 1] = (KdPoint){{at.x, at.y + noise * g_rand_double_range(rand, -1, 1)}, i + 1};
        points[i + 1].at[0] += noise * g_rand_double_range(rand, -1, 1);
    }
    g_auto(Chart) chart = {.dimensions = 2, .scale = 1};
    g_auto(Sheet) sheet = {0};
    require(kdtree_build(&chart.tree, points, count, NULL, NULL));
    require(sheet_init(&sheet, &chart, &(Budget){.monitor = &NO_MONITOR}, NULL));
    for (Vertex point = 1; point <= count; point++)
        board_put(&sheet.board, point,
                  (Position){.cell = cell_at(chart.tree.points[point].original - 1)});
    surface->degree = 1;
    return surface_fit(surface, &sheet, cell_at(0), cell_at(count - 1));
}

static Frame frame_at(const Surface *surface, Cell cell)
{
    Tracer tracer;
    tracer_init(&tracer, surface);
    return tracer_frame(&tracer, cell);
}

START_TEST(jitter_does_not_bend_an_even_grid)
{
    Surface surface;
    require(fit(&surface, CELLS, 0, 0.05) && surface.degree == 1);
    const Frame frame = frame_at(&surface, cell_at(0));
    require(vector_length(frame.origin) < 0.03);
    require(vector_length(vector_subtract(frame.steps[0], (Vector){0.5, 1, 0})) < 0.01);
    require(vector_length(vector_subtract(frame.steps[1], (Vector){2, 0, 0})) < 0.01);
}
END_TEST

START_TEST(a_parabola_is_followed_beyond_its_points)
{
    const Cell beyond = {.at = {-2, SIDE + 2, 1}};
    Surface surface;
    require(fit(&surface, CELLS, 0.03, 0) && surface.degree == 2);
    const Frame frame = frame_at(&surface, beyond);
    require(vector_length(vector_subtract(frame.origin, place_of(beyond, 0.03))) < 1e-6);
    ck_assert_double_eq_tol(frame.steps[1].y, 2 * 0.03 * beyond.column, 1e-6);
}
END_TEST

START_TEST(leverage_grows_away_from_the_middle)
{
    Surface surface;
    double middle[2];
    double outside[2];
    require(fit(&surface, CELLS, 0, 0));
    surface_leverage(&surface, cell_at(CELLS / 2), middle);
    surface_leverage(&surface, (Cell){.at = {3 * SIDE, 0, 1}}, outside);
    ck_assert_double_eq_tol(middle[0], 1.0 / CELLS, 1e-9);
    require(outside[0] > 10 * middle[0] && outside[1] > outside[0]);
}
END_TEST

START_TEST(one_row_fixes_no_surface)
{
    Surface surface;
    require(!fit(&surface, SIDE, 0, 0));
}
END_TEST

SUITE(jitter_does_not_bend_an_even_grid, a_parabola_is_followed_beyond_its_points,
      leverage_grows_away_from_the_middle, one_row_fixes_no_surface)
