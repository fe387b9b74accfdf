/* Moving through the text byte by byte; private to the tokenizer's two files. */
#pragma once

#include "io/tokenizer.h"

bool tokenizer_next_block(Tokenizer *tokenizer, GError **error);

/* The plain numbers from the cursor on, which stays where it is. Sets `tokenizer->run`. */
NumberRun tokenizer_look_at_run(Tokenizer *tokenizer);

/* Fails at the cursor. */
bool tokenizer_refuse_binary(const Tokenizer *tokenizer, GError **error);

static inline uint64_t offset_of(const Tokenizer *tokenizer, const char *byte)
{
    return tokenizer->end_offset - (uint64_t)(tokenizer->end - byte);
}

/* Afterwards the cursor is at the block's end only if the input has ended. */
static inline bool refill(Tokenizer *tokenizer, GError **error)
{
    return tokenizer->cursor < tokenizer->end || tokenizer_next_block(tokenizer, error);
}

static inline void make_valid(Tokenizer *tokenizer, Text *text)
{
    if (G_UNLIKELY(tokenizer->has_met_wide) &&
        !g_utf8_validate_len(text->bytes, text->length, NULL)) {
        g_free(tokenizer->valid);
        *text = text_of(tokenizer->valid = g_utf8_make_valid(text->bytes, (gssize)text->length));
        tokenizer->has_replaced = true;
    }
    tokenizer->has_met_wide = false;
}

/* Skips printable ASCII from `least` up, eight bytes at a time, but stops at `stop` and `other`. A
 * block ends with a NUL and padding. A borrow may flag a byte wrongly, but only after a right one.
 */
static inline const char *skip_ascii(const char *cursor, char least, char stop, char other)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    for (;; cursor += sizeof ones) {
        uint64_t bytes = 0;
        memcpy(&bytes, cursor, sizeof bytes);
        bytes = GUINT64_FROM_LE(bytes);
        const uint64_t flags =
            (bytes | (bytes + ones) | (bytes - ones * (guchar)least) |
             ((bytes ^ ones * (guchar)stop) - ones) | ((bytes ^ ones * (guchar)other) - ones)) &
            ones << 7;
        if (flags)
            return cursor + __builtin_ctzll(flags) / 8;
    }
}

static inline bool is_line_break(char byte)
{
    return byte == '\n' || byte == '\r';
}

static inline bool is_blank(char byte)
{
    return is_plain_gap(byte) || byte == '\f' || byte == '\v' || byte == DOS_END_OF_FILE;
}

static inline bool is_binary(char byte)
{
    return ((guchar)byte < ' ' || byte == 0x7F) && !is_blank(byte);
}

static inline void skip_blank(Tokenizer *tokenizer)
{
    const char byte = *tokenizer->cursor++;
    if (!is_line_break(byte))
        return;
    const uint64_t offset = offset_of(tokenizer, tokenizer->cursor);
    tokenizer->line += byte == '\r' || offset - 1 != tokenizer->return_offset;
    tokenizer->line_offset = offset;
    if (byte == '\r')
        tokenizer->return_offset = offset;
}
