/* Builds a sided graph from labels: two sides that carry the same label meet.
 *
 * A placement crosses only a quarter of the sides, so the slots keep their labels, and partners are
 * looked up as they are needed. Any other use of the graph needs pairing_link() first. */
#pragma once

#include "core/graph.h"

/* A side with this label meets nothing. */
enum { NO_LABEL = 0 };

typedef struct {
    Graph *graph;
    Team *team;
    uint32_t *joints; /* the graph's */
    size_t label_end;
    Port next; /* the side that the next label belongs to */
    size_t unpaired;
} Pairing;

/* Labels lie below `label_end`, until pairing_allow() raises it. */
bool pairing_init(Pairing *pairing, Graph *graph, size_t label_end, Team *team, GError **error);
bool pairing_allow(Pairing *pairing, size_t label_end, GError **error);
void pairing_clear(Pairing *pairing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairing, pairing_clear)

/* Before the first label: has the team back the memory that labels counting from 1 will use. */
void pairing_populate(const Pairing *pairing);

/* Labels the next `count` sides, vertex after vertex. Returns how many it took: it stops at a
 * label's third use, and the graph is then of no use. */
size_t pairing_add(Pairing *pairing, const uint32_t *labels, size_t count);

/* The first side whose label has no partner, with that label; NO_VERTEX if all have one. */
Port pairing_find_unpaired(const Pairing *pairing, uint32_t *label);

/* Turns the labels into ports, and frees the pairing's own memory. A second call changes nothing.
 */
void pairing_link(Pairing *pairing);
