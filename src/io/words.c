#include "io/words.h"

#include "io/cursor.h"

bool tokenizer_next_word(Tokenizer *tokenizer, Token *word, GError **error)
{
    GString *spill = g_string_truncate(tokenizer->spill, 0);
    *word = (Token){0};
    while (refill(tokenizer, error)) {
        const char *start = tokenizer->cursor;
        Text rest = {start, (size_t)(tokenizer->end - start)};
        if (!spill->len)
            word->place = tokenizer_place(tokenizer);
        if (!rest.length)
            return true;
        const bool is_space = is_space_character(text_take_character(&rest));
        if (is_space && spill->len)
            return true;
        if (is_binary(*start))
            return tokenizer_refuse_binary(tokenizer, error);
        if (is_line_break(*start)) {
            skip_blank(tokenizer);
            continue;
        }
        tokenizer->line_offset += (uint64_t)(rest.bytes - start) - 1;
        tokenizer->cursor = rest.bytes;
        if (!is_space)
            word->text = text_in(g_string_append_len(spill, start, rest.bytes - start));
        if (spill->len > MAX_TOKEN_LENGTH)
            return fail_at(tokenizer, word->place, error,
                           "found a word that is longer than the limit of %d bytes",
                           MAX_TOKEN_LENGTH);
    }
    return false;
}

static bool is_within_crlf(const Tokenizer *tokenizer)
{
    return *tokenizer->cursor == '\n' &&
           offset_of(tokenizer, tokenizer->cursor) == tokenizer->return_offset;
}

bool tokenizer_following_line(Tokenizer *tokenizer, Token *line, GError **error)
{
    const uint64_t current = tokenizer->line;
    if (!tokenizer_skip_line(tokenizer, error))
        return false;
    while (refill(tokenizer, error)) {
        if (!is_line_break(*tokenizer->cursor))
            return tokenizer_next_line(tokenizer, line, error);
        if (tokenizer->line > current && !is_within_crlf(tokenizer)) {
            *line = (Token){text_of(""), tokenizer_place(tokenizer)};
            return true;
        }
        skip_blank(tokenizer);
    }
    return false;
}
