/* A folder with a file for each tile. */
#include "picture/image.h"

#include <dirent.h>
#include <errno.h>

/* Runs of digits compare as numbers. GLib's own order for file names follows the locale. */
static int compare_names(const void *first, const void *second)
{
    const char *a = *(char *const *)first;
    const char *b = *(char *const *)second;
    while (*a && *b) {
        const bool are_numbers = g_ascii_isdigit(*a) && g_ascii_isdigit(*b);
        a += are_numbers ? strspn(a, "0") : 0;
        b += are_numbers ? strspn(b, "0") : 0;
        const size_t length = are_numbers ? strspn(a, "0123456789") : 1;
        const size_t other = are_numbers ? strspn(b, "0123456789") : 1;
        const int order =
            length != other ? (length > other) - (length < other) : memcmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return *a || *b ? !!*a - !!*b : strcmp(*(char *const *)first, *(char *const *)second);
}

static bool list_files(const char *path, GPtrArray *names, GError **error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return fail_system(error, errno, "read", path);
    for (const struct dirent *entry; names->len <= MAX_TILES && (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            g_ptr_array_add(names, g_strdup(entry->d_name));
    closedir(folder);
    g_ptr_array_sort(names, compare_names);
    return (names->len && names->len <= MAX_TILES) ||
           fail(error, GRIDREC_ERROR_INVALID, "%s: found %s files, expected from 1 to %d tiles",
                path, names->len ? "too many" : "no", MAX_TILES);
}

static bool read_file(const char *folder, const char *name, Decoded *tile, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    Source source = {0};
    /* A pipe could keep the run waiting for ever. */
    const bool is_read =
        g_file_test(path, G_FILE_TEST_IS_REGULAR)
            ? source_open(&source, path, error) && read_image(&source, true, tile, error)
            : fail(error, GRIDREC_ERROR_INVALID, "%s: found no plain file, expected a tile", path);
    source_clear(&source);
    return is_read;
}

static void paste(Raster *to, size_t first_row, const Raster *from)
{
    assert(to->width == from->width && first_row + from->height <= to->height);
    const size_t pixels = (size_t)from->height * from->width;
    for (size_t i = 0; i < pixels; i++)
        pixel_paint(raster_pixel(to, first_row, i), to->format,
                    pixel_colour(raster_pixel(from, 0, i), from->format));
}

/* Programs that shrink PNG files give each tile the narrowest format that holds it. */
static bool add_tile(Raster *stack, const Raster *tile, guint index, guint count, GError **error)
{
    const PixelFormat format = index ? format_union(stack->format, tile->format) : tile->format;
    if (!index || memcmp(&format, &stack->format, sizeof format) != 0) {
        Raster wider = {NULL, (uint32_t)MIN((uint64_t)count * tile->height, UINT32_MAX),
                        tile->width, format};
        if (!raster_allocate(&wider, error))
            return false;
        if (index)
            paste(&wider, 0, stack);
        raster_clear(stack);
        *stack = wider;
    }
    paste(stack, (size_t)index * tile->height, tile);
    return true;
}

bool read_folder(const char *path, const Monitor *monitor, Decoded *decoded, GPtrArray *names,
                 GError **error)
{
    if (!list_files(path, names, error))
        return false;
    const Raster *stack = &decoded->matched;
    for (guint i = 0; i < names->len; i++) {
        g_auto(Decoded) tile = {0};
        if (!monitor_report(monitor, "reading", i, names->len, error) ||
            !read_file(path, names->pdata[i], &tile, error))
            return false;
        if (i && (tile.matched.width != stack->width ||
                  tile.matched.height != stack->height / names->len))
            return fail(error, GRIDREC_ERROR_INVALID,
                        "%s: found %u x %u pixels in %s, expected %u x %u as in %s", path,
                        tile.matched.height, tile.matched.width,
                        excerpt(text_of(names->pdata[i])).string, stack->height / names->len,
                        stack->width, excerpt(text_of(names->pdata[0])).string);
        /* A tile's own smoothing crosses no seam. */
        if (!add_tile(&decoded->matched, decoded_shown(&tile), i, names->len, error))
            return false;
    }
    return true;
}
