#include "base/text.h"

enum { EXCERPT_CHARACTERS = 40 };

gunichar text_take_character(Text *text)
{
    const guchar first = (guchar)text->bytes[0];
    if (first < 0x80) {
        *text = text_after(*text, 1);
        return first;
    }
    gunichar character = g_utf8_get_char_validated(text->bytes, (gssize)MIN(text->length, 4));
    size_t length = 1;
    if (g_unichar_validate(character))
        length = (size_t)g_unichar_to_utf8(character, NULL);
    else
        character = first;
    *text = text_after(*text, length);
    return character;
}

bool text_is_among(Text text, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == text.length &&
            g_ascii_strncasecmp(*words, text.bytes, text.length) == 0)
            return true;
    return false;
}

bool is_space_character(gunichar character)
{
    if (character < 0x80)
        return character == ' ' || (character >= '\t' && character <= '\r') ||
               character == DOS_END_OF_FILE;
    return g_unichar_isspace(character) || character == 0xFEFF || character == 0x200B;
}

size_t text_leading_space(Text text)
{
    Text rest = text;
    for (Text next = rest; next.length && is_space_character(text_take_character(&next));)
        rest = next;
    return text.length - rest.length;
}

size_t text_word_length(Text text)
{
    size_t length = 0;
    while (length < text.length && (guchar)text.bytes[length] - 0x21U < 0x5E)
        length++;
    for (Text rest = text_after(text, length);
         rest.length && !is_space_character(text_take_character(&rest));)
        length = text.length - rest.length;
    return length;
}

Text text_trimmed(Text text)
{
    text = text_after(text, text_leading_space(text));
    if (text.length == 0 || g_ascii_isgraph(text.bytes[text.length - 1]))
        return text;
    size_t length = 0;
    for (Text rest = text; rest.length;)
        if (!is_space_character(text_take_character(&rest)))
            length = text.length - rest.length;
    return (Text){text.bytes, length};
}

bool text_matches(Text text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(
        pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0,
        NULL);
    return g_regex_match_full(regex, text.bytes, (gssize)text.length, 0, 0, NULL, NULL);
}

size_t text_width(Text text)
{
    size_t width = 0;
    while (width < text.length && (guchar)text.bytes[width] - 0x20U < 0x5F)
        width++;
    for (text = text_after(text, width); text.length;) {
        const gunichar character = text_take_character(&text);
        if (is_control_character(character))
            width += strlen("\\uXXXX");
        else if (character < 0x80 || !g_unichar_iszerowidth(character))
            width += character >= 0x80 && g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

bool is_control_character(gunichar character)
{
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || reorders ||
           character == 0xFFFE || character == 0xFFFF;
}

void text_append_printable(GString *string, Text text)
{
    while (text.length) {
        const gunichar character = text_take_character(&text);
        if (is_control_character(character))
            g_string_append_printf(string, "\\u%04X", character);
        else
            g_string_append_unichar(string, character);
    }
}

Excerpt excerpt(Text text)
{
    Text rest = text;
    for (size_t i = 0; i < EXCERPT_CHARACTERS && rest.length; i++)
        text_take_character(&rest);

    g_autoptr(GString) string = g_string_new(NULL);
    text_append_printable(string, (Text){text.bytes, text.length - rest.length});
    if (rest.length)
        g_string_append(string, "...");
    Excerpt result;
    g_strlcpy(result.string, string->str, sizeof result.string);
    return result;
}
