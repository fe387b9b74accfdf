/* JSON values as names, and as faults. */
#include "recover/read/json.h"

bool refuse_value(const JsonReader *reader, const json_t *value, const char *expected)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array",   [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a fraction",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null or NaN",
    };
    return fail_in_json(reader, "found %s, expected %s",
                        value ? kinds[json_typeof(value)] : "nothing", expected);
}

static bool is_fraction(const json_t *value)
{
    const double real = json_real_value(value);
    return ABS(real) >= 1e15 || real != (double)(json_int_t)real;
}

/* With as few digits as tell it from every other double. */
static void append_fraction(GString *name, double real)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], real), NULL) == real)
            break;
    g_string_append(name, digits);
}

/* NetworkX writes a tuple as an array; it gets its brackets back. As there, 2.0 is 2. */
static bool append_name(GString *name, const json_t *value)
{
    if (json_is_string(value)) {
        g_string_append_len(name, json_string_value(value), (gssize)json_string_length(value));
    } else if (is_fraction(value)) {
        append_fraction(name, json_real_value(value));
    } else if (json_is_number(value)) {
        g_string_append_printf(name, "%" JSON_INTEGER_FORMAT,
                               json_is_real(value) ? (json_int_t)json_real_value(value)
                                                   : json_integer_value(value));
    } else if (json_array_size(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!append_name(g_string_append(name, i ? ", " : "("), json_array_get(value, i)))
                return false;
        g_string_append_c(name, ')');
    } else {
        return false;
    }
    return true;
}

bool spell_name(GString *name, const json_t *value)
{
    return append_name(g_string_truncate(name, 0), value);
}

bool take_name(JsonReader *reader, size_t end, const json_t *value)
{
    /* Unless they are listed as nodes, fractions are more likely coordinates or weights. */
    return ((reader->nodes || !is_fraction(value)) && spell_name(reader->names[end], value)) ||
           refuse_value(reader, value, "the name of a vertex");
}

bool collect_names(JsonReader *reader, bool is_edge)
{
    const Text a = text_in(reader->names[0]);
    const Text b = text_in(reader->names[1]);
    return tokenizer_check_name(reader->input, (Token){a, {1, 1}}, reader->error) &&
           (!is_edge || tokenizer_check_name(reader->input, (Token){b, {1, 1}}, reader->error)) &&
           located(is_edge ? collect_edge(reader->collector, a, b, reader->error)
                           : collect_vertex(reader->collector, a, reader->error),
                   reader->input, (Place){1, 1}, reader->error);
}

bool take_each(JsonReader *reader, const json_t *array, TakeItem take)
{
    if (!json_is_array(array))
        return refuse_value(reader, array, "an array");
    const size_t length = reader->path->len;
    for (size_t i = 0; i < json_array_size(array); i++) {
        g_string_append_printf(reader->path, "[%zu]", i);
        if (!take(reader, json_array_get(array, i), i))
            return false;
        g_string_truncate(reader->path, length);
    }
    return true;
}
