/* The state of a run of `mesh`. In place of a file it takes MeshArrays. */
#pragma once

#include "driver/run.h"
#include "mesh/blocks.h"
#include "mesh/read/file.h"

extern const Command MESH_COMMAND;

typedef struct {
    MeshReading reading;
    Orientation orientation;

    MeshFile file;
    MeshBlocks blocks;
} MeshState;

/* In tabulate.c. */
bool tabulate_mesh(const Run *run, GridrecField field, Table *table, GError **error);
