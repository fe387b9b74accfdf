/* Writing a mesh's blocks. */
#pragma once

#include "io/format.h"
#include "io/writer.h"
#include "mesh/blocks.h"
#include "mesh/read/file.h"

typedef struct {
    const MeshFile *file;
    const MeshBlocks *blocks;
    Writer *output;
} MeshReport;

/* Any format but vtm, which takes several files. Writes nothing if it fails. */
bool write_mesh(MeshReport report, Format format, const Monitor *monitor, GError **error);

/* Notes what the format does not keep. */
void note_losses(const MeshFile *file, Format format, const Monitor *monitor);

/* write_vtk.c. The index names block n's file as FOLDER/block_n.vts, from 1. */
void write_legacy_vtk(MeshReport report);
void write_vts(MeshReport report, const MeshBlock *block);
void write_vtm_index(MeshReport report, const char *folder);

/* write_report.c: text or JSON. */
bool write_mesh_report(MeshReport report, Format format, const Monitor *monitor, GError **error);

/* write_npz.c */
bool write_npz(MeshReport report, GError **error);

/* write_svg.c */
bool write_mesh_svg(MeshReport report, GError **error);

/* Writes coordinates `first` to `first + count - 1` of each node, a line a node, first axis fastest
 * as VTK and Plot3D have it. */
void write_points(MeshReport report, const MeshBlock *block, size_t first, size_t count);

void write_indices(Writer *output, Cell cell, uint32_t axes, const char *separator);
