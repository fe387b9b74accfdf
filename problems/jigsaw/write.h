/* A jigsaw's answers, in every format. */
#pragma once

#include "islands.h"

/* write.c. `tiles` is NULL unless labels repeat. */
bool jigsaw_write(const Grid *grid, const TileSet *tiles, const Job *job, GError **error);

/* `verdict` says why the search for more ended as undecided, or is NULL. */
bool islands_write(const Islands *islands, const TileSet *tiles, const GError *verdict,
                   const Job *job, GError **error);

/* Unless the puzzle is whole, says what became of it. */
void islands_note(const Islands *islands, const Monitor *monitor);

/* The side at the top, counted in the input's order. */
uint32_t turn_of(Pose pose, const Request *request);

/* keep.c: the same for a job that keeps its answer. The second takes the islands over. */
bool jigsaw_keep(const Grid *grid, const TileSet *tiles, const Job *job, GError **error);
bool islands_keep(Islands *islands, const TileSet *tiles, const Job *job, GError **error);

typedef struct {
    const Grid *grids;
    uint32_t count, pieces;
    const char *caption;
    const TileSet *tiles;     /* if not NULL, the labels are shown */
    const uint64_t *labelled; /* if not NULL, these sides are marked where they meet nothing */
    Faulty faulty;
} Scene;

/* draw.c: writes nothing if the picture would be too large. */
bool jigsaw_draw(const Scene *scene, const Job *job, GError **error);

static inline Scene scene_of_islands(const Islands *islands, const TileSet *tiles,
                                     const char *caption)
{
    return (Scene){islands->grids,    islands->count, islands->pieces, caption, tiles,
                   islands->labelled, {{0}}};
}
