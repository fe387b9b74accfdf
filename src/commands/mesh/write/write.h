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

/* vtk.c */
void write_legacy_vtk(MeshReport report);
void write_vts(MeshReport report, const MeshBlock *block);
bool write_vtm(MeshReport report, Output *output, GError **error);

/* report.c: text or JSON. */
bool write_mesh_report(MeshReport report, bool is_json, const Monitor *monitor, GError **error);

/* npz.c */
bool write_npz(MeshReport report, GError **error);

/* svg.c */
bool write_mesh_svg(MeshReport report, GError **error);

/* Writes coordinates `first` to `first + count - 1` of each node, a line a node, first axis fastest
 * as VTK and Plot3D have it. */
void write_points(MeshReport report, const MeshBlock *block, size_t first, size_t count);

void write_indices(Writer *output, Cell cell, uint32_t axes, const char *separator);
