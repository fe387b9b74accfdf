/* The forms that an answer can take. */
#pragma once

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_SVG,
    FORMAT_DOT,
    FORMAT_VTK,
    FORMAT_VTS,
    FORMAT_VTM,
    FORMAT_PLOT3D,
    FORMAT_NPZ,
    FORMATS_END
} Format;

/* A set of formats. */
typedef unsigned Formats;

#define FORMAT_BIT(format) (1U << (format))

extern const char *const FORMAT_NAMES[FORMATS_END];

/* Such as "text, json, svg". The caller frees it. */
char *list_formats(Formats formats);

/* FORMATS_END if the name is unknown. */
Format format_named(const char *name);
