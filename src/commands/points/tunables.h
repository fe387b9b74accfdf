/* The thresholds of `points`, with their reasons. Lengths are in steps of the grid, and evidence is
 * a natural logarithm of odds. The weights of a fit, the priors of a cost and the limits of a
 * numerical loop stand beside their formulas. */
#pragma once

/* Choosing among explanations. */
#define TIE 2.0           /* costs that differ by less, odds of 7 to 1, decide nothing */
#define PLAIN_ERROR 0.1   /* a grid that fits its model this closely, */
#define PLAIN_FILL 0.4    /* and fills this much of its box, is not in doubt */
#define MOSTLY 0.9        /* of a set: then a large one tries no slower model, and a scan loses */
#define NEAR_LEVERAGE 4.0 /* a surface is trusted just beyond its points, */
#define NEAR_SIGMA 0.15   /* unless jitter leaves it less sure: false cells would hold it askew */
#define EVEN_GAP 0.07     /* this near to a whole number of pitches, a gap counts as that many */
#define LEAST_GAP 0.35    /* between lines, in distances of the closest neighbours */
#define MOST_CUT_WORK 1e8 /* steps that cutting an axis by least squares may take */
#define FIRST_TURN 0.05   /* radians by which neighbours may miss the direction of the lines */
#define CLUSTER_GAP 2.0   /* patches that lie further apart may be separate grids */
#define SOLID_RISE 0.5 /* the sine at which a step leaves the line or the plane of shorter ones */

/* Matching a point to a cell. */
#define CLOSE 0.22         /* this near to where three neighbours put it, a point needs no fit */
#define TOLERANCE 0.45     /* any further, and it may belong to the next cell */
#define LEAST_SIGMA 0.03   /* points that are exact elsewhere still stray this far */
#define MOST_SIGMA 0.4     /* a prediction that is less sure tells nothing */
#define CONFIDENT 0.2      /* with less error and sigma together, a match need not wait its turn */
#define GATE 3.5           /* sigmas within which a surface takes a point */
#define EDGE_PRIOR 0.3     /* the chance that a cell beside a growing patch has a point */
#define UNSEEN_STRAYS 0.02 /* that a patch is taken to have besides those that were seen in it */

#define HEIGHT_WEIGHT 0.5 /* a sheet bends more than it stretches, and height confuses no cells */
#define FURTHEST 0.65     /* for a point that has no other cell to go to */
#define JUT_PRIOR 0.02    /* the chance that a new row has just one point */

#define MOST_CLUTTER 0.1 /* more points that are left over must lie elsewhere */

/* Seeds and trials. */
#define SEED_SIGMA 0.12   /* of a neighbour, as two others predict it */
#define MOST_LEAN 0.7     /* of the longer step along the shorter; triangles have 0.5 */
#define MOST_COSINE 0.8   /* between two steps that seed a surface */
#define EMPTY_GAIN (-0.7) /* half of the cells round a seed may be empty, */
#define EXTRA_GAIN (-1.5) /* but few have a second point */
#define GOOD_SEED 8.0     /* the score of about five neighbours in place */
#define EXACT_SIGMA 0.005 /* a better fit is no more evidence */

/* Gaps. */
#define BRIDGE_SIGMA 0.2      /* a prediction that is less sure could be a whole cell off */
#define BRIDGE_TOLERANCE 0.25 /* a wrong match here would carry a whole patch with it */
#define LONE_PRIOR 0.002      /* the chance that a cell without neighbours has a point */
#define BRIDGE_SKEW 0.15      /* between the steps of two patches of one grid */

/* Choosing the lattice, in units of the cosine between its axes. */
#define RECTANGLE_BONUS 0.4  /* under 0.5, so that a rhombus of exact triangles is triangular */
#define STRAIGHT_SHARE 0.75  /* of the sides; a rectangle may have lost its corners */
#define OBLIQUE_COST 0.435   /* of any shear; then only exact angles beat a rectangular outline */
#define RECTANGLE_MISFIT 4.0 /* so a distortion of a tenth already counts as any shear */
#define UNEQUAL_COST 0.025   /* for a second pitch: ordinary, but it fits by chance at times */
#define FLAT_STRETCH 0.3     /* stretched by the root of 3, triangles are squares */
#define TILT_COST 0.02       /* for the camera's distance, which is fitted */
#define TILT_STRETCH 0.5     /* with that distance free, only a regular board is evidence */
#define FAR_CAMERA 8.0       /* in sides of the board; a tilt costs more the further beyond that */
#define STEEPEST_TILT 4.0    /* what foreshortening may have taken: about 75 degrees */
#define LATTICE_TIE 0.005    /* about what jitter alone makes of a cosine */

#define RECTANGLE_FILL                                                         \
    0.8 /* of its box; then a grid misses every empty cell, at its corners too \
         */

enum {
    FEWEST_POINTS = 4,   /* three only fix a grid */
    SMALLEST_BLOCK = 3,  /* lines each way that make an even patch a grid of its own */
    SMALL_SHEET = 4096,  /* points; a larger set is fitted on a sample, and may skip proposals */
    LARGE_SHEET = 65536, /* beyond this, local growth takes too long to try for a few strays */
    COST_SAMPLES = 2048,
    SMOOTH_CENTRES = 16, /* at which a surface is seeded */
    SEED_PAIRS = 6,      /* of neighbours, at each of them */
    MOST_STALLS = 3,     /* rounds without a gain, each of which looks two lanes further */
    LONE_LINE_SHARE = 4, /* strays may have made a line this many times shorter than the longest */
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
    SOLID_NEAREST = 48, /* neighbours that show layers up to about four steps apart */
    AXES_SAMPLES = 400,
    SPARSEST_BOX = 32, /* cells for each point; in a sparser box, missing cells are not listed */
};
