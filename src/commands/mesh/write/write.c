/* The choice of a writer, CSV and Plot3D. */
#include "mesh/write/write.h"

#include "io/real.h"

void write_points(MeshReport report, const MeshBlock *block, size_t first, size_t count)
{
    const double *points = report.file->mesh.points;
    const size_t total = cell_volume(block->shape);
    Cell place = {0};
    for (size_t done = 0; done < total;) {
        /* Gathered first, so that the cache misses overlap. */
        double batch[FETCH_DISTANCE][3];
        const size_t size = MIN(FETCH_DISTANCE, total - done);
        for (size_t i = 0; i < size; i++, cell_advance(&place, block->shape))
            memcpy(batch[i], points + 3 * (size_t)block->nodes[cell_index(place, block->shape)],
                   sizeof batch[i]);
        for (size_t i = 0; i < size; i++, done++) {
            for (size_t k = first; k < first + count; k++) {
                write_real(report.output, batch[i][k]);
                write_char(report.output, k + 1 < first + count ? ' ' : '\n');
            }
        }
    }
}

void write_indices(Writer *output, Cell cell, uint32_t axes, const char *separator)
{
    for (uint32_t axis = 0; axis < axes; axis++) {
        write_string(output, axis ? separator : "");
        write_number(output, (uint32_t)cell.at[axis]);
    }
}

static void write_csv(MeshReport report)
{
    const Mesh *mesh = &report.file->mesh;
    write_string(report.output,
                 mesh->dimensions == 2 ? "block,i,j,node,x,y,z\n" : "block,i,j,k,node,x,y,z\n");
    for (uint32_t i = 0; i < report.blocks->count; i++) {
        const MeshBlock *block = &report.blocks->items[i];
        Cell place = {0};
        for (size_t k = 0; k < cell_volume(block->shape); k++, cell_advance(&place, block->shape)) {
            const uint32_t node = block->nodes[cell_index(place, block->shape)];
            write_number(report.output, i + 1);
            write_char(report.output, ',');
            write_indices(report.output, place, mesh->dimensions, ",");
            write_char(report.output, ',');
            write_large_number(report.output, mesh_tag(mesh, node));
            for (size_t axis = 0; axis < 3; axis++) {
                write_char(report.output, ',');
                write_real(report.output, mesh->points[3 * (size_t)node + axis]);
            }
            write_char(report.output, '\n');
        }
    }
}

static void write_plot3d(MeshReport report)
{
    const MeshBlocks *blocks = report.blocks;
    /* VTK takes the file for binary if its first twelve bytes have a minus sign or a letter. */
    write_format(report.output, "%5zu\n", blocks->count);
    for (size_t i = 0; i < blocks->count; i++) {
        write_indices(report.output, blocks->items[i].shape, MAX_AXES, " ");
        write_char(report.output, '\n');
    }
    for (size_t i = 0; i < 3 * blocks->count; i++)
        write_points(report, &blocks->items[i / 3], i % 3, 1);
}

bool write_mesh(MeshReport report, Format format, const Monitor *monitor, GError **error)
{
    if ((format == FORMAT_VTK || format == FORMAT_VTS) && report.blocks->count > 1)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "the mesh has %zu blocks, and a %s file holds one; write a .vtm file, .npz or "
                    "Plot3D instead",
                    report.blocks->count, format == FORMAT_VTK ? "vtk" : "vts");
    switch (format) {
    case FORMAT_CSV:
        write_csv(report);
        return true;
    case FORMAT_VTK:
        write_legacy_vtk(report);
        return true;
    case FORMAT_VTS:
        write_vts(report, report.blocks->items);
        return true;
    case FORMAT_PLOT3D:
        write_plot3d(report);
        return true;
    case FORMAT_NPZ:
        return write_npz(report, error);
    case FORMAT_SVG:
        return write_mesh_svg(report, error);
    default:
        return write_mesh_report(report, format, monitor, error);
    }
}

static void list_name(GString *list, const char *name)
{
    text_append_printable(g_string_append(list, list->len ? ", " : ""), text_of(name));
}

void note_losses(const MeshFile *file, Format format, const Monitor *monitor)
{
    const bool keeps_data = format == FORMAT_VTK || format == FORMAT_VTS || format == FORMAT_VTM ||
                            format == FORMAT_NPZ;
    g_autoptr(GString) lost = g_string_new(NULL);
    if (file->boundary_count && format != FORMAT_JSON)
        list_name(lost, "the named boundaries (json has them)");
    for (guint i = 0; i < file->dropped->len; i++)
        list_name(lost, file->dropped->pdata[i]);
    for (guint i = 0; i < file->data->len && !keeps_data; i++)
        list_name(lost, g_array_index(file->data, DataArray, i).name);
    if (lost->len && format != FORMAT_TEXT && format != FORMAT_SVG)
        monitor_note(monitor, "not written: %s%s", lost->str,
                     file->has_dropped_more ? ", and more" : "");
}
