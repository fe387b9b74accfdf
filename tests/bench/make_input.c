/* Large shuffled inputs for the benchmark: make_input jigsaw|ninja|torus|gaps ROWS COLUMNS */
#include "base/random.h"
#include "io/writer.h"

#include <unistd.h>

static void write_line(Writer *out, const uint32_t *numbers, size_t count)
{
    write_table(out, (NumberTable){numbers, 1, count, 0, UINT32_MAX});
}

static void write_pieces(Writer *out, Random *random, uint32_t rows, uint32_t columns)
{
    const uint32_t count = rows * columns;
    const uint32_t seams = count - columns;
    const Shuffle order = shuffle_new(random, count);
    const Shuffle labels = shuffle_new(random, 2 * count - rows - columns);
    write_line(out, &count, 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = shuffle_at(&order, i);
        const uint32_t right = seams + cell - cell / columns;
        uint32_t sides[8] = {
            cell >= columns ? shuffle_at(&labels, cell - columns) + 1 : 0,
            cell % columns ? shuffle_at(&labels, right - 1) + 1 : 0,
            cell < seams ? shuffle_at(&labels, cell) + 1 : 0,
            (cell + 1) % columns ? shuffle_at(&labels, right) + 1 : 0,
        };
        memcpy(sides + 4, sides, sizeof sides / 2);
        write_line(out, sides + random_up_to(random, 4), 4);
    }
}

static void write_streets(Writer *out, Random *random, uint32_t size)
{
    const Shuffle names = shuffle_new(random, size * size);
    const Shuffle order = shuffle_new(random, 2 * size * size);
    write_line(out, &size, 1);
    for (uint32_t i = 0; i < order.count; i++) {
        const uint32_t street = shuffle_at(&order, i);
        const uint32_t cell = street / 2;
        const uint32_t other = cell + (street % 2 ? size : 1);
        if (street % 2 ? other >= names.count : other % size == 0)
            continue;
        const uint32_t ends[3] = {shuffle_at(&names, cell) + 1, shuffle_at(&names, other) + 1,
                                  shuffle_at(&names, cell) + 1};
        write_line(out, ends + random_up_to(random, 2), 2);
    }
}

static void write_graph(Writer *out, Random *random, uint32_t rows, uint32_t columns, bool wraps)
{
    const Shuffle names = shuffle_new(random, rows * columns);
    const Shuffle order = shuffle_new(random, 2 * rows * columns);
    for (uint32_t i = 0; i < order.count; i++) {
        const uint32_t edge = shuffle_at(&order, i);
        const uint32_t row = edge / 2 / columns + edge % 2;
        const uint32_t column = edge / 2 % columns + !(edge % 2);
        if (!wraps && (row == rows || column == columns || random_up_to(random, 20) == 0))
            continue;
        const uint32_t first = shuffle_at(&names, edge / 2);
        const uint32_t ends[3] = {
            first, shuffle_at(&names, row % rows * columns + column % columns), first};
        write_line(out, ends + random_up_to(random, 2), 2);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    const uint32_t rows = (uint32_t)g_ascii_strtoull(argv[2], NULL, 10);
    const uint32_t columns = (uint32_t)g_ascii_strtoull(argv[3], NULL, 10);
    g_autofree Writer *out = writer_to_descriptor("output", STDOUT_FILENO);
    Random random = {1};
    if (g_str_equal(argv[1], "jigsaw"))
        write_pieces(out, &random, rows, columns);
    else if (g_str_equal(argv[1], "ninja"))
        write_streets(out, &random, rows);
    else
        write_graph(out, &random, rows, columns, g_str_equal(argv[1], "torus"));
    return !writer_flush(out, NULL);
}
