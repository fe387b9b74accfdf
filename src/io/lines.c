/* The tokenizer's view of the input as lines, or as plain bytes. */
#include "io/cursor.h"
#include "io/real.h"

bool tokenizer_head(Tokenizer *tokenizer, Text *head, GError **error)
{
    if (!refill(tokenizer, error))
        return false;
    *head = (Text){tokenizer->cursor, (size_t)(tokenizer->end - tokenizer->cursor)};
    return true;
}

bool tokenizer_take_bytes(Tokenizer *tokenizer, size_t most, Text *bytes, GError **error)
{
    if (!tokenizer_head(tokenizer, bytes, error))
        return false;
    bytes->length = MIN(bytes->length, most);
    tokenizer->cursor += bytes->length;
    return true;
}

bool tokenizer_take_text(Tokenizer *tokenizer, Text *text, GError **error)
{
    tokenizer->has_met_wide = true;
    if (!tokenizer_take_bytes(tokenizer, SIZE_MAX, text, error))
        return false;
    make_valid(tokenizer, text);
    return true;
}

static bool skip_line_breaks(Tokenizer *tokenizer, GError **error)
{
    while (refill(tokenizer, error)) {
        if (!is_line_break(*tokenizer->cursor))
            return true;
        skip_blank(tokenizer);
    }
    return false;
}

/* Moves to the end of the line or of the block. */
static bool take_stretch(Tokenizer *tokenizer, Text *stretch, GError **error)
{
    const char *start = tokenizer->cursor;
    const char *cursor = start;
    uint64_t extra_bytes = 0;
    for (;; cursor++) {
        cursor = skip_ascii(cursor, ' ', '\0', '\0');
        if (is_line_break(*cursor) || is_binary(*cursor))
            break;
        extra_bytes += (*cursor & 0xC0) == 0x80;
        tokenizer->has_met_wide |= (guchar)*cursor >= 0x80;
    }
    tokenizer->cursor = cursor;
    tokenizer->line_offset += extra_bytes;
    *stretch = (Text){start, (size_t)(cursor - start)};
    return cursor == tokenizer->end || is_line_break(*cursor) ||
           tokenizer_refuse_binary(tokenizer, error);
}

bool tokenizer_next_line(Tokenizer *tokenizer, Token *line, GError **error)
{
    if (!skip_line_breaks(tokenizer, error))
        return false;
    *line = (Token){.place = tokenizer_place(tokenizer)};
    if (tokenizer->cursor == tokenizer->end)
        return true;
    if (!take_stretch(tokenizer, &line->text, error))
        return false;
    if (tokenizer->cursor < tokenizer->end) {
        make_valid(tokenizer, &line->text);
        return true;
    }

    GString *spill = g_string_truncate(tokenizer->spill, 0);
    for (Text stretch = line->text; stretch.length;) {
        g_string_append_len(spill, stretch.bytes, (gssize)stretch.length);
        if (spill->len > MAX_TOKEN_LENGTH)
            return fail_at(tokenizer, line->place, error,
                           "found a line that is longer than the limit of %d bytes",
                           MAX_TOKEN_LENGTH);
        if (!refill(tokenizer, error) || !take_stretch(tokenizer, &stretch, error))
            return false;
    }
    line->text = text_in(spill);
    make_valid(tokenizer, &line->text);
    return true;
}

/* Whether the numbers that end at these offsets make a line. The next starts at `*next`. */
static inline bool is_row(const char *text, const uint32_t *ends, size_t columns, char delimiter,
                          const char **next)
{
    bool fits = true;
    for (size_t i = 0; i + 1 < columns; i++) {
        const char *gap = text + ends[i];
        fits &= (delimiter ? *gap == delimiter : (*gap == ' ') | (*gap == '\t')) &
                ((guchar)(gap[1] - '0') < 10);
    }
    const char *end = text + ends[columns - 1];
    *next = end + 1 + (end[0] == '\r' && end[1] == '\n');
    return fits && is_line_break(*end);
}

bool tokenizer_rows(Tokenizer *tokenizer, size_t columns, char delimiter, NumberRun *run,
                    GError **error)
{
    *run = (NumberRun){0};
    if (!skip_line_breaks(tokenizer, error))
        return false;
    const NumberRun whole = tokenizer_look_at_run(tokenizer);
    const char *const text = tokenizer->block->scanned;
    const uint32_t *const ends = tokenizer->run.ends;
    const char *start = tokenizer->cursor;
    const char *last_start = start;
    size_t taken = 0;
    for (const char *next = NULL; taken + columns <= whole.count && (guchar)(*start - '0') < 10 &&
                                  is_row(text, ends + taken, columns, delimiter, &next);
         taken += columns) {
        last_start = start;
        start = next;
    }
    *run = whole;
    run->count = taken;
    if (taken) {
        tokenizer->cursor = text + ends[taken - 1];
        tokenizer->line += taken / columns - 1;
        tokenizer->line_offset = offset_of(tokenizer, last_start);
    }
    return true;
}

static inline Text plain_word_at(const char *start)
{
    const char *end = start;
    while (is_identifier_byte(*end))
        end++;
    return (Text){start, end - start <= LONGEST_PLAIN_WORD ? (size_t)(end - start) : 0};
}

bool tokenizer_plain_word(Tokenizer *tokenizer, Text *word)
{
    while (is_plain_gap(*tokenizer->cursor))
        skip_blank(tokenizer);
    *word = plain_word_at(tokenizer->cursor);
    if (!is_plain_gap(word->bytes[word->length]) || (*word->bytes == '0' && word->length > 1))
        return false;
    tokenizer->cursor += word->length;
    return true;
}

bool tokenizer_word_pair(Tokenizer *tokenizer, char delimiter, const char *unwanted, Text words[2])
{
    while (is_line_break(*tokenizer->cursor))
        skip_blank(tokenizer);
    const char *start = tokenizer->cursor;
    words[0] = plain_word_at(start);
    if (!g_ascii_isalpha(*start) || start[words[0].length] != delimiter)
        return false;
    words[1] = plain_word_at(start + words[0].length + 1);
    const Text line = {start, words[0].length + 1 + words[1].length};
    if (!g_ascii_isalpha(*words[1].bytes) || !is_line_break(start[line.length]) ||
        (unwanted && text_is(line, unwanted)))
        return false;
    tokenizer->cursor += line.length;
    return true;
}

bool tokenizer_real_row(Tokenizer *tokenizer, char delimiter, size_t count, double *reals)
{
    while (is_line_break(*tokenizer->cursor))
        skip_blank(tokenizer);
    const char *at = tokenizer->cursor;
    for (size_t i = 0; i < count; i++) {
        const size_t length =
            parse_plain_real((Text){at, (size_t)(tokenizer->end - at)}, &reals[i]);
        if (!length || (i + 1 < count ? at[length] != delimiter : !is_line_break(at[length])))
            return false;
        at += length + 1;
    }
    tokenizer->cursor = at - 1;
    return true;
}
