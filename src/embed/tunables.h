/* The thresholds of the search, with their reasons. None of them decides whether a
 * layout is right. Work is counted in vertices looked at. */
#pragma once

enum {
    /* The exact search. */
    SEED_SAMPLES = 2048, /* vertices that compete to be placed first */
    SPARSE_WALK = 4,     /* walks of this length see a vertex's faces */
    DENSE_WALK = 2,      /* on a dense lattice shorter ones do */
    PROBE_DEPTH = 5,     /* forced steps that a probe follows, for each bond of a cell beyond two */
    SPARSE_DEGREE = 8,   /* with more bonds a cell, looking ahead costs more than it saves */
    PROBING_CHOICES = 3, /* a probe conflicts with every decision, so there must be few */
    RIVALS = 12,         /* only the latest stalled vertices compete, which keeps to one place */
    URGENCY_SCALE = 1024, /* the most cells of a domain, squared, so no urgency rounds to 0 */
    FIRST_RESTART = 60,   /* dead ends without progress */
    FIRST_FORKS = 12,     /* forks that the distance check passes; it grows with each restart */
    RESTART_GROWTH = 2,   /* both grow by one part in so many, so some run is long enough to end */
    LONG_CHAIN = 64,      /* a longer path without forks is jumped rather than walked */

    /* After the first layout. */
    SMALL_GRAPH = 20,            /* uniqueness is promised up to this many vertices */
    SECOND_LAYOUT_WORK = 500000, /* an easy first layout says little about the cost of a second */
    SECOND_LAYOUT_FACTOR = 3, /* times the first one's work, since a proof costs more than a find */
    FEW_CHOICES = 32,         /* with more, the layout of least cost is out of reach anyway */
    OPTIMISING_WORK_FOR_FEW = 2000000, /* the least cost may be within reach */
    OPTIMISING_WORK_FOR_MANY = 60000,  /* enough to tidy the latest choices */

    /* Sharing out the work. */
    ROUND_WORK = 50000, /* a space's first turn, enough for an easy graph in the right space */
    ROUND_WORK_A_VERTEX = 24, /* propagation looks at each vertex several times */
    LIGHT_DEGREE = 6,   /* with more bonds a cell, looking ahead is most of the work, and counts */
    REASONS_A_LOOK = 4, /* moving so many reasons costs as much as looking at a vertex */
};
