/* A mesh of quadrilaterals or of hexahedra. Nodes and cells count from 0. */
#pragma once

#include "base/watch.h"
#include "core/cell.h"
#include "core/graph.h"

enum { MAX_MESH_CELLS = MAX_VERTICES, MAX_NODES = 1000000000, MAX_CORNERS = 8 };

typedef struct {
    uint32_t dimensions; /* of the cells: 2 or 3 */
    size_t node_count, cell_count;
    double *points; /* x, y and z of each node; may be NULL */

    /* Each cell's nodes, in binary order: bit k of a corner's index is its side along axis k. */
    uint32_t *corners;

    uint32_t first_tag; /* the number by which users know node 0, unless there are `tags` */
    uint64_t *tags;

    /* For messages: "FILE:LINE:1" or the like. The caller frees it. NULL names cells by index. */
    char *(*locate)(size_t cell, const void *data);
    const void *locate_data;
} Mesh;

void mesh_clear(Mesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mesh, mesh_clear)

static inline uint32_t *mesh_corners(const Mesh *mesh, size_t cell)
{
    return mesh->corners + (cell << mesh->dimensions);
}

static inline uint64_t mesh_tag(const Mesh *mesh, uint32_t node)
{
    return mesh->tags ? mesh->tags[node] : (uint64_t)mesh->first_tag + node;
}

/* Files go round a face; this turns their corner k into the binary one, and back. */
static inline uint32_t binary_corner(uint32_t corner)
{
    return corner ^ (corner >> 1 & 1);
}

/* Fails with a cell's place before the message. */
bool mesh_blame(const Mesh *mesh, size_t cell, GridrecError code, GError **error,
                const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Every cell's nodes exist and differ. */
bool mesh_check_cells(const Mesh *mesh, GError **error);

/* adjacency.c: cell c is vertex c + 1, and its side 2k + 1 is the high one along axis k. */
bool mesh_join_cells(const Mesh *mesh, Graph *graph, GError **error);

/* weld.c: makes nodes that lie within `tolerance` of each other one. */
bool mesh_weld(Mesh *mesh, double tolerance, const Watch *watch, GError **error);

/* Notes it if nodes of the open sides coincide, so that welding would join more cells. */
bool mesh_note_doubles(const Mesh *mesh, const Graph *graph, const Watch *watch, GError **error);
