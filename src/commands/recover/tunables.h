/* The thresholds of `recover`, with their reasons. None of them decides whether a layout is right.
 * The search has its own, and work is counted as it is there. */
#pragma once

enum {
    /* Sharing out the work. */
    GRACE_WORK = 200000,       /* the clock counts only after this, so easy graphs never time out */
    GRACE_WORK_A_VERTEX = 32,  /* an easy graph needs a few looks at each vertex */
    OPTIMISING_WORK = 4000000, /* for all the components of a file together */
    COMPACTING_WORK = 2000000, /* for each smaller box; proving that there is none may never end */
    MOST_DOUBLINGS = 30,       /* of a turn's work, which must not overflow */
    DENSE_FREE_TURN = 4,       /* a dense lattice has so many openings that few turns go unguided */

    /* Recognising the lattice. */
    CENSUS_VERTICES = 500, /* gives shares to a few percent */
    CENSUS_REACH = 400,    /* vertices that the search for an edge's shortest cycle may visit */
    LONGEST_CYCLE = 12,    /* the census stops here, at the longest face of a built-in lattice */
    MISFIT_SHARE = 4,   /* a lattice is plausible if at most one edge in so many contradicts it */
    FRAGMENT = 60,      /* a component up to this size has too few cycles to be sure by */
    FRAGMENT_RATIO = 4, /* it follows a component that is so many times as large */
    HEAD_START = 4,     /* rounds that a lattice gets before a roomier one has its first */
    STENCIL_SAMPLES = 4096, /* vertices that compete to show the stencil */
    STENCIL_CENTRES = 8,    /* those that are tried; a false edge spoils only a few */

    /* Choosing between lattices. */
    DROPPED_EDGE_BITS = 2, /* an edge is likelier lost than false */
    OUTLINED_GRAPH = 256,  /* beyond this, lattices differ by more than an outline can save */
    PRESUMED_BONDS = 10,   /* before any is seen, one bond in about so many is taken to be lost */
    LEAST_USAGE_PERCENT =
        50, /* below this a lattice is only room for the faults of a sparser one */
    LEAST_FORECAST_PERCENT = 38, /* the same with the rim's bonds, which a small graph cannot use */
    RIVAL_ROUNDS = 3,            /* that a lattice gets once another has an answer */
    CLOSE_BITS = 7, /* an explanation stays in play while its odds are above one in a hundred */

    /* Unrolling. */
    QUORUM_SHARE = 4,    /* with up to one bond in so many placed, a false edge may decide a cell */
    OPENING_DRAWS = 4,   /* vertices that compete to be a start */
    KEPT_EDGE_FIT = 7,   /* an opening gains this for a bond, well above what the touch costs */
    PLACED_EDGE_FIT = 2, /* and pays this for any edge, so a dropped one is worse than a touch */
    WEAK_DEGREE = 4,   /* a vertex with half its bonds is weakly held, and one with two always is */
    RECOUNT_SHARE = 8, /* guesses are counted again after growth by one in so many of them */
    UNROLLING_ROUNDS = 3,   /* seeds that are tried before dropped edges count as false */
    SEAM_ROUNDS = 12,       /* the same, while those edges look like a seam */
    REPAIR_ROUNDS = 4,      /* a repair waits this long for a layout that drops nothing */
    OPENINGS = 8,           /* starts that are compared; a false edge spoils only a few */
    OPENING_VERTICES = 300, /* how far each is grown */
    POLISHES = 3,           /* more rounds of lifting and regrowing gain nothing */

    /* Choosing a cell. An *ear* is a path through unplaced vertices that could reach a placed one
     * through free cells. */
    NEIGHBOUR_VOTE = 4,                   /* a placed neighbour is the best evidence */
    SHORT_EAR_VOTE = 2,                   /* a face that could close is half as good */
    LONG_EAR_VOTE = 1,                    /* a longer path fits many cells */
    UNOPPOSED_VOTES = 2 * NEIGHBOUR_VOTE, /* one neighbour alone may be across a false edge */
    LONG_EAR_DEGREE = 6,                  /* with more bonds a cell, long ears fit anywhere */
    WIDE_HOLE_DEGREE = 4,  /* up to here and without triangles, a lost edge leaves a wide hole */
    WIDE_HOLE_STEPS = 2,   /* an ear round such a hole is this much longer than a face */
    EARLESS_TRIANGLES = 2, /* with more on a bond, any ear fits among the first few cells */
    CROWDING_PENALTY = 4,  /* a cell with too few bonds is sure to drop an edge */
    TRIANGLE_PENALTY = 4,  /* for each triangle that an edge and its bond differ by; as telling */
    TOUCH_PENALTY = 2,     /* an unjoined touch may be a lost edge, but outweighs going straight */
    STOPS_A_LOOK = 4,      /* listing so many vertices of ears costs as much as looking at one */
    MOST_EARS = 48,        /* more only say the same again */
    EAR_VERTICES = 96,     /* how far a guess looks for a path back to the placed vertices */

    /* Wraps and false edges. */
    TROUBLED_SHARE = 32,   /* with one edge in so many dropped, a period may be too short to show */
    BALLOTS = 4,           /* periods that are followed up, of those with the most votes */
    RUNNER_UP_RATIO = 2,   /* a period that the winner beats by more is only a part of its seam */
    NARROW_STEPS = 2,      /* a period up to this much longer than a face may pass for one */
    LOST_VERTEX_SHARE = 4, /* tori that lack more than one vertex in so many are too many to list */
    SHORTEST_LADDER = 9,   /* a shorter ring with a few rungs is a flat graph with a false edge */
    LADDER_RAIL_QUARTERS = 7, /* of an edge in the mean cut: a ladder's rails are nearly whole */
    LADDER_GAP_SHARE = 7,     /* so it is longer than its vertices need by at most one in so many */
    SPARSEST_TORUS = 3,       /* a torus with more cells than this for each vertex is invented */
    TINIEST_TORUS = 6, /* up to here a torus is a graph such as K5, which nobody means as one */
    SMALL_TORUS =
        64, /* up to here in the plane seams are too short to vote, and all tori are few */
    SMALL_SOLID_TORUS = 4 * SMALL_TORUS, /* in space as short a seam takes more vertices */
    SHORTEST_SEAM = 2,                   /* one edge alone makes no seam */
    CERTAIN_SEAM = 32,       /* no wrong guess drops so many edges that name one period */
    FACE_SHARE = 3,          /* edges show the faces of a lattice if one in so many lies on one */
    CYCLES_A_FALSE_EDGE = 8, /* edges are "few" if this many sound cycles stand against each */
    CYCLES_A_LONE_EDGE = 3,  /* fewer suffice against the first */

    /* Repairs. Dropping edges makes a tree of any graph. */
    DROPPED_EDGE_SHARE = 3,   /* with more than one edge in so many dropped, it is another graph */
    DROPPED_CYCLE_THIRDS = 2, /* likewise, of its cycles */
    ENDS_AN_OVERFLOW = 4,     /* edges that found a slot must be twice those that found none */

    /* Names. */
    DENSE_NAMES = 1 << 27,   /* numbers below this are their own name index, and need no hashing */
    NAMES_IN_A_SENTENCE = 7, /* a reason stays readable, and the witness has the rest */
    EDGES_IN_A_SENTENCE = 3, /* likewise */
};
