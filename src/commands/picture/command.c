#include "picture/command.h"

#include <sys/stat.h>

static const char *parse_tile(char *text, void *member)
{
    char *width = strpbrk(text, "xX");
    guint64 sizes[2] = {0};
    if (width)
        *width++ = '\0';
    const bool is_valid =
        g_ascii_string_to_unsigned(text, 10, 2, MAX_PIXELS, &sizes[0], NULL) &&
        g_ascii_string_to_unsigned(width ? width : text, 10, 2, MAX_PIXELS, &sizes[1], NULL);
    *(Cell *)member = (Cell){.at = {(int32_t)sizes[0], (int32_t)sizes[1]}};
    return is_valid ? NULL
                    : "at least 2 pixels, such as 28, or a height and a width, such as 20x36";
}

static const Option OPTIONS[] = {
    {"tile", "N|HxW", AS_CUSTOM(PictureState, options.tile, parse_tile),
     .help = "a tile's size in pixels; else the seams show it"},
    {"size", "HxW", AS_SIZE(PictureState, options.shape),
     .help = "the answer's rows and columns of tiles; else a file's own, or a folder's are found"},
    {"turned", AS_MODE(PictureState, options.turns, TURNS_ALLOWED),
     .help = "the tiles may be turned"},
    {"no-turn", AS_MODE(PictureState, options.turns, TURNS_FORBIDDEN),
     .help = "all tiles are upright"},
    {"turns", AS_FLAG(PictureState, shows_turns),
     .help = "show each tile as TILE/TURN, in clockwise quarters"},
    {"mark", AS_FLAG(PictureState, marks),
     .help = "draw the joints that are guesses on the PNG, in red"},
    {"time-limit", "SECONDS", AS_REAL(PictureState, options.seconds), .fallback = "120",
     .help = "give up as undecided after this long; 120 by default, 0 for never"},
    {0},
};

static bool read_input(Run *run, Tokenizer *input, GError **error)
{
    PictureState *state = run->state;
    struct stat status;
    if (!input->source.owns_descriptor || fstat(input->source.descriptor, &status) != 0 ||
        !S_ISDIR(status.st_mode))
        return read_image(&input->source, run_may_write(run, "png"), &state->input, error);
    state->files = g_ptr_array_new_with_free_func(g_free);
    const bool has_read =
        read_folder(input->source.name, &run->monitor, &state->input, state->files, error);
    state->loose_tiles = state->files->len;
    return has_read;
}

static bool take(Run *run, const void *arrays, GError **error)
{
    const PictureArrays *given = arrays;
    PictureState *state = run->state;
    Raster *image = &state->input.matched;
    if (!check_given(given->pixels, "pixels", error) ||
        !check_count(given->height, "rows of pixels", 1, MAX_PIXELS, error) ||
        !check_count(given->width, "columns of pixels", 1, MAX_PIXELS, error) ||
        !check_count(given->channels, "channels", 1, 4, error) ||
        !check_count(given->tiles, "tiles", 0, MAX_TILES, error))
        return false;
    if (given->bits != 8 && given->bits != 16)
        return fail_usage(error, "found samples of %zu bits, expected 8 or 16", given->bits);
    if (given->tiles && given->height % given->tiles)
        return fail_usage(error,
                          "found %zu rows of pixels, expected the same number in each of %zu tiles",
                          given->height, given->tiles);
    state->loose_tiles = (uint32_t)given->tiles;
    *image = (Raster){NULL,
                      (uint32_t)given->height,
                      (uint32_t)given->width,
                      {(uint32_t)given->channels, (uint32_t)given->bits / 8}};
    if (!raster_allocate(image, error))
        return false;
    memcpy(image->bytes, given->pixels, given->height * given->width * pixel_bytes(image->format));
    return true;
}

static bool solve(Run *run, GError **error)
{
    PictureState *state = run->state;
    if (decoded_stretch(&state->input, error) &&
        assemble_picture(&state->input.matched, state->loose_tiles, &state->options, &run->monitor,
                         &state->assembly, error))
        return true;
    if (run->input.source.name && (*error)->code == GRIDREC_ERROR_INVALID)
        g_prefix_error(error, "%s: ", run->input.source.name);
    return false;
}

static void annotate(const Run *run)
{
    const Certainty *certainty = &((const PictureState *)run->state)->assembly.certainty;
    if (certainty->sure_joints < certainty->joints)
        monitor_note(
            &run->monitor,
            "%zu of %zu joints are guesses; --format json lists them, and --mark draws them",
            certainty->joints - certainty->sure_joints, certainty->joints);
}

static void clear(void *data)
{
    PictureState *state = data;
    decoded_clear(&state->input);
    assembly_clear(&state->assembly);
    g_clear_pointer(&state->files, g_ptr_array_unref);
}

const Command PICTURE_COMMAND = {
    .name = "picture",
    .operands = "[FILE|FOLDER]",
    .summary = "put a picture of shuffled tiles together",
    .description =
        "Solves a jigsaw from its pixels. FILE is a PNG or JPEG of the shuffled tiles, and "
        "FOLDER has one for each tile. It finds the tiles' size, whether they were turned, "
        "and which joints are guesses. If hardly any joint is sure, it ends with status 1.",
    .example = "gridrec picture shuffled.png -o whole.png",
    .state_size = sizeof(PictureState),
    .options = (const OptionGroup[]){{OPTIONS, 0}, {0}},
    .formats = PICTURE_FORMATS,
    .reads_bytes = true,
    .read = read_input,
    .take = take,
    .solve = solve,
    .annotate = annotate,
    .tabulate = picture_tabulate,
    .clear = clear,
};
