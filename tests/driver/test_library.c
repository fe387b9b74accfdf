/* The public calls: their results and errors, on two threads at once, cancelled, and with each
 * array's allocation failing in turn. */
#include "support/support.h"

#include <gridrec/gridrec.h>
#include <math.h>
#include <pthread.h>

enum { SIDE = 12, CELLS = SIDE * SIDE, CALLS = 8 };

static const uint32_t BOARD[] = {0, 1, 1, 0, 0, 2, 3, 0, 4, 2, 3, 5, 4, 6, 6, 5};

static size_t list_edges(uint32_t *edges, uint32_t side, bool wraps, uint32_t first)
{
    size_t count = 0;
    for (uint32_t i = 0; i < 2 * side * side; i++) {
        const uint32_t row = i / 2 / side + i % 2;
        const uint32_t column = i / 2 % side + !(i % 2);
        if (!wraps && (row == side || column == side))
            continue;
        edges[2 * count] = first + i / 2;
        edges[2 * count++ + 1] = first + row % side * side + column % side;
    }
    return count;
}

static bool recovers(bool wraps, size_t missing, bool is_faulty, GError **error)
{
    uint32_t edges[4 * CELLS];
    const size_t count = list_edges(edges, SIDE, wraps, 0);
    edges[CELLS + 1] += is_faulty ? 2 * SIDE + 2 : 0;
    g_autoptr(GArray) witness = NULL;
    g_autoptr(GridrecLayout) layout =
        gridrec_recover(edges + 2 * missing, count - missing, CELLS, NULL, &witness, NULL, error);
    if (!is_faulty)
        return layout && !witness && gridrec_layout_wraps(layout, 0, 0, NULL, NULL) == wraps &&
               g_str_equal(gridrec_layout_lattice(layout, 0), "square");
    if (!is_unsolvable(*error))
        return false;
    g_clear_error(error);
    const uint32_t *ends = &g_array_index(witness, uint32_t, 0);
    return !layout && MIN(ends[0], ends[1]) == edges[CELLS] &&
           MAX(ends[0], ends[1]) == edges[CELLS + 1];
}

static void list_points(double *coordinates, size_t side)
{
    for (size_t i = 0; i < 2 * side * side; i++)
        coordinates[i] = (double)(i % 2 ? i / 2 / side : i / 2 % side);
}

static bool places_points(GError **error)
{
    double coordinates[2 * CELLS + 2] = {[2 * CELLS] = 3.5, 4.5};
    list_points(coordinates, SIDE);
    coordinates[2 * (SIDE + 1)] += 0.05;
    double worst = 0;
    g_autoptr(GridrecLayout) layout = gridrec_points(coordinates, CELLS + 1, 2, NULL, NULL, error);
    return layout && gridrec_layout_components(layout) == 1 &&
           gridrec_layout_position(layout, SIDE + 2, 0) == 1 &&
           gridrec_layout_position(layout, SIDE + 2, 1) == 2 &&
           gridrec_layout_component_of(layout, 0) == 0 &&
           gridrec_layout_component_of(layout, CELLS) == GRIDREC_STRAY &&
           gridrec_layout_fit(layout, 0, &worst) > 0 && worst > 0.02 && worst < 0.1 &&
           gridrec_layout_fit(layout, 1, NULL) == 0;
}

/* Whether call number `which` gave the right result. */
static bool call(size_t which, GError **error)
{
    if (which < 3)
        return recovers(which == 0, 7, which == 2, error);
    if (which == 3) {
        uint32_t streets[4 * CELLS];
        list_edges(streets, SIDE, false, 1);
        g_autoptr(GridrecGrid) map = gridrec_ninja_map(streets, SIDE, NULL, error);
        return map && gridrec_grid_at(map, SIDE - 1, SIDE - 1) == CELLS;
    }
    if (which == 4) {
        g_autoptr(GridrecGrid) grid = gridrec_jigsaw_assemble(
            (uint32_t[]){0, 0, 0, 4000000000, 0, 4000000000, 0, 0}, 2, NULL, error);
        return grid && gridrec_grid_rows(grid) == 1 && gridrec_grid_columns(grid) == 2 &&
               gridrec_grid_turn(grid, 0, 1) == 0;
    }
    if (which == 5) {
        g_autofree char *count = gridrec_domino_count(BOARD, 4, 4, NULL, error);
        return g_strcmp0(count, "6") == 0;
    }
    if (which == 6)
        return places_points(error);
    g_autoptr(GridrecBlocks) blocks = gridrec_mesh_split(
        (uint32_t[]){0, 1, 4, 3, 1, 2, 5, 4, 3, 4, 7, 6}, 3, 4, NULL, 8, NULL, error);
    return blocks && gridrec_blocks_count(blocks) == 2 && gridrec_blocks_nodes(blocks, 1) &&
           gridrec_blocks_size(blocks, 1, 2) == 1;
}

START_TEST(each_allocation_may_fail)
{
    for (size_t which = 0; which < CALLS; which++) {
        size_t failures = 0;
        for (bool has_failed = true; has_failed; failures += has_failed) {
            g_autoptr(GError) error = NULL;
            fail_allocation(failures + 1);
            const bool is_right = call(which, &error);
            has_failed = fail_allocation(0) == 0;
            /* A queue that could not grow is no loss if the search ends before it is read. */
            if (!is_right &&
                !(has_failed && g_error_matches(error, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM)))
                ck_abort_msg("call %zu, allocation %zu: %s", which, failures + 1,
                             error ? error->message : "no error");
        }
        ck_assert(failures > 2 || !can_fail_allocations());
    }
}
END_TEST

static gpointer call_all(gpointer is_right)
{
    for (size_t i = 0; i < 2 * CALLS; i++) {
        g_autoptr(GError) error = NULL;
        *(bool *)is_right &= call(i % CALLS, &error);
    }
    return NULL;
}

START_TEST(two_threads_work_at_once)
{
    /* GLib's own locks are invisible to ThreadSanitizer, so its one-time set-up happens first. */
    bool is_right[2] = {true, true};
    pthread_t other;
    call_all(&is_right[0]);
    ck_assert_int_eq(pthread_create(&other, NULL, call_all, &is_right[1]), 0);
    call_all(&is_right[0]);
    pthread_join(other, NULL);
    ck_assert(is_right[0] && is_right[1]);
}
END_TEST

static gboolean cancel(const char *stage, double fraction, gpointer reports)
{
    (void)stage;
    *(size_t *)reports += fraction <= 1;
    return FALSE;
}

enum { LARGE = 300, LARGE_CELLS = LARGE * LARGE, LONG_CALLS = 6 };

static bool long_call_ends(size_t which, const GridrecProgress *progress, GError **error)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, 4 * LARGE_CELLS);
    if (which == 0) {
        const size_t count = list_edges(numbers, LARGE, true, 0);
        g_autoptr(GridrecLayout) layout =
            gridrec_recover(numbers, count, LARGE_CELLS, NULL, NULL, progress, error);
        return layout;
    }
    if (which == 1) {
        list_edges(numbers, LARGE, false, 1);
        g_autoptr(GridrecGrid) map = gridrec_ninja_map(numbers, LARGE, progress, error);
        return map;
    }
    if (which == 2) {
        for (uint32_t i = 1; i < LARGE_CELLS; i++)
            numbers[4 * i - 1] = numbers[4 * i + 1] = i;
        g_autoptr(GridrecGrid) strip =
            gridrec_jigsaw_assemble(numbers, LARGE_CELLS, progress, error);
        return strip;
    }
    if (which == 3) {
        for (uint32_t i = 0; i < 4 * LARGE_CELLS; i++)
            numbers[i] = i / 4 * 2 + (i % 4 ^ i % 4 / 2);
        g_autoptr(GridrecBlocks) blocks =
            gridrec_mesh_split(numbers, LARGE_CELLS, 4, NULL, 2 * LARGE_CELLS + 2, progress, error);
        return blocks;
    }
    if (which == 4) {
        g_autofree double *coordinates = g_new(double, 2 * LARGE_CELLS);
        list_points(coordinates, LARGE);
        g_autoptr(GridrecLayout) layout =
            gridrec_points(coordinates, LARGE_CELLS, 2, NULL, progress, error);
        return layout;
    }
    g_autofree char *count = gridrec_domino_count(BOARD, 4, 4, progress, error);
    return count;
}

START_TEST(each_call_can_be_cancelled)
{
    for (size_t which = 0; which < LONG_CALLS; which++) {
        size_t reports = 0;
        g_autoptr(GError) error = NULL;
        ck_assert(long_call_ends(which, NULL, NULL));
        ck_assert(!long_call_ends(which, &(GridrecProgress){cancel, &reports}, &error));
        ck_assert_uint_eq(reports, 1);
        ck_assert_int_eq(error->code, GRIDREC_ERROR_UNDECIDED);
    }
}
END_TEST

/* `result` must have been made with `error`. */
static void expect_invalid(const void *result, GError **error, const char *message)
{
    ck_assert_ptr_null(result);
    ck_assert(g_error_matches(*error, GRIDREC_ERROR, GRIDREC_ERROR_INVALID));
    assert_contains((*error)->message, message);
    g_clear_error(error);
}

START_TEST(bad_arguments_are_errors)
{
    const uint32_t few[] = {0, 1, 2, 3};
    const struct {
        GridrecRecoverOptions options;
        const char *message;
    } refused[] = {
        {{.lattice = "cubic"}, "after --lattice"},
        {{.lattice = "kagome", .flags = GRIDREC_RECOVER_3D}, "no third axis"},
        {{.flags = GRIDREC_RECOVER_2D | GRIDREC_RECOVER_3D}, "contradict"},
        {{.flags = 8}, "unknown"},
        {{.time_limit = NAN}, "after --time-limit"},
    };
    GError *error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        expect_invalid(gridrec_recover(few, 1, 2, &refused[i].options, NULL, NULL, &error), &error,
                       refused[i].message);
    expect_invalid(gridrec_recover(few, 1, 1, NULL, NULL, NULL, &error), &error, "found vertex 1");
    expect_invalid(gridrec_recover(NULL, 0, 0, NULL, NULL, NULL, &error), &error, "0 vertices");
    expect_invalid(gridrec_recover(few, 1, 100000001, NULL, NULL, NULL, &error), &error,
                   "1 to 100000000");
    expect_invalid(gridrec_recover(few, 1000000001, 2, NULL, NULL, NULL, &error), &error,
                   "0 to 1000000000");
    expect_invalid(gridrec_mesh_split(few, 1, 2, NULL, 2, NULL, &error), &error, "4 or 8");
    expect_invalid(gridrec_mesh_split(few, 1, 4, NULL, 3, NULL, &error), &error,
                   "element 0, counting from 0: found node 3");
    expect_invalid(gridrec_mesh_split(few, 100000001, 4, NULL, 4, NULL, &error), &error, "cells");
    expect_invalid(gridrec_mesh_split(few, 1, 4, NULL, 1000000001, NULL, &error), &error, "nodes");
    expect_invalid(gridrec_mesh_split(few, 1, 4, (double[12]){[7] = INFINITY}, 4, NULL, &error),
                   &error, "node 2");
    expect_invalid(gridrec_jigsaw_assemble(few, 100000001, NULL, &error), &error, "pieces");
    expect_invalid(gridrec_ninja_map(few, 10001, NULL, &error), &error, "1 to 10000");
    expect_invalid(gridrec_ninja_map((uint32_t[8]){1, 5}, 2, NULL, &error), &error,
                   "found 5 in street 1");
    expect_invalid(gridrec_domino_count(few, 1, 1001, NULL, &error), &error, "1001 columns");
    expect_invalid(gridrec_domino_count(few, 2, 2, NULL, &error), &error, "on one cell");

    expect_invalid(gridrec_recover(NULL, 1, 2, NULL, NULL, NULL, &error), &error, "found NULL");
    expect_invalid(gridrec_mesh_split(NULL, 1, 4, NULL, 4, NULL, &error), &error, "found NULL");
    expect_invalid(gridrec_jigsaw_assemble(NULL, 1, NULL, &error), &error, "found NULL");
    expect_invalid(gridrec_ninja_map(NULL, 2, NULL, &error), &error, "found NULL");
    expect_invalid(gridrec_domino_count(NULL, 2, 2, NULL, &error), &error, "found NULL");
}
END_TEST

START_TEST(bad_points_are_errors)
{
    const double few[8] = {[5] = NAN};
    GError *error = NULL;
    expect_invalid(gridrec_points(few, 4, 2, NULL, NULL, &error), &error, "point 2");
    expect_invalid(gridrec_points(few, 1, 4, NULL, NULL, &error), &error, "dimensions");
    expect_invalid(gridrec_points(few, 100000001, 2, NULL, NULL, &error), &error, "100000000");
    expect_invalid(gridrec_points(NULL, 4, 2, NULL, NULL, &error), &error, "found NULL");
    expect_invalid(
        gridrec_points(few, 2, 2, &(GridrecPointsOptions){.lattice = "kagome"}, NULL, &error),
        &error, "lattice");
    ck_assert(!gridrec_points(few, 2, 2, NULL, NULL, &error) && is_unsolvable(error));
    g_clear_error(&error);
}
END_TEST

START_TEST(a_layout_answers_for_every_vertex)
{
    enum { LONE = 1100000 };
    g_autoptr(GridrecLayout) layout =
        gridrec_recover((uint32_t[]){1, 2}, 1, LONE + 2, NULL, NULL, NULL, NULL);
    ck_assert_uint_eq(gridrec_layout_components(layout), LONE + 1);
    ck_assert(gridrec_layout_component_of(layout, 2) == 0 &&
              gridrec_layout_component_of(layout, 0) == 1);
    ck_assert(gridrec_layout_position(layout, 2, 1) == 1 &&
              gridrec_layout_position(layout, 2, 3) == 0);
    ck_assert(gridrec_layout_size(layout, 0, 1) == 2 && gridrec_layout_size(layout, 0, 2) == 0);
    ck_assert_ptr_null(gridrec_layout_lattice(layout, LONE + 1));
    ck_assert_int_eq(gridrec_layout_uniqueness(layout, 0), GRIDREC_UNIQUE);
}
END_TEST

START_TEST(a_moebius_strip_has_a_mirrored_seam)
{
    enum { LENGTH = 10 };
    uint32_t edges[6 * LENGTH];
    for (uint32_t i = 0; i < 3 * LENGTH; i++) {
        edges[2 * i] = i % (2 * LENGTH);
        edges[2 * i + 1] = i < 2 * LENGTH ? (i + 1) % (2 * LENGTH) : i - LENGTH;
    }
    g_autoptr(GridrecLayout) layout =
        gridrec_recover(edges, 3 * LENGTH, 2 * LENGTH, NULL, NULL, NULL, NULL);
    const size_t along = gridrec_layout_size(layout, 0, 1) == LENGTH;
    int32_t shift = -1;
    gboolean mirror = FALSE;
    ck_assert(gridrec_layout_wraps(layout, 0, along, &shift, &mirror) && mirror && shift == 0);
    ck_assert(!gridrec_layout_wraps(layout, 0, !along, &shift, &mirror) && !mirror);
    ck_assert_ptr_null(gridrec_recover(edges, 3 * LENGTH, 2 * LENGTH,
                                       &(GridrecRecoverOptions){.flags = GRIDREC_RECOVER_NO_WRAP},
                                       NULL, NULL, NULL));
}
END_TEST

START_TEST(blocks_follow_the_points_and_name_their_cells)
{
    const double points[] = {2, 0, 0, 1, 0, 0, 0, 0, 0, 2, 1, 0, 1, 1, 0, 0, 1, 0};
    g_autoptr(GridrecBlocks) blocks =
        gridrec_mesh_split((uint32_t[]){0, 1, 4, 3, 1, 2, 5, 4}, 2, 4, points, 6, NULL, NULL);
    ck_assert(gridrec_blocks_size(blocks, 0, 0) == 3 && gridrec_blocks_size(blocks, 0, 1) == 2);
    const uint32_t nodes[] = {2, 5, 1, 4, 0, 3};
    const uint32_t cells[] = {1, 0};
    ck_assert(memcmp(gridrec_blocks_nodes(blocks, 0), nodes, sizeof nodes) == 0);
    ck_assert(memcmp(gridrec_blocks_cells(blocks, 0), cells, sizeof cells) == 0);
    ck_assert(!gridrec_blocks_nodes(blocks, 1) && !gridrec_blocks_cells(blocks, 1));
}
END_TEST

START_TEST(a_board_without_a_filling_counts_zero)
{
    g_autofree char *count =
        gridrec_domino_count((uint32_t[]){1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}, 1, 12, NULL, NULL);
    ck_assert_str_eq(count, "0");
}
END_TEST

SUITE(each_allocation_may_fail, two_threads_work_at_once, each_call_can_be_cancelled,
      bad_arguments_are_errors, bad_points_are_errors, a_layout_answers_for_every_vertex,
      a_moebius_strip_has_a_mirrored_seam, blocks_follow_the_points_and_name_their_cells,
      a_board_without_a_filling_counts_zero)
