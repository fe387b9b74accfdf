/* The limits and thresholds of `picture`, with their reasons. Costs are natural logarithms. */
#pragma once

enum {
    MAX_PIXELS = 200000000,
    MAX_TILES = 65536, /* comparing all sides is quadratic */
    MAX_SCANS = 500,   /* of a progressive JPEG, which usually has ten */

    /* Finding the tiles. */
    LEAST_FOUND_TILE = 8, /* smaller ones have too few pixels on a side to match by */
    JPEG_BLOCK = 8,       /* pixels; twice that in chroma */
    SEAM_SAMPLES = 512,   /* pixels that are looked at along each line */

    /* Matching. */
    CANDIDATES = 16,    /* sides that get the full cost; more gain under half a percent */
    FAR_RANK = 10,      /* any other side costs a little more than this one does */
    TURN_SAMPLES = 256, /* sides that vote on whether tiles are turned */
    MERGE_RANKS = 3,    /* candidates that may join two islands */

    /* Filling the frame. */
    LAST_RESORTS = 48,   /* free tiles that are compared for a cell without a candidate */
    FARTHEST_SHIFT = 3,  /* a window is seldom further off, and shifts add up */
    WIDEST_CLEARING = 3, /* cells round a bad joint */
    MENDING_PASSES = 12, /* over all the bad joints; each doubling gains less than half a percent */

    SURE_ISLAND = 10,            /* content that repeats makes smaller islands by chance */
    SURE_ISLAND_AMID_DOUBT = 24, /* and larger ones where most joints are guesses */
    KEPT_BY_CHANCE = 8,          /* a shuffle keeps about two of its joints, at any size */
    MOVED_JOINTS = 4, /* sure ones that a whole picture lacks, if even one tile has moved */
};

/* A seam changes this much more than the lines beside it; lines of a whole photograph reach 1.1. */
static const double SEAM_RATIO = 1.3;
static const double OVER_BLOCKS = 3; /* true seams differ less among themselves */

/* The cost of a joint. */
static const float ERROR_FLOOR = 0.05F; /* keeps blank sides from fitting infinitely well */
static const float ALONG_SHARE = 0.1F;  /* of a change along a side that may show across it too */
static const float VAGUENESS_SHARE = 0.4F; /* in full, it would count a side's smoothness twice */
static const float SKETCH_SLOPE = 0.3F;    /* two sides that each go so far on nearly meet */
static const float FAR_MARGIN = 0.2F;      /* so that every listed partner beats an unlisted one */

static const float UPRIGHT_SHARE = 0.4F; /* of the best partners that face a side; by chance 0.25 */
static const float CLEAN_RINGS = 0.6F;   /* with so many closed, no other noise is tried */
static const float TURNED_RINGS = 0.05F; /* more that turning must close; chance closes a few */

/* Assembly. */
static const float JOINT_BONUS = 0.8F; /* what a joint is worth that merely ties with its rivals */
static const float WORST_LEAD = 1;     /* one bad joint must not outweigh many good ones */
static const float LEAST_MERGE = 0.7F; /* a single joint may trail its rivals only slightly */
static const double HOLE_COST = 0.3;   /* in tiles of the island that a larger frame must gain */

/* Doubt. */
static const float SURE_LEAD_IN_STRIP = 0.4F; /* no ring backs it up */
static const float LEAST_SURE = 0.005F;       /* share of the joints; noise has none */
static const float TWIN_COST = 1e-5F;         /* costs this close come from the same pixels */
static const float MOSTLY_FIRM = 0.4F;        /* share of the joints; photographs have twice that */

/* Changes of luma across joints, against those within the tiles; steps are in levels of 255. */
static const double BROKEN_RATIO = 2, BROKEN_STEP = 8; /* past these, one joint is never sure */
static const float BLANK_STEP = 2.5F;                  /* no eye sees it, and JPEG makes it */
static const double LEAST_BLANK =
    0.25; /* share of the joints' length that explains a lack of sure ones */
