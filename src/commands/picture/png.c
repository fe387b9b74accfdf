/* PNG through libpng, which reports a fault by a long jump. So whatever must outlive one lies in
 * the frame of a function that calls no setjmp(). */
#include "picture/image.h"

#include <png.h>

typedef struct {
    png_structp png;
    png_infop info;
    Text rest;
    Writer *writer;
    GError **error;
} Codec;

static void give_up(png_structp png, png_const_charp message)
{
    const Codec *codec = png_get_error_ptr(png);
    if (codec->writer)
        set_error(codec->error, GRIDREC_ERROR_SYSTEM, "cannot make a PNG: %s", message);
    else
        set_error(codec->error, GRIDREC_ERROR_INVALID, "found a damaged PNG: %s", message);
    png_longjmp(png, 1);
}

/* Warnings concern chunks that hold no pixels. */
static void ignore(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void take(png_structp png, png_bytep bytes, size_t length)
{
    Codec *codec = png_get_io_ptr(png);
    if (length > codec->rest.length)
        png_error(png, "the file is cut off");
    memcpy(bytes, codec->rest.bytes, length);
    codec->rest = text_after(codec->rest, length);
}

static void give(png_structp png, png_bytep bytes, size_t length)
{
    write_text(((Codec *)png_get_io_ptr(png))->writer, (Text){(const char *)bytes, length});
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static bool read_pixels(Codec *codec, Raster *image)
{
    if (setjmp(png_jmpbuf(codec->png)))
        return false;
    png_structp png = codec->png;
    png_set_read_fn(png, codec, take);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    /* By default a damaged chunk of transparency would be dropped in silence. */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* Our limit replaces libpng's, and comes before it allocates any row. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, codec->info);
    if (!check_image_size(png_get_image_height(png, codec->info),
                          png_get_image_width(png, codec->info), codec->error))
        return false;
    png_set_expand(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, codec->info);
    *image =
        (Raster){NULL,
                 png_get_image_height(png, codec->info),
                 png_get_image_width(png, codec->info),
                 {png_get_channels(png, codec->info), png_get_bit_depth(png, codec->info) / 8U}};
    if (!raster_allocate(image, codec->error))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t row = 0; row < image->height; row++)
            png_read_row(png, raster_pixel(image, row, 0), NULL);
    png_read_end(png, NULL);
    return true;
}

bool decode_png(Text file, Raster *image, GError **error)
{
    Codec codec = {.rest = file, .error = error};
    codec.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &codec, give_up, ignore);
    codec.info = png_create_info_struct(codec.png);
    const bool is_read = codec.info ? read_pixels(&codec, image)
                                    : fail(error, GRIDREC_ERROR_SYSTEM, "out of memory");
    png_destroy_read_struct(&codec.png, &codec.info, NULL);
    return is_read;
}

static bool write_pixels(Codec *codec, const Raster *image)
{
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    if (setjmp(png_jmpbuf(codec->png)))
        return false;
    png_structp png = codec->png;
    png_set_write_fn(png, codec, give, flush_nothing);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Higher levels take several times as long, for a few percent. */
    png_set_compression_level(png, 3);
    png_set_IHDR(png, codec->info, image->width, image->height, 8 * (int)image->format.depth,
                 types[image->format.channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, codec->info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (uint32_t row = 0; row < image->height; row++)
        png_write_row(png, raster_pixel(image, row, 0));
    png_write_end(png, NULL);
    return true;
}

bool encode_png(const Raster *image, Writer *writer, GError **error)
{
    Codec codec = {.writer = writer, .error = error};
    codec.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &codec, give_up, ignore);
    codec.info = png_create_info_struct(codec.png);
    const bool is_written = codec.info ? write_pixels(&codec, image)
                                       : fail(error, GRIDREC_ERROR_SYSTEM, "out of memory");
    png_destroy_write_struct(&codec.png, &codec.info);
    return is_written;
}
