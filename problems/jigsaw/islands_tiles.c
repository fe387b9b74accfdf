/* The islands of a board that a search left unfinished. */
#include "islands.h"

#include "core/walk.h"

static bool colours_match(const void *rules, Port side, Port other)
{
    const TileSet *tiles = rules;
    const uint16_t colour = colour_of_side(tiles, side);
    return (colour || tiles->has_border_inside) &&
           tiles->mate[colour] == colour_of_side(tiles, other);
}

/* Joins the tiles that touch, and says by tile where it lies. */
static void read_board(const Tiling *tiling, Graph *contacts, Site *sites)
{
    for (uint32_t i = 0; i < tiling->rows * tiling->columns; i++) {
        const Vertex tile = tiling->pieces[i];
        const uint32_t row = i / tiling->columns;
        const uint32_t column = i % tiling->columns;
        if (!tile)
            continue;
        sites[tile] = (Site){tiling_port(tiling, i), {(int32_t)row, (int32_t)column}};
        if (row && tiling->pieces[i - tiling->columns])
            graph_add_edges(contacts, (Vertex[]){tile, tiling->pieces[i - tiling->columns]}, 1,
                            NULL);
        if (column && tiling->pieces[i - 1])
            graph_add_edges(contacts, (Vertex[]){tile, tiling->pieces[i - 1]}, 1, NULL);
    }
}

static bool walk_board(Walk *walk, const Tiling *tiling, GError **error)
{
    for (uint32_t i = 0; i < tiling->rows * tiling->columns; i++) {
        const Vertex tile = tiling->pieces[i];
        if (tile && !bits_has(walk->seen, tile) && !walk_from(walk, tile, error))
            return false;
    }
    return true;
}

bool islands_of_tiling(Islands *islands, const TileSet *tiles, const Tiling *tiling, GError **error)
{
    g_auto(IslandSites) found = {
        .pieces = tiles->count, .side_bits = POSE_BITS, .match = colours_match, .rules = tiles};
    g_auto(Graph) contacts = {0};
    g_auto(Walk) walk = {0};
    const Monitor silent = {0};
    auto_array Site *sites = array_new(Site, (size_t)tiles->count + 1, error);
    if (!sites || !island_sites_allocate(&found, error) ||
        !graph_init(&contacts, tiles->count, DIRECTIONS, error) ||
        !walk_init(&walk, &contacts, &silent, error))
        return false;

    for (Vertex tile = 1; tile <= tiles->count; tile++)
        sites[tile].port = tile << POSE_BITS;
    read_board(tiling, &contacts, sites);
    if (tiling->rows && tiles_have_clues(tiles)) {
        found.board = (Cell){.at = {(int32_t)tiling->rows, (int32_t)tiling->columns}};
        if (!walk_board(&walk, tiling, error))
            return false;
        found.starts[++found.count] = (uint32_t)walk.count;
    }
    for (Vertex tile = 1; tile <= tiles->count; tile++) {
        if (bits_has(walk.seen, tile))
            continue;
        if (!walk_from(&walk, tile, error))
            return false;
        found.starts[++found.count] = (uint32_t)walk.count;
    }
    for (uint32_t i = 0; i < tiles->count; i++)
        found.sites[i] = sites[walk.order[i]];
    return islands_of_sites(islands, &found, error);
}
