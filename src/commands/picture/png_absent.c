/* For a build without libpng. */
#include "picture/image.h"

static bool refuse(GError **error)
{
    return fail(error, GRIDREC_ERROR_INVALID,
                "this build has no PNG; install libpng (Debian's libpng-dev) and build again");
}

bool decode_png(Text file, Raster *image, GError **error)
{
    (void)file;
    (void)image;
    return refuse(error);
}

bool encode_png(const Raster *image, Writer *writer, GError **error)
{
    (void)image;
    (void)writer;
    return refuse(error);
}
