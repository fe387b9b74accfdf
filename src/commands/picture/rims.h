/* The pixels along each side of each tile, and the cost of joining two sides. A side is a port. */
#pragma once

#include "picture/cut.h"

enum { COLOURS = 3, FIRST_SIDE = 1 << TILE_SIDE_BITS, DEEPEST_CHROMA = 4 };

/* A side has a line for each colour, one for each slope towards it, and one for how far each pixel
 * is trusted. */
enum { TRUST_LINE = 2 * COLOURS, RIM_LINES };

/* How to read a file, by how much its compression has spoiled. */
typedef struct {
    float luma, chroma;           /* the variance that noise adds to a slope, in levels of 255 */
    float own_slope, other_slope; /* the share of each that a prediction follows */
    int32_t chroma_depth; /* lines that are averaged, since JPEG smears chroma over a seam */
    float sketch_chroma;  /* its weight against luma, when candidates are picked */
    float sure_lead;      /* over its rivals, that a joint needs to count as more than a tie */
} Noise;

typedef struct {
    Noise noise;
    uint32_t end;        /* past the last side */
    uint32_t lengths[2]; /* of the sides at the top and bottom, and of the others */
    size_t stride;       /* of one colour of one line */
    float *lines;        /* by side; the colours are luma and chroma */
    float (*whitening)[COLOURS][COLOURS]; /* by side; lower triangular */
    float *vagueness; /* by side: what it pays for a spread so wide that anything fits */
} Rims;

bool rims_init(Rims *rims, const Cut *cut, Noise noise, Team *team, GError **error);
void rims_clear(Rims *rims);

/* From left to right, with the side at the top. */
static inline float *rims_line(const Rims *rims, Port side, size_t line)
{
    return rims->lines + ((size_t)side * RIM_LINES + line) * rims->stride;
}

/* How badly each side predicts the other. The order of the two does not matter. */
float rims_cost(const Rims *rims, Port a, Port b);

typedef struct {
    double across, within; /* mean changes of luma: from one side to the other, and just inside */
    double tint;           /* the mean change of chroma from one side to the other */
    double blank;          /* the share of the joint's length with neither */
} Steps;

Steps rims_steps(const Rims *rims, Port a, Port b);
