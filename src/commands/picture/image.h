/* Pixels as a file has them, and the files that hold them. */
#pragma once

#include "base/monitor.h"
#include "core/cell.h"
#include "io/source.h"
#include "io/writer.h"
#include "picture/tunables.h"

typedef struct {
    uint32_t channels; /* grey, grey and alpha, RGB, or RGB and alpha */
    uint32_t depth;    /* bytes a sample: 1, or 2 in the machine's order */
} PixelFormat;

typedef struct {
    uint8_t *bytes; /* row by row, without padding */
    uint32_t height, width;
    PixelFormat format;
} Raster;

/* Red, green, blue and alpha, each up to 65535. */
typedef struct {
    uint16_t at[4];
} Colour;

bool check_image_size(uint32_t height, uint32_t width, GError **error);

/* Allocates the pixels of an image that has its size, or refuses that. */
bool raster_allocate(Raster *image, GError **error);
void raster_clear(Raster *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Raster, raster_clear)

static inline size_t pixel_bytes(PixelFormat format)
{
    return (size_t)format.channels * format.depth;
}

static inline uint8_t *raster_pixel(const Raster *image, size_t row, size_t column)
{
    return image->bytes + (row * image->width + column) * pixel_bytes(image->format);
}

static inline Colour pixel_colour(const uint8_t *pixel, PixelFormat format)
{
    uint16_t samples[4] = {0};
    for (size_t i = 0; i < format.channels; i++) {
        samples[i] = (uint16_t)(pixel[i] * 257);
        if (format.depth == 2)
            memcpy(&samples[i], pixel + 2 * i, 2);
    }
    const size_t step = format.channels > 2;
    return (Colour){{samples[0], samples[step], samples[2 * step],
                     format.channels % 2 ? UINT16_MAX : samples[format.channels - 1]}};
}

/* Loses nothing if the format is at least as wide as the colour's own. */
void pixel_paint(uint8_t *pixel, PixelFormat format, Colour colour);

/* The narrowest that holds both. */
PixelFormat format_union(PixelFormat a, PixelFormat b);

/* What a file gives. A JPEG's chroma is smoothed to look at, which would smear it across seams. */
typedef struct {
    Raster matched;
    Raster shown; /* has no pixels if it is the same, or is not wanted */
} Decoded;

void decoded_clear(Decoded *decoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decoded_clear)

static inline const Raster *decoded_shown(const Decoded *decoded)
{
    return decoded->shown.bytes ? &decoded->shown : &decoded->matched;
}

/* Spreads the colours of 16 bits over their whole range for matching, whose thresholds are shares
 * of that. A camera's samples may use as little as a 256th of it. */
bool decoded_stretch(Decoded *decoded, GError **error);

/* Errors name the source. */
bool read_image(Source *source, bool wants_shown, Decoded *decoded, GError **error);

/* In folder.c: the folder's files one below the other, in the natural order of their `names`. */
bool read_folder(const char *path, const Monitor *monitor, Decoded *decoded, GPtrArray *names,
                 GError **error);

/* In png.c and jpeg.c. */
bool decode_png(Text file, Raster *image, GError **error);
bool decode_jpeg(Text file, bool smooths, Raster *image, GError **error);
bool encode_png(const Raster *image, Writer *writer, GError **error);
