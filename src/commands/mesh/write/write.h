/* Writing a mesh's blocks. */
#pragma once

#include "mesh/command.h"

typedef struct {
    const MeshFile *file;
    const MeshBlocks *blocks;
    Writer *output;
} MeshReport;

extern const Format MESH_FORMATS[];

/* Notes what the format does not keep. */
void note_losses(const Run *run);

static inline MeshReport report_of(const Run *run, const Output *output)
{
    const MeshState *state = run->state;
    return (MeshReport){&state->file, &state->blocks, output->writer};
}

bool check_has_points(MeshReport report, GError **error);

/* The formats that have files of their own. */
bool write_mesh_report(const Run *run, Output *output, bool is_json, GError **error);
bool write_mesh_svg(const Run *run, Output *output, GError **error);
bool write_legacy_vtk(const Run *run, Output *output, GError **error);
bool write_vts(const Run *run, Output *output, GError **error);
bool write_vtm(const Run *run, Output *output, GError **error);
bool write_npz(const Run *run, Output *output, GError **error);

/* Writes coordinates `first` to `first + count - 1` of each node, a line a node, first axis fastest
 * as VTK and Plot3D have it. */
void write_points(MeshReport report, const MeshBlock *block, size_t first, size_t count);

void write_indices(Writer *output, Cell cell, uint32_t axes, const char *separator);
