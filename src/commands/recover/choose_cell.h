/* Which cell the placed vertices would choose for one that is not, if some edges may be false. */
#pragma once

#include "recover/partial_layout.h"

typedef struct {
    Position position;
    int32_t votes; /* 0 if no cell is free */
    int32_t lead;  /* over the next cell */
} Choice;

/* The one free cell that is next to all the placed neighbours, if there are several and a quorum.
 */
bool find_agreed_cell(const PartialLayout *partial, Vertex vertex, Position *position);

/* `is_thorough` follows long ears too, and breaks ties by what looks most like a whole lattice. */
Choice choose_cell(PartialLayout *partial, Vertex vertex, bool is_thorough);
