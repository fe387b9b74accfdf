/* A k-d tree, which finds the points in a box or near a spot however they are clustered. */
#pragma once

#include "base/team.h"
#include "core/cell.h"
#include "core/graph.h"
#include "points/vector.h"

typedef struct {
    double split;   /* the lower child has the points below it */
    uint32_t upper; /* the lower child comes next; for a leaf, its first point */
    uint16_t axis;  /* MAX_AXES for a leaf */
    uint16_t count; /* of a leaf's points */
} KdNode;

typedef struct {
    double at[MAX_AXES];
    Vertex original;
} KdPoint;

enum { KD_PATH = 48 };

/* A node, and the box that it covers. */
typedef struct {
    double low[MAX_AXES], high[MAX_AXES];
    uint32_t node;
} KdRegion;

/* Numbers its points anew from 1, so that near ones are near in memory. That order does not depend
 * on the one in which they came. Of equal points it keeps the first. */
typedef struct {
    KdPoint *points;
    uint32_t count;
    KdNode *nodes;
    uint32_t node_count;

    /* Down to the last box that was searched; the next is mostly beside it. */
    KdRegion path[KD_PATH];
    uint32_t depth;
} KdTree;

/* Takes over an array that holds the points from index 1. */
bool kdtree_build(KdTree *tree, KdPoint *points, uint32_t count, Team *team, GError **error);
void kdtree_clear(KdTree *tree);

static inline Vector kdtree_point(const KdTree *tree, Vertex point)
{
    const double *at = tree->points[point].at;
    return (Vector){at[0], at[1], at[2]};
}

/* Lists the points within `reach` of a centre along each axis, or with NULL counts them. If there
 * are more than `most`, it stops and returns more than that. */
size_t kdtree_box(KdTree *tree, Vector centre, Vector reach, Vertex *found, size_t most);

/* The same for the points between two corners whose numbers are below `end`. They come in order. */
size_t kdtree_before(KdTree *tree, Vector low, Vector high, Vertex end, Vertex *found, size_t most);

typedef struct {
    Vertex point;
    double square; /* of its distance */
} Neighbour;

/* Lists up to `most` other points, the nearest first, and returns their number. */
size_t kdtree_nearest(const KdTree *tree, Vertex point, Neighbour *found, size_t most);
