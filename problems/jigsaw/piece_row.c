/* One line of a file of pieces, as words. */
#include "pieces.h"

void piece_row_add(PieceRow *row, Token word)
{
    GString **kept = &row->words[row->count];
    *kept = *kept ? g_string_truncate(*kept, 0) : g_string_new(NULL);
    g_string_append_len(*kept, word.text.bytes, (gssize)word.text.length);
    row->places[row->count++] = word.place;
}

static void unpack(PieceRow *row)
{
    g_autofree char *word = g_strdup(row->words[0]->str);
    Place place = row->places[0];
    row->count = 0;
    for (Text rest = text_of(word); rest.length; place.column++) {
        const char *letter = rest.bytes;
        text_take_character(&rest);
        piece_row_add(row, (Token){{letter, (size_t)(rest.bytes - letter)}, place});
    }
}

bool piece_row_read(PieceRow *row, Tokenizer *input, GError **error)
{
    row->count = 0;
    for (;;) {
        Token word;
        if (!tokenizer_peek(input, &word.text, error))
            return false;
        if (!word.text.length || (row->count && tokenizer_place(input).line != row->places[0].line))
            break;
        if (!tokenizer_next(input, &word, error))
            return false;
        if (row->count < ROW_WORDS)
            piece_row_add(row, word);
        else
            row->count++;
    }
    row->is_packed = row->count == 1 && g_utf8_strlen(row->words[0]->str, -1) == PIECE_SIDES;
    if (row->is_packed)
        unpack(row);
    return true;
}

void piece_row_clear(PieceRow *row)
{
    for (size_t i = 0; i < ROW_WORDS; i++)
        if (row->words[i])
            g_string_free(g_steal_pointer(&row->words[i]), TRUE);
}
