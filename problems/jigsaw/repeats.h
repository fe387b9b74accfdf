/* The search for an edge-matching puzzle. */
#pragma once

#include "tiles.h"

/* repeats_read.c */
bool tiles_read(TileSet *tiles, const Job *job, GError **error);

/* A kind of tile in one turn. Alike tiles are one kind, unless all solutions are wanted. */
typedef struct {
    uint16_t kind;
    uint16_t turn;
    uint16_t wanted_below, wanted_right; /* the colours that its neighbours must show */
} Move;

/* One board, and the moves that fit each cell, by the colours wanted at its top and left. */
typedef struct {
    const TileSet *tiles;
    int32_t rows, columns;
    uint32_t cell_count, kind_count;
    uint16_t stock[MAX_TILES];    /* by kind */
    uint16_t kind_of[MAX_TILES];  /* by tile */
    uint8_t kind_turn[MAX_TILES]; /* the tile's side that is its kind's first */
    uint32_t free_side;           /* the colour wanted along the border */
    uint32_t span;
    uint32_t *starts; /* into `moves`, by table_key() */
    Move *moves;

    /* To count each solution once and not once for each turn of the board, one kind is allowed only
     * some turns. If it is a corner, it must be down by a certain cell. */
    uint32_t symmetry, anchor, anchor_deadline;
} MoveTable;

static inline size_t table_key(const MoveTable *table, uint32_t top, uint32_t left,
                               bool is_last_row, bool is_last_column)
{
    return ((size_t)top * table->span + left) * 4 + 2U * is_last_row + is_last_column;
}

/* repeats_table.c */
bool table_init(MoveTable *table, const TileSet *tiles, Cell size, bool keeps_all, GError **error);
void table_clear(MoveTable *table);

typedef struct {
    Goal goal;
    uint32_t threads;
    Budget *budget;

    /* Gets the first solution or, on one thread and in order, each. */
    bool (*found)(const MoveTable *table, const Move *moves, void *data, GError **error);
    void *data;
} TileQuest;

/* repeats_search.c: counts the table's solutions, up to its symmetry and exchanging alike tiles. */
bool table_search(const MoveTable *table, const TileQuest *quest, uint64_t *count, GError **error);

/* repeats.c */
bool jigsaw_answer_repeats(const Job *job, WriteGrid write, GError **error);
