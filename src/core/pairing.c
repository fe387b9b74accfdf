#include "core/pairing.h"

#include "core/scatter.h"

#include <string.h>

enum { SIDES_PER_TASK = 1 << 15 };

bool pairing_init(Pairing *pairing, Graph *graph, size_t label_end, Team *team, GError **error)
{
    *pairing = (Pairing){.graph = graph, .team = team, .next = graph->width};
    return pairing_allow(pairing, label_end, error);
}

bool pairing_allow(Pairing *pairing, size_t label_end, GError **error)
{
    if (!array_reserve(&pairing->joints, label_end, error))
        return false;
    pairing->graph->joints = pairing->joints;
    pairing->label_end = label_end;
    return true;
}

void pairing_populate(const Pairing *pairing)
{
    const Graph *graph = pairing->graph;
    assert(pairing->next == graph->width);
    const size_t labels = MIN((size_t)graph->order * graph->width / 2, pairing->label_end);
    team_populate(pairing->team, graph->slots, array_bytes(graph->slots));
    team_populate(pairing->team, pairing->joints, labels * sizeof(uint32_t));
}

void pairing_clear(Pairing *pairing)
{
    if (pairing->graph)
        pairing->graph->joints = NULL;
    g_clear_pointer(&pairing->joints, array_free);
    pairing->label_end = 0;
}

typedef struct {
    const Pairing *pairing;
    const uint32_t *labels;
    size_t count;
    size_t unpaired[MAX_TEAM]; /* each share's change, modulo 2^64 */
} Labelling;

typedef struct {
    const uint32_t *labels;
    uint32_t *joints;
    Port first_side;
    size_t unpaired;
} Joiner;

/* Whether a label is seen for the first or the second time is a coin toss, so nothing branches on
 * that. */
static inline bool join_side(void *data, size_t position)
{
    Joiner *joiner = data;
    const uint32_t label = joiner->labels[position];
    const uint32_t joint = joiner->joints[label];
    if (G_UNLIKELY(label == NO_LABEL || joint / JOINT_USE == 2))
        return label == NO_LABEL;
    joiner->joints[label] = (joint ^ (joiner->first_side + (Port)position)) + JOINT_USE;
    joiner->unpaired += 1 - 2 * (size_t)(joint / JOINT_USE);
    return true;
}

static size_t join_share(void *data, Share share)
{
    Labelling *labelling = data;
    const Pairing *pairing = labelling->pairing;
    const size_t begin = labelling->count * share.index / share.count;
    const size_t end = labelling->count * (share.index + 1) / share.count;
    memcpy(pairing->graph->slots + pairing->next + begin, labelling->labels + begin,
           (end - begin) * sizeof(Port));

    Joiner joiner = {labelling->labels, pairing->joints, pairing->next, 0};
    const size_t stop =
        scatter_share((Scatter){joiner.labels, labelling->count, joiner.joints, sizeof(uint32_t)},
                      share, join_side, &joiner);
    labelling->unpaired[share.index] = joiner.unpaired;
    return stop;
}

size_t pairing_add(Pairing *pairing, const uint32_t *labels, size_t count)
{
    assert(pairing->next + count <= JOINT_USE);
    Labelling labelling = {pairing, labels, count, {0}};
    const size_t taken =
        scatter_run(pairing->team, count, pairing->label_end, join_share, &labelling);
    pairing->next += (Port)taken;
    for (size_t share = 0; share < MAX_TEAM; share++)
        pairing->unpaired += labelling.unpaired[share];
    return taken;
}

/* The one side that carries a label, or NO_VERTEX if none or two do. */
static Port lone_side(const Pairing *pairing, size_t label)
{
    return pairing->joints[label] / JOINT_USE == 1 ? pairing->joints[label] % JOINT_USE : NO_VERTEX;
}

Port pairing_find_unpaired(const Pairing *pairing, uint32_t *label)
{
    Port first = NO_VERTEX;
    for (size_t i = 0; pairing->unpaired && i < pairing->label_end; i++) {
        const Port side = lone_side(pairing, i);
        if (side && (first == NO_VERTEX || side < first)) {
            first = side;
            *label = (uint32_t)i;
        }
    }
    return first;
}

static void link_sides(const void *data, size_t begin, size_t end)
{
    const Graph graph = *(const Graph *)data;
    for (size_t side = begin; side < end; side++) {
        if (side + FETCH_DISTANCE < end)
            prefetch(&graph.joints[graph.slots[side + FETCH_DISTANCE]]);
        graph.slots[side] = graph_meets(&graph, (Port)side);
    }
}

void pairing_link(Pairing *pairing)
{
    if (pairing->joints)
        team_run_ranges(pairing->team, pairing->next, SIDES_PER_TASK, link_sides, pairing->graph);
    pairing_clear(pairing);
}
