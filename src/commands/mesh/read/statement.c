#include "mesh/read/statement.h"

#include "io/real.h"

bool statement_split(Row *row, Text text, GError **error)
{
    const char *hash = text.length ? memchr(text.bytes, '#', text.length) : NULL;
    if (!row_split_words(row, hash ? (Text){text.bytes, (size_t)(hash - text.bytes)} : text, '%',
                         error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < row->count && !text_starts_with(row->fields[i], "//"); i++) {
        Text word = row->fields[i];
        word.length -= word.bytes[word.length - 1] == ',' || word.bytes[word.length - 1] == ';';
        row->fields[kept] = word;
        row->offsets[kept] = row->offsets[i];
        kept += word.length > 0;
    }
    row->count = kept;
    return true;
}

bool statement_read(Row *row, Tokenizer *input, GError **error)
{
    do {
        if (!tokenizer_next_line(input, &row->line, error) ||
            !statement_split(row, row->line.text, error))
            return false;
    } while (row->line.text.bytes && row->count == 0);
    return true;
}

bool statement_real(const Row *row, size_t index, const Tokenizer *input, double *value,
                    GError **error)
{
    if (index < row->count && parse_real(row->fields[index], value))
        return true;
    const Token token = row_token(row, index);
    return fail_expecting(input, &token, error, "a coordinate, such as -1.5 or 2e-3");
}
