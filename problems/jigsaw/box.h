/* A box of generated pieces is described by which side meets which, without being built, so that
 * any size streams in under a byte a piece. */
#pragma once

#include "puzzle.h"

typedef enum {
    WHOLE,
    CYLINDER,
    TORUS,
    TWO_PUZZLES,
    PUZZLE_AND_TORUS,
    STRAIGHT_INSIDE,
    LABEL_ON_BORDER,
    CROSSED,
    HOLE,
    L_SHAPE,
    MIRRORED,
    CONE,
    DOUBLE_COVER,
    STAIRCASE,
    /* From here on the seed counts through the places where the fault can lie. */
    EACH_CORNER,
    BORDER_PAIR,
    BORDER_ENDS,
    BORDER_ACROSS,
    BUMP,
    CUT_SEAM,
    CROSSED_SEAMS,
    FLIPPED_PIECE,
    MISSING_PIECE,
    LOOSE_PIECE,
    LEFTOVERS,
    FOLDED,
} Variant;

enum { NONE = -1, MOST_CHANGES = 8, MOST_LEFTOVERS = 4 };

/* Sides are numbered 4 * piece + direction, and the pieces sheet by sheet and row by row. */
typedef struct {
    Variant variant;
    int32_t rows, columns, sheets;
    int32_t spares;                   /* pieces after the sheets, in a ring if there are several */
    int32_t first_corner;             /* the one listed first, or NONE for any */
    int32_t removed, flipped;         /* pieces */
    int32_t changes[MOST_CHANGES][2]; /* a side, and what it meets instead */
    size_t change_count;
} Box;

/* `place` matters only to the variants that count through places. */
void box_damage(Box *box, uint64_t place, Random *random);

/* The side that carries the same label, or NONE for a straight one. */
int32_t box_met_by(const Box *box, int32_t side);
