/* Giving users their own fields back. */
#include "io/table.h"

#include "io/escape.h"

#include <math.h>

static bool can_stand_bare(Text field, char delimiter)
{
    if (text_trimmed(field).length < field.length)
        return false;
    while (field.length) {
        const gunichar character = text_take_character(&field);
        /* A spreadsheet may split at any of these, and so bare a formula within the field. */
        if (character == (gunichar)delimiter || character == '"' || character == ',' ||
            character == ';' || is_control_character(character))
            return false;
    }
    return true;
}

void write_table_field(Writer *writer, Text field, char delimiter)
{
    double value = 0;
    const bool is_number = field.length && !text_leading_space(field) &&
                           parse_decimal(field, &value) && isfinite(value);
    const bool is_formula = !is_number && starts_like_formula(field);
    if (is_number ? !memchr(field.bytes, delimiter, field.length)
                  : !is_formula && can_stand_bare(field, delimiter))
        write_text(writer, field);
    else
        write_csv_quoted(writer, field, is_formula);
}
