/* Doubles to and from text: exact, quick, and the same in every locale. */
#pragma once

#include "io/writer.h"

/* Correctly rounded. Also takes Fortran's 1.5D3, and nan and inf. */
bool parse_real(Text text, double *value);

/* The quick half of that, for a finite number at the start of a text. Returns its length, or 0. */
size_t parse_plain_real(Text text, double *value);

/* Fifteen digits if they give the same double back, and else seventeen or eighteen. */
void write_real(Writer *writer, double value);

/* For an estimate. Twelve digits still tell apart the cells of a survey, far from its origin. */
void write_rounded(Writer *writer, double value);
