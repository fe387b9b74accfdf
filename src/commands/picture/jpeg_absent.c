/* For a build without libjpeg. */
#include "picture/image.h"

bool decode_jpeg(Text file, bool smooths, Raster *image, GError **error)
{
    (void)file;
    (void)smooths;
    (void)image;
    return fail(error, GRIDREC_ERROR_INVALID,
                "this build has no JPEG; install libjpeg (Debian's libjpeg-dev) and build again");
}
