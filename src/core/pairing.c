/* Whether a label is seen for the first or the second time is a coin toss, so nothing here
 * branches on it. */
#include "core/pairing.h"

#include "base/halves.h"

enum { BATCH = 1024 };

/* No side of vertex 0 exists, so this is no port. */
static const Port TAKEN = 1;

bool pairing_init(Pairing *pairing, Graph *graph, size_t label_end, GError **error)
{
    *pairing = (Pairing){.graph = graph, .next = graph->width};
    return pairing_allow(pairing, label_end, error);
}

bool pairing_allow(Pairing *pairing, size_t label_end, GError **error)
{
    if (!array_reserve(&pairing->waiting, label_end, error))
        return false;
    pairing->label_end = label_end;
    return true;
}

void pairing_clear(Pairing *pairing)
{
    g_clear_pointer(&pairing->waiting, array_free);
    pairing->label_end = 0;
}

/* Links each second side to the first. pairing_finish() adds the links back. */
size_t pairing_add(Pairing *pairing, const uint32_t *labels, size_t count)
{
    Port *const waiting = pairing->waiting;
    Port *const slots = pairing->graph->slots;
    Port side = pairing->next;
    size_t labelled = 0;
    size_t paired = 0;
    size_t i = 0;
    for (; i < count; i++, side++) {
        if (i + FETCH_DISTANCE < count)
            __builtin_prefetch(&waiting[labels[i + FETCH_DISTANCE]], 1);
        const uint32_t label = labels[i];
        const Port partner = waiting[label];
        if (G_UNLIKELY(partner == TAKEN))
            break;
        const Port is_second = partner != NO_VERTEX;
        const Port is_labelled = label != NO_LABEL;
        waiting[label] = ((side & (is_second - 1)) | (TAKEN & -is_second)) & -is_labelled;
        slots[side] = partner;
        labelled += is_labelled;
        paired += is_second;
    }
    pairing->next = side;
    pairing->unpaired += labelled - 2 * paired;
    return i;
}

Port pairing_find_unpaired(const Pairing *pairing, uint32_t *label)
{
    Port first = NO_VERTEX;
    for (size_t i = 0; pairing->unpaired && i < pairing->label_end; i++) {
        const Port side = pairing->waiting[i];
        if (side > TAKEN && (first == NO_VERTEX || side < first)) {
            first = side;
            *label = (uint32_t)i;
        }
    }
    return first;
}

void pairing_mark_unpaired(const Pairing *pairing, uint64_t *sides)
{
    for (size_t i = 0; pairing->unpaired && i < pairing->label_end; i++)
        if (pairing->waiting[i] > TAKEN)
            bits_add(sides, pairing->waiting[i]);
}

/* The other thread may fill a slot while this one reads it. Either value is skipped, since only
 * links to an earlier side are answered; the atomics just make that race a defined one. */
static bool link_back(size_t begin, size_t end, const void *graph)
{
    Port *const slots = ((const Graph *)graph)->slots;
    for (size_t start = begin; start < end; start += BATCH) {
        Port firsts[BATCH + FETCH_DISTANCE] = {0};
        Port seconds[BATCH];
        size_t count = 0;
        for (Port side = (Port)start; side < MIN(start + BATCH, end); side++) {
            const Port partner = __atomic_load_n(&slots[side], __ATOMIC_RELAXED);
            firsts[count] = partner;
            seconds[count] = side;
            count += partner - 1 < side;
        }
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(&slots[firsts[i + FETCH_DISTANCE]], 1);
            __atomic_store_n(&slots[firsts[i]], seconds[i], __ATOMIC_RELAXED);
        }
    }
    return true;
}

void pairing_finish(Pairing *pairing)
{
    pairing_clear(pairing);
    work_in_halves(pairing->next, link_back, pairing->graph);
}
