/* Merges islands as Kruskal's method does, but scores a merge on all the joints that it makes. */
#include "picture/assemble.h"

#include "core/island.h"
#include "lattice/board.h"
#include "picture/heap.h"

#include <math.h>

/* An island is known by one of its tiles, and has the layer of that number on the board. */
typedef struct {
    Port top;
    Vertex next;   /* in its island, round in a ring */
    uint32_t size; /* of the island that it names */
} Member;

typedef struct {
    const Matches *matches;
    Board board;
    Member *members; /* by tile */
    Heap heap;
    uint64_t work;
} Merger;

/* Takes the smaller island to the larger. */
typedef struct {
    Vertex first; /* of the smaller */
    Cell from, to;
    Direction quarters; /* clockwise */
} Motion;

static void merger_clear(Merger *merger)
{
    board_clear(&merger->board);
    array_free(merger->members);
    array_free(merger->heap.moves);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merger, merger_clear)

static Cell cell_of(const Merger *merger, Port side)
{
    return board_cell(&merger->board, side >> TILE_SIDE_BITS);
}

static Direction direction_of(const Merger *merger, Port side)
{
    return (side - merger->members[side >> TILE_SIDE_BITS].top) % DIRECTIONS;
}

static bool is_open(const Merger *merger, Port side)
{
    return !board_at(&merger->board, cell_step(cell_of(merger, side), direction_of(merger, side)));
}

static Motion motion_joining(const Merger *merger, Port a, Port b)
{
    if (merger->members[cell_of(merger, a).layer].size <
        merger->members[cell_of(merger, b).layer].size)
        return motion_joining(merger, b, a);
    const Direction way = direction_of(merger, a);
    return (Motion){b >> TILE_SIDE_BITS, cell_of(merger, b), cell_step(cell_of(merger, a), way),
                    (direction_of(merger, b) - opposite(way)) % DIRECTIONS};
}

static Cell moved(const Motion *motion, Cell cell)
{
    cell = cell_subtract(cell, motion->from);
    for (Direction turn = 0; turn < motion->quarters; turn++)
        cell = (Cell){.row = cell.column, .column = -cell.row};
    return cell_add(cell, motion->to);
}

/* Minus infinity if the islands are one, or would overlap. */
static float score(Merger *merger, Port a, Port b)
{
    if (cell_of(merger, a).layer == cell_of(merger, b).layer || !is_open(merger, a) ||
        !is_open(merger, b))
        return -INFINITY;
    const Motion motion = motion_joining(merger, a, b);
    float sum = 0;
    Vertex tile = motion.first;
    do {
        const Cell cell = moved(&motion, board_cell(&merger->board, tile));
        const Port top = port_facing(merger->members[tile].top, motion.quarters);
        merger->work++;
        if (board_at(&merger->board, cell))
            return -INFINITY;
        for (Direction way = UP; way < DIRECTIONS; way++) {
            const Vertex other = board_at(&merger->board, cell_step(cell, way));
            if (other)
                sum += joint_evidence(
                    matches_between(merger->matches, top, way, merger->members[other].top));
        }
        tile = merger->members[tile].next;
    } while (tile != motion.first);
    return sum;
}

/* A merge is scored again when its turn comes, since the islands may have grown. */
static bool propose(Merger *merger, Vertex tile, bool is_alone, GError **error)
{
    for (Port side = tile << TILE_SIDE_BITS; side >> TILE_SIDE_BITS == tile; side++) {
        const Port *partners = merger->matches->partners[side].sides;
        for (size_t rank = 0; rank < MERGE_RANKS && partners[rank] && is_open(merger, side);
             rank++) {
            const float merit =
                is_alone ? joint_evidence(matches_joint(merger->matches, side, partners[rank]))
                         : score(merger, side, partners[rank]);
            if (merit > LEAST_MERGE &&
                !heap_push(&merger->heap, (Move){merit, side, partners[rank]}, error))
                return false;
        }
    }
    return true;
}

static bool merge(Merger *merger, Port a, Port b, GError **error)
{
    const Motion motion = motion_joining(merger, a, b);
    Member *members = merger->members;
    Member *host = &members[motion.to.layer];
    const uint32_t count = members[motion.from.layer].size;
    Vertex tile = motion.first;
    for (uint32_t i = 0; i < count; i++, tile = members[tile].next) {
        const Cell cell = moved(&motion, board_cell(&merger->board, tile));
        board_remove(&merger->board, tile);
        board_put(&merger->board, tile, (Position){.cell = cell});
        members[tile].top = port_facing(members[tile].top, motion.quarters);
    }
    host->size += count;
    const Vertex rest = host->next;
    host->next = members[motion.first].next;
    members[motion.first].next = rest;
    tile = host->next;
    for (uint32_t i = 0; i < count; i++, tile = members[tile].next)
        if (!propose(merger, tile, false, error))
            return false;
    return true;
}

static bool lay_largest(const Merger *merger, Grid *grid, GError **error)
{
    const Member *members = merger->members;
    Vertex largest = 1;
    for (Vertex tile = 2; tile <= merger->matches->tiles; tile++)
        largest = members[tile].size > members[largest].size ? tile : largest;
    auto_array Site *sites = array_new(Site, members[largest].size, error);
    if (!sites)
        return false;
    const Island island = {sites, members[largest].size, TILE_SIDE_BITS};
    for (uint32_t i = 0, tile = largest; i < island.count; i++, tile = members[tile].next) {
        const Cell cell = board_cell(&merger->board, tile);
        sites[i] = (Site){members[tile].top, {cell.row, cell.column}};
    }
    Cell least;
    *grid = island_box(island, &least);
    if (!(grid->cells = array_new(Port, grid_area(grid), error)))
        return false;
    island_lay(island, grid, least);
    return true;
}

bool merge_islands(const Matches *matches, Budget *budget, Grid *largest, GError **error)
{
    g_auto(Merger) merger = {.matches = matches};
    if (!board_init(&merger.board, matches->tiles, MAX_AXES, error) ||
        !(merger.members = array_new(Member, (size_t)matches->tiles + 1, error)))
        return false;
    for (Vertex tile = 1; tile <= matches->tiles; tile++) {
        merger.members[tile] = (Member){tile << TILE_SIDE_BITS, tile, 1};
        board_put(&merger.board, tile, (Position){.cell.layer = (int32_t)tile});
    }
    for (Vertex tile = 1; tile <= matches->tiles; tile++)
        if (!propose(&merger, tile, true, error))
            return false;
    while (merger.heap.count) {
        Move move = heap_pop(&merger.heap);
        const float promised = move.merit;
        move.merit = score(&merger, move.first, move.second);
        if (move.merit > LEAST_MERGE &&
            !(move.merit < promised ? heap_push(&merger.heap, move, error)
                                    : merge(&merger, move.first, move.second, error)))
            return false;
        if (!budget_spend(budget, merger.work, error))
            return false;
        merger.work = 0;
    }
    return lay_largest(&merger, largest, error);
}
