#include "io/escape.h"

static void write_character(Writer *writer, gunichar character)
{
    char bytes[6];
    if (character < 0x80)
        write_char(writer, (char)character);
    else
        write_text(writer, (Text){bytes, (size_t)g_unichar_to_utf8(character, bytes)});
}

void write_json_string(Writer *writer, Text text)
{
    write_char(writer, '"');
    while (text.length) {
        const gunichar character = text_take_character(&text);
        if (character == '"' || character == '\\')
            write_char(writer, '\\');
        if (is_control_character(character))
            write_format(writer, "\\u%04X", character);
        else
            write_character(writer, character);
    }
    write_char(writer, '"');
}

void write_xml_text(Writer *writer, Text text)
{
    while (text.length) {
        const gunichar character = text_take_character(&text);
        /* XML has no way to hold most control characters, not even as references. */
        if (is_control_character(character))
            write_format(writer, "\\u%04X", character);
        else if (character < 0x80 && strchr("<>&\"'", (int)character))
            write_format(writer, "&#%u;", character);
        else
            write_character(writer, character);
    }
}
