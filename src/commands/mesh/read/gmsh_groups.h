/* Gmsh's physical groups, which name the boundary. Each dimension numbers its own. */
#pragma once

#include "mesh/read/numbers.h"

typedef struct {
    MeshFile *file;
    GHashTable *boundaries;    /* from a group to its index among the file's boundary names */
    GHashTable *entities;      /* from a curve or surface to a GArray of such indices */
    uint32_t named_dimensions; /* a bit for each that has a group with a name */
} Groups;

void groups_init(Groups *groups, MeshFile *file);
void groups_clear(Groups *groups);

/* Reads $PhysicalNames, and the line that ends it. */
bool groups_read_names(Groups *groups, GError **error);

/* Reads $Entities or $PartitionedEntities up to the volumes. `size` is the type of counts. */
bool groups_read_entities(Groups *groups, Numbers *numbers, const NumberType *size,
                          bool is_partitioned, GError **error);

/* Version 2 gives an element's group, which is 0 for none, and version 4 its entity. */
bool groups_add_face(Groups *groups, int64_t group, Shape shape, const uint32_t *corners,
                     GError **error);
bool groups_add_entity_face(const Groups *groups, int64_t entity, Shape shape,
                            const uint32_t *corners, GError **error);

/* Names as dropped the groups that have another dimension than the boundary. */
void groups_note_unused(const Groups *groups, uint32_t dimensions);
