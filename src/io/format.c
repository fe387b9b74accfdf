#include "io/format.h"

#include "base/text.h"

const char *const FORMAT_NAMES[FORMATS_END] = {
    [FORMAT_TEXT] = "text",     [FORMAT_JSON] = "json", [FORMAT_CSV] = "csv", [FORMAT_SVG] = "svg",
    [FORMAT_DOT] = "dot",       [FORMAT_VTK] = "vtk",   [FORMAT_VTS] = "vts", [FORMAT_VTM] = "vtm",
    [FORMAT_PLOT3D] = "plot3d", [FORMAT_NPZ] = "npz",
};

char *list_formats(Formats formats)
{
    GString *list = g_string_new(NULL);
    for (Format format = 0; format < FORMATS_END; format++)
        if (formats & FORMAT_BIT(format))
            g_string_append_printf(list, list->len ? ", %s" : "%s", FORMAT_NAMES[format]);
    return g_string_free(list, FALSE);
}

Format format_named(const char *name)
{
    if (text_is_among(text_of(name), (const char *[]){"xyz", "p3d", NULL}))
        return FORMAT_PLOT3D;
    if (g_ascii_strcasecmp(name, "gv") == 0)
        return FORMAT_DOT;
    Format format = 0;
    while (format < FORMATS_END && g_ascii_strcasecmp(name, FORMAT_NAMES[format]) != 0)
        format++;
    return format;
}
