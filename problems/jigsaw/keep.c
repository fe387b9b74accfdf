/* A jigsaw's answers, for the library's caller. */
#include "write.h"

/* A copy of all that a Scene points to. */
typedef struct {
    Islands islands; /* or else */
    Grid *grid;
    TileSet *tiles;
} Picture;

static void picture_free(void *data)
{
    Picture *picture = data;
    islands_clear(&picture->islands);
    gridrec_grid_free(picture->grid);
    g_free(picture->tiles);
    g_free(picture);
}

static bool picture_draw(const void *data, const Job *job, GError **error)
{
    const Picture *picture = data;
    return picture->grid ? jigsaw_write(picture->grid, picture->tiles, job, error)
                         : islands_write(&picture->islands, picture->tiles, NULL, job, error);
}

static Picture *keep_picture(Solutions *solutions, const TileSet *tiles)
{
    Picture *picture = g_new0(Picture, 1);
    picture->tiles = g_memdup2(tiles, sizeof *tiles);
    solutions->scene = picture;
    solutions->free_scene = picture_free;
    solutions->draw = picture_draw;
    return picture;
}

static bool keep_cells(const Grid *grid, const Job *job, GError **error)
{
    SolvedCell *cells = solutions_add(job->kept, grid->rows, grid->columns, error);
    uint8_t turns[POSES];
    for (size_t pose = 0; pose < POSES; pose++)
        turns[pose] = (uint8_t)turn_of((Pose)pose, &job->request);
    for (size_t i = 0; cells && i < (size_t)grid->rows * grid->columns; i++) {
        const Port port = grid->cells[i];
        const Pose pose = pose_in(grid, port);
        cells[i] = (SolvedCell){.content = port ? (int32_t)(port >> grid->side_bits) : -1,
                                .turn = turns[pose],
                                .is_flipped = pose & FLIPPED};
    }
    return cells != NULL;
}

bool jigsaw_keep(const Grid *grid, const TileSet *tiles, const Job *job, GError **error)
{
    return keep_cells(grid, job, error) &&
           (job->kept->scene || (keep_picture(job->kept, tiles)->grid = grid_copy(grid, error)));
}

bool islands_keep(Islands *islands, const TileSet *tiles, const Job *job, GError **error)
{
    Solutions *solutions = job->kept;
    for (uint32_t i = 0; i < islands->count; i++)
        if (!keep_cells(&islands->grids[i], job, error))
            return false;
    for (Vertex piece = 1; piece <= islands->pieces; piece++)
        if ((bits_has(islands->foreign, piece) &&
             !piece_list_add(&solutions->foreign, piece, error)) ||
            (bits_has(islands->misfits, piece) &&
             !piece_list_add(&solutions->misfits, piece, error)))
            return false;
    solutions->is_partial = !islands->is_whole;
    islands_note(islands, job->monitor);
    keep_picture(solutions, tiles)->islands = *islands;
    *islands = (Islands){0};
    return true;
}
