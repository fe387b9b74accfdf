/* The summary and JSON, which say how the blocks meet and where the named boundaries lie. */
#include "mesh/write/write.h"

#include "io/escape.h"
#include "mesh/interfaces.h"

static const char AXIS_NAMES[] = "ijk";

static Text patch_name(MeshReport report, const MeshPatch *patch)
{
    return text_of(report.file->boundary_names->pdata[patch->name]);
}

static void summarise_blocks(MeshReport report)
{
    const Mesh *mesh = &report.file->mesh;
    const MeshBlocks *blocks = report.blocks;
    write_format(report.output, "%zu %s in %zu part%s: %zu block%s\n", mesh->cell_count,
                 mesh->dimensions == 2 ? mesh->cell_count == 1 ? "quadrilateral" : "quadrilaterals"
                 : mesh->cell_count == 1 ? "hexahedron"
                                         : "hexahedra",
                 blocks->components, plural(blocks->components), blocks->count,
                 plural(blocks->count));
    for (size_t i = 0; i < blocks->count; i++) {
        const uint32_t seams = blocks->items[i].seams;
        write_format(report.output, "block %zu: ", i + 1);
        write_indices(report.output, blocks->items[i].shape, mesh->dimensions, " x ");
        write_string(report.output, seams ? " nodes; seams on" : " nodes");
        for (uint32_t side = 0; side < 2 * MAX_AXES; side++)
            if (seams >> side & 1)
                write_format(report.output, "%s %c-%s", seams & ((1U << side) - 1) ? "," : "",
                             AXIS_NAMES[side / 2], side % 2 ? "max" : "min");
        write_char(report.output, '\n');
    }
}

/* Such as "block 2 [j 5..0, i 3]", with the axes in the given order. */
static void summarise_range(MeshReport report, const BlockRange *range, const uint8_t *axes)
{
    Writer *output = report.output;
    const uint32_t dimensions = report.file->mesh.dimensions;
    g_assert(dimensions <= MAX_AXES);
    write_string(output, "block ");
    write_number(output, range->block + 1);
    for (uint32_t i = 0; i < dimensions; i++) {
        const uint8_t axis = axes[i];
        write_string(output, i ? ", " : " [");
        write_char(output, AXIS_NAMES[axis]);
        write_char(output, ' ');
        write_number(output, (uint32_t)range->first.at[axis]);
        if (range->last.at[axis] != range->first.at[axis]) {
            write_string(output, "..");
            write_number(output, (uint32_t)range->last.at[axis]);
        }
    }
    write_char(output, ']');
}

static void summarise_left_out(MeshReport report)
{
    const uint64_t *cells = report.file->left_out;
    const size_t count = report.file->left_out_count;
    write_format(report.output, "%zu cell%s left out", count, plural(count));
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && cells[last + 1] == cells[last] + 1)
            last++;
        write_string(report.output, first ? ", " : ": ");
        write_large_number(report.output, cells[first]);
        if (last > first) {
            write_string(report.output, "..");
            write_large_number(report.output, cells[last]);
        }
    }
    write_char(report.output, '\n');
}

static void write_summary(MeshReport report, const MeshInterfaces *interfaces,
                          const MeshPatches *patches)
{
    static const uint8_t in_order[MAX_AXES] = {0, 1, 2};
    summarise_blocks(report);
    for (size_t i = 0; i < interfaces->count; i++) {
        const MeshInterface *interface = &interfaces->items[i];
        write_string(report.output, "interface: ");
        summarise_range(report, &interface->ranges[0], in_order);
        write_string(report.output, " meets ");
        summarise_range(report, &interface->ranges[1], interface->axes);
        write_char(report.output, '\n');
    }
    for (size_t i = 0; i < patches->count; i++) {
        write_string(report.output, "patch ");
        write_printable(report.output, patch_name(report, &patches->items[i]));
        write_string(report.output, ": ");
        summarise_range(report, &patches->items[i].range, in_order);
        write_char(report.output, '\n');
    }
    if (report.file->left_out_count)
        summarise_left_out(report);
}

static void write_json_cell(MeshReport report, Cell cell)
{
    write_char(report.output, '[');
    write_indices(report.output, cell, report.file->mesh.dimensions, ", ");
    write_char(report.output, ']');
}

static void write_json_range(MeshReport report, const BlockRange *range)
{
    write_char(report.output, '[');
    write_json_cell(report, range->first);
    write_string(report.output, ", ");
    write_json_cell(report, range->last);
    write_char(report.output, ']');
}

static void write_json_block(MeshReport report, const MeshBlock *block)
{
    write_string(report.output, "{\"shape\": ");
    write_json_cell(report, block->shape);
    for (size_t i = 0; i < cell_volume(block->shape); i++) {
        write_string(report.output, i ? ", " : ", \"nodes\": [");
        write_large_number(report.output, mesh_tag(&report.file->mesh, block->nodes[i]));
    }
    for (size_t i = 0; i < cell_volume(block_cell_shape(block)); i++) {
        write_string(report.output, i ? ", " : "], \"cells\": [");
        write_large_number(report.output, mesh_file_cell_number(report.file, block->cells[i]));
    }
    write_string(report.output, "]}");
}

static void write_json_interface(MeshReport report, const MeshInterface *interface)
{
    const uint8_t *axes = interface->axes;
    write_format(report.output, "{\"blocks\": [%u, %u], \"ranges\": [", interface->ranges[0].block,
                 interface->ranges[1].block);
    write_json_range(report, &interface->ranges[0]);
    write_string(report.output, ", ");
    write_json_range(report, &interface->ranges[1]);
    write_string(report.output, "], \"axes\": ");
    write_json_cell(report, (Cell){.at = {axes[0], axes[1], axes[2]}});
    write_char(report.output, '}');
}

static void write_json_patch(MeshReport report, const MeshPatch *patch)
{
    write_string(report.output, "{\"name\": ");
    write_json_string(report.output, patch_name(report, patch));
    write_format(report.output, ", \"block\": %u, \"range\": ", patch->range.block);
    write_json_range(report, &patch->range);
    write_char(report.output, '}');
}

static void write_json(MeshReport report, const MeshInterfaces *interfaces,
                       const MeshPatches *patches)
{
    Writer *output = report.output;
    write_string(output, "{\"blocks\": [");
    for (size_t i = 0; i < report.blocks->count; i++) {
        write_string(output, i ? ", " : "");
        write_json_block(report, &report.blocks->items[i]);
    }
    write_string(output, "], \"interfaces\": [");
    for (size_t i = 0; i < interfaces->count; i++) {
        write_string(output, i ? ", " : "");
        write_json_interface(report, &interfaces->items[i]);
    }
    write_string(output, "], \"patches\": [");
    for (size_t i = 0; i < patches->count; i++) {
        write_string(output, i ? ", " : "");
        write_json_patch(report, &patches->items[i]);
    }
    if (report.file->is_partial) {
        write_string(output, "], \"left_out\": [");
        for (size_t i = 0; i < report.file->left_out_count; i++) {
            write_string(output, i ? ", " : "");
            write_large_number(output, report.file->left_out[i]);
        }
    }
    write_string(output, "]}\n");
}

static bool find_patches(MeshReport report, MeshPatches *patches, GError **error)
{
    const MeshFile *file = report.file;
    return mesh_find_patches(&file->mesh, report.blocks, file->boundary, file->boundary_count,
                             patches, error);
}

bool write_mesh_report(const Run *run, Output *output, bool is_json, GError **error)
{
    const MeshReport report = report_of(run, output);
    g_auto(MeshInterfaces) interfaces = {0};
    g_auto(MeshPatches) patches = {0};
    if (!mesh_find_interfaces(&report.file->mesh, report.blocks, &interfaces, error) ||
        !find_patches(report, &patches, error))
        return false;
    if (patches.strays)
        monitor_note(&run->monitor, "in no patch: %zu named %s%s on no block's side",
                     patches.strays, report.file->mesh.dimensions == 3 ? "face" : "edge",
                     plural(patches.strays));
    (is_json ? write_json : write_summary)(report, &interfaces, &patches);
    return true;
}
