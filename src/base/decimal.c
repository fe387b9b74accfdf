#include "base/decimal.h"

GString *decimal_new(uint64_t value)
{
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" G_GUINT64_FORMAT, (guint64)value);
    return digits;
}

void decimal_times_factorial(GString *digits, uint32_t n)
{
    for (uint64_t factor = 2; factor <= n; factor++) {
        uint64_t carry = 0;
        for (size_t i = digits->len; i-- > 0; carry /= 10) {
            carry += (uint64_t)(digits->str[i] - '0') * factor;
            digits->str[i] = (char)('0' + carry % 10);
        }
        for (; carry; carry /= 10)
            g_string_prepend_c(digits, (char)('0' + carry % 10));
    }
}
