/* What a problem hands to the library's caller, in place of writing it. */
#pragma once

#include "core/grid.h"

typedef struct Job Job;

typedef struct {
    int32_t content; /* a piece, a crossing or pips; -1 for a hole */
    uint8_t turn, chip;
    bool is_flipped;
} SolvedCell;

typedef struct {
    Vertex *pieces;
    size_t count;
} PieceList;

enum { MAX_FAULTY = 8 };

/* The pieces or crossings that a reason for "no solution" names; the rest are NO_VERTEX. */
typedef struct {
    Vertex vertices[MAX_FAULTY];
} Faulty;

/* Starts as all zero. */
typedef struct {
    Cell *shapes; /* of each solution or island */
    SolvedCell *cells;
    size_t shape_count, cell_count;
    char *count, *classes; /* in decimal, or NULL */
    bool is_partial;
    PieceList foreign, misfits;
    Faulty witness;

    /* What it takes to draw the first solution later, should anyone ask. */
    void *scene;
    GDestroyNotify free_scene;
    bool (*draw)(const void *scene, const Job *job, GError **error);
} Solutions;

void solutions_clear(Solutions *solutions);

/* Appends a rectangle, and returns its cells for the caller to fill. */
SolvedCell *solutions_add(Solutions *solutions, uint32_t rows, uint32_t columns, GError **error);

bool piece_list_add(PieceList *list, Vertex piece, GError **error);
