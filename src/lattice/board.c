#include "lattice/board.h"

bool board_init(Board *board, uint32_t order, uint32_t dimensions, GError **error)
{
    uint32_t tiles = 4;
    while (tiles * 16 < 2 * order)
        tiles *= 2;
    /* Multiples of these irrational fractions spread evenly, so rows rarely overlap. */
    *board = (Board){
        .bucket_mask = tiles * 16 - 1,
        .row_stride = (uint32_t)(tiles * (dimensions == 2 ? 0.6180339887 : 0.7548776662)) | 1,
        .layer_stride = (uint32_t)(tiles * (dimensions == 2 ? 0 : 0.5698402910)),
    };
    return (board->assignments = array_new(Assignment, (size_t)order + 1, error)) &&
           (board->sublattices = array_new(uint8_t, (size_t)order + 1, error)) &&
           (board->trail = array_new(Vertex, order, error)) &&
           (board->buckets = array_new(Vertex, (size_t)tiles * 16, error)) &&
           (board->next_in_bucket = array_new(Vertex, (size_t)order + 1, error));
}

void board_clear(Board *board)
{
    array_free(board->assignments);
    array_free(board->sublattices);
    array_free(board->trail);
    array_free(board->buckets);
    array_free(board->next_in_bucket);
    *board = (Board){0};
}

static void unlink_vertex(Board *board, Vertex vertex)
{
    Vertex *link = board_bucket(board, board_cell(board, vertex));
    while (*link != vertex)
        link = &board->next_in_bucket[*link];
    *link = board->next_in_bucket[vertex];
    board->assignments[vertex].time = 0;
}

void board_remove(Board *board, Vertex vertex)
{
    assert(board_has(board, vertex));
    const Vertex last = board->trail[--board->count];
    board->assignments[last].time = board->assignments[vertex].time;
    board->trail[board->assignments[last].time - 1] = last;
    unlink_vertex(board, vertex);
}

void board_lift(Board *board, const Vertex *vertices, size_t count)
{
    for (const Vertex *vertex = vertices; count > 0; vertex++, count--)
        if (board_has(board, *vertex))
            unlink_vertex(board, *vertex);
    const uint32_t placed = board->count;
    board->count = 0;
    for (uint32_t i = 0; i < placed; i++) {
        const Vertex vertex = board->trail[i];
        if (!board_has(board, vertex))
            continue;
        board->trail[board->count++] = vertex;
        board->assignments[vertex].time = board->count;
    }
}
