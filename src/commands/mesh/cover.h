/* Covering each connected component of a mesh with few boxes. */
#pragma once

#include "base/random.h"
#include "mesh/box.h"

typedef struct {
    Box *boxes;
    size_t count;
} Cover;

/* A connected set of free cells, as vertices. */
typedef struct {
    Vertex *cells;
    size_t count;
} Region;

typedef struct {
    Boxer boxer;
    const Monitor *monitor;
    Cover cover; /* of all the components so far */

    Cover trial;
    Random random;
    uint32_t *corners; /* of the free cells; some may have been taken since */
    size_t corner_count;
    uint32_t *owner; /* by vertex: its box in the cover, from 1, while boxes are merged */
} Splitter;

void splitter_clear(Splitter *splitter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Splitter, splitter_clear)

/* Of the boxes from `first` on. */
size_t cover_node_count(const Mesh *mesh, const Cover *cover, size_t first);

static inline size_t cover_cell_count(const Cover *cover, size_t first)
{
    size_t count = 0;
    for (size_t i = first; i < cover->count; i++)
        count += cell_volume(cover->boxes[i].size);
    return count;
}

/* Adds the region's boxes to the cover, and may reorder the region. */
bool cover_region(Splitter *splitter, Region region, GError **error);

/* Whether the region is one box. If so, that is the boxer's last, and taken. Unless it starts
 * upright, the box's axes and seams depend on the file's order, but not its shape. */
bool grow_as_one(Boxer *boxer, Region region, bool is_upright);

static inline size_t region_count_taken(const Boxer *boxer, Region region)
{
    size_t count = 0;
    for (size_t i = 0; i < region.count; i++)
        count += bits_has(boxer->taken, region.cells[i]);
    return count;
}

static inline void region_release(Boxer *boxer, Region region)
{
    for (size_t i = 0; i < region.count; i++)
        bits_remove(boxer->taken, region.cells[i]);
}

/* In merge.c. Joins the boxes from `first` on, which cover the region, until no two form a box. */
bool merge_boxes(Splitter *splitter, Region region, size_t first, GError **error);
