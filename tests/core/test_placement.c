#include "core/pairing.h"
#include "core/placement.h"
#include "core/walk.h"
#include "support/support.h"

static void make_graph(Graph *graph, size_t order, const Vertex *ends, size_t edges)
{
    ck_assert(graph_init(graph, order, DIRECTIONS, NULL));
    ck_assert_uint_eq(graph_add_edges(graph, ends, edges), NO_VERTEX);
}

START_TEST(a_full_vertex_is_reported)
{
    g_auto(Graph) graph = {0};
    make_graph(&graph, 6, (Vertex[]){1, 2, 1, 3, 4, 1, 1, 5}, 4);
    ck_assert_uint_eq(graph_add_edges(&graph, (Vertex[]){6, 1}, 1), 1);
}
END_TEST

START_TEST(pairing_links_both_ways_on_two_threads)
{
    enum { PIECES = 100000, SIDES = 4 * PIECES };
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_autofree uint32_t *labels = random_order(rand, SIDES);
    for (size_t i = 0; i < SIDES; i++)
        labels[i] = labels[i] > SIDES - 100 ? NO_LABEL : (labels[i] + 1) / 2;

    g_auto(Graph) graph = {0};
    g_auto(Pairing) pairing = {0};
    ck_assert(graph_init_sided(&graph, PIECES, 2, NULL) &&
              pairing_init(&pairing, &graph, SIDES, NULL));
    ck_assert_uint_eq(pairing_add(&pairing, labels, SIDES), SIDES);
    ck_assert_uint_eq(pairing.unpaired, 0);
    pairing_finish(&pairing);
    for (Port side = 4; side < SIDES + 4; side++) {
        const Port met = graph.slots[side];
        require(labels[side - 4]
                    ? met != side && graph.slots[met] == side && labels[met - 4] == labels[side - 4]
                    : met == NO_VERTEX);
    }
}
END_TEST

START_TEST(a_walk_is_breadth_first_across_waves)
{
    /* In a binary heap, breadth-first order is the order of the numbers. */
    enum { ORDER = 10 * WAVE_SITES };
    g_auto(Graph) graph = {0};
    g_auto(Walk) walk = {0};
    make_graph(&graph, ORDER + 1, NULL, 0);
    for (Vertex child = 2; child <= ORDER; child++)
        graph_add_edges(&graph, (Vertex[]){child / 2, child}, 1);
    ck_assert(walk_init(&walk, &graph, &NO_WATCH, NULL) && walk_from(&walk, 1, NULL));
    ck_assert_uint_eq(walk.count, ORDER);
    for (Vertex i = 0; i < ORDER; i++)
        require(walk.order[i] == i + 1);
}
END_TEST

START_TEST(placement_names_each_conflict)
{
    g_auto(Graph) graph = {0};
    g_auto(Placement) placement = {0};
    make_graph(&graph, 2, (Vertex[]){1, 2}, 1);
    ck_assert(placement_init(&placement, &graph, 1, 2, &NO_WATCH, NULL));
    const Cell first = {0};
    ck_assert(placement_put(&placement, 1, first) && placement_put(&placement, 1, first));
    ck_assert(!placement_put(&placement, 2, cell_step(first, UP)));
    ck_assert_int_eq(placement.fault.kind, FAULT_OUTSIDE);
    ck_assert(!placement_put(&placement, 2, first));
    ck_assert(placement.fault.kind == FAULT_CELL_TAKEN && placement.fault.other == 1);
    ck_assert(!placement_put(&placement, 1, cell_step(first, RIGHT)));
    ck_assert_int_eq(placement.fault.kind, FAULT_PLACED_TWICE);
    ck_assert_ptr_null(placement_take_layout(&placement));
}
END_TEST

static FaultKind check_square(const Vertex *ends, size_t edges, const Vertex cells[4])
{
    g_auto(Graph) graph = {0};
    make_graph(&graph, 4, ends, edges);
    g_autoptr(Layout) layout = layout_new(2, 2, 0, NULL);
    memcpy(layout->cells, cells, 4 * sizeof *cells);
    return layout_check(layout, &graph).kind;
}

START_TEST(the_final_check_sees_every_difference)
{
    static const Vertex ends[] = {1, 2, 2, 4, 4, 3, 3, 1, 1, 4};
    ck_assert_int_eq(check_square(ends, 4, (Vertex[]){1, 2, 3, 4}), FAULT_NONE);
    ck_assert_int_eq(check_square(ends, 4, (Vertex[]){1, 2, 4, 3}), FAULT_MISFIT);
    ck_assert_int_eq(check_square(ends, 3, (Vertex[]){1, 2, 3, 4}), FAULT_MISFIT);
    ck_assert_int_eq(check_square(ends, 5, (Vertex[]){1, 2, 3, 4}), FAULT_MISFIT);
    ck_assert_int_eq(check_square(ends, 1, (Vertex[]){1, 2, 0, 0}), FAULT_EMPTY_CELL);
}
END_TEST

SUITE(a_full_vertex_is_reported, pairing_links_both_ways_on_two_threads,
      a_walk_is_breadth_first_across_waves, placement_names_each_conflict,
      the_final_check_sees_every_difference)
