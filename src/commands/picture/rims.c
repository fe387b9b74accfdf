/* Gallagher's measure: a side predicts the next line of pixels, and the error is weighed against
 * the way in which that side's own colours vary. */
#include "picture/rims.h"

#include <math.h>

enum { SIDES_A_TASK = 256 };

typedef struct {
    Rims *rims;
    const Cut *cut;
} Job;

/* What is transparent lies on grey. */
static void to_luma_and_chroma(Colour colour, float values[COLOURS])
{
    const float cover = (float)colour.at[3] / UINT16_MAX;
    const float red = (float)colour.at[0] / 257;
    const float blue = (float)colour.at[2] / 257;
    const float luma = 0.299F * red + 0.587F * (float)colour.at[1] / 257 + 0.114F * blue;
    values[0] = cover * (luma - 128);
    values[1] = cover * 0.564F * (blue - luma);
    values[2] = cover * 0.713F * (red - luma);
}

static void read_pixel(const Job *job, Port side, uint32_t i)
{
    const Cut *cut = job->cut;
    const int32_t depth =
        MIN(job->rims->noise.chroma_depth, MIN(cut->tile.row, cut->tile.column) / 2);
    float rows[DEEPEST_CHROMA][COLOURS];
    for (int32_t row = 0; row < MAX(depth, 2); row++)
        to_luma_and_chroma(pixel_colour(cut_pixel(cut, side, row, (int32_t)i), cut->image->format),
                           rows[row]);
    for (size_t colour = 0; colour < COLOURS; colour++) {
        const int32_t count = colour ? depth : 1;
        float sum = 0;
        for (int32_t row = 0; row < count; row++)
            sum += rows[row][colour];
        rims_line(job->rims, side, colour)[i] = sum / (float)count;
        rims_line(job->rims, side, COLOURS + colour)[i] =
            count > 1 ? 0 : rows[0][colour] - rows[1][colour];
    }
}

void rims_clear(Rims *rims)
{
    array_free(rims->lines);
    array_free(rims->whitening);
    array_free(rims->vagueness);
}

/* Cholesky's factor, and then its inverse. */
static void invert_root(double matrix[COLOURS][COLOURS], float inverse[COLOURS][COLOURS])
{
    for (size_t row = 0; row < COLOURS; row++) {
        for (size_t column = 0; column <= row; column++) {
            for (size_t k = 0; k < column; k++)
                matrix[row][column] -= matrix[row][k] * matrix[column][k];
            matrix[row][column] = row == column ? sqrt(matrix[row][row])
                                                : matrix[row][column] / matrix[column][column];
        }
        for (size_t column = 0; column <= row; column++) {
            double rest = row == column;
            for (size_t k = column; k < row; k++)
                rest -= matrix[row][k] * inverse[k][column];
            inverse[row][column] = (float)(rest / matrix[row][row]);
        }
    }
}

static inline float whitened_square(float white[COLOURS][COLOURS], const float values[COLOURS])
{
    float square = 0;
    for (size_t colour = 0; colour < COLOURS; colour++) {
        float whitened = 0;
        for (size_t k = 0; k <= colour; k++)
            whitened += white[colour][k] * values[k];
        square += whitened * whitened;
    }
    return square;
}

static void whiten_side(Rims *rims, Port side)
{
    const uint32_t length = rims->lengths[side % 2];
    double spread[COLOURS][COLOURS] = {
        {rims->noise.luma}, {0, rims->noise.chroma}, {0, 0, rims->noise.chroma}};
    for (size_t row = 0; row < COLOURS; row++) {
        for (size_t column = 0; column <= row; column++) {
            const float *a = rims_line(rims, side, COLOURS + row);
            const float *b = rims_line(rims, side, COLOURS + column);
            double sum = 0;
            for (uint32_t i = 0; i < length; i++)
                sum += (double)a[i] * b[i];
            spread[row][column] += sum / length;
        }
    }
    float(*white)[COLOURS] = rims->whitening[side];
    invert_root(spread, white);
    rims->vagueness[side] =
        -VAGUENESS_SHARE * logf(white[0][0] * white[1][1] * white[2][2]) / (float)COLOURS;
    for (uint32_t i = 0; i < length; i++) {
        float changes[COLOURS];
        for (size_t colour = 0; colour < COLOURS; colour++) {
            const float *line = rims_line(rims, side, colour);
            changes[colour] = line[MIN(i + 1, length - 1)] - line[MAX(i, 1) - 1];
        }
        rims_line(rims, side, TRUST_LINE)[i] =
            1 / sqrtf(1 + ALONG_SHARE * whitened_square(white, changes));
    }
}

static void read_sides(const void *data, size_t begin, size_t end)
{
    const Job *job = data;
    for (Port side = (Port)MAX(begin, FIRST_SIDE); side < end; side++) {
        for (uint32_t i = 0; i < job->rims->lengths[side % 2]; i++)
            read_pixel(job, side, i);
        whiten_side(job->rims, side);
    }
}

bool rims_init(Rims *rims, const Cut *cut, Noise noise, Team *team, GError **error)
{
    assert(cut->tile.row > 1 && cut->tile.column > 1 && noise.chroma_depth <= DEEPEST_CHROMA);
    *rims = (Rims){.noise = noise,
                   .end = (cut_count(cut) + 1) << TILE_SIDE_BITS,
                   .lengths = {(uint32_t)cut->tile.column, (uint32_t)cut->tile.row},
                   .stride = (size_t)MAX(cut->tile.row, cut->tile.column)};
    if (!(rims->lines = array_new(float, rims->stride *RIM_LINES * rims->end, error)) ||
        !(rims->whitening = array_allocate(rims->end, sizeof *rims->whitening, error)) ||
        !(rims->vagueness = array_new(float, rims->end, error)))
        return false;
    team_run_ranges(team, rims->end, SIDES_A_TASK, read_sides, &(Job){rims, cut});
    return true;
}

/* The error is weighed by the side's spread, and more lightly where its colours change along it.
 * Errors have heavy tails, so their lengths are summed, and not their squares. */
static float predict(const Rims *rims, Port from, Port to)
{
    const size_t length = rims->lengths[from % 2];
    const size_t stride = rims->stride;
    const float *own = rims_line(rims, from, 0);
    const float *other = rims_line(rims, to, 0) + length - 1;
    const float *trust = rims_line(rims, from, TRUST_LINE);
    const Noise noise = rims->noise;
    float(*white)[COLOURS] = rims->whitening[from];
    float sum = 0;
    for (size_t i = 0; i < length; i++) {
        float errors[COLOURS];
        for (size_t colour = 0; colour < COLOURS; colour++) {
            const size_t slope = (COLOURS + colour) * stride;
            errors[colour] = (other - i)[colour * stride] - own[colour * stride + i] -
                             noise.own_slope * own[slope + i] +
                             noise.other_slope * (other - i)[slope];
        }
        sum += trust[i] * sqrtf(whitened_square(white, errors));
    }
    return sum / (float)length + ERROR_FLOOR;
}

float rims_cost(const Rims *rims, Port a, Port b)
{
    assert(rims->lengths[a % 2] == rims->lengths[b % 2]);
    return logf(predict(rims, a, b) * predict(rims, b, a)) + rims->vagueness[a] +
           rims->vagueness[b];
}

Steps rims_steps(const Rims *rims, Port a, Port b)
{
    const size_t length = rims->lengths[a % 2];
    Steps means = {0};
    for (size_t i = 0, back = length - 1; i < length; i++, back--) {
        const float across = fabsf(rims_line(rims, a, 0)[i] - rims_line(rims, b, 0)[back]);
        const float within =
            (fabsf(rims_line(rims, a, COLOURS)[i]) + fabsf(rims_line(rims, b, COLOURS)[back])) / 2;
        means.across += across;
        means.within += within;
        for (size_t colour = 1; colour < COLOURS; colour++)
            means.tint += fabsf(rims_line(rims, a, colour)[i] - rims_line(rims, b, colour)[back]);
        means.blank += MAX(across, within) <= BLANK_STEP;
    }
    return (Steps){means.across / (double)length, means.within / (double)length,
                   means.tint / (double)length, means.blank / (double)length};
}
