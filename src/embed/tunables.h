/* The thresholds of the search and of `recover`, with their reasons. None of them decides whether a
 * layout is right. Work is counted in vertices looked at. */
#pragma once

enum {
    /* The exact search. */
    SEED_SAMPLES = 2048, /* vertices that compete to be placed first */
    PROBE_DEPTH = 5,     /* forced steps that a probe follows, for each bond of a cell beyond two */
    SPARSE_DEGREE = 8,   /* with more bonds a cell, looking ahead costs more than it saves */
    PROBING_CHOICES = 3, /* a probe conflicts with every decision, so there must be few */
    RIVALS = 12,         /* only the latest stalled vertices compete, which keeps to one place */
    FIRST_RESTART = 60,  /* dead ends without progress */
    FIRST_FORKS = 12,    /* forks that the distance check passes; it grows with each restart */
    LONG_CHAIN = 64,     /* a longer path without forks is jumped rather than walked */

    /* After the first layout. */
    SMALL_GRAPH = 20, /* uniqueness is promised up to this many vertices */
    SECOND_LAYOUT_WORK = 500000,
    FEW_CHOICES = 32, /* with more, the layout of least cost is out of reach anyway */
    OPTIMISING_WORK_FOR_FEW = 2000000,
    OPTIMISING_WORK_FOR_MANY = 60000,
    OPTIMISING_WORK = 4000000, /* for all the components of a file together */
    COMPACTING_WORK = 2000000,

    /* Sharing out the work. */
    ROUND_WORK = 50000, /* a space's first turn, enough for an easy graph in the right space */
    ROUND_WORK_A_VERTEX = 24,
    GRACE_WORK = 200000, /* the clock counts only after this, so easy graphs never time out */
    GRACE_WORK_A_VERTEX = 8,

    /* Recognising the lattice. */
    CENSUS_VERTICES = 500, /* gives shares to a few percent */
    CENSUS_REACH = 400,    /* vertices that the search for an edge's shortest cycle may visit */
    MISFIT_SHARE = 4,   /* a lattice is plausible if at most one edge in so many contradicts it */
    STRAY_CORNERS = 4,  /* one false edge in a flat grid can make this many corners of cubes */
    FRAGMENT = 60,      /* a component up to this size has too few cycles to be sure by */
    FRAGMENT_RATIO = 4, /* it follows a component that is so many times as large */
    HEAD_START = 4,     /* rounds that a lattice gets before a roomier one has its first */

    /* Unrolling. */
    OPENING_DRAWS = 4,      /* vertices that compete to be a start */
    RECOUNT_SHARE = 8,      /* guesses are counted again after growth by one in so many of them */
    UNROLLING_ROUNDS = 3,   /* seeds that are tried before dropped edges count as false */
    SEAM_ROUNDS = 12,       /* the same, while those edges look like a seam */
    REPAIR_ROUNDS = 4,      /* a repair waits this long for a layout that drops nothing */
    OPENINGS = 8,           /* starts that are compared; a false edge spoils only a few */
    OPENING_VERTICES = 300, /* how far each is grown */
    POLISHES = 3,           /* more rounds of lifting and regrowing gain nothing */
    MOST_EARS = 48,         /* more only say the same again */
    EAR_VERTICES = 96,      /* how far a guess looks for a path back to the placed vertices */

    /* Wraps and false edges. */
    TROUBLED_SHARE = 32, /* with one edge in so many dropped, a period may be too short to show */
    BALLOTS = 4,         /* periods that are followed up, of those with the most votes */
    SPARSEST_TORUS = 3,  /* a torus with more cells than this for each vertex is invented */
    TINIEST_TORUS = 6,   /* up to here a torus is a graph such as K5, which nobody means as one */
    SMALL_TORUS =
        64, /* up to here in the plane seams are too short to vote, and all tori are few */
    CERTAIN_SEAM = 32,       /* no wrong guess drops so many edges that name one period */
    FACE_SHARE = 3,          /* wraps are looked for if one edge in so many lies on a face */
    CYCLES_A_FALSE_EDGE = 8, /* edges are "few" if this many sound cycles stand against each */
};
