/* Text to a tree. Python writes NaN, Infinity and integers of any length, which Jansson refuses
 * even where the graph does not need them, so those are respelled first. */
#include "recover/read/json.h"

enum { SAFE_DIGITS = 18 };

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '-' || byte == '+' || byte == '.';
}

/* The string, bare word or single byte that a text starts with. */
static Text first_lexeme(Text text)
{
    size_t length = 1;
    if (text.bytes[0] == '"') {
        while (length < text.length && text.bytes[length] != '"')
            length += text.bytes[length] == '\\' ? 2 : 1;
        length++;
    } else if (is_word_byte(text.bytes[0])) {
        while (length < text.length && is_word_byte(text.bytes[length]))
            length++;
    }
    return (Text){text.bytes, MIN(length, text.length)};
}

/* Stops once `strict` has `most` bytes, and returns how many of the text those stand for. */
static size_t respell(Text text, GString *strict, size_t most)
{
    Text rest = text;
    g_string_truncate(strict, 0);
    while (rest.length && strict->len < most) {
        const Text lexeme = first_lexeme(rest);
        const Text magnitude = text_after(lexeme, lexeme.bytes[0] == '-');
        if (text_is(magnitude, "NaN") || text_is(magnitude, "Infinity"))
            g_string_append(strict, "null");
        else if (magnitude.length > SAFE_DIGITS && text_is_digits(magnitude))
            g_string_append_c(g_string_append_len(g_string_append_c(strict, '"'), lexeme.bytes,
                                                  (gssize)lexeme.length),
                              '"');
        else
            g_string_append_len(strict, lexeme.bytes, (gssize)lexeme.length);
        rest = text_after(rest, lexeme.length);
    }
    const size_t used = text.length - rest.length;
    return strict->len > most ? used - MIN(used, strict->len - most) : used;
}

static Place place_of_last_character(Text text)
{
    Place place = {1, 0};
    for (size_t i = 0; i < text.length; i++) {
        const char byte = text.bytes[i];
        if (byte == '\r' || byte == '\n')
            place = (Place){place.line + (byte == '\r' || !i || text.bytes[i - 1] != '\r'), 0};
        else
            place.column += (byte & 0xC0) != 0x80;
    }
    return (Place){place.line, MAX(place.column, 1)};
}

static json_t *parse(const Tokenizer *input, Text text, bool is_inner, GError **error)
{
    g_autoptr(GString) strict = g_string_sized_new(text.length);
    json_error_t fault;
    respell(text, strict, SIZE_MAX);
    /* Of two equal keys, the second would silently replace the first one's edges. */
    json_t *root =
        json_loadb(strict->str, strict->len, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
    if (root)
        return root;
    if (!fault.text[0] || json_error_code(&fault) == json_error_out_of_memory) {
        set_error(error, GRIDREC_ERROR_SYSTEM, "out of memory");
        return NULL;
    }
    text.length = respell(text, strict, (size_t)fault.position);
    fail_at(input, place_of_last_character(text), error, "found broken JSON%s: %s",
            is_inner ? " within the string that the file holds" : "", fault.text);
    return NULL;
}

/* Blanks it out, so that places stay right. */
static Preamble take_preamble(GString *whole)
{
    g_autoptr(GRegex) regex = g_regex_new(PASTED_LIST, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_regex_match(regex, whole->str, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, NULL, &end))
        return (Preamble){0};
    g_autofree char *count = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    for (char *byte = whole->str; byte < whole->str + end; byte++)
        *byte = g_ascii_isspace(*byte) ? *byte : ' ';
    return (Preamble){(uint32_t)g_ascii_strtoull(count, NULL, 10),
                      text_matches(text_of(name), "edge|link|connection|road")};
}

json_t *load_json(Tokenizer *input, Preamble *preamble, GError **error)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    Text text;
    do {
        if (!tokenizer_take_text(input, &text, error))
            return NULL;
        g_string_append_len(whole, text.bytes, (gssize)text.length);
    } while (text.length);

    *preamble = take_preamble(whole);
    g_autoptr(json_t) root = parse(input, text_in(whole), false, error);
    return json_is_string(root)
               ? parse(input, (Text){json_string_value(root), json_string_length(root)}, true,
                       error)
               : g_steal_pointer(&root);
}
