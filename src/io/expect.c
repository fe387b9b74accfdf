#include "io/expect.h"

#include <inttypes.h>

enum { MAX_TITLE_LINES = 10, TRUSTED_TOKENS = 1 << 21 };

static Text without_zero_fraction(Text text)
{
    /* Not ".000", which may as well mean a thousand. */
    for (size_t zeros = 1; zeros <= 2 && zeros + 1 < text.length; zeros++)
        if (memcmp(text.bytes + text.length - zeros - 1, ".00", zeros + 1) == 0)
            return (Text){text.bytes, text.length - zeros - 1};
    return text;
}

bool parse_integer(Text text, int64_t *value)
{
    const bool is_negative = text_starts_with(text, "-");
    if (is_negative || text_starts_with(text, "+"))
        text = text_after(text, 1);
    text = without_zero_fraction(text);

    int64_t magnitude = 0;
    for (size_t i = 0; i < text.length; i++)
        if (!g_ascii_isdigit(text.bytes[i]) || __builtin_mul_overflow(magnitude, 10, &magnitude) ||
            __builtin_add_overflow(magnitude, text.bytes[i] - '0', &magnitude))
            return false;
    *value = is_negative ? -magnitude : magnitude;
    return text.length > 0;
}

void set_unexpected(const Tokenizer *tokenizer, const Token *token, GError **error,
                    const char *expected, ...)
{
    va_list arguments;
    va_start(arguments, expected);
    g_autofree char *wanted = g_strdup_vprintf(expected, arguments);
    va_end(arguments);
    if (token->text.bytes && !token->text.length)
        fail_at(tokenizer, token->place, error, "found nothing, expected %s", wanted);
    else if (token->text.bytes)
        fail_at(tokenizer, token->place, error, "found '%s', expected %s",
                excerpt(token->text).string, wanted);
    else
        fail_at(tokenizer, token->place, error, "found the end of the input, expected %s", wanted);
}

bool token_in_range(const Tokenizer *tokenizer, const Token *token, Range range, uint32_t *value,
                    GError **error)
{
    int64_t number = 0;
    if (!parse_integer(token->text, &number) || number < range.least || number > range.most)
        return fail_expecting(tokenizer, token, error, "%s, from %" PRIu32 " to %" PRIu32,
                              range.meaning, range.least, range.most);
    *value = (uint32_t)number;
    return true;
}

/* Takes one line off the text. Returns how many numbers it holds, or -1 if it holds anything else.
 */
static int take_line_of_numbers(Text *text)
{
    int numbers = 0;
    bool has_other = false;
    size_t i = 0;
    for (; i < text->length && text->bytes[i] != '\n' && text->bytes[i] != '\r'; i++) {
        if (g_ascii_isdigit(text->bytes[i]))
            numbers += i == 0 || !g_ascii_isdigit(text->bytes[i - 1]);
        else
            has_other |= !is_plain_gap(text->bytes[i]);
    }
    while (i < text->length && is_plain_gap(text->bytes[i]))
        i++;
    *text = text_after(*text, i);
    return has_other ? -1 : numbers;
}

/* A line that opens with a number is a title only if it is no header and the next line is one. */
static bool starts_with_title(Text ahead, size_t header_numbers)
{
    size_t at = 0;
    while (at < ahead.length && at < 2 && strchr("\"+-", ahead.bytes[at]))
        at++;
    if (at == ahead.length || !g_ascii_isdigit(ahead.bytes[at]))
        return at < ahead.length;

    const size_t line_length = strcspn(ahead.bytes, "\r\n#");
    bool has_letter = false;
    for (size_t i = 0; i < line_length; i++)
        has_letter |= g_ascii_isalpha(ahead.bytes[i]);
    take_line_of_numbers(&ahead);
    return has_letter && take_line_of_numbers(&ahead) == (int)header_numbers;
}

static bool skip_title(Tokenizer *tokenizer, const Range *first, size_t count, GError **error)
{
    g_autoptr(GError) no_header = NULL;
    uint64_t title_line = 0;
    for (int lines = 0; lines <= MAX_TITLE_LINES; lines++) {
        Text ahead;
        if (!tokenizer_peek(tokenizer, &ahead, error))
            return false;
        if (!ahead.length && no_header)
            break;
        if (!starts_with_title(ahead, count)) {
            if (no_header)
                watch_note(tokenizer->watch, "%s:%" PRIu64 ": skipped a title above the header",
                           tokenizer->source.name, title_line);
            return true;
        }

        Token word;
        if (!tokenizer_next(tokenizer, &word, error))
            return false;
        if (!no_header) {
            title_line = word.place.line;
            set_unexpected(tokenizer, &word, &no_header, "%s", first->meaning);
        }
        if (!tokenizer_skip_line(tokenizer, error))
            return false;
    }
    g_propagate_error(error, g_steal_pointer(&no_header));
    return false;
}

bool expect_header(Tokenizer *tokenizer, const Range *ranges, size_t count, uint32_t *values,
                   GError **error)
{
    if (!skip_title(tokenizer, ranges, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        Token token;
        if (!tokenizer_next(tokenizer, &token, error) ||
            !token_in_range(tokenizer, &token, ranges[i], &values[i], error))
            return false;
    }
    return true;
}

bool expect_room(Tokenizer *tokenizer, uint64_t count, unsigned tokens_each, const char *item,
                 GError **error)
{
    const uint64_t tokens = count * tokens_each;
    /* A token takes two bytes at least. A pipe's proof must be buffered, so it owes a quarter. */
    const uint64_t proof = tokenizer->source.is_regular_file ? 2 * tokens : tokens / 2;
    bool has_room = true;
    if (tokens > TRUSTED_TOKENS && !source_reaches(&tokenizer->source, proof, &has_room, error))
        return false;
    if (has_room)
        return true;

    Token token;
    uint64_t found = 0;
    do {
        NumberRun run;
        if (!tokenizer_numbers(tokenizer, SIZE_MAX, &run, error) ||
            !tokenizer_next(tokenizer, &token, error))
            return false;
        found += run.count + (token.text.bytes != NULL);
    } while (token.text.bytes);
    return fail_expecting(tokenizer, &token, error, "%s %" PRIu64 " of %" PRIu64, item,
                          found / tokens_each + 1, count);
}

bool expect_end(Tokenizer *tokenizer, uint64_t count, const char *item, GError **error)
{
    Token token;
    if (!tokenizer_next(tokenizer, &token, error))
        return false;
    return !token.text.bytes ||
           fail_expecting(tokenizer, &token, error, "the end of the input after %" PRIu64 " %s%s",
                          count, item, plural(count));
}
