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

/* What should be the digits of an integer. */
static Text magnitude_of(Text text)
{
    return without_zero_fraction(text_after(text, text_has_sign(text)));
}

bool parse_integer(Text text, int64_t *value)
{
    const Text digits = magnitude_of(text);
    int64_t magnitude = 0;
    for (size_t i = 0; i < digits.length; i++)
        if (!g_ascii_isdigit(digits.bytes[i]) ||
            __builtin_mul_overflow(magnitude, 10, &magnitude) ||
            __builtin_add_overflow(magnitude, digits.bytes[i] - '0', &magnitude))
            return false;
    *value = text_starts_with(text, "-") ? -magnitude : magnitude;
    return digits.length > 0;
}

Text plain_integer(Text text, GString *storage)
{
    Text digits = magnitude_of(text);
    if (!text_is_digits(digits))
        return text;
    while (digits.length > 1 && digits.bytes[0] == '0')
        digits = text_after(digits, 1);
    if (text.bytes[0] != '-' || digits.bytes[0] == '0')
        return digits;
    g_string_append_len(g_string_assign(storage, "-"), digits.bytes, (gssize)digits.length);
    return text_in(storage);
}

static bool is_gap(gunichar character)
{
    return is_space_character(character) || character == ',' || character == ';';
}

LineSurvey survey_line(const Tokenizer *tokenizer, Text *ahead)
{
    LineSurvey line = {.is_numeric = true};
    bool is_in_word = false;
    bool is_in_comment = false;
    while (ahead->length && *ahead->bytes != '\n' && *ahead->bytes != '\r') {
        const gunichar character = text_take_character(ahead);
        is_in_comment |= character == '#' && !is_in_word && !tokenizer->hash_is_text;
        const bool was_in_word = is_in_word;
        is_in_word = !is_in_comment && !is_gap(character);
        line.words += is_in_word && !was_in_word;
        if (!is_in_word || character == '"')
            continue;
        line.first_length += line.words == 1;
        line.is_numeric &= character >= '0' && character <= '9';
        line.has_letter |= g_unichar_isalpha(character);
    }
    for (Text rest = *ahead; rest.length && is_gap(text_take_character(&rest));)
        *ahead = rest;
    return line;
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

/* A line that opens with a number is a title only if it is no header and the next line is one. */
static bool starts_with_title(const Tokenizer *tokenizer, Text ahead, size_t header_numbers)
{
    size_t at = 0;
    while (at < ahead.length && at < 2 && strchr("\"+-", ahead.bytes[at]))
        at++;
    if (at == ahead.length || !g_ascii_isdigit(ahead.bytes[at]))
        return at < ahead.length;

    if (!survey_line(tokenizer, &ahead).has_letter)
        return false;
    const LineSurvey next = survey_line(tokenizer, &ahead);
    return next.is_numeric && next.words == header_numbers;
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
        if (!starts_with_title(tokenizer, ahead, count)) {
            if (no_header)
                monitor_note(tokenizer->monitor, "%s:%" PRIu64 ": skipped a title above the header",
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
