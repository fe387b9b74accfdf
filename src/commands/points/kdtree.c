#include "points/kdtree.h"

enum { LEAF_POINTS = 12, TOP_LEVELS = 3, POINTS_WORTH_A_THREAD = 1 << 14 };

typedef struct {
    double low[MAX_AXES], high[MAX_AXES];
} Bounds;

static Bounds bound(const KdPoint *points, uint32_t count)
{
    Bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const KdPoint *point = points; point < points + count; point++) {
        for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
            bounds.low[axis] = MIN(bounds.low[axis], point->at[axis]);
            bounds.high[axis] = MAX(bounds.high[axis], point->at[axis]);
        }
    }
    return bounds;
}

/* Halves the widest axis. Its axis is MAX_AXES if the bounds are one point. */
static KdNode choose_split(const Bounds *bounds)
{
    KdNode node = {.axis = MAX_AXES};
    double widest = 0;
    for (uint16_t axis = 0; axis < (uint16_t)MAX_AXES; axis++) {
        const double low = bounds->low[axis];
        const double width = bounds->high[axis] - low;
        if (width > widest)
            node = (KdNode){low + width / 2 > low ? low + width / 2 : bounds->high[axis],
                            .axis = axis};
        widest = MAX(widest, width);
    }
    return node;
}

static int compare_points(const KdPoint *a, const KdPoint *b)
{
    uint32_t axis = MAX_AXES - 1;
    while (axis > 0 && a->at[axis] == b->at[axis])
        axis--;
    return (a->at[axis] > b->at[axis]) - (a->at[axis] < b->at[axis]);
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

/* Leaves are made from left to right, so their points can close up. Each is sorted. */
static KdNode make_leaf(KdTree *tree, const KdPoint *points, uint32_t count)
{
    KdNode leaf = {.upper = tree->count + 1, .axis = MAX_AXES};
    KdPoint *const kept = tree->points + leaf.upper;
    assert(kept <= points);
    for (uint32_t i = 0; i < count; i++) {
        const KdPoint point = points[i];
        KdPoint *slot = kept + leaf.count;
        while (slot > kept && compare_points(slot - 1, &point) > 0)
            slot--;
        if (slot > kept && compare_points(slot - 1, &point) == 0) {
            slot[-1].original = MIN(slot[-1].original, point.original);
            continue;
        }
        for (KdPoint *later = kept + leaf.count++; later > slot; later--)
            *later = later[-1];
        *slot = point;
    }
    /* More points end in one leaf only if they are all equal. */
    assert(count <= LEAF_POINTS || leaf.count == 1);
    tree->count += leaf.count;
    return leaf;
}

/* Some points that are to become a subtree. The bounds may be wider than they are. */
typedef struct {
    KdPoint *points;
    uint32_t count;
    Bounds bounds;
} Bunch;

/* Moves the lower half to `lower`, unless the bunch is a leaf. The bounds are narrowed only where a
 * half would be empty. */
static inline KdNode halve(Bunch *bunch, Bunch *lower)
{
    KdNode node = {.axis = MAX_AXES};
    uint32_t below = 0;
    while (bunch->count > LEAF_POINTS && (node = choose_split(&bunch->bounds)).axis < MAX_AXES &&
           ((below = partition(bunch->points, bunch->count, node)) == 0 || below == bunch->count))
        bunch->bounds = bound(bunch->points, bunch->count);
    if (node.axis == MAX_AXES)
        return node;
    *lower = (Bunch){bunch->points, below, bunch->bounds};
    lower->bounds.high[node.axis] = bunch->bounds.low[node.axis] = node.split;
    bunch->points += below;
    bunch->count -= below;
    return node;
}

static bool build_node(KdTree *tree, Bunch *bunch, GError **error)
{
    const uint32_t index = tree->node_count++;
    if (!array_reserve(&tree->nodes, tree->node_count, error))
        return false;
    Bunch lower;
    KdNode node = halve(bunch, &lower);
    if (node.axis == MAX_AXES) {
        tree->nodes[index] = make_leaf(tree, bunch->points, bunch->count);
        return true;
    }
    if (!build_node(tree, &lower, error))
        return false;
    node.upper = tree->node_count;
    tree->nodes[index] = node;
    return build_node(tree, bunch, error);
}

/* Leaves are mostly more than half full, so the nodes seldom have to move. */
static bool build_tree(KdTree *tree, Bunch bunch, GError **error)
{
    tree->points = bunch.points - 1;
    return array_reserve(&tree->nodes, 4 * (size_t)bunch.count / LEAF_POINTS + 1, error) &&
           build_node(tree, &bunch, error);
}

/* A node near the root. The halves of branch i are 2i and 2i + 1, and the lowest are built as trees
 * of their own. */
typedef struct {
    Bunch bunch;
    KdNode node;
    bool is_split, has_failed;
    KdTree tree;
} Branch;

static void split_branch(Branch *branches, size_t index)
{
    Branch *own = &branches[index];
    Bunch upper = own->bunch;
    own->node = halve(&upper, &branches[2 * index].bunch);
    own->is_split = own->node.axis < MAX_AXES;
    if (own->is_split)
        branches[2 * index + 1].bunch = upper;
}

typedef struct {
    Branch *branches;
    size_t first;
} Level;

static void grow_branch(void *data, size_t index)
{
    const Level *level = data;
    Branch *own = &level->branches[level->first + index];
    if (level->first < 1 << TOP_LEVELS)
        split_branch(level->branches, level->first + index);
    if (own->bunch.count && !own->is_split)
        own->has_failed = !build_tree(&own->tree, own->bunch, NULL);
}

/* Appends a branch, so that the tree is the one that a single thread builds. */
static void graft(KdTree *tree, const Branch *branches, size_t index)
{
    const Branch *own = &branches[index];
    const uint32_t first = tree->node_count;
    if (own->is_split) {
        tree->nodes[tree->node_count++] = own->node;
        graft(tree, branches, 2 * index);
        tree->nodes[first].upper = tree->node_count;
        graft(tree, branches, 2 * index + 1);
        return;
    }
    for (uint32_t i = 0; i < own->tree.node_count; i++) {
        KdNode node = own->tree.nodes[i];
        node.upper += node.axis < MAX_AXES ? first : tree->count;
        tree->nodes[tree->node_count++] = node;
    }
    if (own->tree.points != tree->points + tree->count)
        memmove(tree->points + tree->count + 1, own->bunch.points,
                own->tree.count * sizeof(KdPoint));
    tree->count += own->tree.count;
}

static bool build_together(KdTree *tree, Bunch all, Team *team, GError **error)
{
    const size_t count = 2 << TOP_LEVELS;
    auto_array Branch *branches = array_new(Branch, count, error);
    if (!branches)
        return false;
    branches[1].bunch = all;
    for (size_t first = 1; first < count; first *= 2)
        team_run(team, first, grow_branch, &(Level){branches, first});
    size_t nodes = 0;
    bool has_failed = false;
    for (size_t i = 1; i < count; i++) {
        nodes += branches[i].is_split + branches[i].tree.node_count;
        has_failed |= branches[i].has_failed;
    }
    if (has_failed)
        set_memory_error(error, nodes * sizeof(KdNode));
    else if ((tree->nodes = array_new(KdNode, nodes, error)))
        graft(tree, branches, 1);
    for (size_t i = 1; i < count; i++)
        array_free(branches[i].tree.nodes);
    return tree->nodes != NULL;
}

bool kdtree_build(KdTree *tree, KdPoint *points, uint32_t count, Team *team, GError **error)
{
    const Bunch all = {points + 1, count, bound(points + 1, count)};
    *tree = (KdTree){.points = points};
    tree->path[0] =
        (KdRegion){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}, 0};
    return team_shares(team, count, POINTS_WORTH_A_THREAD) > 1
               ? build_together(tree, all, team, error)
               : build_tree(tree, all, error);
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
    Vertex end;
    bool has_ended;
} BoxSearch;

/* Leaves come in the order of their points. */
static void search_box(BoxSearch *search, const KdNode *node)
{
    while (node->axis < MAX_AXES) {
        const bool has_lower = search->low[node->axis] < node->split;
        const bool has_upper = search->high[node->axis] >= node->split;
        if (has_lower && has_upper) {
            search_box(search, node + 1);
            if (search->has_ended)
                return;
        }
        node = has_upper ? search->tree->nodes + node->upper : node + 1;
    }
    const Vertex end = MIN(node->upper + node->count, search->end);
    size_t count = search->count;
    for (Vertex point = node->upper; point < end; point++) {
        const double *at = search->tree->points[point].at;
        bool is_inside = true;
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            is_inside &= (at[axis] >= search->low[axis]) & (at[axis] <= search->high[axis]);
        /* The next point overwrites one that is outside, which spares a branch. */
        if (search->found && count < search->most)
            search->found[count] = point;
        count += is_inside;
    }
    search->count = count;
    search->has_ended = count > search->most || end == search->end;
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

size_t kdtree_before(KdTree *tree, Vector low, Vector high, Vertex end, Vertex *found, size_t most)
{
    BoxSearch search = {
        tree, {low.x, low.y, low.z}, {high.x, high.y, high.z}, .most = most, .end = end};
    search.found = found;
    search_box(&search, find_cover(tree, &search));
    return search.count;
}

size_t kdtree_box(KdTree *tree, Vector centre, Vector reach, Vertex *found, size_t most)
{
    return kdtree_before(tree, vector_subtract(centre, reach), vector_add(centre, reach),
                         tree->count + 1, found, most);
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
