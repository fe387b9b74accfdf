/* Large shuffled graphs for the benchmark: make_input torus|gaps ROWS COLUMNS */
#include "base/random.h"
#include "io/writer.h"

#include <unistd.h>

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
    write_graph(out, &random, rows, columns, g_str_equal(argv[1], "torus"));
    return !writer_flush(out, NULL);
}
