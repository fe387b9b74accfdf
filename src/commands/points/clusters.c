/* Groups of points that lie more than two steps from all others. */
#include "points/explanation.h"

enum { STEP_SAMPLES = 101, STEP_NEIGHBOUR = 3, NODES_PER_TASK = 1 << 13, STRETCHES_PER_TASK = 8 };

/* Boards may differ in pitch, so each stretch of the tree's order has its own usual step. */
typedef struct {
    const KdTree *tree;
    size_t count;
    double *usual;
} Steps;

/* The third neighbour is a step along the longer axis away. */
static void find_usual_steps(const void *data, size_t begin, size_t end)
{
    const Steps *steps = data;
    const KdTree *tree = steps->tree;
    for (uint64_t stretch = begin; stretch < end; stretch++) {
        double squares[STEP_SAMPLES];
        for (uint64_t i = 0; i < STEP_SAMPLES; i++) {
            const uint64_t at =
                (stretch * STEP_SAMPLES + i) * tree->count / (steps->count * STEP_SAMPLES);
            Neighbour nearest[STEP_NEIGHBOUR];
            kdtree_nearest(tree, (Vertex)(1 + at), nearest, STEP_NEIGHBOUR);
            squares[i] = nearest[STEP_NEIGHBOUR - 1].square;
        }
        sort_reals(squares, STEP_SAMPLES);
        steps->usual[stretch] = sqrt(squares[STEP_SAMPLES / 2]);
    }
}

/* The end of a board may be the lesser part of its stretch, so those on either side count too. */
static double reach_at(const Steps *steps, Vertex point)
{
    const size_t own = (size_t)((point - UINT64_C(1)) * steps->count / steps->tree->count);
    return CLUSTER_GAP *
           fmax(steps->usual[own],
                fmax(steps->usual[own - (own > 0)], steps->usual[own + (own + 1 < steps->count)]));
}

static Vertex find_root(Vertex *parents, Vertex point)
{
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

static void join(Vertex *parents, Vertex a, Vertex b)
{
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

/* Joins a point with those of a range that are within reach. If they are one, any will do. */
static void join_with(const KdTree *tree, Vertex *parents, Vertex point, Vertex first, Vertex end,
                      double reach, bool is_one)
{
    const Vector at = kdtree_point(tree, point);
    for (Vertex other = end; other-- > first;) {
        const Vector offset = vector_subtract(kdtree_point(tree, other), at);
        if (vector_dot(offset, offset) > reach * reach)
            continue;
        join(parents, point, other);
        if (is_one)
            return;
    }
}

/* Joins some consecutive points with the earlier ones within reach. One search serves them all,
 * unless it finds a cloud. False if that would touch a point before `least`. */
static bool join_near(KdTree *tree, Vertex *parents, Vertex least, Vertex first, uint32_t count,
                      double reach)
{
    Vector low = kdtree_point(tree, first);
    Vector high = low;
    const Vertex end = first + count;
    for (Vertex point = first + 1; point < end; point++) {
        const Vector at = kdtree_point(tree, point);
        low = (Vector){MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)};
        high = (Vector){MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)};
    }
    const Vector margin = {reach, reach, reach};
    Vertex found[MOST_FOUND];
    const size_t total = kdtree_before(tree, vector_subtract(low, margin), vector_add(high, margin),
                                       first, found, MOST_FOUND);
    if (total && found[0] < least)
        return false;
    if (total > MOST_FOUND && count > 1) {
        Vertex point = first;
        while (point < end && join_near(tree, parents, least, point, 1, reach))
            point++;
        return point == end;
    }
    bool is_one = true;
    for (Vertex point = first + 1; point < end; point++) {
        join_with(tree, parents, point, first, point, reach, is_one);
        is_one &= find_root(parents, point) == find_root(parents, first);
    }
    for (size_t i = 0; i < MIN(total, MOST_FOUND); i++)
        if (!is_one || find_root(parents, found[i]) != find_root(parents, first))
            join_with(tree, parents, found[i], first, end, reach, is_one);
    return true;
}

typedef struct {
    Steps steps;
    Vertex *parents;
    bool *is_left; /* by node: whether its points reach those of another range */
} Joining;

static void join_range(const void *data, size_t begin, size_t end)
{
    const Joining *joining = data;
    KdTree tree = *joining->steps.tree;
    Vertex least = NO_VERTEX;
    for (size_t i = begin; i < end; i++) {
        const KdNode node = tree.nodes[i];
        if (!node.count)
            continue;
        least = least ? least : node.upper;
        joining->is_left[i] = !join_near(&tree, joining->parents, least, node.upper, node.count,
                                         reach_at(&joining->steps, node.upper));
    }
}

uint32_t *find_clusters(Sheet *sheet, uint32_t *count, GError **error)
{
    KdTree *tree = &sheet->tree;
    auto_array bool *is_left = array_new(bool, tree->node_count, error);
    const size_t stretches = MAX(tree->count / SMALL_SHEET, 1);
    auto_array double *usual = is_left ? array_new(double, stretches, error) : NULL;
    Vertex *parents = usual ? array_new(Vertex, (size_t)tree->count + 1, error) : NULL;
    if (!parents)
        return NULL;
    const Steps steps = {tree, stretches, usual};
    team_run_ranges(sheet_team(sheet), stretches, STRETCHES_PER_TASK, find_usual_steps, &steps);
    for (Vertex point = 1; point <= tree->count; point++)
        parents[point] = point;
    team_run_ranges(sheet_team(sheet), tree->node_count, NODES_PER_TASK, join_range,
                    &(Joining){steps, parents, is_left});
    for (uint32_t i = 0; i < tree->node_count; i++)
        if (is_left[i])
            join_near(tree, parents, 1, tree->nodes[i].upper, tree->nodes[i].count,
                      reach_at(&steps, tree->nodes[i].upper));
    /* A parent comes before its children, so it has its cluster's number by then. */
    *count = 0;
    for (Vertex point = 1; point <= tree->count; point++)
        parents[point] = parents[point] == point ? ++*count : parents[parents[point]];
    return parents;
}
