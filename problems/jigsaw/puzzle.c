/* Turns labels of any kind into a graph of pieces. */
#include "puzzle.h"

bool puzzle_init(Puzzle *puzzle, size_t pieces, Team *team, GError **error)
{
    /* Labels that count 1, 2, 3, … stay below twice the number of pieces. */
    const uint32_t dense = (uint32_t)(3 * pieces + 1024);
    *puzzle = (Puzzle){0};
    names_init(&puzzle->labels, dense);
    puzzle->labels.expected = (uint32_t)(2 * pieces);
    return (puzzle->batch = array_new(NameBatch, 1, error)) &&
           graph_init_sided(&puzzle->graph, pieces, PIECE_SIDE_BITS, error) &&
           pairing_init(&puzzle->pairing, &puzzle->graph, dense, team, error);
}

bool puzzle_resize(Puzzle *puzzle, uint32_t pieces, GError **error)
{
    puzzle->graph.order = pieces;
    return array_reserve(&puzzle->graph.slots, ((size_t)pieces + 1) * PIECE_SIDES, error);
}

void puzzle_clear(Puzzle *puzzle)
{
    pairing_clear(&puzzle->pairing);
    names_clear(&puzzle->labels);
    array_free(puzzle->batch);
    graph_clear(&puzzle->graph);
    *puzzle = (Puzzle){0};
}

static bool add_labels(Puzzle *puzzle, const uint32_t *labels, size_t count, size_t *added,
                       GError **error)
{
    if (!pairing_allow(&puzzle->pairing, names_end(&puzzle->labels), error))
        return false;
    const size_t taken = pairing_add(&puzzle->pairing, labels, count);
    *added += taken;
    Spelling spelling;
    return taken == count ||
           fail(error, GRIDREC_ERROR_INVALID,
                "found label '%s' a third time, on piece %u, expected each label on two sides; "
                "'gridrec jigsaw --repeats' allows more",
                excerpt(names_text(&puzzle->labels, labels[taken], &spelling)).string,
                piece_of(puzzle->pairing.next));
}

typedef struct {
    Puzzle *puzzle;
    size_t *added;
} Arrivals;

static bool take_batch(void *data, const uint32_t *labels, size_t count, GError **error)
{
    const Arrivals *arrivals = data;
    return add_labels(arrivals->puzzle, labels, count, arrivals->added, error);
}

bool puzzle_add_labels(Puzzle *puzzle, NameSource source, size_t *added, GError **error)
{
    const NameSink sink = {take_batch, &(Arrivals){puzzle, added}};
    return names_add_stream(&puzzle->labels, &puzzle->batch, source, sink, puzzle->pairing.team,
                            error) &&
           puzzle_add_batch(puzzle, added, error);
}

typedef struct {
    const uint32_t *next, *end;
} Numbers;

static void fill_with_numbers(void *data, NameBatch *batch)
{
    Numbers *numbers = data;
    while (batch->count < NAME_BATCH && numbers->next < numbers->end)
        name_batch_add_number(batch, *numbers->next++);
}

bool puzzle_add_numbers(Puzzle *puzzle, const uint32_t *numbers, size_t count, uint32_t most,
                        size_t *added, GError **error)
{
    if (most < puzzle->labels.dense)
        return add_labels(puzzle, numbers, count, added, error);
    return puzzle_add_labels(puzzle,
                             (NameSource){fill_with_numbers, &(Numbers){numbers, numbers + count}},
                             added, error);
}

bool puzzle_add_batch(Puzzle *puzzle, size_t *added, GError **error)
{
    uint32_t labels[NAME_BATCH];
    const size_t count = puzzle->batch->count;
    return names_add_batch(&puzzle->labels, puzzle->batch, labels, error) &&
           add_labels(puzzle, labels, count, added, error);
}

bool puzzle_list_labels(const Puzzle *puzzle, GPtrArray *labels)
{
    g_autofree bool *is_seen = g_new0(bool, names_end(&puzzle->labels));
    for (Port side = PIECE_SIDES; piece_of(side) <= puzzle->graph.order; side++) {
        const uint32_t label = puzzle->graph.slots[side];
        if (label != NO_LABEL && !is_seen[label]) {
            Spelling spelling;
            const Text name = names_text(&puzzle->labels, label, &spelling);
            g_ptr_array_add(labels, g_strndup(name.bytes, name.length));
        }
        is_seen[label] = true;
    }
    return is_seen[NO_LABEL];
}
