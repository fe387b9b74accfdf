/* gridrec mesh */
#include "cli/filter.h"
#include "system/folder.h"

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

static int run_mesh(Call *call, GError **error)
{
    g_auto(Filter) filter = {0};
    g_auto(Run) run = {.solver = call->command->solver};
    if (!filter_solve(&filter, &run, call, error))
        return status_of(error);
    if (filter.format != FORMAT_VTM || run.verdict)
        filter_answer(&filter, &run, error);
    else if (write_vtm((MeshReport){&run.mesh.file, &run.mesh.blocks, filter.output.writer},
                       &filter.output, argument(&call->arguments, OPTION_OUTPUT), error))
        run_annotate(&run, FORMAT_VTM);
    return status_of(error);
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
               OPTIONS_OF_MESH,
    .formats = FORMATS_OF_MESH,
    .solver = &MESH_SOLVER,
    .run = run_mesh,
};
