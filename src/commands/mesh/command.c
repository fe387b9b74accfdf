#include "mesh/command.h"

#include "mesh/write/write.h"

#include <math.h>

static const Option OPTIONS[] = {
    {"partial", AS_FLAG(MeshReading, is_partial),
     .help = "leave out and list the cells that cannot lie in a block"},
    {"weld", "TOLERANCE", AS_REAL(MeshReading, tolerance),
     .help = "first join nodes that lie within this distance"},
    {"from", "FORMAT", AS_CHOICE(MeshReading, format, MESH_FORMAT_NAMES), .needs_file = true,
     .help = "else the input's content and extension decide"},
    {"zone", "N", AS_INTEGER(MeshReading, zone, 1, MAX_ZONES), .needs_file = true,
     .help = "which zone of an SU2 file to read, from 1"},
    {0},
};

static bool configure(Run *run, GError **error)
{
    (void)error;
    MeshReading *reading = &((MeshState *)run->state)->reading;
    reading->welds = !isnan(reading->tolerance);
    return true;
}

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    MeshState *state = run->state;
    return read_mesh(input, state->reading, &state->file, error);
}

static bool take(Run *run, const void *data, GError **error)
{
    const MeshArrays *arrays = data;
    MeshState *state = run->state;
    MeshFile *file = &state->file;
    /* Messages and notes take their place from the input. */
    tokenizer_init(&run->input, source_of_text("cells", text_of("")), BLOCK_BYTES, &run->monitor);
    mesh_file_init(file, &run->input, state->reading);
    if (state->reading.welds && !arrays->points)
        return fail_usage(error, "found --weld, expected the points that it compares");
    if (!mesh_of_arrays(&file->mesh, *arrays, error) ||
        !(file->origins = array_new(Origin, arrays->cell_count, error)))
        return false;
    for (; file->file_cells < arrays->cell_count; file->file_cells++)
        file->origins[file->file_cells].index = (uint32_t)file->file_cells;
    return mesh_file_sift(file, state->reading, error);
}

static bool solve(Run *run, GError **error)
{
    MeshState *state = run->state;
    return mesh_split(&state->file.mesh, state->orientation, &state->blocks, &run->monitor, error);
}

/* Reversing the order of two or three axes swaps one pair. */
static bool is_mirroring(Orientation orientation, uint32_t dimensions)
{
    bool is_odd = orientation.transposes;
    for (uint32_t axis = 0; axis < dimensions; axis++)
        is_odd ^= orientation.flips[axis];
    return is_odd;
}

static void annotate(const Run *run)
{
    const MeshState *state = run->state;
    const bool is_one = state->blocks.count == 1;
    if (state->file.mesh.points && is_mirroring(state->orientation, state->file.mesh.dimensions))
        monitor_note(&run->monitor,
                     "the block%s left-handed, since --transpose and each --flip mirror %s",
                     is_one ? " is" : "s are", is_one ? "it" : "them");
    note_losses(run);
}

static void clear(void *data)
{
    MeshState *state = data;
    mesh_blocks_clear(&state->blocks);
    mesh_file_clear(&state->file);
}

const Command MESH_COMMAND = {
    .name = "mesh",
    .operands = "[FILE]",
    .summary = "turn a quad or hex mesh back into structured blocks",
    .description = "Finds the rows, columns and layers of a mesh, in as few right-handed blocks as "
                   "it can, cut along seams where the mesh closes on itself. Point and cell data "
                   "follow into vtk, vts, vtm and npz.",
    .example = "gridrec mesh wing.su2 -o wing.vtk",
    .state_size = sizeof(MeshState),
    .options = (const OptionGroup[]){{OPTIONS, offsetof(MeshState, reading)},
                                     {ORIENTATION_OPTIONS, offsetof(MeshState, orientation)},
                                     {0}},
    .formats = MESH_FORMATS,
    .configure = configure,
    .read = read_input,
    .take = take,
    .solve = solve,
    .annotate = annotate,
    .tabulate = tabulate_mesh,
    .clear = clear,
};
