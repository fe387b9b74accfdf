#include "io/escape.h"
#include "support/support.h"

enum { ROUNDS = 400 };

typedef void (*Escape)(Writer *writer, Text text);

static char *escaped(Escape escape, const char *text)
{
    GString *string = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(string);
    escape(writer, text_of(text));
    require(writer_flush(writer, NULL));
    return g_string_free(string, FALSE);
}

static void expect(Escape escape, const char *text, const char *want)
{
    g_autofree char *got = escaped(escape, text);
    ck_assert_str_eq(got, want);
}

static char *random_text(GRand *rand, bool has_controls)
{
    enum { CONTROLS = 5 };
    static const gunichar alphabet[] = {'a',     'u',  '0',  ' ',  '"',  '\'',  '\\',
                                        '<',     '>',  '&',  ';',  ',',  '=',   0xE9,
                                        0x1F600, '\n', '\t', 0x1B, 0x9B, 0x202E};
    const size_t choices = G_N_ELEMENTS(alphabet) - (has_controls ? 0 : CONTROLS);
    GString *text = g_string_new(NULL);
    for (size_t i = random_below(rand, 9); i > 0; i--)
        g_string_append_unichar(text, alphabet[random_below(rand, choices)]);
    return g_string_free(text, FALSE);
}

START_TEST(a_json_string_reads_back)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_text(rand, true);
        g_autofree char *json = escaped(write_json_string, text);
        g_autoptr(GString) read = g_string_new(NULL);
        require(json[0] == '"');
        const char *at = json + 1;
        for (; *at != '"'; at++) {
            require((guchar)*at >= ' ');
            if (*at != '\\') {
                g_string_append_c(read, *at);
            } else if (*++at == 'u') {
                gunichar character = 0;
                for (size_t digit = 0; digit < 4; digit++) {
                    require(g_ascii_isxdigit(*++at));
                    character = 16 * character + (gunichar)g_ascii_xdigit_value(*at);
                }
                g_string_append_unichar(read, character);
            } else {
                require(*at == '"' || *at == '\\');
                g_string_append_c(read, *at);
            }
        }
        require(!at[1] && g_str_equal(read->str, text));
    }
}
END_TEST

static void keep_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                      void *kept, G_GNUC_UNUSED GError **error)
{
    g_string_append_len(kept, text, (gssize)length);
}

START_TEST(xml_text_reads_back_and_ends_no_attribute)
{
    static const GMarkupParser parser = {.text = keep_text};
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_text(rand, false);
        g_autofree char *xml = escaped(write_xml_text, text);
        g_autofree char *document = g_strdup_printf("<a b='%s' c=\"%s\">%s</a>", xml, xml, xml);
        g_autoptr(GString) read = g_string_new(NULL);
        g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, read, NULL);
        require(g_markup_parse_context_parse(context, document, -1, NULL) &&
                g_markup_parse_context_end_parse(context, NULL));
        require(g_str_equal(read->str, text));
    }
}
END_TEST

START_TEST(a_csv_field_is_one_field_and_no_formula)
{
    expect(write_csv_field, "a_1", "a_1");
    expect(write_csv_field, "-12", "-12");
    expect(write_csv_field, "a,\"b\"\n", "\"a,\"\"b\"\"\n\"");
    expect(write_csv_field, "=A1", "\"'=A1\"");
    expect(write_csv_field, "+A1", "\"'+A1\"");
    expect(write_csv_field, "-1+2", "\"'-1+2\"");
    expect(write_csv_field, " @A1", "\"' @A1\"");
}
END_TEST

static void write_dot_name(Writer *writer, Text text)
{
    write_dot_string(writer, text, false);
}

static void write_dot_label(Writer *writer, Text text)
{
    write_dot_string(writer, text, true);
}

START_TEST(a_dot_name_takes_the_first_form_that_holds_it)
{
    expect(write_dot_name, "a\"b\\c", "\"a\\\"b\\c\"");
    expect(write_dot_name, "a\\\\", "\"a\\\\\"");
    expect(write_dot_name, "a\\", "<a\\>");
    expect(write_dot_name, "\n", "<\n>");
    expect(write_dot_name, "<a\\", "\"<a\\u005C\"");
    expect(write_dot_label, "\\N&\"\n\x1B", "\"\\\\N&amp;\\\"\\n\\\\u001B\"");
}
END_TEST

START_TEST(a_dot_string_ends_at_its_last_byte)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_text(rand, true);
        g_autofree char *dot = escaped(round % 2 ? write_dot_name : write_dot_label, text);
        const char *at = dot + 1;
        if (dot[0] == '<')
            at += strcspn(at, "<>");
        else
            while (*at && *at != '"')
                at += *at == '\\' && at[1] ? 2 : 1;
        require(g_str_equal(at, dot[0] == '<' ? ">" : "\""));
    }
}
END_TEST

START_TEST(no_form_lets_a_terminal_command_or_broken_utf8_through)
{
    static const Escape escapes[] = {write_json_string, write_xml_text,  write_csv_field,
                                     write_dot_name,    write_dot_label, write_printable};
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_text(rand, true);
        g_autofree char *broken = g_strconcat(text, "\xEB", NULL);
        g_autofree char *got = escaped(escapes[round % G_N_ELEMENTS(escapes)], broken);
        require(g_utf8_validate(got, -1, NULL));
        require(!strchr(got, 0x1B) && !g_utf8_strchr(got, -1, 0x9B) &&
                !g_utf8_strchr(got, -1, 0x202E));
    }
}
END_TEST

SUITE(a_json_string_reads_back, xml_text_reads_back_and_ends_no_attribute,
      a_csv_field_is_one_field_and_no_formula, a_dot_name_takes_the_first_form_that_holds_it,
      a_dot_string_ends_at_its_last_byte, no_form_lets_a_terminal_command_or_broken_utf8_through)
