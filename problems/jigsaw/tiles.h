/* Edge-matching puzzles, whose labels repeat. Nothing is forced in these, so they are searched. */
#pragma once

#include "puzzle.h"

enum { MAX_TILES = 4096, MAX_COLOURS = 1000 };

/* How a piece lies: the side that is at the top, plus FLIPPED if its sides then run clockwise. */
typedef uint8_t Pose;

enum { FLIPPED = PIECE_SIDES, POSES = 2 * PIECE_SIDES };

/* The side that faces a direction. */
static inline uint32_t pose_side(Pose pose, Direction direction)
{
    return (pose + (pose & FLIPPED ? PIECE_SIDES - direction : direction)) % PIECE_SIDES;
}

/* Labels are renumbered as colours, from 1; 0 is the border's in a framed puzzle. */
typedef struct {
    uint32_t count;
    uint32_t colours;
    uint16_t sides[MAX_TILES][PIECE_SIDES]; /* by Direction, as the tile lies in pose 0 */
    uint16_t mate[MAX_COLOURS + 1];         /* the colour that each one meets */
    char *labels[MAX_COLOURS + 1];   /* as the user wrote them; NULL for a colour on no tile */
    bool is_second[MAX_COLOURS + 1]; /* of two mates, the negative or the one with B of --pair */
    Cell size;                       /* zero if any will do */

    /* The rules. */
    bool is_framed, has_border_inside, forbids_turns, allows_flips;
    bool is_distinct; /* solutions that show the same picture are one */
    struct {
        uint8_t poses; /* a bit for each that it may take; 0 if the tile is not fixed */
        Cell cell;     /* from 0; no two tiles have the same */
    } clues[MAX_TILES];
} TileSet;

static inline bool tiles_have_clues(const TileSet *tiles)
{
    for (uint32_t tile = 0; tile < tiles->count; tile++)
        if (tiles->clues[tile].poses)
            return true;
    return false;
}

/* A board, row by row. */
typedef struct {
    uint32_t rows, columns;
    uint16_t pieces[MAX_TILES]; /* from 1; 0 for a hole */
    Pose poses[MAX_TILES];
} Tiling;

typedef bool (*AddTiling)(const Tiling *tiling, Run *run, GError **error);

/* Meets the run's goal with verified solutions. Unless `fullest` is NULL, the number of tiles need
 * not be that of the cells, and a failure as unsolvable or undecided leaves there the fullest board
 * that was reached. On it, tiles that touch match, but they need not be connected. It holds
 * every given tile; if no board could, it has no rows. */
bool tiles_solve(const TileSet *tiles, Run *run, AddTiling add, Tiling *fullest, GError **error);
