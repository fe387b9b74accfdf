/* The table of formats, CSV and Plot3D. */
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

bool check_has_points(MeshReport report, GError **error)
{
    return report.file->mesh.points ||
           fail_usage(error, "found a mesh without points, expected them for this format");
}

static bool write_csv(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_has_points(report, error))
        return false;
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
    return true;
}

static bool write_plot3d(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_has_points(report, error))
        return false;
    const MeshBlocks *blocks = report.blocks;
    /* VTK takes the file for binary if its first twelve bytes have a minus sign or a letter. */
    write_format(report.output, "%5zu\n", blocks->count);
    for (size_t i = 0; i < blocks->count; i++) {
        write_indices(report.output, blocks->items[i].shape, MAX_AXES, " ");
        write_char(report.output, '\n');
    }
    for (size_t i = 0; i < 3 * blocks->count; i++)
        write_points(report, &blocks->items[i / 3], i % 3, 1);
    return true;
}

static bool write_mesh_text(const Run *run, Output *output, GError **error)
{
    return write_mesh_report(run, output, false, error);
}

static bool write_mesh_json(const Run *run, Output *output, GError **error)
{
    return write_mesh_report(run, output, true, error);
}

const Format MESH_FORMATS[] = {
    {"text", .write = write_mesh_text},
    {"json", .write = write_mesh_json},
    {"csv", .write = write_csv},
    {"svg", .write = write_mesh_svg},
    {"vtk", .write = write_legacy_vtk},
    {"vts", .write = write_vts},
    {"vtm", .write = write_vtm, .has_several_files = true},
    {"plot3d", .write = write_plot3d, .aliases = {"xyz", "p3d"}},
    {"npz", .write = write_npz},
    {0},
};

static void list_name(GString *list, const char *name)
{
    text_append_printable(g_string_append(list, list->len ? ", " : ""), text_of(name));
}

void note_losses(const Run *run)
{
    if (!run->format || run_writes(run, "text") || run_writes(run, "svg"))
        return;
    const MeshFile *file = &((const MeshState *)run->state)->file;
    const bool keeps_data =
        g_strv_contains((const char *[]){"vtk", "vts", "vtm", "npz", NULL}, run->format->name);
    g_autoptr(GString) lost = g_string_new(NULL);
    if (file->boundary_count && !run_writes(run, "json"))
        list_name(lost, "the named boundaries (json has them)");
    for (guint i = 0; i < file->dropped->len; i++)
        list_name(lost, file->dropped->pdata[i]);
    for (guint i = 0; i < file->data->len && !keeps_data; i++)
        list_name(lost, g_array_index(file->data, DataArray, i).name);
    if (lost->len)
        monitor_note(&run->monitor, "not written: %s%s", lost->str,
                     file->has_dropped_more ? ", and more" : "");
}
