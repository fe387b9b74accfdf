#include "lattice/occupancy.h"

/* Up to this many cells for each that is taken, bits are smaller and quicker than a board. */
enum { DENSE_ENOUGH = 64 };

bool occupancy_init(Occupancy *occupancy, Cell least, Cell shape, uint32_t count, GError **error)
{
    *occupancy = (Occupancy){.least = least, .shape = shape};
    if ((double)shape.row * shape.column * shape.layer > (double)DENSE_ENOUGH * count)
        return board_init(&occupancy->board, count, shape.layer > 1 ? 3 : 2, error);
    return (occupancy->bits = bits_new(cell_volume(shape), error));
}

void occupancy_clear(Occupancy *occupancy)
{
    g_clear_pointer(&occupancy->bits, array_free);
    board_clear(&occupancy->board);
}
