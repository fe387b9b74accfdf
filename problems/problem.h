/* The descriptor through which a problem plugs into the program and the library. */
#pragma once

#include "core/grid.h"
#include "io/format.h"
#include "io/tokenizer.h"
#include "io/writer.h"
#include "kit.h"
#include "solutions.h"

typedef enum { GOAL_CONTEST, GOAL_COUNT, GOAL_FIRST, GOAL_ALL } Goal;

/* A piece that is given. Rows and columns count from 1. */
typedef struct {
    uint32_t piece, row, column;
    bool has_turn, is_flipped;
    uint8_t turn; /* in the order in which the input lists the sides */
} Clue;

/* The options beyond the contest; all zero is the contest itself. */
typedef struct {
    Goal goal;
    bool is_outline;
    bool has_repeats, is_signed, is_unframed;
    bool forbids_turns, allows_flips, has_border_inside;
    bool is_partial, shows_turns;
    const char *sides;  /* a permutation of "NWSE", in capitals; NULL for that */
    const char *border; /* NULL for "0" */
    const Clue *clues;
    size_t clue_count;
    Cell size;
    double seconds;
} Request;

/* Which of them a problem takes, besides the goal. */
enum { EXTRA_OUTLINE = 1, EXTRA_REPEATS = 2 };

struct Job {
    Tokenizer *input;
    NumberTable numbers; /* the input, if that is NULL; see gridrec_solve_puzzle() */
    Solutions *kept;     /* unless this is NULL, it takes the answer instead of `output` */
    Writer *output;
    Format format;
    const Monitor *monitor;
    Request request;

    /* Unless this is NULL, a problem that fails with a verdict may write that itself, along with
     * how far it got. It says here that it did. */
    bool *has_shown_verdict;
};

static inline Budget job_budget(const Job *job)
{
    const Goal goal = job->request.goal;
    return budget_new(job->monitor, job->request.seconds,
                      goal == GOAL_CONTEST || goal == GOAL_COUNT
                          ? " before the count was complete; --first looks for just one solution"
                          : "");
}

typedef bool (*WriteGrid)(const Grid *grid, const Job *job, GError **error);

/* These are in answer.c. */
bool job_write_count(const Job *job, const char *count);

/* Separates a solution from the `earlier` ones. Fails if the output has, which ends the stream. */
bool job_begin_solution(const Job *job, uint64_t earlier, GError **error);

/* Meets the goal for a problem whose solutions are one grid's turns, and perhaps mirrors. */
bool job_write_views(const Job *job, const Grid *grid, bool has_mirrors, WriteGrid write,
                     GError **error);

typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const char *description; /* for --help and the man page */
    const char *example;

    /* What the contest prints when there is no solution. If NULL, that is a failure. */
    const char *unsolvable_answer;
    unsigned extras;

    /* Reads, solves, verifies and writes. It writes nothing if it fails, unless it was streaming
     * or shows its verdict; an input without a solution fails with GRIDREC_ERROR_NO_SOLUTION and
     * the reason. */
    bool (*answer)(const Job *job, GError **error);
    const Kit *kit; /* may be NULL; the judge kit then leaves the problem out */
} Problem;

/* Ends with NULL. */
extern const Problem *const PROBLEMS[];
