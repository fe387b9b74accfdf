/* The descriptor through which a problem plugs into the command line. */
#pragma once

#include "io/format.h"
#include "io/tokenizer.h"
#include "io/writer.h"
#include "kit.h"

typedef struct {
    Tokenizer *input;
    Writer *output;
    Format format;
    const Watch *watch;
} Job;

typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const char *description; /* for --help and the man page */
    const char *example;

    /* What the contest prints when there is no solution. If NULL, that is a failure. */
    const char *unsolvable_answer;

    /* Reads, solves, verifies and writes. It writes nothing if it fails; an input without a
     * solution fails with GRIDREC_ERROR_NO_SOLUTION and the reason. */
    bool (*answer)(const Job *job, GError **error);
    const Kit *kit;
} Problem;

/* Ends with NULL. */
extern const Problem *const PROBLEMS[];
