/* The tables of a mesh's blocks. */
#include "mesh/command.h"

enum { RANGE_COLUMNS = 1 + 2 * MAX_AXES };

static bool list_shapes(const MeshState *state, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, state->blocks.count, MAX_AXES, error);
    for (size_t i = 0; item && i < state->blocks.count; i++)
        item = put_cell(item, state->blocks.items[i].shape, state->file.mesh.dimensions);
    return item != NULL;
}

static size_t count_nodes(const MeshBlocks *blocks)
{
    size_t count = 0;
    for (size_t i = 0; i < blocks->count; i++)
        count += cell_volume(blocks->items[i].shape);
    return count;
}

static bool list_nodes(const MeshState *state, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, count_nodes(&state->blocks), 1, error);
    for (size_t i = 0; item && i < state->blocks.count; i++)
        for (size_t k = 0; k < cell_volume(state->blocks.items[i].shape); k++)
            *item++ = (int64_t)mesh_tag(&state->file.mesh, state->blocks.items[i].nodes[k]);
    return item != NULL;
}

static bool list_coordinates(const MeshState *state, Table *table, GError **error)
{
    double *item = table_of_reals(table, count_nodes(&state->blocks), MAX_AXES, error);
    for (size_t i = 0; item && i < state->blocks.count; i++)
        for (size_t k = 0; k < cell_volume(state->blocks.items[i].shape); k++, item += MAX_AXES)
            memcpy(item,
                   state->file.mesh.points + MAX_AXES * (size_t)state->blocks.items[i].nodes[k],
                   MAX_AXES * sizeof *item);
    return item != NULL;
}

static bool list_cells(const MeshState *state, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, state->file.mesh.cell_count, 1, error);
    for (size_t i = 0; item && i < state->blocks.count; i++)
        for (size_t k = 0; k < cell_volume(block_cell_shape(&state->blocks.items[i])); k++)
            *item++ = (int64_t)mesh_file_cell_number(&state->file, state->blocks.items[i].cells[k]);
    return item != NULL;
}

static int64_t *put_range(int64_t *item, BlockRange range)
{
    *item++ = range.block;
    return put_cell(put_cell(item, range.first, MAX_AXES), range.last, MAX_AXES);
}

static bool list_interfaces(const MeshState *state, Table *table, GError **error)
{
    g_auto(MeshInterfaces) interfaces = {0};
    if (!mesh_find_interfaces(&state->file.mesh, &state->blocks, &interfaces, error))
        return false;
    int64_t *item = table_of_integers(table, interfaces.count, 2 * RANGE_COLUMNS + MAX_AXES, error);
    for (size_t i = 0; item && i < interfaces.count; i++) {
        const MeshInterface *interface = &interfaces.items[i];
        item = put_range(put_range(item, interface->ranges[0]), interface->ranges[1]);
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            *item++ = axis < state->file.mesh.dimensions ? interface->axes[axis] : axis;
    }
    return item != NULL;
}

static bool list_patches(const MeshState *state, bool wants_names, Table *table, GError **error)
{
    const MeshFile *file = &state->file;
    g_auto(MeshPatches) patches = {0};
    if (!mesh_find_patches(&file->mesh, &state->blocks, file->boundary, file->boundary_count,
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

bool tabulate_mesh(const Run *run, GridrecField field, Table *table, GError **error)
{
    const MeshState *state = run->state;
    if (run->verdict)
        return field != GRIDREC_FIELD_WITNESS || list_witness(&state->file, table, error);
    switch (field) {
    case GRIDREC_FIELD_SHAPES:
        return list_shapes(state, table, error);
    case GRIDREC_FIELD_NODES:
        return list_nodes(state, table, error);
    case GRIDREC_FIELD_COORDINATES:
        return !state->file.mesh.points || list_coordinates(state, table, error);
    case GRIDREC_FIELD_CELLS:
        return list_cells(state, table, error);
    case GRIDREC_FIELD_INTERFACES:
        return list_interfaces(state, table, error);
    case GRIDREC_FIELD_PATCHES:
    case GRIDREC_FIELD_PATCH_NAMES:
        return list_patches(state, field == GRIDREC_FIELD_PATCH_NAMES, table, error);
    case GRIDREC_FIELD_LEFT_OUT:
        return list_left_out(&state->file, table, error);
    default:
        return true;
    }
}
