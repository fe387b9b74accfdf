#include "picture/heap.h"

static bool precedes(Move a, Move b)
{
    return a.merit != b.merit   ? a.merit > b.merit
           : a.first != b.first ? a.first < b.first
                                : a.second < b.second;
}

bool heap_push(Heap *heap, Move move, GError **error)
{
    if (!array_reserve(&heap->moves, heap->count + 1, error))
        return false;
    size_t place = heap->count++;
    for (; place > 0 && precedes(move, heap->moves[(place - 1) / 2]); place = (place - 1) / 2)
        heap->moves[place] = heap->moves[(place - 1) / 2];
    heap->moves[place] = move;
    return true;
}

Move heap_pop(Heap *heap)
{
    assert(heap->count > 0);
    const Move best = heap->moves[0];
    const Move last = heap->moves[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && precedes(heap->moves[child + 1], heap->moves[child]);
        if (!precedes(heap->moves[child], last))
            break;
        heap->moves[place] = heap->moves[child];
    }
    heap->moves[place] = last;
    return best;
}
