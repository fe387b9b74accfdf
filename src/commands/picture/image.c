#include "picture/image.h"

enum { READ_BYTES = 1 << 18, SIGNATURE_BYTES = 4 };

bool check_image_size(uint32_t height, uint32_t width, GError **error)
{
    return (uint64_t)height * width <= MAX_PIXELS ||
           fail(error, GRIDREC_ERROR_INVALID, "found %u x %u pixels, and the limit is %d", height,
                width, MAX_PIXELS);
}

bool raster_allocate(Raster *image, GError **error)
{
    return check_image_size(image->height, image->width, error) &&
           (image->bytes = array_allocate((size_t)image->height * image->width,
                                          pixel_bytes(image->format), error));
}

void raster_clear(Raster *image)
{
    g_clear_pointer(&image->bytes, array_free);
}

void decoded_clear(Decoded *decoded)
{
    raster_clear(&decoded->sharp);
    raster_clear(&decoded->smooth);
}

void pixel_paint(uint8_t *pixel, PixelFormat format, Colour colour)
{
    for (size_t i = 0; i < format.channels; i++) {
        const uint16_t sample = colour.at[format.channels == 2 ? 3 * i : i];
        if (format.depth == 2)
            memcpy(pixel + 2 * i, &sample, 2);
        else
            pixel[i] = (uint8_t)(sample >> 8);
    }
}

PixelFormat format_union(PixelFormat a, PixelFormat b)
{
    const bool has_alpha = a.channels % 2 == 0 || b.channels % 2 == 0;
    return (PixelFormat){(MAX(a.channels, b.channels) > 2 ? 3U : 1U) + has_alpha,
                         MAX(a.depth, b.depth)};
}

static bool is_png(Text file)
{
    return text_starts_with(file, "\x89PNG");
}

static bool is_jpeg(Text file)
{
    return text_starts_with(file, "\xFF\xD8\xFF");
}

bool read_image(Source *source, bool wants_smooth, Decoded *decoded, GError **error)
{
    auto_array char *bytes = NULL;
    Text file = {0};
    if (!source_begin(source, error))
        return false;
    for (size_t got = 1; got && (file.length < SIGNATURE_BYTES || is_png(file) || is_jpeg(file));) {
        const size_t room =
            source->is_regular_file ? MIN(source->size + 8, READ_BYTES) : READ_BYTES;
        if (!array_reserve(&bytes, file.length + room, error) ||
            !source_read(source, bytes + file.length, room, &got, error))
            return false;
        file = (Text){bytes, file.length + got};
    }
    const bool is_decoded =
        is_png(file)    ? decode_png(file, &decoded->sharp, error)
        : is_jpeg(file) ? decode_jpeg(file, false, &decoded->sharp, error) &&
                              (!wants_smooth || decode_jpeg(file, true, &decoded->smooth, error))
                        : fail(error, GRIDREC_ERROR_INVALID, "found %s, expected a PNG or a JPEG",
                               file.length ? "another kind of file" : "nothing");
    if (!is_decoded)
        g_prefix_error(error, "%s: ", source->name);
    return is_decoded;
}
