/* An assembled picture as the library's tables. */
#include "picture/command.h"

static bool list_sizes(Cell sizes, size_t count, Table *table, GError **error)
{
    int64_t *items = table_of_integers(table, 1, count, error);
    for (size_t axis = 0; items && axis < 2; axis++)
        items[axis] = sizes.at[axis];
    return items != NULL;
}

static bool list_cells(const Grid *grid, bool lists_turns, Table *table, GError **error)
{
    int64_t *items = table_of_integers(table, grid_area(grid), 1, error);
    for (size_t i = 0; items && i < grid_area(grid); i++)
        items[i] = lists_turns ? grid->cells[i] % DIRECTIONS : grid->cells[i] >> TILE_SIDE_BITS;
    return items != NULL;
}

static bool list_doubts(const Assembly *assembly, Table *table, GError **error)
{
    const Certainty *certainty = &assembly->certainty;
    int64_t *item = table_of_integers(table, certainty->joints - certainty->sure_joints, 2, error);
    for (size_t joint = 0; item && joint < 2 * grid_area(&assembly->grid); joint++) {
        Vertex pair[2];
        if (doubtful_pair(assembly, joint, pair)) {
            *item++ = pair[0];
            *item++ = pair[1];
        }
    }
    return item != NULL;
}

static bool list_files(const GPtrArray *files, Table *table, GError **error)
{
    if (!table_of_strings(table, files->len, error))
        return false;
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = g_utf8_make_valid(files->pdata[i], -1);
        table_set_string(table, i, text_of(name));
    }
    return true;
}

bool picture_tabulate(const Run *run, GridrecField field, Table *table, GError **error)
{
    const PictureState *state = run->state;
    const Grid *grid = &state->assembly.grid;
    if (run->verdict)
        return true;
    switch (field) {
    case GRIDREC_FIELD_SHAPES:
        return list_sizes((Cell){.at = {(int32_t)grid->rows, (int32_t)grid->columns}}, MAX_AXES,
                          table, error);
    case GRIDREC_FIELD_CONTENTS:
    case GRIDREC_FIELD_TURNS:
        return list_cells(grid, field == GRIDREC_FIELD_TURNS, table, error);
    case GRIDREC_FIELD_DOUBTFUL:
        return list_doubts(&state->assembly, table, error);
    case GRIDREC_FIELD_TILE:
        return list_sizes(state->assembly.cut.tile, 2, table, error);
    case GRIDREC_FIELD_FILES:
        return !state->files || list_files(state->files, table, error);
    default:
        return true;
    }
}
