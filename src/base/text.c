#include "base/text.h"

enum { EXCERPT_CHARACTERS = 40 };

static gunichar from_windows_1252(guchar byte)
{
    static const gunichar2 from_0x80[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
    };
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

gunichar text_take_character(Text *text)
{
    const guchar first = (guchar)text->bytes[0];
    gunichar character =
        first < 0x80 ? first : g_utf8_get_char_validated(text->bytes, (gssize)MIN(text->length, 4));
    size_t length = 1;
    if (g_unichar_validate(character))
        length = (size_t)g_unichar_to_utf8(character, NULL);
    else
        character = from_windows_1252(first);
    *text = text_after(*text, length);
    return character;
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
