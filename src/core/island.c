#include "core/island.h"

Grid island_box(Island island, Cell *least)
{
    Cell most = *least = site_cell(island.sites[0]);
    for (uint32_t i = 1; i < island.count; i++)
        cell_bound(least, &most, site_cell(island.sites[i]));
    return (Grid){NULL, (uint32_t)(most.row - least->row + 1),
                  (uint32_t)(most.column - least->column + 1), island.side_bits};
}

void island_lay(Island island, Grid *box, Cell least)
{
    for (uint32_t i = 0; i < island.count; i++)
        *grid_cell(box, cell_subtract(site_cell(island.sites[i]), least)) = island.sites[i].port;
}

bool verify_each_piece_once(const Grid *grids, size_t count, uint32_t pieces, GError **error)
{
    auto_array uint64_t *seen = bits_new(pieces, error);
    if (!seen)
        return false;
    size_t laid = 0;
    size_t distinct = 0;
    for (const Grid *grid = grids; grid < grids + count; grid++) {
        for (size_t i = 0; i < grid_area(grid); i++) {
            const Vertex piece = grid->cells[i] >> grid->side_bits;
            laid += grid->cells[i] != NO_VERTEX;
            if (piece && piece <= pieces && !bits_has(seen, piece)) {
                bits_add(seen, piece);
                distinct++;
            }
        }
    }
    return (laid == pieces && distinct == pieces) ||
           fail(error, GRIDREC_ERROR_SYSTEM, "internal error: not every piece lies in one cell");
}
