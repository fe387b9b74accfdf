#include "io/row.h"

void row_clear(Row *row)
{
    array_free(row->fields);
    array_free(row->offsets);
    if (row->joined)
        g_string_free(row->joined, TRUE);
    if (row->unquoted)
        g_string_free(row->unquoted, TRUE);
}

bool row_split_words(Row *row, Text text, char comment, GError **error)
{
    for (row->count = 0;;) {
        while (text.length && text.bytes[0] == ' ')
            text = text_after(text, 1);
        if (text.length && !g_ascii_isgraph(text.bytes[0]))
            text = text_after(text, text_leading_space(text));
        if (!text.length || text.bytes[0] == comment)
            return true;
        const Text word = {text.bytes, text_word_length(text)};
        if (!row_add(row, word, word.bytes, error))
            return false;
        text = text_after(text, word.length);
    }
}

bool row_read_words(Row *row, Tokenizer *input, char comment, GError **error)
{
    do {
        if (!tokenizer_next_line(input, &row->line, error) ||
            !row_split_words(row, row->line.text, comment, error))
            return false;
    } while (row->line.text.bytes && row->count == 0);
    return true;
}

Token row_token(const Row *row, size_t index)
{
    if (!row->line.text.bytes)
        return row->line;
    Token token = {index < row->count ? row->fields[index] : text_of(""), row->line.place};
    const size_t offset = index < row->count ? row->offsets[index] : row->line.text.length;
    for (size_t i = 0; i < offset; i++)
        token.place.column += (row->line.text.bytes[i] & 0xC0) != 0x80;
    return token;
}

bool row_number(const Row *row, size_t index, Range range, const Tokenizer *input, uint32_t *value,
                GError **error)
{
    /* The place is worked out only for the message. */
    if (index < row->count &&
        token_in_range(input, &(Token){.text = row->fields[index]}, range, value, NULL))
        return true;
    const Token token = row_token(row, index);
    return token_in_range(input, &token, range, value, error);
}
