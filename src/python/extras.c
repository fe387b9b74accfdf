#include "extras.h"

#include "driver/answer.h"
#include "picture/command.h"
#include "recover/write.h"

typedef struct {
    PictureArrays column;
    size_t count;
} Tiles;

static bool take_tiles(Run *run, const void *arrays, GError **error)
{
    const Tiles *tiles = arrays;
    if (!check_count(tiles->count, "tiles", 1, MAX_TILES, error) ||
        !PICTURE_COMMAND.take(run, &tiles->column, error))
        return false;
    PictureState *state = run->state;
    state->files = g_ptr_array_new_with_free_func(g_free);
    for (size_t tile = 1; tile <= tiles->count; tile++)
        g_ptr_array_add(state->files, g_strdup_printf("%zu", tile));
    return true;
}

static void *derive_tiles_command(void *data)
{
    (void)data;
    static Command command;
    command = PICTURE_COMMAND;
    command.take = take_tiles;
    return &command;
}

GridrecAnswer *solve_pixels(const void *pixels, size_t height, size_t width, size_t channels,
                            size_t bits, size_t tiles, const char *const *options,
                            const GridrecProgress *progress, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    if (!tiles)
        return gridrec_solve_picture(pixels, height, width, channels, bits, options, progress,
                                     error);
    return answer_of_arrays(g_once(&once, derive_tiles_command, NULL),
                            &(Tiles){{pixels, height, width, channels, bits}, tiles}, options,
                            progress, error);
}

const Raster *answer_pixels(const GridrecAnswer *answer)
{
    const Run *run = &answer->run;
    return run->command == &PICTURE_COMMAND && !run->verdict
               ? decoded_shown(&((const PictureState *)run->state)->input)
               : NULL;
}

char *answer_lattice_file(const GridrecAnswer *answer, GError **error)
{
    const Run *run = &answer->run;
    if (run->command != &RECOVER_COMMAND || run->verdict) {
        fail_usage(error, "found an answer without a lattice");
        return NULL;
    }
    GString *text = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(text);
    const bool is_written = run_write(run, &LATTICE_FORMAT, &(Output){writer, NULL}, error);
    writer_flush(writer, NULL);
    return g_string_free(text, !is_written);
}
