/* A problem's validator and checker, and the conventions by which contest systems call them. */
#pragma once

#include "strict.h"

typedef struct {
    /* Reads an input; NULL after a ruling. Read strictly, it must also keep the contest's limits
     * and promises. */
    void *(*load)(Strict *input);

    /* Whether the output, up to its end, is a right answer. */
    bool (*accepts)(const void *test, Strict *output);

    void (*release)(void *test);
} Judge;

enum { ICPC_ACCEPTED = 42, ICPC_REJECTED = 43 };

typedef struct {
    FILE *file; /* NULL if it could not be opened */
    const char *name;
    int cause; /* and then errno */
} NamedFile;

/* "-" is standard input. */
NamedFile open_named(const char *path);
void close_named(NamedFile named);

Ruling judge_validate(const Judge *judge, NamedFile input);

/* The judge's own answer may be left out, with NULL for its name. If given, it must be right. */
Ruling judge_check(const Judge *judge, NamedFile input, NamedFile output, NamedFile answer);

/* Such as "wrong answer". */
const char *verdict_name(Verdict verdict);

/* Checks standard input as an ICPC output validator does, and leaves judgemessage.txt in the
 * feedback folder. Returns the exit status. */
int judge_check_icpc(const Judge *judge, const char *input, const char *answer,
                     const char *feedback, Ruling *ruling);
