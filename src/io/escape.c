#include "io/escape.h"

static bool is_harmless(Text text)
{
    bool is_plain = true;
    for (size_t i = 0; i < text.length; i++)
        is_plain &= g_ascii_isalnum(text.bytes[i]) || text.bytes[i] == '_';
    return is_plain;
}

/* `replace` gives what stands for an ASCII character, or NULL. Control characters are spelled
 * \uXXXX, after `backslash`: XML has no way to hold most of them, and a terminal would obey. */
static void write_escaped(Writer *writer, Text text, const char *(*replace)(char),
                          const char *backslash)
{
    if (is_harmless(text)) {
        write_text(writer, text);
        return;
    }
    while (text.length) {
        const gunichar character = text_take_character(&text);
        const char *replacement = character < 0x80 && replace ? replace((char)character) : NULL;
        char bytes[6];
        if (replacement)
            write_string(writer, replacement);
        else if (is_control_character(character))
            write_format(writer, "%su%04X", backslash, character);
        else
            write_text(writer, (Text){bytes, (size_t)g_unichar_to_utf8(character, bytes)});
    }
}

static const char *in_quotes(char character)
{
    return character == '"' ? "\\\"" : character == '\\' ? "\\\\" : NULL;
}

void write_json_string(Writer *writer, Text text)
{
    write_char(writer, '"');
    write_escaped(writer, text, in_quotes, "\\");
    write_char(writer, '"');
}

static const char *in_xml(char character)
{
    static const char *const entities[128] = {
        ['<'] = "&#60;", ['>'] = "&#62;", ['&'] = "&#38;", ['"'] = "&#34;", ['\''] = "&#39;"};
    return entities[(guchar)character];
}

void write_xml_text(Writer *writer, Text text)
{
    write_escaped(writer, text, in_xml, "\\");
}

static const char *in_csv(char character)
{
    return character == '"' ? "\"\"" : NULL;
}

void write_csv_field(Writer *writer, Text text)
{
    if (is_harmless(text) || (text_starts_with(text, "-") && text_is_digits(text_after(text, 1)))) {
        write_text(writer, text);
        return;
    }
    const Text start = text_trimmed(text);
    write_string(writer, start.length && strchr("=+-@", start.bytes[0]) ? "\"'" : "\"");
    write_escaped(writer, text, in_csv, "\\");
    write_char(writer, '"');
}

static const char *in_dot_label(char character)
{
    return character == '&' ? "&amp;" : in_quotes(character);
}

void write_dot_string(Writer *writer, Text text, bool is_label)
{
    write_char(writer, '"');
    write_escaped(writer, text, is_label ? in_dot_label : in_quotes, is_label ? "\\\\" : "\\");
    write_char(writer, '"');
}

void write_printable(Writer *writer, Text text)
{
    write_escaped(writer, text, NULL, "\\");
}
