/* What every part of the library shares: the version, errors and progress reports. */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

G_BEGIN_DECLS

#if defined(__GNUC__)
#define GRIDREC_API __attribute__((visibility("default")))
#else
#define GRIDREC_API
#endif

#define GRIDREC_ERROR (gridrec_error_quark())

typedef enum {
    GRIDREC_ERROR_NO_SOLUTION = 1, /* well-formed, but unsolvable; the message says why */
    GRIDREC_ERROR_INVALID = 2,     /* malformed, or past a stated limit */
    GRIDREC_ERROR_UNDECIDED = 3,   /* cancelled, or out of time */
    GRIDREC_ERROR_SYSTEM = 4,      /* out of memory, or a file failed */
} GridrecError;

/* Long calls report to `report` many times a second, on the calling thread. `stage` is borrowed;
 * `fraction` runs from 0 to 1, or is negative if unknown. Returning FALSE cancels the call.
 * Every function that takes a GridrecProgress also takes NULL. */
typedef struct {
    gboolean (*report)(const char *stage, double fraction, gpointer data);
    gpointer data;
} GridrecProgress;

/* The domain of this library's errors. O(1). */
GRIDREC_API GQuark gridrec_error_quark(void);

/* The errno value behind a GRIDREC_ERROR_SYSTEM, such as ENOMEM or ENOENT; else 0. O(1). */
GRIDREC_API int gridrec_error_errno(const GError *error);

/* The library's version, such as "1.2.0". The string is static. O(1). */
GRIDREC_API const char *gridrec_version(void);

G_END_DECLS
