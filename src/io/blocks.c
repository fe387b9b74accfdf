#include "io/blocks.h"

#include <errno.h>

enum { BLOCKS_PER_THREAD = 3, MAX_BATCH = MAX_TEAM * BLOCKS_PER_THREAD, WORTH_A_THREAD = 1 << 19 };

struct Blocks {
    Source *source;
    size_t block_bytes;
    Team *team;
    char *storage; /* of all the blocks, so that they share a huge page */
    Block batch[MAX_BATCH];
    size_t batch_size; /* 0 before the first read; 1 if the caller reads alone */
    size_t next;       /* in the batch */
    bool has_ended;    /* a block was empty, so that nothing more is read */
};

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
    array_free(blocks->storage);
    g_free(blocks);
}

/* A pipe is read a block at a time, since the next ones may be long in coming. */
static bool allocate_batch(Blocks *blocks, GError **error)
{
    const Source *source = blocks->source;
    const size_t shares =
        team_shares(blocks->team, source->is_regular_file ? source->size : 0, WORTH_A_THREAD);
    const size_t size = shares > 1 ? shares * BLOCKS_PER_THREAD : 1;
    /* Zeroing a whole block takes longer than a small input does. Decoding at most doubles it. */
    if (source->is_regular_file || source->has_ended)
        blocks->block_bytes = MIN(blocks->block_bytes, 2 * source->size + SCAN_PADDING);
    const size_t text_bytes = (blocks->block_bytes / SCAN_PADDING + 3) * SCAN_PADDING;
    const size_t most_numbers = text_bytes / 2;
    const size_t bytes = text_bytes + 2 * most_numbers * sizeof(uint32_t);
    if (!(blocks->storage = array_allocate(size, bytes, error)))
        return false;
    for (size_t i = 0; i < size; i++) {
        char *start = blocks->storage + i * bytes;
        uint32_t *numbers = (void *)(start + text_bytes);
        blocks->batch[i] = (Block){.text = start + SCAN_PADDING,
                                   .scan = {.values = numbers, .ends = numbers + most_numbers}};
    }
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
        if (error && !*error && block->trouble == ENOMEM)
            set_memory_error(error, blocks->block_bytes);
        else if (error && !*error)
            fail_system(error, block->trouble, "read", blocks->source->name);
        return NULL;
    }
    blocks->next++;
    return block;
}
