/* Jigsaw: square pieces with labelled sides go back into their rectangle. */
#pragma once

#include "core/names.h"
#include "core/pairing.h"
#include "core/placement.h"
#include "rules.h"

extern const Kit JIGSAW_KIT;

enum { PIECE_SIDES = 4, PIECE_SIDE_BITS = 2 };

/* The pieces, as a sided graph under construction. */
typedef struct {
    Graph graph;
    Names labels;
    NameBatch *batch; /* labels that have arrived but are not added yet */
    Pairing pairing;
} Puzzle;

static inline Vertex piece_of(Port side)
{
    return side >> PIECE_SIDE_BITS;
}

/* The piece beyond a side, turned to fit; NO_VERTEX if the side is straight. */
static inline Port next_piece(const Graph *pieces, Port top, Direction direction)
{
    const Port met = graph_meets(pieces, port_facing(top, direction));
    return met ? port_at_top(met, opposite(direction)) : NO_VERTEX;
}

/* puzzle.c */
bool puzzle_init(Puzzle *puzzle, size_t pieces, Team *team, GError **error);
bool puzzle_resize(Puzzle *puzzle, uint32_t pieces, GError **error);
void puzzle_clear(Puzzle *puzzle);

/* Label the next sides. `*added` counts up, so on failure it tells which label was at fault. No
 * number is above `most`. */
bool puzzle_add_numbers(Puzzle *puzzle, const uint32_t *numbers, size_t count, uint32_t most,
                        size_t *added, GError **error);
bool puzzle_add_labels(Puzzle *puzzle, NameSource source, size_t *added, GError **error);
bool puzzle_add_batch(Puzzle *puzzle, size_t *added, GError **error);

/* Before the puzzle is solved: adds a copy of each different label. Returns whether a side is
 * straight. */
bool puzzle_list_labels(const Puzzle *puzzle, GPtrArray *labels);

/* Where pieces come from: a text, or else the rows of a table. */
typedef struct {
    const Rules *rules;
    const Monitor *monitor;
    Tokenizer *input;
    NumberTable numbers;
} PieceSource;

/* read.c */
bool jigsaw_read(Puzzle *puzzle, const PieceSource *source, GError **error);

/* solve.c */
Grid *jigsaw_solve(Puzzle *puzzle, const Monitor *monitor, Faulty *faulty, GError **error);

/* Failing to place is no error: `*grid` stays NULL then, and `fault` says where it stopped. */
bool jigsaw_place(Puzzle *puzzle, const Monitor *monitor, Grid **grid, Fault *fault,
                  GError **error);

/* explain.c: always sets the error. `fault` is where the placement stopped, if it ran. */
void jigsaw_explain(const Graph *pieces, Fault fault, const Monitor *monitor, Faulty *faulty,
                    GError **error);
