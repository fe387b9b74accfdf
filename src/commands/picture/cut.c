/* A seam is a line across which the image changes more than across the lines beside it. */
#include "picture/cut.h"

#include <math.h>

/* Keeps blank lines from dividing by zero, and one strong line from outweighing many. */
static const double LEAST_CHANGE = 0.05, HIGHEST_PEAK = 2;

/* By line along an axis: the mean change from the line before, in levels of 255. */
static void measure_changes(const Raster *image, uint32_t axis, double *changes)
{
    const uint32_t lines = axis ? image->width : image->height;
    const uint32_t length = axis ? image->height : image->width;
    const uint32_t samples = MIN(length, SEAM_SAMPLES);
    const size_t size = pixel_bytes(image->format);
    const size_t step = axis ? size : size * image->width;
    const size_t high_byte = G_BYTE_ORDER == G_LITTLE_ENDIAN ? image->format.depth - 1 : 0;
    for (uint32_t line = 1; line < lines; line++) {
        uint32_t sum = 0;
        for (uint64_t sample = 0; sample < samples; sample++) {
            const size_t along = sample * length / samples;
            const uint8_t *pixel = raster_pixel(image, axis ? along : line, axis ? line : along);
            for (size_t i = high_byte; i < size; i += image->format.depth)
                sum += (uint32_t)ABS(pixel[i] - (pixel - step)[i]);
        }
        changes[line] = LEAST_CHANGE + (double)sum / samples / image->format.channels;
    }
}

/* Every second seam of the true size does as well on average, but there are fewer of them. */
static uint32_t find_period(const double *changes, uint32_t lines)
{
    uint32_t best = lines;
    double most = 0;
    for (uint32_t size = LEAST_FOUND_TILE; size <= lines / 2; size++) {
        double sum = 0;
        uint32_t count = 0;
        uint32_t clear = 0;
        for (uint32_t line = size; lines % size == 0 && line < lines; line += size, count++) {
            const double ratio = changes[line] / fmax(changes[line - 1], changes[line + 1]);
            sum += CLAMP(log(ratio), -HIGHEST_PEAK, HIGHEST_PEAK);
            clear += ratio > SEAM_RATIO;
        }
        if (2 * clear > count && sum / sqrt(count) > most) {
            most = sum / sqrt(count);
            best = size;
        }
    }
    return best;
}

/* The blocks of a JPEG leave seams too, but in a smooth picture each is fainter than any tile's. */
static int32_t look_past_blocks(const double *changes, uint32_t lines, uint32_t block)
{
    for (uint32_t size = block + 1;
         (block == JPEG_BLOCK || block == 2 * JPEG_BLOCK) && size <= lines / 2; size++) {
        if (lines % size)
            continue;
        double faintest = INFINITY;
        double clearest = 0;
        for (uint32_t line = size; line < lines; line += size)
            faintest = fmin(faintest, changes[line]);
        for (uint32_t line = block; line < lines; line += block)
            clearest = line % size ? fmax(clearest, changes[line]) : clearest;
        if (faintest > OVER_BLOCKS * clearest)
            return (int32_t)size;
    }
    return (int32_t)block;
}

bool find_tile_size(const Raster *image, Cell *tile, GError **error)
{
    auto_array double *changes = array_new(double, MAX(image->height, image->width), error);
    for (uint32_t axis = 0; changes && axis < 2; axis++) {
        measure_changes(image, axis, changes);
        const uint32_t lines = axis ? image->width : image->height;
        tile->at[axis] = look_past_blocks(changes, lines, find_period(changes, lines));
    }
    return changes != NULL;
}
