/* Every threshold of `points`, with its reason. Lengths are in steps of the grid, and evidence is
 * a natural logarithm of odds. */
#pragma once

/* Matching a point to a cell. */
#define CLOSE 0.22         /* this near to where three neighbours put it, a point needs no fit */
#define TOLERANCE 0.45     /* any further, and it may belong to the next cell */
#define LEAST_SIGMA 0.03   /* points that are exact elsewhere still stray this far */
#define MOST_SIGMA 0.4     /* a prediction that is less sure tells nothing */
#define CONFIDENT 0.2      /* with less error and sigma together, a match need not wait its turn */
#define UNSEEN_STRAYS 0.02 /* that a patch is taken to have besides those that were seen in it */

#define HEIGHT_WEIGHT 0.5 /* a sheet bends more than it stretches, and height confuses no cells */
#define FURTHEST 0.65     /* for a point that has no other cell to go to */
#define JUT_PRIOR 0.02    /* the chance that a new row has just one point */

#define MOST_CLUTTER 0.1 /* more points that are left over must lie elsewhere */

/* Seeds and trials. */
#define SEED_SIGMA 0.12   /* of a neighbour, as two others predict it */
#define MOST_LEAN 0.7     /* of a seed's longer step along its shorter; triangles have 0.5 */
#define GOOD_SEED 8.0     /* the score of about five neighbours in place */
#define EXACT_SIGMA 0.005 /* a better fit is no more evidence */

/* Gaps. */
#define BRIDGE_SIGMA 0.2      /* a prediction that is less sure could be a whole cell off */
#define BRIDGE_TOLERANCE 0.25 /* a wrong match here would carry a whole patch with it */
#define LONE_PRIOR 0.002      /* the chance that a cell without neighbours has a point */
#define BRIDGE_SKEW 0.15      /* between the steps of two patches of one grid */

/* Choosing the lattice, in units of the cosine between its axes. */
#define RECTANGLE_BONUS                                                                           \
    0.4                      /* less than 0.5, so that a rhombus of exact triangles is triangular \
                              */
#define SQUARE_STRETCH 0.02  /* unequal pitches are ordinary */
#define TRIANGLE_STRETCH 0.3 /* stretched by the root of 3, triangles are squares */

enum {
    WINDOW = 3,          /* cells each way that a fit reads: three rows show a curve */
    MOST_FOUND = 256,    /* more points near one cell are a cloud */
    SEED_NEAREST = 12,   /* neighbours that are searched at first for a seed's directions */
    MOST_NEAREST = 192,  /* allows one pitch to be 90 times the other */
    SEED_DIRECTIONS = 3, /* for each axis; the nearest may be strays, or lost */
    FIRST_SEEDS = 256,
    ALL_SEEDS = 8192, /* up to here every point is tried as a seed, */
    SEED_SHARE = 16,  /* and beyond, one in so many */
    LUCKY_SEEDS = 8,  /* of each batch get a trial whatever their score */
    FIRST_TRIAL = 20, /* points; the size then doubles */
    LAST_TRIAL = 160,
    RIVAL_SEEDS = 6,      /* regrow a patch that left points over */
    RIVAL_POINTS = 30000, /* that they may place in all */
    CLASH_SHARE =
        8, /* of two patches that overlap by one cell in so many, one is no part of the other */
    SURROUNDINGS = 4, /* the area that strays are spread over, for each cell of a patch */
    POLISHES = 5,     /* each can take one more point off the end of a false chain */
    LONGEST_BRIDGE = 32,
    AXES_SAMPLES = 400,
    SPARSEST_BOX = 32, /* cells for each point; in a sparser box, missing cells are not listed */
};
