#include "distinct.h"

#include "repeats.h"

static bool keeps_board(const TileSet *tiles, Cell size, Pose motion)
{
    return rules_allow(tiles, motion) && (motion % 2 == 0 || size.row == size.column);
}

uint32_t count_motions(const TileSet *tiles, Cell size)
{
    uint32_t count = 0;
    for (Pose motion = 0; motion < (Pose)POSES; motion++)
        count += keeps_board(tiles, size, motion);
    return count;
}

/* What a side of a cell shows once the board lies like one large tile in the pose `motion`. */
static uint16_t colour_seen(const TileSet *tiles, const Tiling *tiling, Pose motion, uint32_t cell,
                            Direction direction)
{
    const uint32_t row = cell / tiling->columns;
    const uint32_t column = cell % tiling->columns;
    const uint32_t distances[DIRECTIONS] = {[UP] = row,
                                            [LEFT] = column,
                                            [DOWN] = tiling->rows - 1 - row,
                                            [RIGHT] = tiling->columns - 1 - column};
    uint32_t before[DIRECTIONS] = {0};
    for (Direction border = UP; border < DIRECTIONS; border++)
        before[pose_side(motion, border)] = distances[border];
    const uint32_t origin = before[UP] * tiling->columns + before[LEFT];
    return tile_colour(tiles, tiling->pieces[origin] - 1U, tiling->poses[origin],
                       (Direction)pose_side(motion, direction));
}

static bool reads_earlier(const TileSet *tiles, const Tiling *tiling, Pose motion)
{
    for (uint32_t cell = 0; cell < tiling->rows * tiling->columns; cell++) {
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const uint16_t moved = colour_seen(tiles, tiling, motion, cell, direction);
            const uint16_t shown =
                tile_colour(tiles, tiling->pieces[cell] - 1U, tiling->poses[cell], direction);
            if (moved != shown)
                return moved < shown;
        }
    }
    return false;
}

bool is_least_view(const TileSet *tiles, const Tiling *tiling)
{
    const Cell size = {.row = (int32_t)tiling->rows, .column = (int32_t)tiling->columns};
    for (Pose motion = 1; motion < (Pose)POSES; motion++)
        if (keeps_board(tiles, size, motion) && reads_earlier(tiles, tiling, motion))
            return false;
    return true;
}
