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
    raster_clear(&decoded->matched);
    raster_clear(&decoded->shown);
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

bool decoded_stretch(Decoded *decoded, GError **error)
{
    Raster *image = &decoded->matched;
    if (image->format.depth == 1)
        return true;
    const size_t channels = image->format.channels;
    const size_t colours = channels > 2 ? 3 : 1;
    const size_t count = (size_t)image->height * image->width * channels;
    uint16_t *samples = (void *)image->bytes;
    uint32_t least = UINT16_MAX;
    uint32_t most = 0;
    for (size_t pixel = 0; pixel < count; pixel += channels) {
        for (size_t i = pixel; i < pixel + colours; i++) {
            least = MIN(least, samples[i]);
            most = MAX(most, samples[i]);
        }
    }
    /* One step of a sample must not grow past one of 8 bits, which is taken for noise. */
    const uint32_t gain = UINT16_MAX / MAX(most - least, UINT8_MAX);
    if (gain == 1)
        return true;
    assert(!decoded->shown.bytes);
    decoded->shown = (Raster){NULL, image->height, image->width, image->format};
    if (!raster_allocate(&decoded->shown, error))
        return false;
    memcpy(decoded->shown.bytes, samples, count * sizeof *samples);
    for (size_t pixel = 0; pixel < count; pixel += channels)
        for (size_t i = pixel; i < pixel + colours; i++)
            samples[i] = (uint16_t)((samples[i] - least) * gain);
    return true;
}

static bool is_png(Text file)
{
    return text_starts_with(file, "\x89PNG");
}

static bool is_jpeg(Text file)
{
    return text_starts_with(file, "\xFF\xD8\xFF");
}

bool read_image(Source *source, bool wants_shown, Decoded *decoded, GError **error)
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
        is_png(file)    ? decode_png(file, &decoded->matched, error)
        : is_jpeg(file) ? decode_jpeg(file, false, &decoded->matched, error) &&
                              (!wants_shown || decode_jpeg(file, true, &decoded->shown, error))
                        : fail(error, GRIDREC_ERROR_INVALID, "found %s, expected a PNG or a JPEG",
                               file.length ? "another kind of file" : "nothing");
    if (!is_decoded)
        g_prefix_error(error, "%s: ", source->name);
    return is_decoded;
}
