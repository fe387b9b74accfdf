#include "base/error.h"

#include <errno.h>

typedef struct {
    int cause; /* an errno value, or 0 */
} GridrecErrorPrivate;

static void gridrec_error_private_init(GridrecErrorPrivate *own)
{
    own->cause = 0;
}

static void gridrec_error_private_copy(const GridrecErrorPrivate *own, GridrecErrorPrivate *copy)
{
    *copy = *own;
}

static void gridrec_error_private_clear(GridrecErrorPrivate *own)
{
    (void)own;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wcast-qual"         /* in GLib's macro */
G_DEFINE_EXTENDED_ERROR(GridrecError, gridrec_error) /* NOLINT(performance-no-int-to-ptr) */
#pragma GCC diagnostic pop

int gridrec_error_errno(const GError *error)
{
    return error && error->domain == GRIDREC_ERROR ? gridrec_error_get_private(error)->cause : 0;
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

static void set_cause(GError **error, int cause)
{
    if (error)
        gridrec_error_get_private(*error)->cause = cause;
}

void set_system_error(GError **error, int cause, const char *verb, const char *name)
{
    set_error(error, GRIDREC_ERROR_SYSTEM, "cannot %s %s: %s", verb, name, g_strerror(cause));
    set_cause(error, cause);
}

void set_memory_error(GError **error, size_t bytes)
{
    set_error(error, GRIDREC_ERROR_SYSTEM, "out of memory: no room for %zu more MiB",
              (bytes >> 20) + 1);
    set_cause(error, ENOMEM);
}

void add_advice(GError **error, GridrecError code, const char *advice)
{
    if (!error || !advice || !g_error_matches(*error, GRIDREC_ERROR, (gint)code))
        return;
    g_autofree char *bare = (*error)->message;
    (*error)->message = g_strconcat(bare, "; ", advice, NULL);
}

bool check_count(size_t count, const char *things, size_t least, size_t most, GError **error)
{
    return (count >= least && count <= most) ||
           fail(error, GRIDREC_ERROR_INVALID, "found %zu %s, expected %zu to %zu", count, things,
                least, most);
}
