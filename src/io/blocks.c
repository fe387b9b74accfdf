#include "io/blocks.h"

#include <errno.h>

enum { RING_BLOCKS = 16, WORTH_A_THREAD = 1 << 20 };

struct Blocks {
    Source *source;
    size_t block_bytes;
    Block ring[RING_BLOCKS];
    bool has_ended;

    GThread *reader; /* NULL if the caller reads for itself */
    GMutex mutex;    /* guards the rest */
    GCond changed;
    size_t filled, handed_out; /* counts of blocks; the last one handed out is still in use */
    bool must_stop;
};

static bool allocate_text(Block *block, size_t bytes, GError **error)
{
    char *padded = array_new(char, SCAN_PADDING + bytes + SCAN_PADDING, error);
    block->text = padded ? padded + SCAN_PADDING : NULL;
    return padded;
}

/* Sized by what was read: zeroing a full block's worth takes longer than solving a small input. */
static bool reserve_scan(Block *block, GError **error)
{
    const size_t most_numbers = block->length / 2 + SCAN_PADDING;
    return array_reserve(&block->scan.values, most_numbers, error) &&
           array_reserve(&block->scan.ends, most_numbers, error);
}

static void fill(Blocks *blocks, Block *block, GError **error)
{
    block->scanned = NULL;
    errno = 0;
    if ((block->text || allocate_text(block, blocks->block_bytes, error)) &&
        source_read(blocks->source, block->text, blocks->block_bytes, &block->length, error) &&
        reserve_scan(block, error)) {
        block->text[block->length] = '\0';
    } else {
        block->length = 0;
        block->trouble = errno ? errno : ENOMEM;
    }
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

static size_t blocks_waiting(const Blocks *blocks)
{
    return blocks->filled - blocks->handed_out;
}

/* Each side wakes the other only when half the ring has changed hands, since a wake-up costs as
 * much as a block does. */
static gpointer read_ahead(gpointer data)
{
    Blocks *blocks = data;
    for (bool goes_on = true; goes_on;) {
        Block *block = &blocks->ring[blocks->filled % RING_BLOCKS];
        /* No GError here: this thread may have no memory at all, and GLib then crashes. */
        fill(blocks, block, NULL);
        goes_on = block->length > 0;
        if (goes_on)
            scan_ahead(block);

        g_mutex_lock(&blocks->mutex);
        blocks->filled++;
        if (!goes_on || blocks_waiting(blocks) == RING_BLOCKS / 2)
            g_cond_signal(&blocks->changed);
        while (goes_on && !blocks->must_stop && blocks_waiting(blocks) == RING_BLOCKS - 1)
            g_cond_wait(&blocks->changed, &blocks->mutex);
        goes_on = goes_on && !blocks->must_stop;
        g_mutex_unlock(&blocks->mutex);
    }
    return NULL;
}

Blocks *blocks_new(Source *source, size_t block_bytes)
{
    Blocks *blocks = g_new0(Blocks, 1);
    blocks->source = source;
    blocks->block_bytes = block_bytes;
    g_mutex_init(&blocks->mutex);
    g_cond_init(&blocks->changed);
    /* Not for pipes: the writer has the other core, and a blocked read could not be stopped. */
    if (source->is_regular_file && source->size >= WORTH_A_THREAD && g_get_num_processors() > 1 &&
        source_begin(source, NULL))
        blocks->reader = g_thread_try_new("gridrec-read", read_ahead, blocks, NULL);
    return blocks;
}

void blocks_free(Blocks *blocks)
{
    if (blocks->reader) {
        g_mutex_lock(&blocks->mutex);
        blocks->must_stop = true;
        g_cond_signal(&blocks->changed);
        g_mutex_unlock(&blocks->mutex);
        g_thread_join(blocks->reader);
    }
    for (Block *block = blocks->ring; block < blocks->ring + RING_BLOCKS; block++) {
        array_free(block->text ? block->text - SCAN_PADDING : NULL);
        array_free(block->scan.values);
        array_free(block->scan.ends);
    }
    g_mutex_clear(&blocks->mutex);
    g_cond_clear(&blocks->changed);
    g_free(blocks);
}

static void await_block(Blocks *blocks)
{
    g_mutex_lock(&blocks->mutex);
    while (blocks_waiting(blocks) == 0)
        g_cond_wait(&blocks->changed, &blocks->mutex);
    blocks->handed_out++;
    if (blocks_waiting(blocks) == RING_BLOCKS / 2)
        g_cond_signal(&blocks->changed);
    g_mutex_unlock(&blocks->mutex);
}

Block *blocks_next(Blocks *blocks, GError **error)
{
    if (!blocks->has_ended && blocks->reader)
        await_block(blocks);
    else if (!blocks->has_ended)
        fill(blocks, blocks->ring, error);

    Block *block = &blocks->ring[blocks->reader ? (blocks->handed_out - 1) % RING_BLOCKS : 0];
    blocks->has_ended = block->length == 0;
    if (!block->trouble)
        return block;
    if (error && *error)
        return NULL;
    if (block->trouble == ENOMEM)
        set_error(error, GRIDREC_ERROR_SYSTEM, "out of memory");
    else
        fail_system(error, block->trouble, "read", blocks->source->name);
    return NULL;
}
