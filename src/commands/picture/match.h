/* Each side's best partners with their costs: all that the assembly knows of the pixels. */
#pragma once

#include "picture/rims.h"

typedef enum { TURNS_UNKNOWN, TURNS_ALLOWED, TURNS_FORBIDDEN } TurnRule;

typedef struct {
    Port sides[CANDIDATES]; /* the cheapest first; NO_VERTEX after the last */
    float costs[CANDIDATES];
    float far; /* what any other side is taken to cost */
} Partners;

typedef struct {
    Rims rims;
    uint32_t tiles;
    bool turns;
    Partners *partners; /* by side */
} Matches;

bool matches_init(Matches *matches, const Cut *cut, TurnRule rule, Budget *budget, GError **error);
void matches_clear(Matches *matches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matches, matches_clear)

typedef struct {
    float lead; /* over the mean of the two sides' best rivals; below 0 if it trails them */
    float gain; /* over two sides that have nothing to do with each other; at least 0 */
} Joint;

Joint matches_joint(const Matches *matches, Port a, Port b);

/* Whether either side has another partner that fits exactly as well, as where content repeats. */
bool matches_tie(const Matches *matches, Port a, Port b);

/* What a joint adds to the case for a placement. Two fair joints say more than one good one. */
static inline float joint_evidence(Joint joint)
{
    return JOINT_BONUS + (joint.gain > 0 ? MAX(joint.lead, -WORST_LEAD) : -WORST_LEAD);
}

/* Between two tiles, by their ports at the top, of which the second lies in that direction. */
static inline Joint matches_between(const Matches *matches, Port top, Direction direction,
                                    Port other)
{
    return matches_joint(matches, port_facing(top, direction),
                         port_facing(other, opposite(direction)));
}
