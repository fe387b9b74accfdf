/* From a row to its coordinates. A table has one decimal mark, and none between thousands. */
#include "points/read/form.h"

#include "io/real.h"

#include <math.h>

enum { GROUP = 3 };

/* As 1,234 or -12.500 might. */
static bool may_group_thousands(Text number, const char *mark)
{
    const Text digits = text_after(number, text_has_sign(number));
    const size_t before = (size_t)(mark - digits.bytes);
    return before >= 1 && before <= GROUP && digits.bytes[0] != '0' &&
           digits.length == before + 1 + GROUP && text_is_digits(text_after(digits, before + 1));
}

/* As 1,234.5 or 1 234 567 do, with any space or apostrophe. */
static bool has_groups(Text number)
{
    return text_matches(number, "\\A[-+]?\\d{1,3}(\\D{1,3}\\d{3})+([.,]\\d+)?\\z");
}

static const char *find_mark(Text number)
{
    const char *point = memchr(number.bytes, '.', number.length);
    return point ? point : memchr(number.bytes, ',', number.length);
}

static bool read_number(const Row *row, size_t column, const Tokenizer *input, Notation *notation,
                        double *value, GError **error)
{
    const Text text = row_field(row, column);
    if (!parse_decimal(text, value) || !isfinite(*value))
        return fail_at_field(row, column, input, error, "a finite number%s",
                             error && has_groups(text) ? " with no mark between its thousands"
                                                       : "");
    const char *mark = find_mark(text);
    if (!mark) {
        notation->has_whole |= *value != 0;
        notation->is_decimal |= fabs(*value) >= 1000;
        return true;
    }
    if (!notation->mark) {
        notation->mark = *mark;
        notation->place = row_token(row, column).place;
        notation->spelling = excerpt(text);
    }
    notation->is_decimal = notation->is_decimal || !may_group_thousands(text, mark);
    return *mark == notation->mark ||
           fail_at_field(row, column, input, error,
                         "a decimal %s as in '%s', and no mark between thousands",
                         notation->mark == '.' ? "point" : "comma", notation->spelling.string);
}

/* A field too many, or too few where none can be empty, may have moved the coordinates. */
static bool check_width(const Row *row, const Dialect *dialect, const Tokenizer *input,
                        GError **error)
{
    const bool is_spaced = dialect->syntax.delimiter == ' ';
    if (row->count == dialect->width || (row->count < dialect->width && !is_spaced))
        return true;
    return fail_at(input, row_token(row, dialect->width).place, error,
                   "found %zu field%s, expected %zu as in the %s; see --columns and --delimiter",
                   row->count, plural(row->count), dialect->width,
                   dialect->form & FORM_TITLED ? "header" : "other rows");
}

bool read_coordinates(const Row *row, const Dialect *dialect, const Tokenizer *input,
                      Notation *notation, double *coordinates, GError **error)
{
    if (!check_width(row, dialect, input, error))
        return false;
    const bool is_plain = notation_is_plain(notation);
    for (uint32_t axis = 0; axis < dialect_dimensions(dialect); axis++) {
        const size_t column = dialect->columns[axis];
        double *value = &coordinates[axis];
        if (!(is_plain && parse_real(row_field(row, column), value) && isfinite(*value)) &&
            !read_number(row, column, input, notation, value, error))
            return false;
    }
    return true;
}

bool notation_settle(const Notation *notation, char delimiter, const Tokenizer *input,
                     GError **error)
{
    /* Points group thousands only where commas are decimal, and spreadsheets there save these. */
    const bool may_group =
        notation->mark == ',' || (notation->mark && (delimiter == ';' || delimiter == '\t'));
    if (!may_group || notation->is_decimal)
        return true;
    if (notation->has_whole)
        return fail_at(input, notation->place, error,
                       "found '%s', which may have decimals or thousands; save the numbers with no "
                       "mark between thousands, or with other than three decimals",
                       notation->spelling.string);
    /* The other reading would only scale the whole. */
    if (notation->mark == ',')
        monitor_note(input->monitor, "%s: took the comma in '%s' as a decimal mark",
                     input->source.name, notation->spelling.string);
    return true;
}
