#include "points/kdtree.h"

#include "base/random.h"

enum { LEAF_POINTS = 12, PIVOT_SAMPLES = 7 };

static bool are_equal(const KdPoint *a, const KdPoint *b)
{
    return a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2];
}

/* The axis along which the points spread most; MAX_AXES if they are all equal. */
static uint16_t widest_axis(const KdPoint *points, size_t count, double *most)
{
    uint16_t widest = MAX_AXES;
    double width = 0;
    for (uint16_t axis = 0; axis < (uint16_t)MAX_AXES; axis++) {
        double low = points->at[axis];
        double high = low;
        for (size_t i = 1; i < count; i++) {
            low = MIN(low, points[i].at[axis]);
            high = MAX(high, points[i].at[axis]);
        }
        if (high - low > width) {
            width = high - low;
            widest = axis;
            *most = high;
        }
    }
    return widest;
}

/* Splits at the median of a few points, or just above if that is their least. So both sides get a
 * point, and equal points stay together. */
static KdNode choose_split(const KdPoint *points, uint32_t count, Random *random)
{
    KdPoint samples[PIVOT_SAMPLES];
    KdNode node = {0};
    for (size_t i = 0; i < PIVOT_SAMPLES; i++)
        samples[i] = points[random_up_to(random, count)];
    if ((node.axis = widest_axis(samples, PIVOT_SAMPLES, &node.split)) == MAX_AXES) {
        node.axis = widest_axis(points, count, &node.split);
        return node;
    }
    for (size_t i = 0; i < PIVOT_SAMPLES; i++) {
        size_t below = 0;
        for (size_t k = 0; k < PIVOT_SAMPLES; k++)
            below += samples[k].at[node.axis] < samples[i].at[node.axis];
        if (below >= PIVOT_SAMPLES / 2)
            node.split = MIN(node.split, samples[i].at[node.axis]);
    }
    return node;
}

/* Without branches, which shuffled points would make unpredictable. */
static uint32_t partition(KdPoint *points, uint32_t count, KdNode node)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const KdPoint point = points[i];
        const bool is_below = points[i].at[node.axis] < node.split;
        points[i] = points[below];
        points[below] = point;
        below += is_below;
    }
    return below;
}

/* Leaves are made from left to right, so their points can close up. */
static KdNode make_leaf(KdTree *tree, const KdPoint *points, uint32_t count)
{
    KdNode leaf = {.upper = tree->count + 1, .axis = MAX_AXES};
    KdPoint *const kept = tree->points + leaf.upper;
    assert(kept <= points);
    for (const KdPoint *point = points; point < points + count; point++) {
        KdPoint *twin = kept;
        while (twin < kept + leaf.count && !are_equal(twin, point))
            twin++;
        if (twin == kept + leaf.count)
            kept[leaf.count++] = *point;
        twin->original = MIN(twin->original, point->original);
    }
    /* More points end in one leaf only if they are all equal. */
    assert(count <= LEAF_POINTS || leaf.count == 1);
    tree->count += leaf.count;
    return leaf;
}

static bool build_node(KdTree *tree, KdPoint *points, uint32_t count, Random *random,
                       GError **error)
{
    const uint32_t index = tree->node_count++;
    if (!array_reserve(&tree->nodes, tree->node_count, error))
        return false;
    KdNode node =
        count > LEAF_POINTS ? choose_split(points, count, random) : (KdNode){.axis = MAX_AXES};
    if (node.axis == MAX_AXES) {
        tree->nodes[index] = make_leaf(tree, points, count);
        return true;
    }
    const uint32_t below = partition(points, count, node);
    assert(below > 0 && below < count);
    if (!build_node(tree, points, below, random, error))
        return false;
    node.upper = tree->node_count;
    tree->nodes[index] = node;
    return build_node(tree, points + below, count - below, random, error);
}

bool kdtree_build(KdTree *tree, const PointSet *set, GError **error)
{
    assert(set->dimensions <= MAX_AXES);
    double largest = 0;
    for (size_t i = 0; i < (size_t)set->count * set->dimensions; i++)
        largest = MAX(largest, fabs(set->coordinates[i]));
    int exponent = 0;
    frexp(largest, &exponent);
    *tree = (KdTree){array_new(KdPoint, (size_t)set->count + 1, error),
                     .scale = ldexp(1, -MAX(exponent, DBL_MIN_EXP))};
    tree->path[0] =
        (KdRegion){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}, 0};
    /* So no square of a distance overflows. */
    assert(largest * tree->scale < 1);
    if (!tree->points)
        return false;
    for (size_t i = 0; i < set->count; i++) {
        for (uint32_t axis = 0; axis < set->dimensions; axis++)
            tree->points[i + 1].at[axis] =
                set->coordinates[i * set->dimensions + axis] * tree->scale;
        tree->points[i + 1].original = (Vertex)i + 1;
    }
    return build_node(tree, tree->points + 1, set->count, &(Random){0}, error);
}

void kdtree_clear(KdTree *tree)
{
    array_free(tree->points);
    array_free(tree->nodes);
    *tree = (KdTree){0};
}

typedef struct {
    const KdTree *tree;
    double low[MAX_AXES], high[MAX_AXES];
    Vertex *found;
    size_t count, most;
} BoxSearch;

static void search_box(BoxSearch *search, const KdNode *node)
{
    while (node->axis < MAX_AXES && search->count <= search->most) {
        const bool has_lower = search->low[node->axis] < node->split;
        const bool has_upper = search->high[node->axis] >= node->split;
        if (has_lower && has_upper)
            search_box(search, node + 1);
        node = has_upper ? search->tree->nodes + node->upper : node + 1;
    }
    for (Vertex point = node->upper; point < node->upper + node->count; point++) {
        const double *at = search->tree->points[point].at;
        bool is_inside = true;
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            is_inside &= (at[axis] >= search->low[axis]) & (at[axis] <= search->high[axis]);
        if (is_inside && search->count++ < search->most && search->found)
            search->found[search->count - 1] = point;
    }
}

/* The lowest node that covers the box, as far as the path has room. */
static const KdNode *find_cover(KdTree *tree, const BoxSearch *search)
{
    assert(tree->depth < KD_PATH);
    KdRegion *region = tree->path + tree->depth;
    for (; region > tree->path; region--) {
        bool covers = true;
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            covers &= (search->low[axis] >= region->low[axis]) &
                      (search->high[axis] < region->high[axis]);
        if (covers)
            break;
    }
    const KdNode *node = tree->nodes + region->node;
    for (; node->axis < MAX_AXES && region + 1 < tree->path + KD_PATH;
         node = tree->nodes + region->node) {
        const bool is_upper = search->low[node->axis] >= node->split;
        if (!is_upper && !(search->high[node->axis] < node->split))
            break;
        region[1] = region[0];
        region++;
        (is_upper ? region->low : region->high)[node->axis] = node->split;
        region->node = is_upper ? node->upper : region->node + 1;
    }
    tree->depth = (uint32_t)(region - tree->path);
    return node;
}

size_t kdtree_box(KdTree *tree, Vector centre, Vector reach, Vertex *found, size_t most)
{
    const Vector low = vector_subtract(centre, reach);
    const Vector high = vector_add(centre, reach);
    BoxSearch search = {tree, {low.x, low.y, low.z}, {high.x, high.y, high.z}, NULL, 0, most};
    search.found = found;
    search_box(&search, find_cover(tree, &search));
    return search.count;
}

typedef struct {
    const KdTree *tree;
    Vertex centre;
    Neighbour *found;
    size_t count, most;
} NearSearch;

static bool is_near_enough(const NearSearch *search, double square)
{
    return search->count < search->most || square < search->found[search->most - 1].square;
}

static void search_near(NearSearch *search, const KdNode *node)
{
    const KdTree *tree = search->tree;
    if (node->axis < MAX_AXES) {
        const double beyond = tree->points[search->centre].at[node->axis] - node->split;
        const KdNode *children[2] = {node + 1, tree->nodes + node->upper};
        search_near(search, children[beyond >= 0]);
        if (is_near_enough(search, beyond * beyond))
            search_near(search, children[beyond < 0]);
    }
    for (Vertex point = node->upper; point < node->upper + node->count; point++) {
        const Vector offset =
            vector_subtract(kdtree_point(tree, point), kdtree_point(tree, search->centre));
        const double square = vector_dot(offset, offset);
        if (point == search->centre || !is_near_enough(search, square))
            continue;
        search->count += search->count < search->most;
        Neighbour *slot = search->found + search->count - 1;
        for (; slot > search->found && slot[-1].square > square; slot--)
            *slot = slot[-1];
        *slot = (Neighbour){point, square};
    }
}

size_t kdtree_nearest(const KdTree *tree, Vertex point, Neighbour *found, size_t most)
{
    assert(point != NO_VERTEX && point <= tree->count && most > 0);
    NearSearch search = {tree, point, found, 0, most};
    search_near(&search, tree->nodes);
    assert(search.count == MIN(most, tree->count - 1));
    return search.count;
}
