#include "io/cursor.h"

#include <inttypes.h>

void tokenizer_init(Tokenizer *tokenizer, Source source, size_t block_bytes, const Monitor *monitor)
{
    *tokenizer = (Tokenizer){.source = source, .monitor = monitor, .line = 1};
    tokenizer->cursor = tokenizer->end = "";
    tokenizer->return_offset = UINT64_MAX;
    tokenizer->blocks = blocks_new(&tokenizer->source, block_bytes, monitor->team);
    tokenizer->spill = g_string_new(NULL);
}

void tokenizer_clear(Tokenizer *tokenizer)
{
    g_clear_pointer(&tokenizer->blocks, blocks_free);
    source_clear(&tokenizer->source);
    if (tokenizer->spill)
        g_string_free(g_steal_pointer(&tokenizer->spill), TRUE);
    g_clear_pointer(&tokenizer->valid, g_free);
}

Place tokenizer_place(const Tokenizer *tokenizer)
{
    return (Place){tokenizer->line,
                   offset_of(tokenizer, tokenizer->cursor) - tokenizer->line_offset + 1};
}

void tokenizer_locate_error(const Tokenizer *tokenizer, Place place, GError **error)
{
    if (tokenizer && error && *error && (*error)->code != GRIDREC_ERROR_SYSTEM)
        g_prefix_error(error, "%s:%" PRIu64 ":%" PRIu64 ": ", tokenizer->source.name, place.line,
                       place.column);
}

bool tokenizer_next_block(Tokenizer *tokenizer, GError **error)
{
    Block *block = blocks_next(tokenizer->blocks, error);
    if (!block)
        return false;
    tokenizer->block = block;
    tokenizer->cursor = block->text;
    tokenizer->end = block->text + block->length;
    tokenizer->end_offset += block->length;
    const uint64_t total = tokenizer->source.is_regular_file ? tokenizer->source.size : 0;
    return monitor_report(tokenizer->monitor, "reading", tokenizer->end_offset, total, error);
}

/* Steps over the wide character at the cursor if it is a space, or if it is none, as wanted. */
static bool skip_wide_character(Tokenizer *tokenizer, bool wants_space)
{
    Text rest = {tokenizer->cursor, (size_t)(tokenizer->end - tokenizer->cursor)};
    if (is_space_character(text_take_character(&rest)) != wants_space)
        return false;
    tokenizer->line_offset += (uint64_t)(rest.bytes - tokenizer->cursor) - 1;
    tokenizer->cursor = rest.bytes;
    tokenizer->has_met_wide = true;
    return true;
}

bool tokenizer_refuse_binary(const Tokenizer *tokenizer, GError **error)
{
    static const struct {
        const char *signature, *advice;
    } known[] = {
        {"\x1F\x8B", "; this is a gzip file, so unpack it first"},
        {"PK\x03\x04", "; this is a zip file or a spreadsheet, so unpack it or save it as CSV"},
    };
    const Text block = {tokenizer->block->text, tokenizer->block->length};
    const char *advice =
        !*tokenizer->cursor && tokenizer_place(tokenizer).column <= 2 && tokenizer->line == 1
            ? "; if this is UTF-16, give --encoding UTF-16LE or UTF-16BE"
            : "";
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (tokenizer->end_offset == block.length && text_starts_with(block, known[i].signature))
            advice = known[i].advice;
    return fail_at(tokenizer, tokenizer_place(tokenizer), error,
                   "found binary data (byte 0x%02X), expected text%s", (guchar)*tokenizer->cursor,
                   advice);
}

bool tokenizer_check_bytes(const Tokenizer *tokenizer, Token name, GError **error)
{
    return tokenizer->source.is_lenient ||
           !g_strstr_len(name.text.bytes, (gssize)name.text.length, "\uFFFD") ||
           fail_at(name.place.line ? tokenizer : NULL, name.place, error,
                   "found '%s', which is not valid %s; state the file's with --encoding, such as "
                   "windows-1252",
                   excerpt(name.text).string,
                   tokenizer->source.decoder ? "in the stated encoding" : "in the encoding UTF-8");
}

bool tokenizer_skip_line(Tokenizer *tokenizer, GError **error)
{
    while (refill(tokenizer, error)) {
        if (tokenizer->cursor == tokenizer->end || is_line_break(*tokenizer->cursor))
            return true;
        if (is_binary(*tokenizer->cursor))
            return tokenizer_refuse_binary(tokenizer, error);
        tokenizer->line_offset += (*tokenizer->cursor++ & 0xC0) == 0x80;
    }
    return false;
}

static bool skip_gaps(Tokenizer *tokenizer, GError **error)
{
    while (refill(tokenizer, error)) {
        const char byte = *tokenizer->cursor;
        const bool is_comment = byte == '#' && !tokenizer->hash_is_text;
        if (is_blank(byte))
            skip_blank(tokenizer);
        else if (is_comment && !tokenizer_skip_line(tokenizer, error))
            return false;
        else if (!is_comment && ((guchar)byte < 0x80 || !skip_wide_character(tokenizer, true)))
            return true;
    }
    return false;
}

/* Moves the cursor to the end of the word or of the block. */
static inline void skip_word(Tokenizer *tokenizer)
{
    do {
        tokenizer->cursor = skip_ascii(tokenizer->cursor, '!', ',', ';');
    } while ((guchar)*tokenizer->cursor >= 0x80 && skip_wide_character(tokenizer, false));
}

/* Gathers a word that touches the end of its block, and may go on in the next ones. */
static bool spill_word(Tokenizer *tokenizer, Token *token, GError **error)
{
    GString *spill = g_string_truncate(tokenizer->spill, 0);
    g_string_append_len(spill, token->text.bytes, (gssize)token->text.length);
    do {
        if (spill->len > MAX_TOKEN_LENGTH)
            return fail_at(tokenizer, token->place, error,
                           "found a word that is longer than the limit of %d bytes",
                           MAX_TOKEN_LENGTH);
        if (!tokenizer_next_block(tokenizer, error))
            return false;
        skip_word(tokenizer);
        const char *start = tokenizer->block->text;
        g_string_append_len(spill, start, tokenizer->cursor - start);
    } while (tokenizer->cursor == tokenizer->end && tokenizer->block->length);
    token->text = text_in(spill);
    return true;
}

static Text unquoted(Text text)
{
    const bool is_quoted =
        text.length > 2 && text.bytes[0] == '"' && text.bytes[text.length - 1] == '"';
    return is_quoted ? (Text){text.bytes + 1, text.length - 2} : text;
}

bool tokenizer_next(Tokenizer *tokenizer, Token *token, GError **error)
{
    /* Mostly one blank leads to a word. */
    if (is_plain_gap(*tokenizer->cursor))
        skip_blank(tokenizer);
    if (!g_ascii_isalnum(*tokenizer->cursor) && !skip_gaps(tokenizer, error))
        return false;
    *token = (Token){.place = tokenizer_place(tokenizer)};
    if (tokenizer->cursor == tokenizer->end)
        return true;

    const char *start = tokenizer->cursor;
    skip_word(tokenizer);
    token->text = (Text){start, (size_t)(tokenizer->cursor - start)};
    if (tokenizer->cursor == tokenizer->end && !spill_word(tokenizer, token, error))
        return false;
    if (tokenizer->cursor < tokenizer->end && is_binary(*tokenizer->cursor))
        return tokenizer_refuse_binary(tokenizer, error);
    if (*token->text.bytes == '"')
        token->text = unquoted(token->text);
    make_valid(tokenizer, &token->text);
    return !tokenizer->has_replaced || tokenizer_check_bytes(tokenizer, *token, error);
}

bool tokenizer_peek(Tokenizer *tokenizer, Text *ahead, GError **error)
{
    if (!skip_gaps(tokenizer, error))
        return false;
    *ahead = (Text){tokenizer->cursor, (size_t)(tokenizer->end - tokenizer->cursor)};
    return true;
}

static const char *start_of_line(const char *byte)
{
    while (!is_line_break(byte[-1]))
        byte--;
    return byte;
}

/* If the cursor is within the block's scan, the end of the next number there; else NULL. */
static const uint32_t *resume_scan(const Tokenizer *tokenizer)
{
    const Block *block = tokenizer->block;
    if (!block->scanned || block->scan.count == 0 ||
        tokenizer->cursor >= block->scanned + block->scan.ends[block->scan.count - 1])
        return NULL;
    const uint32_t *end = block->scan.ends;
    for (size_t span = block->scan.count; span > 1; span -= span / 2)
        if (block->scanned + end[span / 2 - 1] <= tokenizer->cursor)
            end += span / 2;
    return end;
}

NumberRun tokenizer_look_at_run(Tokenizer *tokenizer)
{
    Block *block = tokenizer->block;
    const char *start = tokenizer->cursor;
    /* A block that was scanned ahead may start with a whole number, which its scan leaves out. */
    if (!g_ascii_isdigit(*start) || (block->scanned && start < block->scanned))
        return (NumberRun){0};

    const uint32_t *ends = resume_scan(tokenizer);
    if (!ends) {
        block_scan(block, start);
        ends = block->scan.ends;
    }
    const size_t skipped = (size_t)(ends - block->scan.ends);
    tokenizer->run = (RunStart){start, ends, tokenizer_place(tokenizer)};
    return (NumberRun){block->scan.values + skipped, block->scan.count - skipped, block->scan.least,
                       block->scan.most};
}

bool tokenizer_numbers(Tokenizer *tokenizer, size_t most, NumberRun *run, GError **error)
{
    *run = (NumberRun){0};
    if (!skip_gaps(tokenizer, error))
        return false;
    const NumberRun whole = tokenizer_look_at_run(tokenizer);
    *run = whole;
    run->count = MIN(most, whole.count);
    if (run->count == 0)
        return true;

    const Block *block = tokenizer->block;
    const char *start = tokenizer->cursor;
    tokenizer->cursor = block->scanned + tokenizer->run.ends[run->count - 1];
    /* The scan has counted all its breaks, so count whichever is shorter: the run or the rest. */
    const size_t breaks =
        run->count == whole.count && 2 * run->count > block->scan.count
            ? block->scan.line_breaks -
                  count_line_breaks(block->scanned, (size_t)(start - block->scanned))
            : count_line_breaks(start, (size_t)(tokenizer->cursor - start));
    tokenizer->line += breaks;
    if (breaks)
        tokenizer->line_offset = offset_of(tokenizer, start_of_line(tokenizer->cursor));
    return true;
}

Token tokenizer_token_in_run(const Tokenizer *tokenizer, size_t index)
{
    const char *run = tokenizer->run.text;
    const char *end = tokenizer->block->scanned + tokenizer->run.ends[index];
    const char *start = end;
    while (start > run && g_ascii_isdigit(start[-1]))
        start--;

    Place place = tokenizer->run.place;
    const size_t breaks = count_line_breaks(run, (size_t)(start - run));
    place.line += breaks;
    place.column = breaks ? (uint64_t)(start - start_of_line(start)) + 1
                          : place.column + (uint64_t)(start - run);
    return (Token){{start, (size_t)(end - start)}, place};
}
