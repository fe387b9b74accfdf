#include "layout/layout.h"
#include "support/patch.h"

/* The input's numbers are the patch's own. */
static Embedding orient(Patch *patch, Component *component, Orientation wanted)
{
    static Vertex original[MOST_PATCH_CELLS + 1];
    for (Vertex vertex = 1; vertex <= MOST_PATCH_CELLS; vertex++)
        original[vertex] = vertex;
    const Embedding embedding = {component, &patch->subgraph.graph, original, patch->cells};
    embedding_turn_upright(embedding);
    embedding_orient(embedding, &wanted);
    return embedding;
}

static bool passes(Embedding embedding, bool is_induced)
{
    bool is_right = false;
    require(embedding_verify(embedding, is_induced, NULL, &is_right, NULL));
    return is_right;
}

static void turn(Patch *patch, const Lattice *lattice, uint32_t symmetry)
{
    for (Vertex vertex = 1; vertex <= patch->subgraph.graph.order; vertex++)
        patch->cells[vertex] = symmetry_map_cell(lattice, symmetry, patch->cells[vertex]);
}

static Orientation orientation_of(uint32_t bits)
{
    return (Orientation){bits & 1, {bits & 2, bits & 4, false}};
}

START_TEST(a_box_comes_out_row_by_row_and_then_as_wanted)
{
    enum { ROWS = 3, COLUMNS = 5 };
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space space = space_new(lattice, (Wraps){0});
    for (uint32_t round = 0; round < 8 * lattice->symmetry_count; round++) {
        const Orientation wanted = orientation_of(round);
        g_auto(Patch) patch = {0};
        Component component = {.lattice = lattice};
        patch_box(&patch, &space, ROWS, COLUMNS);
        turn(&patch, lattice, round / 8);
        orient(&patch, &component, wanted);
        const Cell shape =
            wanted.transposes ? (Cell){.at = {COLUMNS, ROWS, 1}} : (Cell){.at = {ROWS, COLUMNS, 1}};
        require(cell_equal(component.shape, shape));
        for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
            Cell cell = {0};
            cell.at[wanted.transposes] = i / COLUMNS;
            cell.at[!wanted.transposes] = i % COLUMNS;
            for (uint32_t axis = 0; axis < 2; axis++)
                if (wanted.flips[axis])
                    cell.at[axis] = shape.at[axis] - 1 - cell.at[axis];
            require(cell_equal(patch.cells[i + 1], cell));
        }
    }
}
END_TEST

START_TEST(a_sheared_lattice_gets_its_smallest_box)
{
    g_autoptr(Lattice) lattice = lattice_named("triangular");
    const Space space = space_new(lattice, (Wraps){0});
    for (uint32_t symmetry = 0; symmetry < lattice->symmetry_count; symmetry++) {
        g_auto(Patch) patch = {0};
        Component component = {.lattice = lattice};
        patch_box(&patch, &space, 4, 6);
        turn(&patch, lattice, symmetry);
        orient(&patch, &component, (Orientation){0});
        require(cell_volume(component.shape) == patch.subgraph.graph.order);
    }
}
END_TEST

START_TEST(users_coordinates_lead_back_to_the_pattern)
{
    enum { ORDER = 20 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        g_autoptr(Lattice) lattice = lattice_new(&PATTERNS[i], NULL, NULL);
        const Space space = space_new(lattice, (Wraps){0});
        for (uint32_t bits = 0; bits < 8; bits++) {
            g_auto(Patch) patch = {0};
            Component component = {.lattice = lattice};
            patch_grow(&patch, &space, ORDER, rand);
            require(passes(orient(&patch, &component, orientation_of(bits)), true));
            for (Vertex vertex = 1; vertex <= ORDER; vertex++)
                patch.cells[vertex] = component_pattern_cell(&component, patch.cells[vertex]);
            require(is_layout(&space, &patch.subgraph.graph, patch.cells));
        }
    }
}
END_TEST

START_TEST(seams_turn_with_their_layout)
{
    static const Wraps seams[] = {{.size.at = {5, 0}},
                                  {.size.at = {5, 6}, .shift = 2},
                                  {.size.at = {5, 0}, .shift = 5, .mirror = true},
                                  {.size.at = {5, 6}, .shift = 1, .mirror = true}};
    g_autoptr(Lattice) lattice = lattice_named("square");
    for (uint32_t round = 0; round < 8 * G_N_ELEMENTS(seams); round++) {
        const Space space = space_new(lattice, seams[round / 8]);
        g_auto(Patch) patch = {0};
        Component component = {.lattice = lattice, .wraps = space.wraps};
        patch_box(&patch, &space, 5, 6);
        const Embedding embedding = orient(&patch, &component, orientation_of(round));
        const Space turned = space_new(lattice, component.wraps);
        require(is_layout(&turned, embedding.graph, patch.cells) && passes(embedding, true));
        component.wraps = (Wraps){0};
        require(!passes(embedding, false));
    }
}
END_TEST

START_TEST(verification_agrees_with_comparing_all_pairs)
{
    enum { ORDER = 8, ROUNDS = 600 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space space = space_new(lattice, (Wraps){0});
    uint32_t right = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        g_auto(Patch) patch = {0};
        Component component = {.lattice = lattice};
        patch_grow(&patch, &space, ORDER, rand);
        const Embedding embedding = orient(&patch, &component, (Orientation){0});
        Cell *moved = &patch.cells[1 + random_below(rand, ORDER)];
        for (uint32_t axis = 0; axis < 2; axis++)
            moved->at[axis] = (int32_t)random_below(rand, (size_t)component.shape.at[axis]);
        /* In a box that is nearly empty, shared cells are found another way. */
        component.shape.row += round % 2 ? 10000 : 0;
        const bool is_right = is_layout(&space, embedding.graph, patch.cells);
        require(passes(embedding, false) == is_right);
        right += is_right;
    }
    ck_assert(right > 0 && right < ROUNDS);
}
END_TEST

START_TEST(verification_refuses_strays_and_unjoined_touches)
{
    g_autoptr(Lattice) lattice = lattice_named("square");
    const Space space = space_new(lattice, (Wraps){0});
    g_auto(Patch) patch = {0};
    Component component = {.lattice = lattice};
    patch_box(&patch, &space, 2, 3);
    const Embedding embedding = orient(&patch, &component, (Orientation){0});
    ck_assert(passes(embedding, true));
    graph_remove_edge(&patch.subgraph.graph, 2, 5);
    ck_assert(passes(embedding, false) && !passes(embedding, true));
    component.shape.column--;
    ck_assert(!passes(embedding, false));
}
END_TEST

START_TEST(verification_refuses_a_cell_that_the_lattice_lacks)
{
    g_autoptr(Lattice) lattice = lattice_named("lieb");
    const Space space = space_new(lattice, (Wraps){0});
    g_auto(Patch) patch = {0};
    Component component = {.lattice = lattice};
    patch_join(&patch, &space, 1);
    const Embedding embedding = orient(&patch, &component, (Orientation){0});
    ck_assert(passes(embedding, false));
    component.origin = (Cell){.at = {1, 1}};
    ck_assert(!passes(embedding, false));
}
END_TEST

SUITE(a_box_comes_out_row_by_row_and_then_as_wanted, a_sheared_lattice_gets_its_smallest_box,
      users_coordinates_lead_back_to_the_pattern, seams_turn_with_their_layout,
      verification_agrees_with_comparing_all_pairs,
      verification_refuses_strays_and_unjoined_touches,
      verification_refuses_a_cell_that_the_lattice_lacks)
