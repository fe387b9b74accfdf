/* The public calls on two threads at once, cancelled, and with each allocation failing in turn. */
#include "support/support.h"

#include <gridrec/gridrec.h>
#include <pthread.h>

enum { SIDE = 12, CELLS = SIDE * SIDE, CALLS = 7 };

/* The linker sends the library's allocations here. */
gpointer __real_g_try_malloc0(gsize bytes);
gpointer __wrap_g_try_malloc0(gsize bytes);
static _Thread_local size_t allocations_until_failure;

gpointer __wrap_g_try_malloc0(gsize bytes)
{
    return allocations_until_failure && --allocations_until_failure == 0
               ? NULL
               : __real_g_try_malloc0(bytes);
}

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
    g_autoptr(GridrecLayout) layout =
        gridrec_recover(edges + 2 * missing, count - missing, CELLS, NULL, 0, 0, NULL, error);
    if (is_faulty && is_unsolvable(*error))
        g_clear_error(error);
    return is_faulty ? !layout && !*error
                     : layout && gridrec_layout_wraps(layout, 0, 0, NULL, NULL) == wraps &&
                           g_str_equal(gridrec_layout_lattice(layout, 0), "square");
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
        return grid && gridrec_grid_columns(grid) == 2;
    }
    if (which == 5) {
        g_autofree char *count = gridrec_domino_count(
            (uint32_t[]){0, 1, 1, 0, 0, 2, 3, 0, 4, 2, 3, 5, 4, 6, 6, 5}, 4, 4, NULL, error);
        return g_strcmp0(count, "6") == 0;
    }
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
            allocations_until_failure = failures + 1;
            const bool is_right = call(which, &error);
            has_failed = allocations_until_failure == 0;
            /* A queue that could not grow is no loss if the search ends before it is read. */
            if (!is_right &&
                !(has_failed && g_error_matches(error, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM)))
                ck_abort_msg("call %zu, allocation %zu: %s", which, failures + 1,
                             error ? error->message : "no error");
        }
        allocations_until_failure = 0;
        ck_assert_uint_gt(failures, 2);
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

START_TEST(a_long_call_can_be_cancelled)
{
    enum { LARGE = 300 };
    size_t reports = 0;
    g_autofree uint32_t *edges = g_new(uint32_t, 4 * LARGE * LARGE);
    g_autoptr(GError) error = NULL;
    const size_t count = list_edges(edges, LARGE, true, 0);
    ck_assert_ptr_null(gridrec_recover(edges, count, LARGE * LARGE, NULL, 0, 0,
                                       &(GridrecProgress){cancel, &reports}, &error));
    ck_assert(reports == 1 && error->code == GRIDREC_ERROR_UNDECIDED);
}
END_TEST

START_TEST(bad_arguments_are_errors)
{
    const uint32_t edge[] = {0, 1};
    ck_assert_ptr_null(gridrec_recover(edge, 1, 1, NULL, 0, 0, NULL, NULL));
    ck_assert_ptr_null(gridrec_recover(edge, 1, 2, "cubic", 0, 0, NULL, NULL));
    ck_assert_ptr_null(gridrec_recover(edge, 1, 2, "king", GRIDREC_RECOVER_3D, 0, NULL, NULL));
    ck_assert_ptr_null(gridrec_mesh_split(edge, 1, 2, NULL, 2, NULL, NULL));
    ck_assert_ptr_null(gridrec_jigsaw_assemble(edge, 100000001, NULL, NULL));
    ck_assert_ptr_null(gridrec_ninja_map(edge, 10001, NULL, NULL));

    g_autoptr(GridrecLayout) layout = gridrec_recover(edge, 1, 3, NULL, 0, 0, NULL, NULL);
    ck_assert(gridrec_layout_components(layout) == 2 &&
              gridrec_layout_component_of(layout, 2) == 1);
    ck_assert(gridrec_layout_size(layout, 0, 1) == 2 && gridrec_layout_size(layout, 0, 2) == 0 &&
              !gridrec_layout_lattice(layout, 2));
    ck_assert_int_eq(gridrec_layout_uniqueness(layout, 0), GRIDREC_UNIQUE);
}
END_TEST

SUITE(each_allocation_may_fail, two_threads_work_at_once, a_long_call_can_be_cancelled,
      bad_arguments_are_errors)
