/* The search's stack of decisions, and how it steps back.
 *
 * A dead end blames the placed vertices that caused it. Taking vertices back in order, a blamed one
 * that was forced hands the blame on to what forced it, until a blamed decision is reached.
 * Decisions that had no part in it are jumped over, so far-apart loose ends do not multiply. */
#pragma once

#include "core/growth.h"
#include "core/symmetry.h"

typedef struct {
    Vertex vertex;
    Options untried;
    bool blames_all;        /* an option failed for no reason that can be named */
    bool is_choice;         /* it had more than one option */
    size_t first_culprit;   /* its blamed vertices run from here to the next decision's */
    SymmetrySet symmetries; /* of the vertices placed before it */
} Decision;

typedef struct {
    Growth growth;
    const Symmetries *symmetries;
    SymmetrySet unbroken; /* those that leave every placed vertex in its cell */
    Decision *decisions;
    size_t depth, choices;
    Vertex *culprits;
    size_t culprit_count;
    bool blames_all;

    bool remembers;     /* vertices that were jumped over try their old cell first */
    uint32_t unchanged; /* the trail's length at its shortest, since the caller last set this */
    uint32_t costed;    /* `cost` covers the trail up to here; UINT32_MAX if it is not kept */
    int64_t cost;

} Stack;

void stack_clear(Stack *stack);

/* Places a vertex in the first of some options. The blamed vertices are why it has no others. */
bool stack_decide(Stack *stack, Vertex vertex, Options options, GError **error);

/* Goes back to the last blamed decision that has an option left, and takes that. If there is none,
 * `*goes_on` is false. */
bool stack_backjump(Stack *stack, bool *goes_on, GError **error);

/* Takes back everything placed after the first `count` vertices. */
void stack_rewind(Stack *stack, uint32_t count);
