/* A source cut into blocks. A team reads and scans those of a large file several at a time; they
 * are the same blocks as without it. */
#pragma once

#include "base/team.h"
#include "io/scan.h"
#include "io/source.h"

enum { BLOCK_BYTES = 1 << 16 };

typedef struct {
    char *text;    /* padded for scan_numbers(), and ended by a NUL */
    size_t length; /* 0 at the end of the input */
    Scan scan;
    const char *scanned; /* where `scan` starts, or NULL */
    int trouble;         /* an errno value */
} Block;

typedef struct Blocks Blocks;

/* Borrows the source. Tests pass a small `block_bytes` to put boundaries everywhere. */
Blocks *blocks_new(Source *source, size_t block_bytes, Team *team);
void blocks_free(Blocks *blocks);

/* The next block, valid until the next call. */
Block *blocks_next(Blocks *blocks, GError **error);

/* Makes `block->scan` hold the run of numbers that starts at `start`. */
void block_scan(Block *block, const char *start);
