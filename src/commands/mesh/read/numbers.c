#include "mesh/read/numbers.h"

#include "io/real.h"

#include <inttypes.h>

/* In a file of version 3, meshio reads 64 bits only by the names long and unsigned_long. */
static const NumberType TYPES[] = {
    {"int", "Int32", 4, false, true},
    {"unsigned_int", "UInt32", 4, false, false},
    {"unsigned_long", "UInt64", 8, false, false},
    {"double", "Float64", 8, true, true},
    {"long", "Int64", 8, false, true},
    {"unsigned_char", "UInt8", 1, false, false},
    {"vtkIdType", "Int64", 4, false, true},
    {"float", "Float32", 4, true, true},
    {"short", "Int16", 2, false, true},
    {"unsigned_short", "UInt16", 2, false, false},
    {"char", "Int8", 1, false, true},
    {"bit", "Bit", 1, false, false},
};

const NumberType *const INT32_TYPE = &TYPES[0];
const NumberType *const UINT32_TYPE = &TYPES[1];
const NumberType *const UINT64_TYPE = &TYPES[2];
const NumberType *const DOUBLE_TYPE = &TYPES[3];
const NumberType *const INT64_TYPE = &TYPES[4];
const NumberType *const BYTE_TYPE = &TYPES[5];
const NumberType *const ID_TYPE = &TYPES[6];

const NumberType *number_type_named(Text name)
{
    if (text_is_among(name, (const char *[]){"signed_char", NULL}))
        name = text_of("char");
    /* Such names as vtktypeint64 are a prefix and the XML name. */
    const size_t prefix = strlen("vtktype");
    const bool is_sized =
        name.length > prefix && g_ascii_strncasecmp(name.bytes, "vtktype", prefix) == 0;
    for (const NumberType *type = TYPES; type < TYPES + G_N_ELEMENTS(TYPES); type++)
        if (text_is_among(text_after(name, is_sized ? prefix : 0),
                          (const char *[]){is_sized ? type->xml_name : type->name, NULL}))
            return type;
    return NULL;
}

bool numbers_begin(Numbers *numbers, GError **error)
{
    Text byte = text_of("\r");
    while (numbers->is_binary && byte.length && byte.bytes[0] != '\n')
        if (!tokenizer_take_bytes(numbers->input, 1, &byte, error))
            return false;
    return true;
}

static bool read_binary(Numbers *numbers, const NumberType *type, Value *value, GError **error)
{
    uint64_t bits = 0;
    numbers->place = (Place){0};
    for (size_t done = 0; done < type->bytes;) {
        Text bytes;
        if (!tokenizer_take_bytes(numbers->input, type->bytes - done, &bytes, error))
            return false;
        if (!bytes.length)
            return fail_at(numbers->input, tokenizer_place(numbers->input), error,
                           "found the end of the input, expected more binary data");
        for (size_t i = 0; i < bytes.length; i++, done++)
            bits |= (uint64_t)(guchar)bytes.bytes[i]
                    << 8 * (numbers->is_big_endian ? type->bytes - 1 - done : done);
    }
    const uint64_t sign =
        type->is_signed && !type->is_real ? UINT64_C(1) << (8U * type->bytes - 1) % 64 : 0;
    value->integer = (int64_t)((bits ^ sign) - sign);
    if (type->is_real && type->bytes == sizeof(float))
        value->real = ((union {
                          uint32_t bits;
                          float real;
                      }){(uint32_t)bits})
                          .real;
    return true;
}

bool parse_number(Text word, const NumberType *type, Value *value)
{
    if (type->is_real)
        return parse_real(word, &value->real);
    if (parse_integer(word, &value->integer))
        return true;
    /* What is left has a magnitude of 64 bits. */
    g_autofree char *digits = g_strndup(word.bytes, word.length);
    if (!digits || strlen(digits) < word.length)
        return false;
    gint64 least = 0;
    guint64 large = 0;
    const bool is_read = type->is_signed
                             ? g_ascii_string_to_signed(digits, 10, INT64_MIN, 0, &least, NULL)
                             : g_ascii_string_to_unsigned(digits, 10, 0, UINT64_MAX, &large, NULL);
    value->integer = type->is_signed ? least : (int64_t)large;
    return is_read;
}

bool number_fits(const NumberType *type, Value value)
{
    if (type->is_real || type->bytes == sizeof value)
        return true;
    const int64_t span = INT64_C(1) << 8 * type->bytes;
    const int64_t least = type->is_signed ? -span / 2 : 0;
    return value.integer >= least && value.integer < least + span;
}

bool numbers_value(Numbers *numbers, const NumberType *type, Value *value, GError **error)
{
    Token token;
    if (numbers->is_binary)
        return read_binary(numbers, type, value, error);
    if (!tokenizer_next(numbers->input, &token, error))
        return false;
    numbers->place = token.place;
    return parse_number(token.text, type, value) ||
           fail_expecting(numbers->input, &token, error,
                          type->is_real ? "a number" : "a whole number");
}

bool numbers_skip(Numbers *numbers, const NumberType *type, uint64_t count, GError **error)
{
    for (Value value; count > 0; count--)
        if (!numbers_value(numbers, type, &value, error))
            return false;
    return true;
}

static Place last_place(const Numbers *numbers)
{
    return numbers->place.line ? numbers->place : tokenizer_place(numbers->input);
}

bool numbers_count(Numbers *numbers, const NumberType *type, const char *what, uint64_t most,
                   uint64_t *count, GError **error)
{
    Value value;
    if (!numbers_value(numbers, type, &value, error))
        return false;
    *count = (uint64_t)value.integer;
    return *count <= most ||
           fail_at(numbers->input, last_place(numbers), error,
                   "found %" PRId64 ", expected %s, from 0 to %" PRIu64, value.integer, what, most);
}

bool numbers_node(Numbers *numbers, const NumberType *type, MeshFile *file, GError **error)
{
    double point[3];
    for (size_t i = 0; i < 3; i++) {
        Value value;
        if (!numbers_value(numbers, type, &value, error))
            return false;
        point[i] = type->is_real     ? value.real
                   : type->is_signed ? (double)value.integer
                                     : (double)(uint64_t)value.integer;
    }
    return mesh_file_add_node(file, point, last_place(numbers), error);
}
