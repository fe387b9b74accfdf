/* The functions of `picture` for the library and for Python. */
#include "picture/command.h"

#include "driver/answer.h"

GridrecAnswer *gridrec_solve_picture(const void *pixels, size_t height, size_t width,
                                     size_t channels, size_t bits, size_t tiles,
                                     const char *const *options, const GridrecProgress *progress,
                                     GError **error)
{
    return answer_of_arrays(&PICTURE_COMMAND,
                            &(PictureArrays){pixels, height, width, channels, bits, tiles}, options,
                            progress, error);
}

const Raster *picture_input(const GridrecAnswer *answer)
{
    const Run *run = &answer->run;
    return run->command == &PICTURE_COMMAND && !run->verdict
               ? decoded_shown(&((const PictureState *)run->state)->input)
               : NULL;
}
