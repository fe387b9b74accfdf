/* The options of `jigsaw` beyond the contest; all zero is the contest itself. */
#pragma once

#include "solutions.h"

#define CONTEST_SIDES "NWSE"
#define UNFRAMED_ADVICE "--unframed needs no straight border"

/* A piece that is given. Rows and columns count from 1. */
typedef struct {
    uint32_t piece, row, column;
    bool has_turn, is_flipped;
    uint8_t turn; /* in the order in which the input lists the sides */
    const char *spelling;
} Clue;

typedef struct {
    Clue *items;
    size_t count;
} Clues;

typedef struct {
    bool has_repeats, is_signed, is_unframed;
    bool forbids_turns, allows_flips, has_border_inside;
    bool is_partial, shows_turns, is_distinct;
    const char *sides;  /* a permutation of CONTEST_SIDES; NULL for that */
    const char *border; /* NULL for "0" */
    const char *pair;   /* "A:B", "case" or NULL */
    Clues clues;
    Cell size;
} Rules;

extern const Option RULE_OPTIONS[];

/* Once the options are set: draws what they imply, and refuses those that clash. */
bool rules_settle(Rules *rules, Goal goal, GError **error);
void rules_clear(Rules *rules);

static inline const char *sides_of(const Rules *rules)
{
    return rules->sides ? rules->sides : CONTEST_SIDES;
}

/* Where a piece's side lies, from its place in the file's order. */
static inline Direction listed_direction(const Rules *rules, size_t index)
{
    return (Direction)(strchr(CONTEST_SIDES, sides_of(rules)[index]) - CONTEST_SIDES);
}

/* The number of pieces that --size demands, or 0. */
static inline uint64_t pieces_demanded(const Rules *rules)
{
    return rules->is_partial ? 0 : (uint64_t)rules->size.row * (uint64_t)rules->size.column;
}
