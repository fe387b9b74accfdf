/* Large shuffled graphs and meshes for the benchmark:
 * make_input torus|gaps|miswired|heavy-hex|quads ROWS COLUMNS */
#include "base/random.h"
#include "io/writer.h"

#include <unistd.h>

typedef struct {
    bool wraps;
    uint32_t lost_one_in, false_one_in; /* of the edges; 0 for none */
} Flaws;

static bool happens(Random *random, uint32_t one_in)
{
    return one_in && random_up_to(random, one_in) == 0;
}

static void write_graph(Writer *out, Random *random, uint32_t rows, uint32_t columns, Flaws flaws)
{
    const Shuffle names = shuffle_new(random, rows * columns);
    const Shuffle order = shuffle_new(random, 2 * rows * columns);
    for (uint32_t i = 0; i < order.count; i++) {
        const uint32_t edge = shuffle_at(&order, i);
        const uint32_t row = edge / 2 / columns + edge % 2;
        const uint32_t column = edge / 2 % columns + !(edge % 2);
        if (happens(random, flaws.false_one_in)) {
            const uint32_t one = random_up_to(random, names.count);
            const uint32_t other = (one + 1 + random_up_to(random, names.count - 1)) % names.count;
            write_line(out, (uint32_t[]){shuffle_at(&names, one), shuffle_at(&names, other)}, 2);
        }
        if ((!flaws.wraps && (row == rows || column == columns)) ||
            happens(random, flaws.lost_one_in))
            continue;
        const uint32_t first = shuffle_at(&names, edge / 2);
        const uint32_t ends[3] = {
            first, shuffle_at(&names, row % rows * columns + column % columns), first};
        write_line(out, ends + random_up_to(random, 2), 2);
    }
}

/* Rows of cells, joined by a cell at every fourth place as on IBM's processors. */
static void write_heavy_hex(Writer *out, Random *random, uint32_t rows, uint32_t columns)
{
    const uint32_t cells = rows * columns;
    const Shuffle names = shuffle_new(random, cells + cells / 4);
    const Shuffle order = shuffle_new(random, cells + cells / 2);
    for (uint32_t i = 0; i < order.count; i++) {
        const uint32_t edge = shuffle_at(&order, i);
        const uint32_t bridge = (edge - cells) / 2;
        const uint32_t top = 4 * bridge + 4 * bridge / columns % 2 * 2;
        if (edge < cells ? (edge + 1) % columns == 0 : top + columns >= cells)
            continue;
        const uint32_t ends[2] = {
            shuffle_at(&names, edge < cells ? edge : cells + bridge),
            shuffle_at(&names, edge < cells ? edge + 1 : top + edge % 2 * columns)};
        write_line(out, ends, 2);
    }
}

/* Wavefront OBJ, with six decimals as exporters write them. */
static void write_quads(Writer *out, Random *random, uint32_t rows, uint32_t columns)
{
    const uint32_t width = columns + 1;
    const Shuffle places = shuffle_new(random, (rows + 1) * width);
    const Shuffle order = shuffle_new(random, rows * columns);
    g_autofree uint32_t *number = g_new(uint32_t, places.count);
    for (uint32_t i = 0; i < places.count; i++) {
        const uint32_t place = shuffle_at(&places, i);
        number[place] = i + 1;
        write_format(out, "v %u.%06u %u.%06u 0.%06u\n", place % width, random_up_to(random, 300000),
                     place / width, random_up_to(random, 300000), random_up_to(random, 1000000));
    }
    for (uint32_t i = 0; i < order.count; i++) {
        const uint32_t cell = shuffle_at(&order, i);
        const uint32_t *top = number + cell + cell / columns;
        const uint32_t corners[7] = {top[0], top[1], top[width + 1], top[width],
                                     top[0], top[1], top[width + 1]};
        write_string(out, "f ");
        write_line(out, corners + random_up_to(random, 4), 4);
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
    if (g_str_equal(argv[1], "quads"))
        write_quads(out, &random, rows, columns);
    else if (g_str_equal(argv[1], "heavy-hex"))
        write_heavy_hex(out, &random, rows, columns);
    else if (g_str_equal(argv[1], "miswired"))
        write_graph(out, &random, rows, columns, (Flaws){.lost_one_in = 50, .false_one_in = 100});
    else if (g_str_equal(argv[1], "gaps"))
        write_graph(out, &random, rows, columns, (Flaws){.lost_one_in = 20});
    else
        write_graph(out, &random, rows, columns, (Flaws){.wraps = true});
    return !writer_flush(out, NULL);
}
