/* Covering each connected part of a mesh with few boxes. */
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
} Part;

typedef struct {
    Boxer boxer;
    const Watch *watch;
    Cover cover; /* of all the parts so far */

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

/* Adds the part's boxes to the cover, and may reorder the part. */
bool cover_part(Splitter *splitter, Part part, GError **error);

/* Whether the part is one box. If so, that is the boxer's last, and taken. Unless it starts
 * upright, the box's axes and seams depend on the file's order, but not its shape. */
bool grow_as_one(Boxer *boxer, Part part, bool is_upright);

static inline void part_release(Boxer *boxer, Part part)
{
    for (size_t i = 0; i < part.count; i++)
        bits_remove(boxer->taken, part.cells[i]);
}

/* In merge.c. Joins the boxes from `first` on, which cover the part, until no two form a box. */
bool merge_boxes(Splitter *splitter, Part part, size_t first, GError **error);
