#include "ninja/ninja.h"
#include "support/support.h"

static uint32_t *list_streets(GRand *rand, const uint32_t *map, size_t size)
{
    g_autofree uint32_t *order = random_order(rand, city_street_count(size));
    uint32_t *streets = g_new0(uint32_t, 2 * city_street_count(size));
    size_t count = 0;
    for (size_t cell = 0; cell < size * size; cell++) {
        const size_t others[] = {cell % size ? cell - 1 : cell, cell >= size ? cell - size : cell};
        for (size_t i = 0; i < 2; i++) {
            if (others[i] == cell)
                continue;
            uint32_t *street = streets + 2 * (order[count++] - 1);
            const uint32_t first = random_below(rand, 2);
            street[first] = map[cell];
            street[!first] = map[others[i]];
        }
    }
    return streets;
}

static uint32_t seen_at(const uint32_t *map, size_t size, unsigned view, size_t cell)
{
    const size_t row = view & 1 ? size - 1 - cell / size : cell / size;
    const size_t column = view & 2 ? size - 1 - cell % size : cell % size;
    return view & 4 ? map[column * size + row] : map[row * size + column];
}

START_TEST(the_map_is_the_smallest_of_eight)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(6);
    for (size_t round = 0; round <= 600; round++) {
        const size_t size = round < 600 ? 2 + round % 12 : 400;
        g_autofree uint32_t *map = random_order(rand, size * size);
        g_autofree uint32_t *streets = list_streets(rand, map, size);
        unsigned best = 0;
        for (unsigned view = 1; view < 8; view++) {
            const size_t cell = seen_at(map, size, view, 0) == seen_at(map, size, best, 0);
            if (seen_at(map, size, view, cell) < seen_at(map, size, best, cell))
                best = view;
        }
        g_autoptr(GridrecGrid) grid = gridrec_ninja_map(streets, size, NULL, NULL);
        require(grid);
        for (size_t cell = 0; cell < size * size; cell++)
            require(gridrec_grid_at(grid, cell / size, cell % size) ==
                    seen_at(map, size, best, cell));
    }
}
END_TEST

static void expect_streets_on_map(const GridrecGrid *grid, const uint32_t *streets, size_t size)
{
    g_autofree int *cell_of = g_new0(int, size *size + 1);
    g_autofree bool *is_used = g_new0(bool, 2 * size * size);
    for (size_t cell = 0; cell < size * size; cell++)
        cell_of[gridrec_grid_at(grid, cell / size, cell % size)] = (int)cell;
    for (size_t i = 0; i < 2 * city_street_count(size); i += 2) {
        const size_t first = (size_t)MIN(cell_of[streets[i]], cell_of[streets[i + 1]]);
        const size_t second = (size_t)MAX(cell_of[streets[i]], cell_of[streets[i + 1]]);
        const bool is_across = second == first + 1 && second % size;
        require((is_across || second == first + size) && !is_used[2 * first + is_across]);
        is_used[2 * first + is_across] = true;
    }
}

START_TEST(exchanged_ends_never_give_a_wrong_map)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(7);
    size_t refusals = 0;
    for (size_t round = 0; round < 5000; round++) {
        const size_t size = 2 + round % 7;
        g_autofree uint32_t *map = random_order(rand, size * size);
        g_autofree uint32_t *streets = list_streets(rand, map, size);
        const uint32_t kept = streets[1];
        streets[1] = round % 3 ? streets[3] : 1 + random_below(rand, size * size);
        streets[3] = round % 3 ? kept : streets[3];
        g_autoptr(GError) error = NULL;
        g_autoptr(GridrecGrid) grid = gridrec_ninja_map(streets, size, NULL, &error);
        if (grid)
            expect_streets_on_map(grid, streets, size);
        else
            require(is_unsolvable(error));
        refusals += !grid;
    }
    ck_assert_uint_gt(refusals, 4000);
}
END_TEST

START_TEST(faults_are_named)
{
    static const char *const cases[][2] = {
        {"2  1 2  2 1  3 4  4 3", "street 1-2 is listed twice"},
        {"2  1 1  2 3  3 4  4 2", "joins crossing 1 to itself"},
        {"2  1 2  2 3  3 1  3 4", "crossing 4 has 1 street,"},
        {"3  1 2 1 3 1 4 1 5 1 6 2 3 4 5 6 7 7 8 8 9 9 2 5 6", "crossing 1 has more than four"},
        {"3  1 2 2 3 4 5 5 6 7 9 8 9 1 4 4 7 2 5 5 8 3 6 6 8", "not a 3 x 3 grid"},
        {"2\n1 2\n2 4\n4 0\n3 1\n", "in:4:3: found '0', expected a crossing, from 1 to 4"},
        {"2\n1 2\n2 4\n4", "in:4:2: found the end of the input, expected street 3 of 4"},
        {"10001", "from 1 to 10000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Answer) outcome = solve_text(&NINJA_COMMAND, cases[i][0]);
        assert_contains(outcome.message, cases[i][1]);
    }
}
END_TEST

SUITE(the_map_is_the_smallest_of_eight, exchanged_ends_never_give_a_wrong_map, faults_are_named)
