#include "formats/mesh/numbers.h"

#include "io/real.h"

#include <inttypes.h>

static const NumberType TYPES[] = {
    {"int", "Int32", 4, false, true},
    {"unsigned_int", "UInt32", 4, false, false},
    {"vtktypeuint64", "UInt64", 8, false, false},
    {"double", "Float64", 8, true, true},
    {"float", "Float32", 4, true, true},
    {"vtktypeint64", "Int64", 8, false, true},
    {"long", "Int64", 8, false, true},
    {"unsigned_long", "UInt64", 8, false, false},
    {"short", "Int16", 2, false, true},
    {"unsigned_short", "UInt16", 2, false, false},
    {"char", "Int8", 1, false, true},
    {"signed_char", "Int8", 1, false, true},
    {"unsigned_char", "UInt8", 1, false, false},
    {"bit", "Bit", 1, false, false},
    {"vtkIdType", "Int32", 4, false, true},
};

const NumberType *const INT32_TYPE = &TYPES[0];
const NumberType *const UINT32_TYPE = &TYPES[1];
const NumberType *const UINT64_TYPE = &TYPES[2];
const NumberType *const DOUBLE_TYPE = &TYPES[3];

const NumberType *number_type_named(Text name)
{
    /* meshio writes such names as vtktypeint32, which are "vtktype" and the XML name. */
    const Text sized =
        text_starts_with(name, "vtktype") ? text_after(name, strlen("vtktype")) : text_of("");
    for (const NumberType *type = TYPES; type < TYPES + G_N_ELEMENTS(TYPES); type++)
        if (text_is_among(name, (const char *[]){type->name, NULL}) ||
            text_is_among(sized, (const char *[]){type->xml_name, NULL}))
            return type;
    return NULL;
}

bool numbers_begin(Numbers *numbers, GError **error)
{
    Text byte = text_of("\r");
    while (numbers->is_binary && byte.length && byte.bytes[0] == '\r')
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

bool numbers_value(Numbers *numbers, const NumberType *type, Value *value, GError **error)
{
    Token token;
    if (numbers->is_binary)
        return read_binary(numbers, type, value, error);
    if (!tokenizer_next(numbers->input, &token, error))
        return false;
    numbers->place = token.place;
    if (type->is_real ? parse_real(token.text, &value->real)
                      : parse_integer(token.text, &value->integer))
        return true;
    g_autofree char *digits = g_strndup(token.text.bytes, token.text.length);
    guint64 large = 0;
    if (!digits || type->is_signed ||
        !g_ascii_string_to_unsigned(digits, 10, 0, UINT64_MAX, &large, NULL))
        return fail_expecting(numbers->input, &token, error,
                              type->is_real ? "a number" : "a whole number");
    value->integer = (int64_t)large;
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
        point[i] = type->is_real ? value.real : (double)value.integer;
    }
    return mesh_file_add_node(file, point, last_place(numbers), error);
}
