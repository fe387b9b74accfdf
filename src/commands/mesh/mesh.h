/* A mesh of quadrilaterals or of hexahedra. Nodes and cells count from 0. */
#pragma once

#include "base/monitor.h"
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
    size_t *faulty_cell; /* gets one more than the cell that a failure names; may be NULL */
} Mesh;

void mesh_clear(Mesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mesh, mesh_clear)

/* As gridrec_mesh_split() takes them. */
typedef struct {
    const uint32_t *cells;
    size_t cell_count, corners;
    const double *points;
    size_t node_count;
} MeshArrays;

/* arrays.c: copies them, and checks all but the cells' nodes. Sparse nodes become tags. */
bool mesh_of_arrays(Mesh *mesh, MeshArrays arrays, GError **error);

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
bool mesh_fail_at(const Mesh *mesh, size_t cell, GridrecError code, GError **error,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Whether a cell is collapsed, and if so a node that it has at two corners. */
bool mesh_is_collapsed(const Mesh *mesh, size_t cell, uint32_t *node);

/* Every cell's nodes exist. */
bool mesh_check_nodes(const Mesh *mesh, GError **error);

/* Every cell's nodes exist and differ. */
bool mesh_is_sound(const Mesh *mesh);

/* adjacency.c: cell c is vertex c + 1, and its side 2k + 1 is the high one along axis k. */
bool mesh_join_cells(const Mesh *mesh, Graph *graph, const Monitor *monitor, GError **error);

/* How many different sides the cells have. */
bool mesh_count_sides(const Mesh *mesh, size_t *count, const Monitor *monitor, GError **error);

/* corners.c: mends cells whose corners came in tensor order, with a note. The mesh is sound. */
bool mesh_settle_corners(Mesh *mesh, const Monitor *monitor, GError **error);

/* weld.c: makes nodes that lie within `tolerance` of each other one, which may collapse cells.
 * `twin` starts as a zero for each node, and gets one more than the node that replaces it. */
bool mesh_weld(Mesh *mesh, double tolerance, uint32_t *twin, const Monitor *monitor,
               GError **error);

static inline uint32_t welded_node(const uint32_t *twin, uint32_t node)
{
    return twin[node] ? twin[node] - 1 : node;
}

/* Notes it if nodes of the open sides all but coincide, and which tolerance would weld them. */
bool mesh_note_doubles(const Mesh *mesh, const Graph *graph, const Monitor *monitor,
                       GError **error);
