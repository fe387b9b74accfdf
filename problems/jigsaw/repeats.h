/* The search for an edge-matching puzzle. */
#pragma once

#include "tiles.h"

/* repeats_read.c */
bool tiles_read(TileSet *tiles, const PieceSource *source, GError **error);
void tiles_free(TileSet *tiles);

static inline uint16_t tile_colour(const TileSet *tiles, uint32_t tile, Pose pose,
                                   Direction direction)
{
    return tiles->sides[tile][pose_side(pose, direction)];
}

/* How a tile lies that lay as `pose`, once the table under it is moved as a tile in pose 0 would
 * be to reach `motion`. */
static inline Pose pose_moved(Pose pose, Pose motion)
{
    return (Pose)(pose_side(pose, (Direction)(motion % PIECE_SIDES)) | ((pose ^ motion) & FLIPPED));
}

/* Whether the rules allow a pose to any tile. Those poses form a group. */
static inline bool rules_allow(const TileSet *tiles, Pose pose)
{
    return (tiles->allows_flips || !(pose & FLIPPED)) &&
           (!tiles->forbids_turns || pose % PIECE_SIDES == 0);
}

static inline bool tile_may_take(const TileSet *tiles, uint32_t tile, Pose pose)
{
    return rules_allow(tiles, pose) &&
           (!tiles->clues[tile].poses || tiles->clues[tile].poses >> pose & 1);
}

/* MAX_TILES beyond the border. */
static inline uint32_t neighbour_of(Cell size, uint32_t cell, Direction direction)
{
    const Cell next = cell_step(
        (Cell){.at = {(int32_t)cell / size.column, (int32_t)cell % size.column}}, direction);
    const bool is_inside =
        (uint32_t)next.row < (uint32_t)size.row && (uint32_t)next.column < (uint32_t)size.column;
    return is_inside ? (uint32_t)(next.row * size.column + next.column) : MAX_TILES;
}

enum { SIDE_SETS = 1 << PIECE_SIDES };
enum { DEAD_STATE, OPEN_STATE };

/* A bit for each direction in which a tile shows the border's colour. */
static inline uint8_t straight_sides(const TileSet *tiles, uint32_t tile, Pose pose)
{
    uint32_t sides = 0;
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        sides |= (uint32_t)!tile_colour(tiles, tile, pose, direction) << direction;
    return (uint8_t)sides;
}

/* A kind of tile in one pose. Alike tiles are one kind, unless all solutions are wanted. */
typedef struct {
    uint16_t kind;
    uint16_t wanted_below, wanted_right; /* the colours that its neighbours must show */
    Pose pose;                           /* on the user's board */
    uint8_t straight;                    /* straight_sides(), as the search sees them */
} Move;

/* A fixed tile's move, with the key that it fits. */
typedef struct {
    Move move;
    uint32_t key;
} ClueMove;

/* One board, and the moves that fit each cell, by the colours wanted at its top and left. Short
 * rows meet the row above sooner, and so fail sooner, so a wide board is searched on its side. It
 * starts from the end with the most clues. */
typedef struct {
    const TileSet *tiles;
    Direction quarters;    /* by which the user's board is turned clockwise for the search */
    int32_t rows, columns; /* as it is searched */
    uint32_t cell_count, kind_count;
    uint16_t stock[MAX_TILES];   /* by kind */
    uint16_t kind_of[MAX_TILES]; /* by tile */
    Pose kind_pose[MAX_TILES];   /* in which the tile looks like the first of its kind */
    uint32_t free_side;          /* the colour wanted along the border */
    uint32_t span;
    uint32_t *starts; /* into `moves`, by table_key() */
    Move *moves;

    uint32_t clue_starts[MAX_TILES + 2]; /* into `clue_moves`, by cell */
    ClueMove *clue_moves;
    bool has_clue[MAX_TILES];

    /* What follows from the clues; see repeats_clues.c. */
    uint64_t *wanted; /* by cell: the sets of colours that may be wanted below and to the right; or
                         NULL */
    size_t colour_words;         /* in such a set */
    uint16_t home_of[MAX_TILES]; /* by kind: the user's cell that needs it, or MAX_TILES */

    /* Which moves can still lead to a whole border; see repeats_border.c. */
    uint32_t first_state;
    uint32_t (*next_state)[SIDE_SETS];

    /* To count each solution once and not once for each symmetry of the board, one kind is allowed
     * only some poses. If it is a corner, it must be down by a certain cell. */
    uint32_t symmetry, anchor, anchor_deadline;
    uint8_t anchor_poses;
} MoveTable;

static inline uint32_t table_user_cell(const MoveTable *table, uint32_t cell)
{
    const uint32_t columns = (uint32_t)table->columns;
    const uint32_t index =
        table->quarters % 2
            ? (columns - 1 - cell % columns) * (uint32_t)table->rows + cell / columns
            : cell;
    return table->quarters < 2 ? index : table->cell_count - 1 - index;
}

static inline size_t table_key(const MoveTable *table, uint32_t top, uint32_t left,
                               bool is_last_row, bool is_last_column)
{
    return ((size_t)top * table->span + left) * 4 + 2U * is_last_row + is_last_column;
}

/* What the table may leave out. */
typedef enum {
    TABLE_SHORT_CUTS,    /* solutions that follow from others, and boards that lead to none */
    TABLE_ALL_TURNS,     /* the same, but it keeps the turns and mirror images of the board */
    TABLE_ALL_SOLUTIONS, /* only those boards */
    TABLE_ALL_BOARDS,    /* only the exchange of alike tiles */
} TableScope;

/* repeats_table.c */
bool table_init(MoveTable *table, const TileSet *tiles, Cell size, TableScope scope,
                GError **error);
void table_clear(MoveTable *table);

/* repeats_border.c: fills in the states. Unless it `prunes`, all are open. */
bool table_relax(MoveTable *table, bool prunes, GError **error);

/* repeats_clues.c: fills in what follows from the clues, on a board of the user's size. */
bool table_propagate(MoveTable *table, Cell size, GError **error);

/* repeats_partial.c: whether the tile in a cell obeys the rules, and matches the border and the
 * tiles round it. */
bool lies_well(const TileSet *tiles, const Tiling *tiling, uint32_t cell);

/* Lays the given tiles and whatever else fits, and counts all that lie. False if the given tiles
 * could not be turned to match each other and the border. */
bool tiling_complete(const MoveTable *table, Tiling *tiling, uint32_t *count);

typedef struct {
    Goal goal;
    Budget *budget;

    /* Gets the first solution or, on one thread and in order, each. */
    bool (*found)(const MoveTable *table, const Move *moves, void *data, GError **error);

    /* Gets the longest run of cells that was filled, even if the search fails. */
    void (*reached)(const MoveTable *table, const Move *moves, uint32_t count, void *data);
    void *data;
} SearchOptions;

/* repeats_search.c: counts the table's solutions, up to its symmetry and exchanging alike tiles. */
bool table_search(const MoveTable *table, const SearchOptions *options, uint64_t *count,
                  GError **error);
