#include "core/pairing.h"
#include "core/placement.h"
#include "core/walk.h"
#include "support/support.h"

static void make_graph(Graph *graph, size_t order, const Vertex *ends, size_t edges)
{
    ck_assert(graph_init(graph, order, DIRECTIONS, NULL));
    ck_assert_uint_eq(graph_add_edges(graph, ends, edges, NULL), NO_VERTEX);
}

START_TEST(a_full_vertex_is_reported)
{
    g_auto(Graph) graph = {0};
    make_graph(&graph, 6, (Vertex[]){1, 2, 1, 3, 4, 1, 1, 5}, 4);
    ck_assert_uint_eq(graph_add_edges(&graph, (Vertex[]){6, 1}, 1, NULL), 1);
}
END_TEST

enum { PIECES = 100000, SIDES = 4 * PIECES, MOST_THREADS = 3 };

/* Each is on two sides, but for a hundred straight sides. */
static uint32_t *make_labels(GRand *rand)
{
    uint32_t *labels = random_order(rand, SIDES);
    for (size_t i = 0; i < SIDES; i++)
        labels[i] = labels[i] > SIDES - 100 ? NO_LABEL : (labels[i] + 1) / 2;
    return labels;
}

START_TEST(pairing_links_both_ways_on_any_team)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_autofree uint32_t *labels = make_labels(rand);
    for (uint32_t threads = 1; threads <= MOST_THREADS; threads++) {
        g_auto(Team) team = {.threads = threads};
        g_auto(Graph) graph = {0};
        g_auto(Pairing) pairing = {0};
        require(graph_init_sided(&graph, PIECES, 2, NULL) &&
                pairing_init(&pairing, &graph, SIDES, &team, NULL));
        require(pairing_add(&pairing, labels, SIDES) == SIDES && pairing.unpaired == 0);
        pairing_link(&pairing);
        for (Port side = 4; side < SIDES + 4; side++) {
            const Port met = graph.slots[side];
            require(labels[side - 4] ? met != side && graph.slots[met] == side &&
                                           labels[met - 4] == labels[side - 4]
                                     : met == NO_VERTEX);
        }
    }
}
END_TEST

START_TEST(the_first_third_use_stops_any_team)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    for (uint32_t round = 0; round < 12; round++) {
        g_autofree uint32_t *labels = make_labels(rand);
        g_autofree uint8_t *uses = g_new0(uint8_t, SIDES);
        for (size_t fault = 0; fault < 4; fault++)
            labels[g_rand_int_range(rand, 0, SIDES)] = (uint32_t)g_rand_int_range(rand, 1, PIECES);
        size_t third = 0;
        while (third < SIDES && (labels[third] == NO_LABEL || ++uses[labels[third]] < 3))
            third++;

        g_auto(Team) team = {.threads = 1 + round % MOST_THREADS};
        g_auto(Graph) graph = {0};
        g_auto(Pairing) pairing = {0};
        require(graph_init_sided(&graph, PIECES, 2, NULL) &&
                pairing_init(&pairing, &graph, SIDES, &team, NULL));
        require(third < SIDES && pairing_add(&pairing, labels, SIDES) == third);
    }
}
END_TEST

START_TEST(edges_take_their_slots_in_order_on_any_team)
{
    enum { ORDER = 100000, EDGES = ORDER };
    g_autoptr(GRand) rand = g_rand_new_with_seed(6);
    g_autofree Vertex *ends = g_new(Vertex, 2 * (size_t)EDGES);
    g_autofree Vertex *slots = g_new0(Vertex, 4 * ((size_t)ORDER + 1));
    g_autofree uint32_t *degrees = g_new0(uint32_t, ORDER + 1);
    Vertex crowded = NO_VERTEX;
    for (size_t i = 0; i < 2 * (size_t)EDGES; i++)
        ends[i] = (Vertex)g_rand_int_range(rand, 1, ORDER + 1);
    for (size_t i = 0; i < 2 * (size_t)EDGES; i++) {
        if (degrees[ends[i]] < 4)
            slots[4 * ends[i] + degrees[ends[i]]++] = ends[i ^ 1];
        else if (!crowded)
            crowded = ends[i];
    }
    for (uint32_t threads = 1; threads <= MOST_THREADS; threads++) {
        g_auto(Team) team = {.threads = threads};
        g_auto(Graph) graph = {0};
        require(graph_init(&graph, ORDER, 4, NULL));
        require(crowded && graph_add_edges(&graph, ends, EDGES, &team) == crowded);
        require(memcmp(graph.slots, slots, array_bytes(graph.slots)) == 0);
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
        graph_add_edges(&graph, (Vertex[]){child / 2, child}, 1, NULL);
    ck_assert(walk_init(&walk, &graph, &NO_MONITOR, NULL) && walk_from(&walk, 1, NULL));
    ck_assert_uint_eq(walk.count, ORDER);
    for (Vertex i = 0; i < ORDER; i++)
        require(walk.order[i] == i + 1);
}
END_TEST

/* A rule that knows nothing of the graph: it lays out a 2 x 2 table. */
static Vertex table[4];

static Port follow_table(const Graph *graph, Port port, const Port around[DIRECTIONS],
                         Direction direction)
{
    (void)graph, (void)port;
    return direction == RIGHT ? table[1] : table[around[LEFT] ? 3 : 2];
}

DEFINE_PLACEMENT(place_table, follow_table, 0)

static FaultKind place(size_t order, const Vertex *ends, size_t edges, const Vertex cells[4])
{
    g_auto(Graph) graph = {0};
    g_auto(Placement) placement = {0};
    g_autoptr(Grid) grid = NULL;
    make_graph(&graph, order, ends, edges);
    memcpy(table, cells, sizeof table);
    ck_assert(placement_init(&placement, &graph, (Cell){.row = 2, .column = 2}, &NO_MONITOR, NULL));
    ck_assert(place_table(&placement, table[0], &grid, NULL));
    ck_assert(!grid == (placement.fault.kind != FAULT_NONE));
    return placement.fault.kind;
}

START_TEST(no_rule_can_force_a_wrong_layout)
{
    static const Vertex ends[] = {1, 2, 2, 4, 4, 3, 3, 1, 1, 4};
    const Vertex square[] = {1, 2, 3, 4};
    ck_assert_int_eq(place(4, ends, 4, square), FAULT_NONE);
    ck_assert_int_eq(place(4, ends, 4, (Vertex[]){1, 2, 4, 3}), FAULT_MISFIT);
    ck_assert_int_eq(place(4, ends, 3, square), FAULT_MISFIT);
    ck_assert_int_eq(place(4, ends, 5, square), FAULT_MISFIT);
    ck_assert_int_eq(place(5, ends, 4, square), FAULT_LEFT_OVER);
    ck_assert_int_eq(place(4, ends, 1, (Vertex[]){1, 2, 0, 0}), FAULT_EMPTY_CELL);
    ck_assert_int_eq(place(4, (Vertex[]){1, 2, 1, 2}, 2, (Vertex[]){1, 2, 2, 1}),
                     FAULT_PLACED_TWICE);
}
END_TEST

SUITE(a_full_vertex_is_reported, pairing_links_both_ways_on_any_team,
      the_first_third_use_stops_any_team, edges_take_their_slots_in_order_on_any_team,
      a_walk_is_breadth_first_across_waves, no_rule_can_force_a_wrong_layout)
