/* The common cases are done in integers that hold the product or quotient exactly. GLib's
 * functions, which are ten times slower, take the rest. */
#include "io/real.h"

#include <math.h>

enum { MOST_FIVES = 27, MOST_DIGITS = 19, LONGEST_REAL = 1100, EXACT_TENS = 22 };

static const double TENS[EXACT_TENS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

static uint64_t power_of_five(int exponent)
{
    uint64_t power = 1;
    for (uint64_t base = 5; exponent; exponent /= 2, base *= base)
        power *= exponent % 2 ? base : 1;
    return power;
}
#endif

/* digits / 10^places, if that is one of the easy cases. */
static inline bool divide_exactly(uint64_t digits, int places, double *value)
{
    if (digits >> 53 == 0 && ABS(places) <= EXACT_TENS) {
        *value = places < 0 ? (double)digits * TENS[-places] : (double)digits / TENS[places];
        return true;
    }
#ifdef __SIZEOF_INT128__
    if (digits && places >= 0 && places <= MOST_FIVES) {
        const int shift = 64 + __builtin_clzll(digits);
        const Wide scaled = (Wide)digits << shift;
        const uint64_t five = power_of_five(places);
        /* The quotient has bits to spare, so the lowest can stand for the remainder. */
        *value = ldexp((double)(scaled / five | (scaled % five != 0)), -shift - places);
        return true;
    }
#endif
    return false;
}

static bool parse_slowly(Text text, double *value)
{
    char copy[LONGEST_REAL];
    char *end = NULL;
    if (text.length == 0 || text.length >= sizeof copy || memchr(text.bytes, 'x', text.length))
        return false;
    for (size_t i = 0; i < text.length; i++)
        copy[i] = (char)(g_ascii_tolower(text.bytes[i]) == 'd' ? 'e' : text.bytes[i]);
    copy[text.length] = '\0';
    *value = g_ascii_strtod(copy, &end);
    return end == copy + text.length;
}

/* Appends the digits from `at` on, and returns where they end. Too many wrap round. */
static size_t take_digits(Text text, size_t at, uint64_t *digits)
{
    for (; at < text.length && (unsigned)(text.bytes[at] - '0') < 10; at++)
        *digits = 10 * *digits + (unsigned)(text.bytes[at] - '0');
    return at;
}

static size_t count_leading_zeros(Text number)
{
    size_t zeros = 0;
    for (size_t at = 0; at < number.length && (number.bytes[at] < '1' || number.bytes[at] > '9');
         at++)
        zeros += number.bytes[at] == '0';
    return zeros;
}

size_t parse_plain_real(Text text, double *value)
{
    const bool is_negative = text.length && text.bytes[0] == '-';
    const Text head = {.bytes = text.bytes, .length = MIN(text.length, 64)};
    uint64_t digits = 0;
    const size_t point = take_digits(head, is_negative, &digits);
    const bool has_point = point < head.length && text.bytes[point] == '.';
    size_t end = has_point ? take_digits(head, point + 1, &digits) : point;
    const size_t count = end - is_negative - has_point;
    int places = (int)(end - point - has_point);
    if (count == 0 ||
        (count > MOST_DIGITS &&
         count - count_leading_zeros((Text){.bytes = text.bytes, .length = end}) > MOST_DIGITS))
        return 0;
    const char *rest = text.bytes + end;
    if (text.length - end >= 4 && (rest[0] == 'e' || rest[0] == 'E') &&
        (rest[1] == '+' || rest[1] == '-') && text_is_digits((Text){rest + 2, 2})) {
        places += (rest[1] == '-' ? 1 : -1) * (10 * (rest[2] - '0') + rest[3] - '0');
        end += 4;
    }
    if (!divide_exactly(digits, places, value))
        return 0;
    *value = is_negative ? -*value : *value;
    return end;
}

bool parse_real(Text text, double *value)
{
    return (text.length && parse_plain_real(text, value) == text.length) ||
           parse_slowly(text, value);
}

/* Seventeen or eighteen digits of a positive value, and how many of them follow the point. */
static bool round_to_digits(double value, uint64_t *digits, int *places)
{
#ifdef __SIZEOF_INT128__
    int twos = 0;
    if (!(value >= 1e-10 && value < 1e15))
        return false;
    const uint64_t mantissa = (uint64_t)(frexp(value, &twos) * 0x1p53);
    *places = 16 - (int)floor((twos - 1) * 0.30102999566398);
    const Wide product = (Wide)mantissa * power_of_five(*places);
    const int shift = 53 - twos - *places;
    *digits = (uint64_t)(shift > 0 ? ((product >> (shift - 1)) + 1) >> 1 : product << -shift);
    return true;
#else
    (void)value, (void)digits, (void)places;
    return false;
#endif
}

static void write_decimal(Writer *writer, uint64_t digits, int places)
{
    char text[48];
    char *const end = text + sizeof text;
    char *start = end;
    for (; places >= 4 && digits % 10000 == 0; places -= 4)
        digits /= 10000;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    for (int written = 0; digits || written <= places; written++, digits /= 10) {
        if (written == places && places)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    write_text(writer, (Text){start, (size_t)(end - start)});
}

void write_real(Writer *writer, double value)
{
    /* Most files have six decimals or fewer. */
    const double millionths = fabs(value) < 1e9 ? (double)(int64_t)(fabs(value) * 1e6 + 0.5) : 0;
    if (millionths / 1e6 == fabs(value)) {
        write_string(writer, signbit(value) ? "-" : "");
        write_decimal(writer, (uint64_t)millionths, 6);
        return;
    }
    uint64_t digits = 0;
    int places = 0;
    if (!round_to_digits(fabs(value), &digits, &places)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        write_string(writer, g_ascii_dtostr(text, sizeof text, value));
        return;
    }
    if (signbit(value))
        write_char(writer, '-');
    const int dropped = digits >= 100000000000000000 ? 3 : 2;
    const uint64_t shorter = dropped == 3 ? (digits + 500) / 1000 : (digits + 50) / 100;
    double again = 0;
    if (places >= dropped && divide_exactly(shorter, places - dropped, &again) &&
        again == fabs(value))
        write_decimal(writer, shorter, places - dropped);
    else
        write_decimal(writer, digits, places);
}

void write_rounded(Writer *writer, double value)
{
    enum { DIGITS = 12 };
    const double size = fabs(value);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!(size >= 1e-4 && size < TENS[DIGITS - 1])) {
        write_string(writer, g_ascii_formatd(text, sizeof text, "%.12g", value + 0.0));
        return;
    }
    int places = 0;
    while (size * TENS[places] < TENS[DIGITS - 1])
        places++;
    write_string(writer, value < 0 ? "-" : "");
    write_decimal(writer, (uint64_t)(size * TENS[places] + 0.5), places);
}
