/* Grows one island after another. A piece joins if it matches every piece that it would touch.
 *
 * A wrong piece may match its first neighbour, and then lead the right ones astray. So an island
 * first spreads over firm joints, where four pieces close around a point, and tries a weak joint
 * only when no firm one is left. Each side is tried at most once in each way. */
#include "islands.h"

#include "core/walk.h"
#include "lattice/board.h"

typedef struct {
    const Graph *graph;
    Frontier frontier;
    Board board;     /* the island that is growing */
    uint8_t *turns;  /* by piece on the board */
    uint64_t *firm;  /* sides */
    uint64_t *taken; /* pieces that may not join: they lie somewhere, or are mirrored */
    uint64_t *mirrored;
    IslandSites *found;
    uint32_t laid;
} Grower;

static void grower_clear(Grower *grower)
{
    frontier_clear(&grower->frontier);
    board_clear(&grower->board);
    array_free(grower->turns);
    array_free(grower->firm);
    array_free(grower->taken);
    array_free(grower->mirrored);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grower, grower_clear)

/* Leaves by a side and goes round a point through three other pieces. Returns the side reached. */
static Port go_round(const Graph *graph, Port side)
{
    Port met = graph->slots[side];
    for (int step = 0; step < 3 && met; step++)
        met = graph->slots[port_facing(met, LEFT)];
    return met;
}

/* A mirrored piece is reached again, but from the wrong hand. */
static void find_joints(Grower *grower, Vertex piece)
{
    bool has_closed = false;
    bool has_crossed = false;
    for (Port side = piece << PIECE_SIDE_BITS; piece_of(side) == piece; side++) {
        const Port back = go_round(grower->graph, side);
        has_crossed |= back == port_facing(side, LEFT);
        if (back != port_facing(side, RIGHT))
            continue;
        has_closed = true;
        bits_add(grower->firm, side);
        bits_add(grower->firm, back);
    }
    if (has_crossed && !has_closed) {
        bits_add(grower->mirrored, piece);
        bits_add(grower->taken, piece);
    }
}

static Site lay(Grower *grower, Port top, Cell cell)
{
    const Site site = {top, {cell.row, cell.column}};
    board_put(&grower->board, piece_of(top), (Position){.cell = cell});
    grower->turns[piece_of(top)] = top % PIECE_SIDES;
    bits_add(grower->taken, piece_of(top));
    grower->found->sites[grower->laid++] = site;
    frontier_push(&grower->frontier, site);
    return site;
}

static bool fits(const Grower *grower, Port top, Cell cell)
{
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const Vertex other = board_at(&grower->board, cell_step(cell, direction));
        if (other && next_piece(grower->graph, top, direction) !=
                         (other << PIECE_SIDE_BITS | grower->turns[other]))
            return false;
    }
    return !board_at(&grower->board, cell);
}

/* Lays the piece beyond a side if it fits, and moves the site there. */
static bool extend(Grower *grower, Site *site, Direction direction)
{
    const Port top = next_piece(grower->graph, site->port, direction);
    const Cell cell = cell_step(site_cell(*site), direction);
    if (!top || bits_has(grower->taken, piece_of(top)) || !fits(grower, top, cell))
        return false;
    *site = lay(grower, top, cell);
    return true;
}

static bool extend_firmly(Grower *grower, Site *site, Direction direction)
{
    return bits_has(grower->firm, port_facing(site->port, direction)) &&
           extend(grower, site, direction);
}

static bool visit(void *grower, Site site)
{
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        extend_firmly(grower, &(Site){site.port, site.cell}, direction);
    return true;
}

static bool grow_island(Grower *grower, Vertex start, GError **error)
{
    IslandSites *found = grower->found;
    const uint32_t first = grower->laid;
    const Port *sides = graph_slots(grower->graph, start);
    const bool is_upright_strip = !sides[LEFT] && !sides[RIGHT] && (sides[UP] || sides[DOWN]);
    const Site origin = lay(grower, start << PIECE_SIDE_BITS | is_upright_strip, (Cell){0});

    /* With a whole row down first, a ring or a torus is cut along a straight line. */
    for (Direction direction = LEFT; direction < DIRECTIONS; direction += 2)
        for (Site end = origin; extend_firmly(grower, &end, direction);)
            continue;
    if (!frontier_spread(&grower->frontier, visit, grower, error))
        return false;
    for (uint32_t i = first; i < grower->laid && !bits_has(grower->mirrored, start); i++) {
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            Site site = found->sites[i];
            if (extend(grower, &site, direction) &&
                !frontier_spread(&grower->frontier, visit, grower, error))
                return false;
        }
    }
    while (grower->board.count)
        board_take_back(&grower->board);
    found->starts[++found->count] = grower->laid;
    return true;
}

static bool has_firm_side(const Grower *grower, Vertex piece)
{
    bool has_one = false;
    for (Port side = piece << PIECE_SIDE_BITS; piece_of(side) == piece; side++)
        has_one |= bits_has(grower->firm, side);
    return has_one;
}

static bool grow_islands(IslandSites *found, const Graph *graph, const Monitor *monitor,
                         GError **error)
{
    const uint32_t count = graph->order;
    g_auto(Grower) grower = {.graph = graph, .found = found};
    frontier_init(&grower.frontier, graph, monitor);
    if (!board_init(&grower.board, count, 2, error) ||
        !(grower.turns = array_new(uint8_t, (size_t)count + 1, error)) ||
        !(grower.firm = bits_new(((size_t)count + 1) * PIECE_SIDES, error)) ||
        !(grower.taken = bits_new(count, error)) || !(grower.mirrored = bits_new(count, error)))
        return false;
    for (Vertex piece = 1; piece <= count; piece++) {
        if (!monitor_pass(monitor, "joining", piece, count, error))
            return false;
        find_joints(&grower, piece);
    }

    bool is_fine = true;
    for (Vertex piece = 1; is_fine && piece <= count; piece++)
        if (!bits_has(grower.taken, piece) && has_firm_side(&grower, piece))
            is_fine = grow_island(&grower, piece, error);
    for (Vertex piece = 1; is_fine && piece <= count; piece++)
        if (!bits_has(grower.taken, piece) || bits_has(grower.mirrored, piece))
            is_fine = grow_island(&grower, piece, error);
    return is_fine;
}

/* A whole puzzle lies just as the contest wants it, and is placed much faster that way. */
static bool survey_puzzle(IslandSites *found, Puzzle *puzzle, const Monitor *monitor,
                          bool *is_whole, GError **error)
{
    g_autoptr(Grid) grid = NULL;
    Fault fault;
    if (!puzzle->pairing.unpaired && !jigsaw_place(puzzle, monitor, &grid, &fault, error))
        return false;
    *is_whole = grid != NULL;
    if (!grid)
        return grow_islands(found, &puzzle->graph, monitor, error);
    for (uint32_t i = 0; i < found->pieces; i++)
        found->sites[i] =
            (Site){grid->cells[i], {(int32_t)(i / grid->columns), (int32_t)(i % grid->columns)}};
    found->starts[++found->count] = found->pieces;
    return true;
}

static bool find_foreign(Islands *islands, const Graph *graph, const Monitor *monitor,
                         GError **error)
{
    const Port *top = islands->grids[0].cells;
    while (!*top)
        top++;
    g_auto(Walk) walk = {0};
    if (!walk_init(&walk, graph, monitor, error) || !walk_from(&walk, piece_of(*top), error))
        return false;
    for (Vertex piece = 1; piece <= graph->order; piece++) {
        if (!bits_has(walk.seen, piece)) {
            bits_add(islands->foreign, piece);
            bits_remove(islands->misfits, piece);
        }
    }
    return true;
}

static bool labels_match(const void *graph, Port side, Port other)
{
    return ((const Graph *)graph)->slots[side] == other;
}

bool islands_of_puzzle(Islands *islands, Puzzle *puzzle, const Monitor *monitor, GError **error)
{
    const Graph *graph = &puzzle->graph;
    g_auto(IslandSites) found = {.pieces = graph->order,
                                 .side_bits = PIECE_SIDE_BITS,
                                 .match = labels_match,
                                 .rules = graph};
    const Port side_end = (graph->order + 1) * PIECE_SIDES;
    auto_array uint64_t *labelled = bits_new(side_end, error);
    if (!labelled || !island_sites_allocate(&found, error))
        return false;
    for (Port side = PIECE_SIDES; side < side_end; side++)
        if (graph->slots[side])
            bits_add(labelled, side);
    pairing_link(&puzzle->pairing);

    bool is_whole = false;
    if (!survey_puzzle(&found, puzzle, monitor, &is_whole, error) ||
        !islands_of_sites(islands, &found, error))
        return false;
    islands->is_whole = is_whole;
    islands->labelled = g_steal_pointer(&labelled);
    return islands->count == 1 || find_foreign(islands, graph, monitor, error);
}
