/* Users' text, which may hold any bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Borrowed bytes, with no terminator. */
typedef struct {
    const char *bytes;
    size_t length;
} Text;

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline Text text_in(const GString *string)
{
    return (Text){string->str, string->len};
}

static inline bool text_equal(Text a, Text b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool text_starts_with(Text text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.bytes, prefix, length) == 0;
}

static inline bool text_has_sign(Text text)
{
    return text_starts_with(text, "-") || text_starts_with(text, "+");
}

/* The end of an input is a text without bytes, and C forbids adding even 0 to NULL. */
static inline Text text_after(Text text, size_t skipped)
{
    return (Text){skipped ? text.bytes + skipped : text.bytes, text.length - skipped};
}

static inline bool text_is(Text text, const char *string)
{
    return text_equal(text, text_of(string));
}

/* Whether the text is one of the words, which end with NULL, whatever its case. */
bool text_is_among(Text text, const char *const *words);

static inline bool text_is_digits(Text text)
{
    size_t digits = 0;
    while (digits < text.length && g_ascii_isdigit(text.bytes[digits]))
        digits++;
    return digits > 0 && digits == text.length;
}

/* By a regular expression, whatever the case; ^ is the start of any line. */
bool text_matches(Text text, const char *pattern);

/* How many bytes of white space, of any kind, the text starts with. */
size_t text_leading_space(Text text);

/* How many bytes come before the first white space. */
size_t text_word_length(Text text);

Text text_trimmed(Text text);

/* How many columns of a terminal the text takes once it is made printable. */
size_t text_width(Text text);

/* Takes the first character off a text that is not empty. A byte that is not UTF-8, as in a
 * file's name, stands for the character of that number. */
gunichar text_take_character(Text *text);

enum { DOS_END_OF_FILE = 0x1A };

/* Also the invisible ones that editors leave behind. */
bool is_space_character(gunichar character);

/* Whether a terminal would obey the character instead of showing it. */
bool is_control_character(gunichar character);

/* Appends the text as valid UTF-8, with control characters spelled out as \uXXXX. */
void text_append_printable(GString *string, Text text);

/* A short printable excerpt for a message, returned by value: `excerpt(name).string`. */
typedef struct {
    char string[256];
} Excerpt;

Excerpt excerpt(Text text);

static inline bool is_identifier_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}

/* Whether it has only ASCII letters, digits and underscores, which no format quotes or escapes. */
static inline bool text_is_plain(Text text)
{
    bool is_plain = true;
    for (size_t i = 0; i < text.length; i++)
        is_plain &= is_identifier_byte(text.bytes[i]);
    return is_plain;
}
