/* Ninja Map inputs, streamed in constant memory. */
#include "ninja.h"

typedef enum { SHUFFLED, IN_ORDER, CORNERS_LAST } Variant;

/* The number of the crossing in a cell. */
static uint32_t number_at(Variant variant, const Shuffle *numbers, uint32_t size, uint32_t cell)
{
    const uint32_t count = size * size;
    if (variant == IN_ORDER)
        return cell + 1;
    if (variant == SHUFFLED)
        return shuffle_at(numbers, cell) + 1;

    /* The two lowest-numbered corners lie opposite each other. */
    const uint32_t corners[] = {0, count - 1, size - 1, count - size};
    uint32_t corners_before = 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (cell == corners[i])
            return count - 3 + i;
        corners_before += corners[i] < cell;
    }
    return shuffle_at(numbers, cell - corners_before) + 1;
}

static bool generate(const Kind *kind, Cell shape, uint64_t seed, Writer *output, GError **error)
{
    if (shape.row > MAX_CITY_SIZE)
        return fail(error, GRIDREC_ERROR_INVALID, "that size is above the limit of %dx%d",
                    MAX_CITY_SIZE, MAX_CITY_SIZE);
    Random random = random_of_seed(seed);
    const Variant variant = (Variant)kind->variant;
    const uint32_t size = (uint32_t)shape.row;
    const Shuffle numbers = shuffle_new(&random, size * size - (variant == CORNERS_LAST ? 4 : 0));
    const Shuffle order = shuffle_new(&random, 2 * size * size);
    write_line(output, &size, 1);
    for (uint32_t i = 0; i < order.count && !output->trouble; i++) {
        const uint32_t street = variant == IN_ORDER ? i : shuffle_at(&order, i);
        const uint32_t cell = street / 2;
        const uint32_t other = cell + (street % 2 ? size : 1);
        if (street % 2 ? other >= size * size : other % size == 0)
            continue;
        const uint32_t first = variant == IN_ORDER ? 0 : random_up_to(&random, 2);
        uint32_t ends[2];
        ends[first] = number_at(variant, &numbers, size, cell);
        ends[!first] = number_at(variant, &numbers, size, other);
        write_line(output, ends, 2);
    }
    return true;
}

static const Kind KINDS[] = {
    {"random", "a shuffled city", SHUFFLED, SIZE(2, 2), SIZE(100, 100), false},
    {"smallest", "four crossings, each of them a corner", SHUFFLED, SIZE(2, 2), SIZE(2, 2), false},
    {"in-order", "crossings and streets in reading order", IN_ORDER, SIZE(2, 2), SIZE(100, 100),
     false},
    {"corners-last", "the corners have the highest numbers, and the first two lie opposite",
     CORNERS_LAST, SIZE(2, 2), SIZE(100, 100), false},
    {"largest", "a shuffled city of the contest's largest size", SHUFFLED, SIZE(2, 2),
     SIZE(100, 100), true},
    {0},
};

static const Series SERIES[] = {
    {"random", SIZE(2, 2), 4},
    {"random", SIZE(3, 3), 8},
    {"random", SIZE(4, 4), 4},
    {"random", SIZE(99, 99), 1},
    {"in-order", SIZE(100, 100), 1},
    {"corners-last", SIZE(100, 100), 1},
    {0},
};

static const Mistake MISTAKES[] = {
    {"any_second_corner",
     "its second corner may lie opposite the first, and then tells it nothing new.",
     "city[corner].distance[0] != size", "city[corner].distance[0] == 1"},
    {"counts_from_zero", "it prints its own indices, not the crossings' numbers.",
     "row] = crossing;", "row] = crossing - 1;"},
    {"not_shuffled", "it takes the crossings to be numbered in reading order.",
     "map[cell], (cell + 1)", "cell + 1, (cell + 1)"},
    {0},
};

extern const Judge NINJA_JUDGE;

const Kit NINJA_KIT = {
    .title = "Ninja Map",
    .source = "Japanese Alumni Group practice contest 2017",
    .seconds = "2.0",
    .mebibytes = 512,
    .judge = &NINJA_JUDGE,
    .mistakes = MISTAKES,
    .kinds = KINDS,
    .series = SERIES,
    .is_square = true,
    .generate = generate,
};
