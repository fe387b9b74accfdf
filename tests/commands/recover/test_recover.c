#include "recover/census.h"
#include "recover/recover.h"
#include "recover/vote.h"
#include "support/patch.h"

enum { ROWS = 11, COLUMNS = 13, ORDER = ROWS * COLUMNS };

/* Far apart in the box, and an even number of steps, so that an edge closes an odd cycle. */
enum { FALSE_START = 2 * COLUMNS + 3, FALSE_END = 8 * COLUMNS + 9 };

static const Wraps SEAMS[] = {
    {.size.row = ROWS},
    {.size.row = ROWS, .shift = COLUMNS - 1, .mirror = true},
    {.size.at = {ROWS, COLUMNS}},
    {.size.at = {ROWS, COLUMNS}, .shift = 3},
};

static void make_box(Patch *patch, const Lattice *lattice, Wraps wraps)
{
    const Space space = space_new(lattice, wraps);
    patch_box(patch, &space, ROWS, COLUMNS);
}

static void add_false_edge(Patch *patch)
{
    add_edge(&patch->subgraph.graph, FALSE_START, FALSE_END);
    patch_survey(patch);
}

static void unroll_flat(const Patch *patch, const Lattice *lattice, uint64_t seed,
                        Unrolling *unrolling)
{
    Budget budget = budget_new(&NO_MONITOR, 0, "");
    require(
        unroll(&patch->subgraph, space_new(lattice, (Wraps){0}), seed, &budget, unrolling, NULL));
}

/* Sweeps all the vertices once for each length, and avoids the edge itself. */
static uint32_t slow_shortest_cycle(const Graph *graph, Vertex a, Vertex b)
{
    uint32_t lengths[MOST_PATCH_CELLS + 1] = {0};
    lengths[a] = 1;
    for (uint32_t length = 1; length < LONGEST_CYCLE; length++)
        for (Vertex vertex = 1; vertex <= graph->order; vertex++)
            FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
                if (lengths[vertex] == length && !lengths[neighbour] &&
                    (vertex != a || neighbour != b))
                    lengths[neighbour] = length + 1;
    return lengths[b];
}

START_TEST(the_census_counts_each_shortest_cycle)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        g_autoptr(Lattice) lattice = lattice_new(&PATTERNS[i], NULL, NULL);
        const Space space = space_new(lattice, (Wraps){0});
        g_auto(Patch) patch = {0};
        patch_grow(&patch, &space, 40, rand);
        const Graph *graph = &patch.subgraph.graph;
        uint32_t by_cycle[LONGEST_CYCLE + 1] = {0};
        for (Vertex vertex = 1; vertex <= graph->order; vertex++)
            FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
                by_cycle[slow_shortest_cycle(graph, vertex, neighbour)]++;
        Census census;
        census_take(&census, &patch.subgraph);
        require(memcmp(census.by_cycle, by_cycle, sizeof by_cycle) == 0);
        require(census.ends == 2 * patch.subgraph.edges && census_misfit(&census, lattice) == 0);
    }
}
END_TEST

START_TEST(the_census_tells_triangles_from_squares)
{
    g_autoptr(Lattice) square = lattice_named("square");
    g_autoptr(Lattice) triangular = lattice_named("triangular");
    g_auto(Patch) patch = {0};
    Census census;
    make_box(&patch, triangular, (Wraps){0});
    census_take(&census, &patch.subgraph);
    ck_assert_uint_eq(census.by_cycle[3], census.ends);
    ck_assert_uint_gt(census_misfit(&census, square), census.ends / MISFIT_SHARE);
}
END_TEST

START_TEST(unrolling_drops_just_the_false_edge)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    g_auto(Patch) patch = {0};
    g_auto(Unrolling) unrolling = {0};
    make_box(&patch, lattice, (Wraps){0});
    unroll_flat(&patch, lattice, 0, &unrolling);
    ck_assert(!unrolling.lost &&
              is_layout(&unrolling.space, &patch.subgraph.graph, unrolling.cells));
    add_false_edge(&patch);
    for (uint64_t seed = 0; seed < UNROLLING_ROUNDS; seed++) {
        unroll_flat(&patch, lattice, seed, &unrolling);
        require(unrolling.lost == 1 && edges_have(&unrolling.dropped, FALSE_START, FALSE_END));
        require(unrolling.seams.count == 0);
    }
}
END_TEST

START_TEST(an_unrolling_accounts_for_every_edge)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(Lattice) square = lattice_named("square");
    g_autoptr(Lattice) king = lattice_named("king");
    const Space roomier = space_new(king, (Wraps){0});
    for (uint64_t seed = 0; seed < 10; seed++) {
        g_auto(Patch) patch = {0};
        g_auto(Unrolling) unrolling = {0};
        patch_grow(&patch, &roomier, 40, rand);
        unroll_flat(&patch, square, seed, &unrolling);
        size_t lost = 0;
        for (Vertex a = 1; a <= patch.subgraph.graph.order; a++) {
            FOR_EACH_NEIGHBOUR (b, &patch.subgraph.graph, a) {
                const int placed = bits_has(unrolling.placed, a) + bits_has(unrolling.placed, b);
                const bool is_kept = placed == 2 && are_bonded(&unrolling.space, unrolling.cells[a],
                                                               unrolling.cells[b]);
                require(edges_have(&unrolling.dropped, a, b) == (placed && !is_kept));
                lost += a < b && !is_kept;
            }
        }
        require(lost > 0 && unrolling.lost == lost);
    }
}
END_TEST

START_TEST(the_seams_elect_a_space_that_closes_them)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    for (size_t i = 0; i < G_N_ELEMENTS(SEAMS); i++) {
        g_auto(Patch) patch = {0};
        g_auto(Unrolling) flat = {0};
        g_auto(Unrolling) rolled = {0};
        Candidates candidates = {.subgraph = &patch.subgraph};
        make_box(&patch, lattice, SEAMS[i]);
        unroll_flat(&patch, lattice, 0, &flat);
        require(flat.seams.count > 0 && vote_on_periods(&candidates, &flat, NULL) &&
                candidates.count);
        const Candidate best = *candidates_best(&candidates);
        array_free(candidates.items);
        require(best.unexplained == 0 && best.space.wraps.mirror == SEAMS[i].mirror);
        require(wraps_count(&best.space.wraps) == wraps_count(&SEAMS[i]));

        Budget budget = budget_new(&NO_MONITOR, 0, "");
        require(unroll_again(&patch.subgraph, best.space, &flat, &budget, &rolled, NULL));
        require(is_layout(&best.space, &patch.subgraph.graph, rolled.cells));
    }
}
END_TEST

START_TEST(one_edge_makes_no_wrap)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space tube = space_new(lattice, SEAMS[0]);
    g_auto(Patch) patch = {0};
    make_box(&patch, lattice, (Wraps){0});
    for (Vertex edges = 1; edges <= 2; edges++) {
        g_auto(Unrolling) flat = {0};
        Candidates candidates = {.subgraph = &patch.subgraph};
        bool is_band = false;
        add_edge(&patch.subgraph.graph, edges, ORDER - COLUMNS + edges);
        patch_survey(&patch);
        unroll_flat(&patch, lattice, 0, &flat);
        require(vote_on_periods(&candidates, &flat, NULL));
        array_free(candidates.items);
        require(wraps_are_borne_out(&patch.subgraph, &tube, patch.cells, &is_band, NULL));
        require(is_band == (edges > 1) && (candidates.count > 0) == (edges > 1));
    }
}
END_TEST

/* The network's vertices are the patch's, and then `lone` more. Returns the error's code, or 0. */
static int recover_patch(const Patch *patch, uint32_t lone, RecoverOptions options, Layout *layout)
{
    const Graph *graph = &patch->subgraph.graph;
    g_autofree uint32_t *ends = g_new(uint32_t, 2 * patch->subgraph.edges);
    size_t count = 0;
    for (Vertex vertex = 1; vertex <= graph->order; vertex++) {
        FOR_EACH_NEIGHBOUR (neighbour, graph, vertex) {
            if (neighbour > vertex)
                continue;
            ends[count++] = vertex - 1;
            ends[count++] = neighbour - 1;
        }
    }
    g_auto(Network) network = {0};
    g_autoptr(GError) error = NULL;
    require(network_of_edges(&network, ends, count / 2, graph->order + lone, &NO_MONITOR, NULL));
    return recover(&network, &options, layout, &NO_MONITOR, &error) ? 0 : error->code;
}

START_TEST(a_box_is_recovered_on_its_own_lattice)
{
    static const char *const names[] = {"square", "triangular", "king", "13-point"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Lattice) lattice = lattice_named(names[i]);
        g_auto(Patch) patch = {0};
        g_auto(Layout) layout = {0};
        make_box(&patch, lattice, (Wraps){0});
        require(recover_patch(&patch, 2, (RecoverOptions){0}, &layout) == 0 && layout.count == 3);
        const Component *largest = layout.components;
        require(largest->lattice->pattern == lattice->pattern && largest->count == ORDER);
        require(largest->uniqueness == GRIDREC_UNIQUE && cell_volume(largest->shape) == ORDER);
    }
}
END_TEST

START_TEST(wraps_are_recovered_unless_forbidden)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    for (size_t i = 0; i < G_N_ELEMENTS(SEAMS); i++) {
        g_auto(Patch) patch = {0};
        g_auto(Layout) layout = {0};
        g_auto(Layout) refused = {0};
        make_box(&patch, lattice, SEAMS[i]);
        require(recover_patch(&patch, 0, (RecoverOptions){0}, &layout) == 0);
        const Space space = space_new(lattice, layout.components->wraps);
        require(is_layout(&space, &patch.subgraph.graph, layout.cell_of));
        require(wraps_count(&space.wraps) == wraps_count(&SEAMS[i]));
        require(recover_patch(&patch, 0, (RecoverOptions){.forbids_wraps = true}, &refused) ==
                GRIDREC_ERROR_NO_SOLUTION);
    }
}
END_TEST

START_TEST(a_false_edge_is_named_or_repaired)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    g_auto(Patch) patch = {0};
    g_auto(Layout) refused = {0};
    g_auto(Layout) repaired = {0};
    make_box(&patch, lattice, (Wraps){0});
    add_false_edge(&patch);
    ck_assert_int_eq(recover_patch(&patch, 0, (RecoverOptions){0}, &refused),
                     GRIDREC_ERROR_NO_SOLUTION);
    ck_assert_uint_eq(refused.witness.vertices[0], FALSE_START);
    ck_assert_uint_eq(refused.witness.vertices[1], FALSE_END);
    ck_assert_int_eq(recover_patch(&patch, 0, (RecoverOptions){.repairs = true}, &repaired), 0);
    ck_assert(repaired.dropped.count == 1 && edges_have(&repaired.dropped, FALSE_START, FALSE_END));
    for (Vertex vertex = 1; vertex <= ORDER; vertex++)
        require(cell_equal(repaired.cell_of[vertex], patch.cells[vertex]));
}
END_TEST

SUITE(the_census_counts_each_shortest_cycle, the_census_tells_triangles_from_squares,
      unrolling_drops_just_the_false_edge, an_unrolling_accounts_for_every_edge,
      the_seams_elect_a_space_that_closes_them, one_edge_makes_no_wrap,
      a_box_is_recovered_on_its_own_lattice, wraps_are_recovered_unless_forbidden,
      a_false_edge_is_named_or_repaired)
