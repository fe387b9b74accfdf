#include "io/escape.h"

/* `replace` gives what stands for an ASCII character, or NULL. Control characters are spelled
 * \uXXXX, after `backslash`: XML has no way to hold most of them, and a terminal would obey. */
static void write_escaped(Writer *writer, Text text, const char *(*replace)(char),
                          const char *backslash)
{
    if (text_is_plain(text)) {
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
    static const char *const spellings[128] = {
        ['"'] = "\"\"", ['\n'] = "\n", ['\r'] = "\r", ['\t'] = "\t"};
    return spellings[(guchar)character];
}

bool starts_like_formula(Text text)
{
    const Text start = text_trimmed(text);
    return start.length && strchr("=+-@", start.bytes[0]);
}

void write_csv_quoted(Writer *writer, Text text, bool has_apostrophe)
{
    write_string(writer, has_apostrophe ? "\"'" : "\"");
    write_escaped(writer, text, in_csv, "\\");
    write_char(writer, '"');
}

void write_csv_field(Writer *writer, Text text)
{
    if (text_is_plain(text) || (text_starts_with(text, "-") && text_is_digits(text_after(text, 1))))
        write_text(writer, text);
    else
        write_csv_quoted(writer, text, starts_like_formula(text));
}

static const char *in_dot_label(char character)
{
    return character == '&' ? "&amp;" : character == '\n' ? "\\n" : in_quotes(character);
}

static const char *in_dot_name(char character)
{
    return character == '"' ? "\\\"" : character == '\n' ? "\n" : NULL;
}

static const char *in_spelled_dot_name(char character)
{
    return character == '\\' ? "\\u005C" : character == '\n' ? NULL : in_dot_name(character);
}

/* Between quotes, Graphviz keeps backslashes as they stand, but pairs them off: one that is left
 * over takes a quote or a line break with it. It also drops a line break that stands alone between
 * such marks. */
static bool survives_dot_quotes(Text name)
{
    bool is_escaped = false;
    for (size_t i = 0; i < name.length; i++) {
        const char byte = name.bytes[i];
        const bool is_alone = byte == '\n' && (i == 0 || strchr("\\\"", name.bytes[i - 1])) &&
                              (i + 1 == name.length || strchr("\\\"", name.bytes[i + 1]));
        if (is_alone || (is_escaped && (byte == '"' || byte == '\n')))
            return false;
        is_escaped = byte == '\\' && !is_escaped;
    }
    return !is_escaped;
}

/* Between angle brackets, nothing is escaped, so nothing can be. */
static bool survives_dot_brackets(Text name)
{
    while (name.length) {
        const gunichar character = text_take_character(&name);
        if (character == '<' || character == '>' ||
            (character != '\n' && is_control_character(character)))
            return false;
    }
    return true;
}

void write_dot_string(Writer *writer, Text text, bool is_label)
{
    const bool is_quotable = is_label || survives_dot_quotes(text);
    if (!is_quotable && survives_dot_brackets(text)) {
        write_char(writer, '<');
        write_text(writer, text);
        write_char(writer, '>');
        return;
    }
    write_char(writer, '"');
    if (is_label)
        write_escaped(writer, text, in_dot_label, "\\\\");
    else
        write_escaped(writer, text, is_quotable ? in_dot_name : in_spelled_dot_name, "\\");
    write_char(writer, '"');
}

void write_printable(Writer *writer, Text text)
{
    write_escaped(writer, text, NULL, "\\");
}
