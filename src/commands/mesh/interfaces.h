/* Where blocks meet, and where named boundaries lie on them, as ranges of node indices. No two
 * ranges of the same kind could be joined into one. */
#pragma once

#include "mesh/blocks.h"

/* Both ends are included. */
typedef struct {
    uint32_t block;
    Cell first, last;
} BlockRange;

/* Walking both ranges meets the same nodes. Only the second may run backwards. */
typedef struct {
    BlockRange ranges[2];
    uint8_t axes[MAX_AXES]; /* the second block's, for each of the first's */
} MeshInterface;

typedef struct {
    MeshInterface *items;
    size_t count;
} MeshInterfaces;

void mesh_interfaces_clear(MeshInterfaces *interfaces);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshInterfaces, mesh_interfaces_clear)

/* Each face that two block sides share lies in one interface, seams included. */
bool mesh_find_interfaces(const Mesh *mesh, const MeshBlocks *blocks, MeshInterfaces *interfaces,
                          GError **error);

typedef struct {
    uint32_t name;
    uint32_t nodes[4]; /* in any order; an edge of a sheet has the first two */
} BoundaryFace;

typedef struct {
    uint32_t name;
    BlockRange range;
} MeshPatch;

typedef struct {
    MeshPatch *items; /* by name, and then by block */
    size_t count;
    size_t strays; /* how many of the faces lie on no block's side */
} MeshPatches;

void mesh_patches_clear(MeshPatches *patches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshPatches, mesh_patches_clear)

/* A face may have several names. One on an interface is in a patch on either side of it. */
bool mesh_find_patches(const Mesh *mesh, const MeshBlocks *blocks, const BoundaryFace *faces,
                       size_t count, MeshPatches *patches, GError **error);
