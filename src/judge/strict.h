/* The judge kit's reader. It needs only libc, so that it builds on a judge, and shares nothing with
 * the solvers, so that each tests the other.
 *
 * Read strictly, a file must be right to the byte. Read loosely, any white space will do. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The values are testlib's exit statuses. */
typedef enum { ACCEPTED, WRONG_ANSWER, UNREADABLE, JUDGE_FAULT } Verdict;

enum { MESSAGE_BYTES = 512, STRICT_BUFFER = 1 << 16 };

typedef struct {
    Verdict verdict;
    bool is_system_fault; /* a file could not be read, or memory ran out */
    char message[MESSAGE_BYTES];
} Ruling;

typedef struct {
    FILE *file;
    const char *name;
    bool is_strict;
    Ruling *ruling; /* keeps the first fault */
    long line, column, word_line, word_column;
    size_t next, filled;
    unsigned char buffer[STRICT_BUFFER];
} Strict;

void strict_init(Strict *reader, FILE *file, const char *name, bool is_strict, Ruling *ruling);

/* Skips a UTF-8 byte-order mark. Call it before anything is read. */
void strict_skip_mark(Strict *reader);

/* A number without a sign or a leading zero. `what` names it in a message. */
bool strict_number(Strict *reader, const char *what, long least, long most, long *value);

/* Fails if the word, with its terminator, needs more than `size` bytes. */
bool strict_word(Strict *reader, const char *what, char *word, size_t size);

/* Whether the next word starts with this byte. */
bool strict_sees(Strict *reader, char byte);

/* A space, or a newline if `is_last`. */
bool strict_gap(Strict *reader, bool is_last);
bool strict_end(Strict *reader);

/* Zeroed memory, or NULL and a ruling. */
void *strict_allocate(Strict *reader, size_t count, size_t size);

#ifdef __GNUC__
#define STRICT_PRINTF __attribute__((format(printf, 2, 3)))
#else
#define STRICT_PRINTF
#endif

/* Rules the file wrong, at the last word read or as a whole. */
bool strict_wrong_here(Strict *reader, const char *format, ...) STRICT_PRINTF;
bool strict_wrong(Strict *reader, const char *format, ...) STRICT_PRINTF;
