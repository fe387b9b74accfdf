/* What the package needs of the commands beyond gridrec/answer.h. */
#pragma once

#include "picture/image.h"

#include <gridrec/answer.h>

/* As gridrec_solve_picture(). Unless `tiles` is 0, the pixels are that many tiles, one below the
 * other, and the answer's shape is found as for a folder. */
GridrecAnswer *solve_pixels(const void *pixels, size_t height, size_t width, size_t channels,
                            size_t bits, size_t tiles, const char *const *options,
                            const GridrecProgress *progress, GError **error);

/* The shuffled tiles, which belong to the answer. NULL unless it is a solved picture. */
const Raster *answer_pixels(const GridrecAnswer *answer);

/* What --save-lattice writes. The caller frees it. */
char *answer_lattice_file(const GridrecAnswer *answer, GError **error);
