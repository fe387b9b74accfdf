/* The state of a run of `jigsaw`. */
#pragma once

#include "islands.h"

extern const Command JIGSAW_COMMAND;

typedef struct {
    Solutions solutions;
    Rules rules;

    Puzzle puzzle;  /* until it is solved */
    TileSet *tiles; /* instead, if labels repeat */

    /* Unless their count is 0, they take the place of the solutions, or show how far a run got. */
    Islands islands;
    char *reason; /* that run's verdict, without the advice */
} JigsawState;

/* write.c */
extern const Format JIGSAW_FORMATS[];

/* Unless the puzzle is whole, says what became of it. */
void islands_note(const Islands *islands, const Monitor *monitor);

/* The side at the top, counted in the input's order. */
uint32_t turn_of(Pose pose, const Rules *rules);
