#include "base/error.h"

GQuark gridrec_error_quark(void)
{
    return g_quark_from_static_string("gridrec-error-quark");
}

void set_error(GError **error, GridrecError code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(GRIDREC_ERROR, (gint)code, format, arguments));
    va_end(arguments);
}

bool check_count(size_t count, const char *things, size_t least, size_t most, GError **error)
{
    return (count >= least && count <= most) ||
           fail(error, GRIDREC_ERROR_INVALID, "found %zu %s, expected %zu to %zu", count, things,
                least, most);
}
