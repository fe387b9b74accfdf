#include "io/blocks.h"

#include <errno.h>

enum { BLOCKS_PER_THREAD = 4, MAX_BATCH = MAX_TEAM * BLOCKS_PER_THREAD, WORTH_A_THREAD = 1 << 19 };

struct Blocks {
    Source *source;
    size_t block_bytes;
    Team *team;
    Block batch[MAX_BATCH];
    size_t batch_size; /* 0 before the first read; 1 if the caller reads alone */
    size_t next;       /* in the batch */
    bool has_ended;    /* a block was empty, so that nothing more is read */
};

static bool allocate_text(Block *block, size_t bytes, GError **error)
{
    char *padded = array_new(char, SCAN_PADDING + bytes + SCAN_PADDING, error);
    block->text = padded ? padded + SCAN_PADDING : NULL;
    return padded;
}

static bool reserve_scan(Block *block, size_t length, GError **error)
{
    const size_t most_numbers = length / 2 + SCAN_PADDING;
    return array_reserve(&block->scan.values, most_numbers, error) &&
           array_reserve(&block->scan.ends, most_numbers, error);
}

static void fill(Blocks *blocks, Block *block, GError **error)
{
    block->scanned = NULL;
    block->length = 0;
    errno = 0;
    if (!blocks->has_ended &&
        !source_read(blocks->source, block->text, blocks->block_bytes, &block->length, error)) {
        block->length = 0;
        block->trouble = errno ? errno : ENOMEM;
    }
    block->text[block->length] = '\0';
    blocks->has_ended = block->length == 0;
}

void block_scan(Block *block, const char *start)
{
    scan_numbers(start, block->length - (size_t)(start - block->text), &block->scan);
    block->scanned = start;
}

/* The block may begin inside a token, so the tokenizer's next run starts after the first gap. */
static void scan_ahead(Block *block)
{
    const char *start = block->text;
    while (g_ascii_isdigit(*start))
        start++;
    while (is_plain_gap(*start))
        start++;
    block_scan(block, start);
}

/* While one thread reads, the others scan. */
static void read_and_scan(void *data, size_t index)
{
    Blocks *blocks = data;
    team_begin_turn(blocks->team, index);
    fill(blocks, &blocks->batch[index], NULL);
    team_end_turn(blocks->team);
    scan_ahead(&blocks->batch[index]);
}

Blocks *blocks_new(Source *source, size_t block_bytes, Team *team)
{
    Blocks *blocks = g_new0(Blocks, 1);
    blocks->source = source;
    blocks->block_bytes = block_bytes;
    blocks->team = team;
    return blocks;
}

void blocks_free(Blocks *blocks)
{
    for (Block *block = blocks->batch; block < blocks->batch + MAX_BATCH; block++) {
        array_free(block->text ? block->text - SCAN_PADDING : NULL);
        array_free(block->scan.values);
        array_free(block->scan.ends);
    }
    g_free(blocks);
}

/* A pipe is read a block at a time, since the next ones may be long in coming. */
static bool allocate_batch(Blocks *blocks, GError **error)
{
    const Source *source = blocks->source;
    const size_t shares =
        team_shares(blocks->team, source->is_regular_file ? source->size : 0, WORTH_A_THREAD);
    const size_t size = shares > 1 ? shares * BLOCKS_PER_THREAD : 1;
    for (Block *block = blocks->batch; block < blocks->batch + size; block++)
        if ((!block->text && !allocate_text(block, blocks->block_bytes, error)) ||
            (size > 1 && !reserve_scan(block, blocks->block_bytes, error)))
            return false;
    blocks->batch_size = blocks->next = size;
    return true;
}

Block *blocks_next(Blocks *blocks, GError **error)
{
    if (!blocks->batch_size &&
        !(source_begin(blocks->source, error) && allocate_batch(blocks, error)))
        return NULL;
    if (blocks->next == blocks->batch_size) {
        blocks->next = 0;
        if (blocks->batch_size > 1)
            team_run(blocks->team, blocks->batch_size, read_and_scan, blocks);
        else
            fill(blocks, blocks->batch, error);
    }

    Block *block = &blocks->batch[blocks->next];
    if (block->trouble) {
        if (!error || !*error)
            fail_system(error, block->trouble, "read", blocks->source->name);
        return NULL;
    }
    /* Sized by what was read: zeroing a full block's worth takes longer than a small input does. */
    if (!reserve_scan(block, block->length, error))
        return NULL;
    blocks->next++;
    return block;
}
