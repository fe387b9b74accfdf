/* Packs the islands that were found into grids, and checks them. */
#include "islands.h"

#include "core/island.h"

/* A staircase of n pieces has a box of n * n / 4 cells, each of which would be printed. */
enum { MAX_ISLAND_CELLS = 2 * MAX_VERTICES };

bool island_sites_allocate(IslandSites *found, GError **error)
{
    return (found->sites = array_new(Site, found->pieces, error)) &&
           (found->starts = array_new(uint32_t, (size_t)found->pieces + 1, error));
}

void island_sites_clear(IslandSites *found)
{
    array_free(found->sites);
    array_free(found->starts);
}

void islands_clear(Islands *islands)
{
    array_free(islands->grids);
    array_free(islands->cells);
    array_free(islands->foreign);
    array_free(islands->misfits);
    array_free(islands->labelled);
    *islands = (Islands){0};
}

static uint32_t size_of(const IslandSites *found, uint32_t island)
{
    return found->starts[island + 1] - found->starts[island];
}

/* A counting sort, since there may be as many islands as pieces. Ties keep their order. */
static bool sort_by_size(const IslandSites *found, uint32_t *order, GError **error)
{
    auto_array uint32_t *ends = array_new(uint32_t, (size_t)found->pieces + 1, error);
    if (!ends)
        return false;
    for (uint32_t island = 0; island < found->count; island++)
        ends[size_of(found, island)]++;
    for (uint32_t size = found->pieces; size > 0; size--)
        ends[size - 1] += ends[size];
    for (uint32_t island = found->count; island-- > 0;)
        order[--ends[size_of(found, island)]] = island;
    return true;
}

static Island island_at(const IslandSites *found, uint32_t island)
{
    return (Island){found->sites + found->starts[island], size_of(found, island), found->side_bits};
}

static Grid box_of(const IslandSites *found, uint32_t island, Cell *least)
{
    if (island > 0 || cell_is_zero(found->board))
        return island_box(island_at(found, island), least);
    *least = (Cell){0};
    return (Grid){NULL, (uint32_t)found->board.row, (uint32_t)found->board.column,
                  found->side_bits};
}

static bool allocate_cells(Islands *islands, const IslandSites *found, GError **error)
{
    uint64_t total = 0;
    for (uint32_t island = 0; island < found->count; island++) {
        Cell least;
        const Grid box = box_of(found, island, &least);
        total += (uint64_t)box.rows * box.columns;
    }
    if (total > MAX_ISLAND_CELLS)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "the islands and their holes cover more cells than the limit of %d",
                    MAX_ISLAND_CELLS);
    return (islands->cells = array_new(Port, (size_t)total, error)) != NULL;
}

static bool has_matching_sides(const Grid *grid, const IslandSites *found)
{
    for (Cell cell = {0}; cell.row < (int32_t)grid->rows; cell.row++) {
        for (cell.column = 0; cell.column < (int32_t)grid->columns; cell.column++) {
            const Port port = grid_at(grid, cell);
            for (Direction direction = DOWN; port && direction <= RIGHT; direction++) {
                const Port other = grid_at(grid, cell_step(cell, direction));
                if (other && !found->match(found->rules, side_facing(grid, port, direction),
                                           side_facing(grid, other, opposite(direction))))
                    return false;
            }
        }
    }
    return true;
}

static bool verify(const Islands *islands, const IslandSites *found, GError **error)
{
    for (uint32_t i = 0; i < islands->count; i++)
        if (!has_matching_sides(&islands->grids[i], found))
            return fail(error, GRIDREC_ERROR_SYSTEM,
                        "internal error: the islands failed their check");
    return verify_each_piece_once(islands->grids, islands->count, islands->pieces, error);
}

bool islands_of_sites(Islands *islands, const IslandSites *found, GError **error)
{
    *islands = (Islands){.count = found->count, .pieces = found->pieces};
    auto_array uint32_t *order = array_new(uint32_t, found->count, error);
    if (!order || !sort_by_size(found, order, error) || !allocate_cells(islands, found, error) ||
        !(islands->grids = array_new(Grid, found->count, error)) ||
        !(islands->foreign = bits_new(found->pieces, error)) ||
        !(islands->misfits = bits_new(found->pieces, error)))
        return false;

    Port *free_cells = islands->cells;
    for (uint32_t rank = 0; rank < found->count; rank++) {
        const uint32_t island = order[rank];
        Cell least;
        Grid *grid = &islands->grids[rank];
        *grid = box_of(found, island, &least);
        grid->cells = free_cells;
        free_cells += (size_t)grid->rows * grid->columns;
        island_lay(island_at(found, island), grid, least);
        if (rank == 0)
            islands->holes = (size_t)grid->rows * grid->columns - size_of(found, island);
        else if (size_of(found, island) == 1)
            bits_add(islands->misfits, grid->cells[0] >> grid->side_bits);
    }
    return verify(islands, found, error);
}
