/* A solid block shows in the points alone. An explanation would hide it: it may take one layer and
 * call the others strays, or fit the block's shadow on the plane. */
#include "points/explanation.h"

static bool has_point_at(KdTree *tree, Vector place, double reach)
{
    return kdtree_box(tree, place, (Vector){reach, reach, reach}, NULL, 0) > 0;
}

/* The shortest steps to a point's neighbours that span space. False if they keep to a sheet. */
static bool find_three_steps(const KdTree *tree, Vertex point, Vector steps[MAX_AXES])
{
    Neighbour nearest[SOLID_NEAREST];
    const size_t count = kdtree_nearest(tree, point, nearest, SOLID_NEAREST);
    Vector units[MAX_AXES];
    uint32_t found = 0;
    for (size_t i = 0; i < count && found < MAX_AXES; i++) {
        steps[found] =
            vector_subtract(kdtree_point(tree, nearest[i].point), kdtree_point(tree, point));
        Vector rest = steps[found];
        for (uint32_t k = 0; k < found; k++)
            rest = vector_move(rest, units[k], -vector_dot(rest, units[k]));
        if (vector_length(rest) > SOLID_RISE * vector_length(steps[found]))
            units[found++] = vector_times(rest, 1 / vector_length(rest));
    }
    return found == MAX_AXES;
}

static bool is_corner_of_cell(KdTree *tree, Vertex point)
{
    Vector steps[MAX_AXES];
    if (!find_three_steps(tree, point, steps))
        return false;
    const Vector at = kdtree_point(tree, point);
    const double reach = BRIDGE_TOLERANCE * vector_length(steps[0]);
    for (uint32_t k = 0; k < MAX_AXES; k++)
        if (!has_point_at(tree, vector_move(vector_move(at, steps[k], 1), steps[(k + 1) % 3], 1),
                          reach))
            return false;
    /* Two layers that lie apart are two sheets. */
    return vector_length(steps[2]) <= CLUSTER_GAP * vector_length(steps[1]) ||
           has_point_at(tree, vector_move(at, steps[2], -1), reach) ||
           has_point_at(tree, vector_move(at, steps[2], 2), reach);
}

bool is_solid(KdTree *tree)
{
    uint32_t samples = 0;
    uint32_t corners = 0;
    for (Vertex point = 1; point <= tree->count; point += 1 + tree->count / AXES_SAMPLES, samples++)
        corners += is_corner_of_cell(tree, point);
    return 2 * corners > samples;
}
