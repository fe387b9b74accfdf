/* A problem's part of the judge kit. Its folder also holds statement.md, reference.c, samples/ and
 * judge.c, which defines NAME_JUDGE and needs only libc. */
#pragma once

#include "base/random.h"
#include "core/cell.h"
#include "driver/command.h"
#include "judge/judge.h"

/* A kind of input. Between `least` and `most`, every size is legal in the contest; both are zero if
 * the generator picks the size. */
typedef struct {
    const char *name, *description;
    int variant; /* for the generator */
    Cell least, most;
    bool is_largest; /* its default size is `most`, not a small one */
} Kind;

#define SIZE(rows, columns)        \
    {                              \
        .at = { rows, columns, 0 } \
    }

/* Inputs that every package holds and the default stress runs: a kind at one size, with the seeds
 * from 0 up to `seeds`. Each is there because some wrong solution passes without it. */
typedef struct {
    const char *kind;
    Cell size;
    uint32_t seeds;
} Series;

static inline Random random_of_seed(uint64_t seed)
{
    return (Random){scramble(seed)};
}

/* A wrong submission: the reference solution with one piece of its text replaced. */
typedef struct {
    const char *name, *lesson;
    const char *right, *wrong;
} Mistake;

/* The lists end with a NULL name, and the first kind is the default. */
struct Kit {
    const char *title, *source;
    const char *seconds;
    unsigned mebibytes;
    const Judge *judge;
    const Mistake *mistakes;
    const Kind *kinds;
    const Series *series;
    bool is_square;

    /* Writes nothing if it fails. */
    bool (*generate)(const Kind *kind, Cell size, uint64_t seed, Writer *output, GError **error);
};
