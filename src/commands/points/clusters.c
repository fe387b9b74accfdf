/* Groups of points that lie more than two steps from all others. */
#include "points/explanation.h"

enum { STEP_SAMPLES = 101, STEP_NEIGHBOUR = 3 };

/* The third neighbour is a step along the longer axis away. */
static double find_usual_step(const KdTree *tree)
{
    double squares[STEP_SAMPLES];
    for (uint64_t i = 0; i < STEP_SAMPLES; i++) {
        Neighbour nearest[STEP_NEIGHBOUR];
        kdtree_nearest(tree, (Vertex)(1 + i * tree->count / STEP_SAMPLES), nearest, STEP_NEIGHBOUR);
        squares[i] = nearest[STEP_NEIGHBOUR - 1].square;
    }
    sort_reals(squares, STEP_SAMPLES);
    return sqrt(squares[STEP_SAMPLES / 2]);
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

uint32_t *find_clusters(Sheet *sheet, uint32_t *count, GError **error)
{
    KdTree *tree = &sheet->tree;
    Vertex *parents = array_new(Vertex, (size_t)tree->count + 1, error);
    if (!parents)
        return NULL;
    const double reach = CLUSTER_GAP * find_usual_step(tree);
    for (Vertex point = 1; point <= tree->count; point++)
        parents[point] = point;
    for (Vertex point = 1; point <= tree->count; point++) {
        Vertex found[MOST_FOUND];
        const Vector at = kdtree_point(tree, point);
        const size_t total = kdtree_box(tree, at, (Vector){reach, reach, reach}, found, MOST_FOUND);
        for (size_t i = 0; i < MIN(total, MOST_FOUND); i++) {
            const Vector offset = vector_subtract(kdtree_point(tree, found[i]), at);
            if (parents[found[i]] != parents[point] && vector_dot(offset, offset) <= reach * reach)
                join(parents, point, found[i]);
        }
    }
    /* A parent comes before its children, so it has its cluster's number by then. */
    *count = 0;
    for (Vertex point = 1; point <= tree->count; point++)
        parents[point] = parents[point] == point ? ++*count : parents[parents[point]];
    return parents;
}
