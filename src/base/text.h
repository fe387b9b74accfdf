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

static inline bool text_equal(Text a, Text b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool text_starts_with(Text text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.bytes, prefix, length) == 0;
}

static inline Text text_after(Text text, size_t skipped)
{
    return (Text){text.bytes + skipped, text.length - skipped};
}

/* Takes the first character off a text that is not empty. A byte that is not UTF-8 is read as
 * Windows-1252, which is what such files nearly always are. */
gunichar text_take_character(Text *text);

/* Whether a terminal would obey the character instead of showing it. */
bool is_control_character(gunichar character);

/* Appends the text as valid UTF-8, with control characters spelled out as \uXXXX. */
void text_append_printable(GString *string, Text text);

/* A short printable excerpt for a message, returned by value: `excerpt(name).string`. */
typedef struct {
    char string[256];
} Excerpt;

Excerpt excerpt(Text text);
