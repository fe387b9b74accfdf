/* Builds a sided graph from labels: two sides that carry the same label meet. */
#pragma once

#include "core/graph.h"

/* A side with this label meets nothing. */
enum { NO_LABEL = 0 };

typedef struct {
    Graph *graph;
    Port *waiting; /* by label: nothing yet, the side that waits for its partner, or taken */
    size_t label_end;
    Port next; /* the side that the next label belongs to */
    size_t unpaired;
} Pairing;

/* Labels lie below `label_end`, until pairing_allow() raises it. */
bool pairing_init(Pairing *pairing, Graph *graph, size_t label_end, GError **error);
bool pairing_allow(Pairing *pairing, size_t label_end, GError **error);
void pairing_clear(Pairing *pairing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairing, pairing_clear)

/* Labels the next `count` sides, vertex after vertex. Returns how many it took: it stops at a
 * label's third use. */
size_t pairing_add(Pairing *pairing, const uint32_t *labels, size_t count);

/* The first side whose label has no partner, with that label; NO_VERTEX if all have one. */
Port pairing_find_unpaired(const Pairing *pairing, uint32_t *label);

/* Adds every side whose label has no partner to a set of bits. */
void pairing_mark_unpaired(const Pairing *pairing, uint64_t *sides);

/* Completes the graph, and frees the pairing's own memory. A second call changes nothing. */
void pairing_finish(Pairing *pairing);
