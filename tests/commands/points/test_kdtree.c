#include "points/chart.h"
#include "support/support.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KdTree, kdtree_clear)

enum { ROUNDS = 18, MOST_POINTS = 200, QUERIES = 40 };

/* By turns: even, on a few values so that points repeat, and crowded round 0 at every scale. */
static PointSet make_points(uint32_t round, GRand *rand, double coordinates[MAX_AXES * MOST_POINTS])
{
    const PointSet set = {coordinates, round < 2 ? 1 : 2 + random_below(rand, MOST_POINTS - 1),
                          2 + round % 2};
    for (size_t i = 0; i < MAX_AXES * MOST_POINTS; i++) {
        const double even = g_rand_double_range(rand, -2, 2);
        coordinates[i] = round % 3 == 0   ? even
                         : round % 3 == 1 ? floor(even)
                                          : ldexp(even, g_rand_int_range(rand, -60, 60));
    }
    return set;
}

static KdTree build_tree(const PointSet *set, bool is_reversed)
{
    KdPoint *points = array_new(KdPoint, (size_t)set->count + 1, NULL);
    require(points);
    for (Vertex vertex = 1; vertex <= set->count; vertex++) {
        KdPoint *point = &points[is_reversed ? set->count + 1 - vertex : vertex];
        point->original = vertex;
        memcpy(point->at, set->coordinates + (size_t)(vertex - 1) * set->dimensions,
               set->dimensions * sizeof(double));
    }
    KdTree tree = {0};
    require(kdtree_build(&tree, points, set->count, NULL, NULL));
    return tree;
}

static KdTree make_tree(uint32_t round, GRand *rand)
{
    double coordinates[MAX_AXES * MOST_POINTS];
    const PointSet set = make_points(round, rand, coordinates);
    return build_tree(&set, false);
}

static bool repeats_earlier(const PointSet *set, size_t index)
{
    for (size_t other = 0; other < index; other++) {
        bool is_equal = true;
        for (size_t axis = 0; axis < set->dimensions; axis++)
            is_equal &= set->coordinates[index * set->dimensions + axis] ==
                        set->coordinates[other * set->dimensions + axis];
        if (is_equal)
            return true;
    }
    return false;
}

START_TEST(the_first_of_equal_points_is_kept_exactly)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double coordinates[MAX_AXES * MOST_POINTS];
        const PointSet set = make_points(round, rand, coordinates);
        g_auto(KdTree) tree = build_tree(&set, false);
        uint32_t uses[MOST_POINTS] = {0};
        for (Vertex point = 1; point <= tree.count; point++) {
            const size_t index = tree.points[point].original - 1;
            require(index < set.count);
            uses[index]++;
            for (size_t axis = 0; axis < MAX_AXES; axis++) {
                const double at = tree.points[point].at[axis];
                require(at ==
                        (axis < set.dimensions ? coordinates[index * set.dimensions + axis] : 0));
            }
        }
        for (size_t i = 0; i < set.count; i++)
            require(uses[i] == !repeats_earlier(&set, i));
    }
}
END_TEST

START_TEST(the_numbers_do_not_depend_on_the_order)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double coordinates[MAX_AXES * MOST_POINTS];
        const PointSet set = make_points(round, rand, coordinates);
        g_auto(KdTree) tree = build_tree(&set, false);
        g_auto(KdTree) reversed = build_tree(&set, true);
        require(tree.count == reversed.count);
        for (Vertex point = 1; point <= tree.count; point++)
            require(tree.points[point].original == reversed.points[point].original);
    }
}
END_TEST

static bool is_within(double at, double centre, double reach)
{
    return at >= centre - reach && at <= centre + reach;
}

/* One tree answers many queries, since each starts from the path of the last. */
START_TEST(a_box_holds_what_a_scan_finds)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        g_auto(KdTree) tree = make_tree(round, rand);
        for (uint32_t query = 0; query < QUERIES; query++) {
            const Vector centre = kdtree_point(&tree, 1 + random_below(rand, tree.count));
            const double size = query % 8 ? ldexp(1, -g_rand_int_range(rand, 0, 8)) : 0;
            const Vector reach = {size, size / 2, 2 * size};
            Vertex found[MOST_POINTS];
            uint32_t uses[MOST_POINTS + 1] = {0};
            const size_t count = kdtree_box(&tree, centre, reach, found, MOST_POINTS);
            for (size_t i = 0; i < count; i++)
                uses[found[i]]++;
            for (Vertex point = 1; point <= tree.count; point++) {
                const Vector at = kdtree_point(&tree, point);
                require(uses[point] ==
                        (is_within(at.x, centre.x, reach.x) && is_within(at.y, centre.y, reach.y) &&
                         is_within(at.z, centre.z, reach.z)));
            }
            require(kdtree_box(&tree, centre, reach, NULL, count) == count);
            found[count / 2] = NO_VERTEX;
            require(kdtree_box(&tree, centre, reach, found, count / 2) > count / 2);
            require(found[count / 2] == NO_VERTEX);
        }
    }
}
END_TEST

static double square_between(const KdTree *tree, Vertex a, Vertex b)
{
    const Vector offset = vector_subtract(kdtree_point(tree, a), kdtree_point(tree, b));
    return vector_dot(offset, offset);
}

START_TEST(no_point_is_nearer_than_the_nearest)
{
    /* A compiler may fuse the products in one place and not in another. */
    const double slack = 1 + 1e-12;
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        g_auto(KdTree) tree = make_tree(round, rand);
        for (size_t most = 1; most <= QUERIES; most++) {
            const Vertex centre = 1 + random_below(rand, tree.count);
            Neighbour found[QUERIES];
            const size_t count = kdtree_nearest(&tree, centre, found, most);
            require(count == MIN(most, tree.count - 1));
            bool is_listed[MOST_POINTS + 1] = {false};
            is_listed[centre] = true;
            double farthest = 0;
            for (size_t i = 0; i < count; i++) {
                const double square = square_between(&tree, found[i].point, centre);
                require(!is_listed[found[i].point] && found[i].square >= farthest);
                require(found[i].square <= square * slack && square <= found[i].square * slack);
                is_listed[found[i].point] = true;
                farthest = found[i].square;
            }
            for (Vertex point = 1; point <= tree.count; point++)
                require(is_listed[point] ||
                        square_between(&tree, point, centre) * slack >= farthest);
        }
    }
}
END_TEST

START_TEST(a_team_builds_the_same_tree)
{
    enum { COUNT = 50000 };
    g_auto(Team) team = {.threads = 3};
    /* From all points equal, through many repeats, to hardly any. */
    for (int32_t side = 1; side <= 10000; side *= 10) {
        KdTree trees[2];
        for (size_t i = 0; i < 2; i++) {
            g_autoptr(GRand) rand = g_rand_new_with_seed(5);
            KdPoint *points = array_new(KdPoint, COUNT + 1, NULL);
            require(points);
            for (Vertex vertex = 1; vertex <= COUNT; vertex++) {
                points[vertex].original = vertex;
                for (size_t axis = 0; axis < 2; axis++)
                    points[vertex].at[axis] = g_rand_int_range(rand, 0, side);
            }
            require(kdtree_build(&trees[i], points, COUNT, i ? &team : NULL, NULL));
        }
        require(trees[0].count == trees[1].count && trees[0].node_count == trees[1].node_count);
        for (uint32_t i = 0; i < trees[0].node_count; i++) {
            const KdNode a = trees[0].nodes[i];
            const KdNode b = trees[1].nodes[i];
            require(a.split == b.split && a.upper == b.upper && a.axis == b.axis &&
                    a.count == b.count);
        }
        for (Vertex point = 1; point <= trees[0].count; point++)
            require(trees[0].points[point].original == trees[1].points[point].original);
        kdtree_clear(&trees[0]);
        kdtree_clear(&trees[1]);
    }
}
END_TEST

SUITE(a_team_builds_the_same_tree, the_first_of_equal_points_is_kept_exactly,
      the_numbers_do_not_depend_on_the_order, a_box_holds_what_a_scan_finds,
      no_point_is_nearer_than_the_nearest)
