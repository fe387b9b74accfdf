/* JPEG through libjpeg, which would print and exit unless its faults make a long jump. So whatever
 * must outlive one lies in the frame of a function that calls no setjmp(). */
#include "picture/image.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr faults;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    GError **error;
} Codec;

static void give_up(j_common_ptr jpeg)
{
    Codec *codec = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        set_error(codec->error, GRIDREC_ERROR_SYSTEM, "out of memory");
    else
        set_error(codec->error, GRIDREC_ERROR_INVALID, "cannot decode the JPEG: %s", message);
    longjmp(codec->escape, 1);
}

/* After a warning, libjpeg makes up the pixels that it lacks. */
static void heed(j_common_ptr jpeg, int level)
{
    if (level < 0 && jpeg->err->msg_code != JWRN_JFIF_MAJOR)
        give_up(jpeg);
}

/* A scan of a few bytes can cost a pass over the whole image. */
static void count_scans(j_common_ptr jpeg)
{
    Codec *codec = jpeg->client_data;
    if (codec->jpeg.input_scan_number <= MAX_SCANS)
        return;
    set_error(codec->error, GRIDREC_ERROR_INVALID,
              "found a JPEG with more scans than the limit of %d", MAX_SCANS);
    longjmp(codec->escape, 1);
}

static bool read_pixels(Codec *codec, Text file, bool smooths, Raster *image)
{
    if (setjmp(codec->escape))
        return false;
    j_decompress_ptr jpeg = &codec->jpeg;
    jpeg_create_decompress(jpeg);
    codec->progress.progress_monitor = count_scans;
    jpeg->progress = &codec->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)file.bytes, file.length);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space != JCS_GRAYSCALE && jpeg->out_color_space != JCS_RGB)
        return fail(codec->error, GRIDREC_ERROR_INVALID,
                    "found a JPEG of %d inks, expected grey or RGB", jpeg->num_components);
    jpeg->do_fancy_upsampling = smooths;
    *image = (Raster){
        NULL, jpeg->image_height, jpeg->image_width, {jpeg->out_color_space == JCS_RGB ? 3 : 1, 1}};
    if (!raster_allocate(image, codec->error))
        return false;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){raster_pixel(image, jpeg->output_scanline, 0)}, 1);
    jpeg_finish_decompress(jpeg);
    return true;
}

bool decode_jpeg(Text file, bool smooths, Raster *image, GError **error)
{
    Codec codec = {.error = error};
    codec.jpeg.err = jpeg_std_error(&codec.faults);
    codec.jpeg.client_data = &codec;
    codec.faults.error_exit = give_up;
    codec.faults.emit_message = heed;
    const bool is_read = read_pixels(&codec, file, smooths, image);
    jpeg_destroy_decompress(&codec.jpeg);
    return is_read;
}
