#include "piece_list.h"

#include "io/expect.h"
#include "puzzle.h"

#include <inttypes.h>

#define OPENERS "([{"
#define CLOSERS ")]}"

static void skip_bytes(PieceList *list, size_t count)
{
    list->place.column += (uint64_t)g_utf8_strlen(list->token->str + list->used, (gssize)count);
    list->used += count;
}

/* Fetches a token unless some of the last is left. `is_quoted` tells that it has lost quotes. */
static bool fetch_token(PieceList *list, GError **error)
{
    list->is_quoted = false;
    while (list->used == list->token->len ||
           g_str_has_prefix(list->token->str + list->used, "//") ||
           (list->token->str[list->used] == '#' && !list->input->hash_is_text)) {
        Text ahead;
        Token token;
        if ((list->used < list->token->len && !tokenizer_skip_line(list->input, error)) ||
            !tokenizer_peek(list->input, &ahead, error))
            return false;
        const bool has_quote = text_starts_with(ahead, "\"");
        if (!tokenizer_next(list->input, &token, error))
            return false;
        g_string_append_len(g_string_truncate(list->token, 0), token.text.bytes,
                            (gssize)token.text.length);
        list->used = 0;
        list->place = token.place;
        list->is_quoted = has_quote && list->token->str[0] != '"';
        if (!token.text.bytes || list->is_quoted)
            break;
    }
    return true;
}

static bool next_item(PieceList *list, GError **error)
{
    if (!fetch_token(list, error))
        return false;
    const char *start = list->token->str + list->used;
    list->kind = !*start                   ? ITEM_END
                 : list->is_quoted         ? ITEM_WORD
                 : strchr(OPENERS, *start) ? ITEM_OPENING
                 : strchr(CLOSERS, *start) ? ITEM_CLOSING
                                           : ITEM_WORD;
    size_t length = list->is_quoted           ? strlen(start)
                    : list->kind == ITEM_WORD ? strcspn(start, OPENERS CLOSERS)
                                              : list->kind != ITEM_END;
    list->item = (Token){{*start ? start : NULL, length}, list->place};
    if (!list->is_quoted && (*start == '"' || *start == '\'')) {
        const char *end = strchr(start + 1, *start);
        if (!end || end == start + 1)
            return fail_expecting(list->input, &list->item, error, "one word between quotes");
        length = (size_t)(end + 1 - start);
        list->item.text = (Text){start + 1, length - 2};
        list->is_quoted = true;
    }
    skip_bytes(list, length);
    return true;
}

static bool has_equals_sign(const PieceList *list)
{
    return list->kind == ITEM_WORD && memchr(list->item.text.bytes, '=', list->item.text.length);
}

bool looks_like_list(Tokenizer *look)
{
    enum { HEADER_WORDS = 2 };
    g_auto(PieceList) list = {.input = look, .token = g_string_new(NULL)};
    size_t words = 0;
    size_t grouped = 0;
    size_t run = 0;    /* words since the last bracket */
    uint64_t line = 0; /* of the last word */
    bool is_open = false;
    bool starts_line = false;
    while (next_item(&list, NULL) && list.kind != ITEM_END) {
        if (list.kind == ITEM_WORD) {
            words = has_equals_sign(&list) && !grouped ? 0 : words + 1;
            line = list.item.place.line;
            run++;
            continue;
        }
        const bool ends_group = is_open && list.kind == ITEM_CLOSING;
        if (ends_group && starts_line && run == PIECE_SIDES)
            return true;
        /* One word in brackets is a label, such as f(1). */
        grouped += ends_group && run > 1 ? run : 0;
        is_open = list.kind == ITEM_OPENING;
        starts_line = list.item.place.line != line;
        run = 0;
    }
    return 2 * grouped > words || (is_open && words <= run + HEADER_WORDS);
}

/* Whether the word names what its brackets hold, as in `array(` or `vec![`. */
static bool is_call(const PieceList *list)
{
    const char next = list->token->str[list->used];
    return list->kind == ITEM_WORD && !list->is_quoted && g_ascii_isalpha(*list->item.text.bytes) &&
           (next == '(' || (next == '[' && list->token->str[list->used - 1] == '!'));
}

/* Moves to the equals sign of `pieces =` or `int pieces[9][4] =`. */
static bool skip_declaration(PieceList *list, GError **error)
{
    g_autofree char *word = g_strndup(list->item.text.bytes, list->item.text.length);
    const Token first = {text_of(word), list->item.place};
    while (!has_equals_sign(list)) {
        if (!next_item(list, error))
            return false;
        if (list->kind == ITEM_END || list->item.place.line != first.place.line)
            return fail_expecting(list->input, &first, error, "a piece in brackets");
    }
    return true;
}

static bool track_bracket(PieceList *list, GError **error)
{
    if (list->kind == ITEM_OPENING) {
        if (list->depth == MAX_LIST_DEPTH)
            return fail_at(list->input, list->item.place, error,
                           "found brackets nested deeper than the limit of %d", MAX_LIST_DEPTH);
        list->closers[list->depth++] = CLOSERS[strchr(OPENERS, *list->item.text.bytes) - OPENERS];
        return true;
    }
    if (!list->depth)
        return fail_expecting(list->input, &list->item, error, "a piece in brackets");
    const char closer = list->closers[--list->depth];
    return (list->kind == ITEM_CLOSING && *list->item.text.bytes == closer) ||
           fail_expecting(list->input, &list->item, error, "'%c'", closer);
}

/* Moves on to the first word after an opening bracket, or to the end. */
static bool find_piece(PieceList *list, GError **error)
{
    for (bool has_opened = false; list->kind != ITEM_END || list->depth;) {
        bool is_well = true;
        if (list->kind != ITEM_WORD)
            is_well = track_bracket(list, error);
        else if (is_call(list))
            is_well = true;
        else if (has_opened)
            return !list->is_flat || fail_expecting(list->input, &list->item, error,
                                                    "no more after a list of several pieces");
        else if (!list->depth && g_ascii_isalpha(*list->item.text.bytes))
            is_well = skip_declaration(list, error);
        else
            return fail_expecting(list->input, &list->item, error, "a piece in brackets");
        has_opened = list->kind == ITEM_OPENING;
        if (!is_well || !next_item(list, error))
            return false;
    }
    return true;
}

bool piece_list_open(PieceList *list, Tokenizer *input, GError **error)
{
    *list = (PieceList){.input = input, .token = g_string_new(NULL)};
    return next_item(list, error) && find_piece(list, error);
}

void piece_list_clear(PieceList *list)
{
    if (list->token)
        g_string_free(g_steal_pointer(&list->token), TRUE);
}

bool piece_list_expect_side(const PieceList *list, GError **error)
{
    return list->kind == ITEM_WORD ||
           fail_expecting(list->input, &list->item, error, "side %" PRIu64 " of piece %" PRIu64,
                          list->sides % PIECE_SIDES + 1, list->sides / PIECE_SIDES + 1);
}

bool piece_list_advance(PieceList *list, GError **error)
{
    if (!next_item(list, error))
        return false;
    if (++list->sides % PIECE_SIDES)
        return true;
    if (list->kind == ITEM_CLOSING)
        return find_piece(list, error);
    list->is_flat |= list->sides == PIECE_SIDES && list->depth == 1;
    return (list->is_flat && list->kind == ITEM_WORD) ||
           fail_expecting(list->input, &list->item, error,
                          "'%c' after the four sides of piece %" PRIu64,
                          list->closers[list->depth - 1], list->sides / PIECE_SIDES);
}
