/* Labels as halves of one picture, such as a head and a tail. Labels are valid UTF-8. */
#pragma once

#include "base/text.h"

typedef enum { BY_ENDS, BY_STARTS, BY_CASE } Marking;

/* How a label tells which half it is. */
typedef struct {
    Marking marking;
    Text marks[2]; /* unless it is by case */
} Halving;

/* Of a valid argument of --pair, which it borrows. Marks are taken to be at the ends. */
Halving halving_of(const char *pair);

/* Which half a label is, 0 or 1; or -1 for neither. */
int half_of(const Halving *halving, const char *label);

/* What a label that is a half has in common with its other half. */
char *stem_of(const Halving *halving, const char *label);

/* How many of the labels, from the first, are halves. */
size_t count_halves(const Halving *halving, const char *const *labels, size_t count);

/* Moves the marks to the starts if more labels pass so; returns count_halves(). */
size_t halving_settle(Halving *halving, const char *const *labels, size_t count);

/* Advice on the option by which these different labels would meet, or NULL if they suggest none. */
char *halves_advice(const char *const *labels, size_t count);
