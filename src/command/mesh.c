#include "command/solver.h"

enum { RANGE_COLUMNS = 1 + 2 * MAX_AXES };

static bool configure(Run *run, GError **error)
{
    const Arguments *arguments = run->arguments;
    size_t from = MESH_UNKNOWN;
    uint64_t zone = 0;
    double tolerance = -1;
    if (!argument_choice(arguments, OPTION_FROM, MESH_FORMAT_NAMES, &from, error) ||
        !argument_number(arguments, OPTION_ZONE, 1, MAX_ZONES, &zone, error) ||
        !argument_real(arguments, OPTION_WELD, &tolerance, error))
        return false;
    run->mesh.reading = (MeshReading){.format = (MeshFormat)from,
                                      .zone = (uint32_t)zone,
                                      .is_partial = arguments->flags[OPTION_PARTIAL],
                                      .welds = tolerance >= 0,
                                      .tolerance = tolerance};
    return argument_orientation(arguments, &run->mesh.orientation, error);
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    return read_mesh(input, run->mesh.reading, &run->mesh.file, error);
}

bool take_mesh(Run *run, Tokenizer *input, MeshArrays arrays, GError **error)
{
    MeshFile *file = &run->mesh.file;
    mesh_file_init(file, input, run->mesh.reading);
    if (run->mesh.reading.welds && !arrays.points)
        return fail_usage(error, "found --weld, expected the points that it compares");
    if (!mesh_of_arrays(&file->mesh, arrays, error) ||
        !(file->origins = array_new(Origin, arrays.cell_count, error)))
        return false;
    for (; file->file_cells < arrays.cell_count; file->file_cells++)
        file->origins[file->file_cells].index = (uint32_t)file->file_cells;
    return mesh_file_sift(file, run->mesh.reading, error);
}

/* Reversing the order of two or three axes swaps one pair. */
static bool is_mirroring(Orientation orientation, uint32_t dimensions)
{
    bool is_odd = orientation.transposes;
    for (uint32_t axis = 0; axis < dimensions; axis++)
        is_odd ^= orientation.flips[axis];
    return is_odd;
}

static bool solve(Run *run, GError **error)
{
    MeshWork *work = &run->mesh;
    return mesh_split(&work->file.mesh, work->orientation, &work->blocks, run->monitor, error);
}

static void annotate(const Run *run, Format format)
{
    const MeshWork *work = &run->mesh;
    const bool is_one = work->blocks.count == 1;
    if (work->file.mesh.points && is_mirroring(work->orientation, work->file.mesh.dimensions))
        monitor_note(run->monitor,
                     "the block%s left-handed, since --transpose and each --flip mirror %s",
                     is_one ? " is" : "s are", is_one ? "it" : "them");
    note_losses(&work->file, format, run->monitor);
}

static bool write_solution(const Run *run, Format format, Writer *output, GError **error)
{
    const MeshFile *file = &run->mesh.file;
    if (!file->mesh.points && format != FORMAT_TEXT && format != FORMAT_JSON)
        return fail_usage(error, "found a mesh without points, expected them for this format");
    return write_mesh((MeshReport){file, &run->mesh.blocks, output}, format, run->monitor, error);
}

static bool list_shapes(const MeshWork *work, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, work->blocks.count, MAX_AXES, error);
    for (size_t i = 0; item && i < work->blocks.count; i++)
        item = put_cell(item, work->blocks.items[i].shape, work->file.mesh.dimensions);
    return item != NULL;
}

static size_t count_nodes(const MeshBlocks *blocks)
{
    size_t count = 0;
    for (size_t i = 0; i < blocks->count; i++)
        count += cell_volume(blocks->items[i].shape);
    return count;
}

static bool list_nodes(const MeshWork *work, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, count_nodes(&work->blocks), 1, error);
    for (size_t i = 0; item && i < work->blocks.count; i++)
        for (size_t k = 0; k < cell_volume(work->blocks.items[i].shape); k++)
            *item++ = (int64_t)mesh_tag(&work->file.mesh, work->blocks.items[i].nodes[k]);
    return item != NULL;
}

static bool list_coordinates(const MeshWork *work, Table *table, GError **error)
{
    double *item = table_of_reals(table, count_nodes(&work->blocks), MAX_AXES, error);
    for (size_t i = 0; item && i < work->blocks.count; i++)
        for (size_t k = 0; k < cell_volume(work->blocks.items[i].shape); k++, item += MAX_AXES)
            memcpy(item, work->file.mesh.points + MAX_AXES * (size_t)work->blocks.items[i].nodes[k],
                   MAX_AXES * sizeof *item);
    return item != NULL;
}

static bool list_cells(const MeshWork *work, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, work->file.mesh.cell_count, 1, error);
    for (size_t i = 0; item && i < work->blocks.count; i++)
        for (size_t k = 0; k < cell_volume(block_cell_shape(&work->blocks.items[i])); k++)
            *item++ = (int64_t)mesh_file_cell_number(&work->file, work->blocks.items[i].cells[k]);
    return item != NULL;
}

static int64_t *put_range(int64_t *item, BlockRange range)
{
    *item++ = range.block;
    return put_cell(put_cell(item, range.first, MAX_AXES), range.last, MAX_AXES);
}

static bool list_interfaces(const MeshWork *work, Table *table, GError **error)
{
    g_auto(MeshInterfaces) interfaces = {0};
    if (!mesh_find_interfaces(&work->file.mesh, &work->blocks, &interfaces, error))
        return false;
    int64_t *item = table_of_integers(table, interfaces.count, 2 * RANGE_COLUMNS + MAX_AXES, error);
    for (size_t i = 0; item && i < interfaces.count; i++) {
        const MeshInterface *interface = &interfaces.items[i];
        item = put_range(put_range(item, interface->ranges[0]), interface->ranges[1]);
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            *item++ = axis < work->file.mesh.dimensions ? interface->axes[axis] : axis;
    }
    return item != NULL;
}

static bool list_patches(const MeshWork *work, bool wants_names, Table *table, GError **error)
{
    const MeshFile *file = &work->file;
    g_auto(MeshPatches) patches = {0};
    if (!mesh_find_patches(&file->mesh, &work->blocks, file->boundary, file->boundary_count,
                           &patches, error) ||
        (wants_names ? !table_of_strings(table, patches.count, error)
                     : !table_of_integers(table, patches.count, RANGE_COLUMNS, error)))
        return false;
    for (size_t i = 0; i < patches.count; i++) {
        if (wants_names)
            table_set_string(table, i, text_of(file->boundary_names->pdata[patches.items[i].name]));
        else
            put_range(table->items.integers + i * RANGE_COLUMNS, patches.items[i].range);
    }
    return true;
}

static bool list_left_out(const MeshFile *file, Table *table, GError **error)
{
    int64_t *items = table_of_integers(table, file->left_out_count, 1, error);
    for (size_t i = 0; items && i < file->left_out_count; i++)
        items[i] = (int64_t)file->left_out[i];
    return items != NULL;
}

static bool list_witness(const MeshFile *file, Table *table, GError **error)
{
    if (!file->faulty_cell)
        return list_left_out(file, table, error);
    int64_t *item = table_of_integers(table, 1, 1, error);
    if (item)
        *item = (int64_t)mesh_file_cell_number(file, file->faulty_cell - 1);
    return item != NULL;
}

static bool tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const MeshWork *work = &run->mesh;
    if (run->verdict)
        return field != GRIDREC_FIELD_WITNESS || list_witness(&work->file, table, error);
    switch (field) {
    case GRIDREC_FIELD_SHAPES:
        return list_shapes(work, table, error);
    case GRIDREC_FIELD_NODES:
        return list_nodes(work, table, error);
    case GRIDREC_FIELD_COORDINATES:
        return !work->file.mesh.points || list_coordinates(work, table, error);
    case GRIDREC_FIELD_CELLS:
        return list_cells(work, table, error);
    case GRIDREC_FIELD_INTERFACES:
        return list_interfaces(work, table, error);
    case GRIDREC_FIELD_PATCHES:
    case GRIDREC_FIELD_PATCH_NAMES:
        return list_patches(work, field == GRIDREC_FIELD_PATCH_NAMES, table, error);
    case GRIDREC_FIELD_LEFT_OUT:
        return list_left_out(&work->file, table, error);
    default:
        return true;
    }
}

static void clear(Run *run)
{
    mesh_blocks_clear(&run->mesh.blocks);
    mesh_file_clear(&run->mesh.file);
}

const Solver MESH_SOLVER = {configure, read_input, solve,    write_solution,
                            NULL,      annotate,   tabulate, clear};
