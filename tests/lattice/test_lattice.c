#include "lattice/board.h"
#include "support/patch.h"

static Cell random_cell(GRand *rand, uint32_t dimensions, int32_t radius)
{
    Cell cell = {0};
    for (uint32_t axis = 0; axis < dimensions; axis++)
        cell.at[axis] = g_rand_int_range(rand, -radius, radius + 1);
    return cell;
}

/* On the square lattice: tubes, tori, Möbius strips and Klein bottles. */
static Wraps random_wraps(GRand *rand)
{
    Wraps wraps = {.twisted = random_below(rand, 2), .mirror = g_rand_boolean(rand)};
    wraps.size.at[wraps.twisted] = g_rand_int_range(rand, 3, 9);
    wraps.size.at[1 - wraps.twisted] = g_rand_boolean(rand) ? g_rand_int_range(rand, 3, 9) : 0;
    wraps.shift = g_rand_int_range(rand, 0, 3);
    return wraps;
}

START_TEST(a_basis_depends_only_on_its_group)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (uint32_t round = 0; round < 200; round++) {
        Cell generators[MAX_AXES];
        Basis forward = {0};
        Basis backward = {0};
        for (uint32_t i = 0; i < MAX_AXES; i++) {
            generators[i] = random_cell(rand, MAX_AXES, 4);
            require(basis_add(&forward, generators[i]));
        }
        const Cell member = combine(generators, random_cell(rand, MAX_AXES, 2));
        require(basis_add(&backward, member));
        for (uint32_t i = MAX_AXES; i-- > 0;)
            require(basis_add(&backward, cell_times(generators[i], -1)));
        require(basis_equal(&forward, &backward));

        const Cell cell = random_cell(rand, MAX_AXES, 20);
        Cell multiples;
        const Cell least = basis_reduce(&forward, cell, &multiples);
        require(cell_equal(cell_add(least, combine(forward.rows, multiples)), cell));
        require(cell_equal(basis_reduce(&forward, cell_add(cell, member), NULL), least));
    }
}
END_TEST

START_TEST(lattices_have_their_known_measures)
{
    static const struct {
        const char *name;
        uint32_t sublattices, degree, girth, symmetries;
        bool is_bipartite;
    } known[] = {{"square", 1, 4, 4, 8, true},     {"triangular", 1, 6, 3, 12, false},
                 {"honeycomb", 2, 3, 6, 12, true}, {"kagome", 3, 4, 3, 12, false},
                 {"king", 1, 8, 3, 8, false},      {"lieb", 3, 4, 8, 8, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autoptr(Lattice) lattice = lattice_named(known[i].name);
        ck_assert_uint_eq(lattice->sublattice_count, known[i].sublattices);
        ck_assert_uint_eq(lattice->degree, known[i].degree);
        ck_assert_uint_eq(lattice->girth, known[i].girth);
        ck_assert_uint_eq(lattice->symmetry_count, known[i].symmetries);
        ck_assert(lattice->is_bipartite == known[i].is_bipartite);
    }
}
END_TEST

START_TEST(a_faulty_pattern_names_its_bond)
{
    static const Cell bonds[][2] = {{{.row = 0}, {.row = 1}}, {{.row = 1}, {.row = 1}}};
    Pattern pattern = {"faulty", 2, {{.row = 1}, {.column = 1}}, bonds, .bond_count = 2};
    size_t faulty = 0;
    ck_assert(!lattice_new(&pattern, &faulty, NULL) && faulty == 1);
    /* Without the loop it falls apart into lines, which is no one bond's fault. */
    pattern.bond_count = 1;
    faulty = 0;
    ck_assert(!lattice_new(&pattern, &faulty, NULL) && faulty == pattern.bond_count);
}
END_TEST

START_TEST(symmetries_take_layouts_to_layouts)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        g_autoptr(Lattice) lattice = lattice_new(&PATTERNS[i], NULL, NULL);
        const Space space = space_new(lattice, (Wraps){0});
        g_auto(Patch) patch = {0};
        Cell images[16];
        patch_grow(&patch, &space, G_N_ELEMENTS(images) - 1, rand);
        for (uint32_t symmetry = 0; symmetry < lattice->symmetry_count; symmetry++) {
            for (Vertex vertex = 1; vertex < G_N_ELEMENTS(images); vertex++)
                images[vertex] = symmetry_map_cell(lattice, symmetry, patch.cells[vertex]);
            require(is_layout(&space, &patch.subgraph.graph, images));
        }
    }
}
END_TEST

static void check_walk(const Space *space, GRand *rand)
{
    const Position start = space_position(space, space->lattice->sublattices[0].cell);
    Position end = start;
    for (uint32_t steps = 1; steps <= 2 * TABLED_WALK; steps++) {
        end = space_step(space, end, random_below(rand, space_sublattice(space, end)->degree));
        require(space_may_reach(space, start, end.cell, steps));
        const Nearby nearby = space_nearby(space, start, end.cell);
        for (uint32_t bond = 0; bond < space_sublattice(space, start)->degree; bond++) {
            const Cell next = space_step(space, start, bond).cell;
            require((nearby.to >> bond & 1) == cell_equal(next, end.cell));
            require((nearby.towards >> bond & 1) == are_bonded(space, next, end.cell));
        }
    }
}

START_TEST(the_tables_agree_with_walking)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        g_autoptr(Lattice) lattice = lattice_new(&PATTERNS[i], NULL, NULL);
        for (uint32_t round = 0; round < (PATTERNS[i].has_mirrors ? 200 : 10); round++) {
            const bool wraps = PATTERNS[i].has_mirrors && round >= 10;
            const Space space = space_new(lattice, wraps ? random_wraps(rand) : (Wraps){0});
            check_walk(&space, rand);
        }
    }
}
END_TEST

START_TEST(reach_on_squares_is_the_taxicab_distance)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_autoptr(Lattice) lattice = lattice_named("square");
    for (uint32_t round = 0; round < 200; round++) {
        const Cell offset = random_cell(rand, 2, 30);
        const uint32_t distance = (uint32_t)(ABS(offset.row) + ABS(offset.column));
        require(lattice_may_reach(lattice, 0, offset, distance));
        require(!distance || !lattice_may_reach(lattice, 0, offset, distance - 1));
    }
}
END_TEST

START_TEST(wraps_come_back_from_their_periods)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    g_autoptr(Lattice) lattice = lattice_named("square");
    for (uint32_t round = 0; round < 200; round++) {
        const Wraps wraps = random_wraps(rand);
        const Periods periods = wraps_periods(&wraps);
        Wraps told;
        require(periods_wraps(&periods, lattice, 0, &told));
        const Cell cell = random_cell(rand, 2, 40);
        const Cell folded = wraps_fold(&wraps, cell);
        require(cell_equal(wraps_fold(&told, folded), wraps_fold(&told, cell)));
        require(cell_equal(wraps_fold(&wraps, wraps_fold(&told, cell)), folded));
    }
}
END_TEST

START_TEST(a_board_finds_just_what_is_on_it)
{
    enum { ORDER = 40 };
    g_autoptr(GRand) rand = g_rand_new_with_seed(6);
    g_auto(Board) board = {0};
    Cell cells[ORDER + 1];
    uint32_t count = 0;
    require(board_init(&board, ORDER, MAX_AXES, NULL));
    for (uint32_t round = 0; round < 2000; round++) {
        /* Far apart, so that they share buckets. */
        const Cell cell = cell_times(random_cell(rand, MAX_AXES, 2), 1024);
        Vertex occupant = count;
        while (occupant && !cell_equal(cells[occupant], cell))
            occupant--;
        require(board_at(&board, cell) == occupant);
        if (occupant || count == ORDER) {
            require(board_take_back(&board) == count--);
        } else {
            cells[++count] = cell;
            board_put(&board, count, (Position){.cell = cell});
        }
    }
}
END_TEST

SUITE(a_basis_depends_only_on_its_group, lattices_have_their_known_measures,
      a_faulty_pattern_names_its_bond, symmetries_take_layouts_to_layouts,
      the_tables_agree_with_walking, reach_on_squares_is_the_taxicab_distance,
      wraps_come_back_from_their_periods, a_board_finds_just_what_is_on_it)
