/* gridrec mesh */
#include "cli/filter.h"
#include "cli/folder.h"

#include "formats/mesh/write.h"

/* The blocks go to a new folder beside the index, so that an earlier result stays whole until the
 * index is replaced. */
static bool write_vtm(MeshReport report, Output *index, const char *path, GError **error)
{
    g_autofree char *stem =
        g_strndup(path, strlen(path) - (g_str_has_suffix(path, ".vtm") ? strlen(".vtm") : 0));
    g_autofree char *place = g_strconcat(stem, "_blocks", NULL);
    for (int number = 2; g_file_test(place, G_FILE_TEST_EXISTS); number++) {
        g_free(place);
        place = g_strdup_printf("%s_blocks_%d", stem, number);
    }
    g_auto(Folder) folder = {0};
    if (!folder_open(&folder, place, error))
        return false;
    for (size_t i = 0; i < report.blocks->count; i++) {
        g_auto(Output) piece = {0};
        g_autofree char *name = g_strdup_printf("%s/block_%zu.vts", folder.staging, i + 1);
        if (!folder_check(&folder, error) || !output_open(&piece, name, error))
            return false;
        write_vts((MeshReport){report.file, report.blocks, piece.writer}, &report.blocks->items[i]);
        if (!output_commit(&piece, error))
            return false;
    }
    g_autofree char *name = g_path_get_basename(place);
    write_vtm_index(report, name);
    return writer_flush(index->writer, error) && folder_commit(&folder, error) &&
           output_commit(index, error);
}

static bool parse_reading(const Arguments *arguments, MeshReading *reading, GError **error)
{
    size_t from = MESH_UNKNOWN;
    uint64_t zone = 0;
    double tolerance = -1;
    if (!argument_choice(arguments, OPTION_FROM, MESH_FORMAT_NAMES, &from, error) ||
        !argument_number(arguments, OPTION_ZONE, 1, MAX_ZONES, &zone, error) ||
        !argument_real(arguments, OPTION_WELD, &tolerance, error))
        return false;
    *reading = (MeshReading){.format = (MeshFormat)from,
                             .zone = (uint32_t)zone,
                             .is_partial = arguments->flags[OPTION_PARTIAL],
                             .welds = tolerance >= 0,
                             .tolerance = tolerance};
    return true;
}

/* Reversing the order of two or three axes swaps one pair. */
static bool is_mirroring(Orientation orientation, uint32_t dimensions)
{
    bool is_odd = orientation.transposes;
    for (uint32_t axis = 0; axis < dimensions; axis++)
        is_odd ^= orientation.flips[axis];
    return is_odd;
}

static bool answer(Call *call, Filter *filter, GError **error)
{
    const Arguments *arguments = &call->arguments;
    const Watch *watch = &call->console.watch;
    const char *path = argument(arguments, OPTION_OUTPUT);
    MeshReading reading;
    Orientation orientation;
    if (!parse_reading(arguments, &reading, error) ||
        !argument_orientation(arguments, &orientation, error))
        return false;
    if (filter->format == FORMAT_VTM && (!path || g_str_equal(path, "-")))
        return fail_usage(error, "the format vtm takes several files, so it needs -o");

    g_auto(MeshFile) file = {0};
    g_auto(MeshBlocks) blocks = {0};
    const MeshReport report = {&file, &blocks, filter->output.writer};
    if (!read_mesh(&filter->input, reading, &file, error) ||
        !mesh_split(&file.mesh, orientation, &blocks, watch, error) ||
        !(filter->format == FORMAT_VTM ? write_vtm(report, &filter->output, path, error)
                                       : write_mesh(report, filter->format, watch, error) &&
                                             output_commit(&filter->output, error)))
        return false;
    if (is_mirroring(orientation, file.mesh.dimensions))
        watch_note(watch, "the block%s left-handed, since --transpose and each --flip mirror %s",
                   blocks.count == 1 ? " is" : "s are", blocks.count == 1 ? "it" : "them");
    note_losses(&file, filter->format, watch);
    return true;
}

static int run_mesh(Call *call, GError **error)
{
    g_auto(Filter) filter = {0};
    return filter_open(&filter, call, error) && answer(call, &filter, error) ? 0 : status_of(error);
}

const Command MESH_COMMAND = {
    .name = "mesh",
    .operands = "[FILE]",
    .summary = "turn a quad or hex mesh back into structured blocks",
    .description =
        "Finds the rows, columns and layers of a mesh, in as few right-handed blocks as "
        "it can, cut along seams where the mesh closes on itself. Point and cell data "
        "follow into vtk, vts, vtm and npz. --from takes obj, vtk, vtu, vtp, msh or su2.",
    .example = "gridrec mesh wing.su2 -o wing.vtk",
    .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORMAT) |
               OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_TRANSPOSE) | OPTION_BIT(OPTION_FLIP) |
               OPTION_BIT(OPTION_WELD) | OPTION_BIT(OPTION_PARTIAL) | OPTION_BIT(OPTION_ZONE) |
               OPTION_BIT(OPTION_THREADS),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_CSV) |
               FORMAT_BIT(FORMAT_SVG) | FORMAT_BIT(FORMAT_VTK) | FORMAT_BIT(FORMAT_VTM) |
               FORMAT_BIT(FORMAT_VTS) | FORMAT_BIT(FORMAT_PLOT3D) | FORMAT_BIT(FORMAT_NPZ),
    .run = run_mesh,
};
