#include "embed/embed.h"
#include "support/patch.h"

static Task task_for(const Patch *patch, Space space)
{
    return (Task){.subgraph = &patch->subgraph, .space = space, .most_work = UINT64_MAX};
}

/* Checks whatever it finds. */
static Outcome search(Task task, Cell *cells)
{
    uint64_t optimising = OPTIMISING_WORK_FOR_MANY;
    Budget budget = budget_new(&NO_MONITOR, 0, "");
    Outcome outcome;
    task.optimising = &optimising;
    require(embed(&task, &budget, cells, &outcome, NULL));
    require(outcome.finding != LAYOUT_FOUND ||
            is_layout(&task.space, &task.subgraph->graph, cells));
    return outcome;
}

/* A random tree and some more edges, with no vertex of more than four neighbours. */
static void make_random_graph(Patch *patch, uint32_t order, uint32_t attempts, GRand *rand)
{
    Graph *graph = &patch->subgraph.graph;
    require(graph_init(graph, order, DIRECTIONS, NULL));
    for (Vertex vertex = 2; vertex <= order;) {
        const Vertex parent = 1 + random_below(rand, vertex - 1);
        if (graph_degree(graph, parent) < DIRECTIONS)
            add_edge(graph, parent, vertex++);
    }
    for (uint32_t i = 0; i < attempts; i++) {
        const Vertex a = 1 + random_below(rand, order);
        const Vertex b = 1 + random_below(rand, order);
        if (a != b && !graph_has_edge(graph, a, b) && graph_degree(graph, a) < DIRECTIONS &&
            graph_degree(graph, b) < DIRECTIONS)
            add_edge(graph, a, b);
    }
    patch_survey(patch);
}

/* Tries every layout on the square lattice. To count each once apart from turning and mirroring,
 * the first step goes down, and the first that leaves that line goes right. */
static uint32_t count_layouts(const Graph *graph, bool is_induced, Cell *cells, Vertex vertex,
                              bool has_left_line)
{
    if (vertex > graph->order)
        return 1;
    uint32_t count = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        const Cell cell = cells[vertex] =
            cell_step(cells[graph_slots(graph, vertex)[0]], direction);
        bool fits = (vertex > 2 || direction == DOWN) && (has_left_line || direction != LEFT);
        for (Vertex other = 1; other < vertex && fits; other++) {
            const Cell apart = cell_subtract(cell, cells[other]);
            const int32_t distance = ABS(apart.row) + ABS(apart.column);
            fits = graph_has_edge(graph, vertex, other) ? distance == 1 : distance > is_induced;
        }
        if (fits)
            count +=
                count_layouts(graph, is_induced, cells, vertex + 1, has_left_line || cell.column);
    }
    return count;
}

START_TEST(the_search_agrees_with_trying_everything)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(Lattice) lattice = lattice_named("square");
    uint32_t by_layouts[3] = {0};
    for (uint32_t round = 0; round < 1000; round++) {
        g_auto(Patch) patch = {0};
        const uint32_t order = 2 + random_below(rand, 8);
        make_random_graph(&patch, order, random_below(rand, 4), rand);
        Task task = task_for(&patch, space_new(lattice, (Wraps){0}));
        task.is_induced = round % 2;
        const uint32_t layouts =
            count_layouts(&patch.subgraph.graph, task.is_induced, patch.cells, 2, false);
        const Outcome outcome = search(task, patch.cells);
        require(outcome.finding == (layouts ? LAYOUT_FOUND : LAYOUT_IMPOSSIBLE));
        require(layouts ? outcome.uniqueness == (layouts > 1 ? GRIDREC_NOT_UNIQUE : GRIDREC_UNIQUE)
                        : outcome.witness.count > 0);
        by_layouts[MIN(layouts, 2)]++;
    }
    ck_assert(by_layouts[0] && by_layouts[1] && by_layouts[2]);
}
END_TEST

START_TEST(a_patch_of_any_lattice_is_laid_out)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        g_autoptr(Lattice) lattice = lattice_new(&PATTERNS[i], NULL, NULL);
        const Space space = space_new(lattice, (Wraps){0});
        for (uint32_t order = 1; order <= 12; order++) {
            g_auto(Patch) patch = {0};
            Cell cells[MOST_PATCH_CELLS + 1] = {0};
            patch_grow(&patch, &space, order, rand);
            Task task = task_for(&patch, space);
            task.wants_any = true;
            require(search(task, cells).finding == LAYOUT_FOUND);
        }
    }
}
END_TEST

START_TEST(a_torus_fits_only_its_own_space)
{
    static const Wraps seams[] = {{.size.at = {5, 6}},
                                  {.size.at = {5, 6}, .shift = 2},
                                  {.size.at = {5, 6}, .shift = 1, .mirror = true}};
    g_autoptr(Lattice) lattice = lattice_named("square");
    for (size_t own = 0; own < G_N_ELEMENTS(seams); own++) {
        const Space space = space_new(lattice, seams[own]);
        g_auto(Patch) patch = {0};
        patch_box(&patch, &space, 5, 6);
        for (size_t i = 0; i < G_N_ELEMENTS(seams); i++)
            require(search(task_for(&patch, space_new(lattice, seams[i])), patch.cells).finding ==
                    (i == own ? LAYOUT_FOUND : LAYOUT_IMPOSSIBLE));
    }
}
END_TEST

START_TEST(a_long_ring_closes)
{
    enum { ORDER = 3 * LONG_CHAIN };
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space ring = space_new(lattice, (Wraps){.size.column = ORDER});
    g_auto(Patch) patch = {0};
    patch_box(&patch, &ring, 1, ORDER);
    Task task = task_for(&patch, space_new(lattice, (Wraps){0}));
    task.wants_any = true;
    task.most_work = 1;
    ck_assert_int_eq(search(task, patch.cells).finding, LAYOUT_UNFINISHED);
    task.most_work = round_work(&patch.subgraph);
    ck_assert_int_eq(search(task, patch.cells).finding, LAYOUT_FOUND);
}
END_TEST

START_TEST(a_limit_on_the_volume_is_exact)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space space = space_new(lattice, (Wraps){0});
    g_auto(Patch) cross = {.cells = {[2] = {.row = 1}, {.row = -1}, {.column = 1}, {.column = -1}}};
    patch_join(&cross, &space, 5);
    Task task = task_for(&cross, space);
    task.most_volume = 9;
    ck_assert_int_eq(search(task, cross.cells).finding, LAYOUT_FOUND);
    task.most_volume = 8;
    ck_assert_int_eq(search(task, cross.cells).finding, LAYOUT_IMPOSSIBLE);
}
END_TEST

START_TEST(a_kept_core_stays_where_the_guide_has_it)
{
    enum { ORDER = 30 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space space = space_new(lattice, (Wraps){0});
    for (uint32_t round = 0; round < 10; round++) {
        g_auto(Patch) patch = {0};
        Cell cells[ORDER + 1] = {0};
        patch_grow(&patch, &space, ORDER, rand);
        Task task = task_for(&patch, space);
        task.guide = patch.cells;
        task.keeps_core = task.wants_any = true;
        require(subgraph_cycles(&patch.subgraph) > 0 &&
                search(task, cells).finding == LAYOUT_FOUND);
        for (Vertex vertex = 1; vertex <= ORDER; vertex++)
            require(!patch.subgraph.core_degree[vertex] ||
                    cell_equal(cells[vertex], patch.cells[vertex]));
    }
}
END_TEST

START_TEST(the_core_is_what_remains_without_leaves)
{
    enum { ORDER = 20 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (uint32_t round = 0; round < 100; round++) {
        g_auto(Patch) patch = {0};
        make_random_graph(&patch, ORDER, round % 5, rand);
        Graph *graph = &patch.subgraph.graph;
        for (uint32_t pass = 0; pass < ORDER; pass++)
            for (Vertex vertex = 1; vertex <= ORDER; vertex++)
                if (graph_degree(graph, vertex) == 1)
                    graph_remove_edge(graph, vertex, graph_slots(graph, vertex)[0]);
        for (Vertex vertex = 1; vertex <= ORDER; vertex++)
            require(patch.subgraph.core_degree[vertex] == graph_degree(graph, vertex));
    }
}
END_TEST

SUITE(the_search_agrees_with_trying_everything, a_patch_of_any_lattice_is_laid_out,
      a_torus_fits_only_its_own_space, a_long_ring_closes, a_limit_on_the_volume_is_exact,
      a_kept_core_stays_where_the_guide_has_it, the_core_is_what_remains_without_leaves)
