/* The public function of `picture`. */
#include "picture/command.h"

#include "driver/answer.h"

GridrecAnswer *gridrec_solve_picture(const void *pixels, size_t height, size_t width,
                                     size_t channels, size_t bits, const char *const *options,
                                     const GridrecProgress *progress, GError **error)
{
    return answer_of_arrays(&PICTURE_COMMAND,
                            &(PictureArrays){pixels, height, width, channels, bits}, options,
                            progress, error);
}
