#include "recover/network.h"

#include "base/rank.h"
#include "recover/tunables.h"

#include <inttypes.h>

void network_clear(Network *network)
{
    graph_clear(&network->graph);
    names_clear(&network->names);
    g_clear_pointer(&network->name_of, array_free);
    g_clear_pointer(&network->overflow.items, array_free);
}

Excerpt network_excerpt(const Network *network, Vertex vertex)
{
    Spelling spelling;
    return excerpt(network_name(network, vertex, &spelling));
}

bool collector_init(Collector *collector, GError **error)
{
    *collector = (Collector){.batch = array_new(NameBatch, 1, error)};
    names_init(&collector->names, DENSE_NAMES);
    return collector->batch != NULL;
}

void collector_clear(Collector *collector)
{
    names_clear(&collector->names);
    g_clear_pointer(&collector->batch, array_free);
    g_clear_pointer(&collector->ends, array_free);
}

static bool check_order(size_t order, GError **error)
{
    return order <= MAX_VERTICES || fail(error, GRIDREC_ERROR_INVALID,
                                         "found more vertices than the limit of %d", MAX_VERTICES);
}

/* Room for more ends, which the caller then fills; NULL on failure. */
static uint32_t *extend(Collector *collector, size_t count, GError **error)
{
    if (collector->end_count + count > 2 * (size_t)MAX_EDGES) {
        set_error(error, GRIDREC_ERROR_INVALID, "found more edges than the limit of %d", MAX_EDGES);
        return NULL;
    }
    if (!array_reserve(&collector->ends, collector->end_count + count, error))
        return NULL;
    collector->end_count += count;
    return collector->ends + collector->end_count - count;
}

static bool collect_ends(void *data, const uint32_t *indices, size_t count, GError **error)
{
    Collector *collector = data;
    uint32_t *ends = extend(collector, count, error);
    if (ends)
        memcpy(ends, indices, count * sizeof *ends);
    return ends && check_order(collector->names.hashed, error);
}

bool collector_flush(Collector *collector, GError **error)
{
    uint32_t indices[NAME_BATCH];
    const size_t count = collector->batch->count;
    return names_add_batch(&collector->names, collector->batch, indices, error) &&
           collect_ends(collector, indices, count, error);
}

bool collect_edges(Collector *collector, NameSource source, Team *team, GError **error)
{
    return names_add_stream(&collector->names, &collector->batch, source,
                            (NameSink){collect_ends, collector}, team, error);
}

bool collect_edge(Collector *collector, Text a, Text b, GError **error)
{
    return (collector->batch->count < NAME_BATCH || collector_flush(collector, error)) &&
           name_batch_add_word(collector->batch, a, error) &&
           name_batch_add_word(collector->batch, b, error);
}

bool collect_vertex(Collector *collector, Text name, GError **error)
{
    collector->lone_vertices++;
    return collect_edge(collector, name, name, error);
}

bool collect_rows(Collector *collector, const uint32_t *table, size_t rows, size_t columns,
                  GError **error)
{
    /* Edges keep their order, or a loose graph's layout would depend on how its file was read. */
    uint32_t *ends = collector_flush(collector, error) ? extend(collector, 2 * rows, error) : NULL;
    if (!ends)
        return false;
    uint32_t bits = 0;
    for (size_t row = 0; row < rows; row++) {
        const uint32_t a = ends[2 * row] = table[row * columns];
        const uint32_t b = ends[2 * row + 1] = table[row * columns + 1];
        bits |= a | b;
    }
    if (bits < DENSE_NAMES)
        return true;

    collector->end_count -= 2 * rows;
    for (size_t row = 0; row < rows; row++) {
        if (collector->batch->count == NAME_BATCH && !collector_flush(collector, error))
            return false;
        name_batch_add_number(collector->batch, table[row * columns]);
        name_batch_add_number(collector->batch, table[row * columns + 1]);
    }
    return true;
}

bool collect_range(Collector *collector, uint32_t first, uint64_t count, GError **error)
{
    if (!collector_flush(collector, error) || !check_order(count, error))
        return false;
    uint32_t *ends = extend(collector, 2 * count, error);
    for (uint32_t i = 0; ends && i < count; i++)
        ends[2 * i] = ends[2 * i + 1] = first + i;
    collector->lone_vertices += count;
    return ends != NULL;
}

/* Turns the name indices in `ends` into vertices, leaving no gaps. */
static bool number_vertices(Collector *collector, Network *network, size_t *order, GError **error)
{
    uint32_t *const ends = collector->ends;
    const size_t count = collector->end_count;
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= ends[i] < DENSE_NAMES ? ends[i] : 0;
    auto_array Ranks *ranks = ranks_new(bits, error);
    if (!ranks)
        return false;
    for (size_t i = 0; i < count; i++)
        if (ends[i] < DENSE_NAMES)
            ranks_add_if(ranks, ends[i], true);
    const uint32_t numbers = ranks_finish(ranks, bits);

    *order = (size_t)numbers + collector->names.hashed;
    if (!check_order(*order, error) || !(network->name_of = array_new(uint32_t, *order + 1, error)))
        return false;
    Vertex vertex = 1;
    for (uint32_t i = 0; i <= bits / 32; i++)
        for (uint32_t rest = ranks[i].members; rest; rest &= rest - 1)
            network->name_of[vertex++] = 32 * i + (uint32_t)__builtin_ctz(rest);
    for (uint32_t word = 0; word < collector->names.hashed; word++)
        network->name_of[vertex++] = DENSE_NAMES + word;

    assert(vertex == *order + 1);
    const uint32_t lowest = *order ? network->name_of[1] : 0;
    if (*order == numbers && network->name_of[numbers] - lowest == numbers - 1) {
        for (size_t i = 0; i < count; i++)
            ends[i] -= lowest - 1;
        return true;
    }
    for (size_t i = 0; i < count; i++)
        ends[i] = 1 + (ends[i] < DENSE_NAMES ? rank_of(ranks, ends[i])
                                             : numbers + (ends[i] - DENSE_NAMES));
    return true;
}

/* Widens the graph as its degrees demand. `*fits` is whether MAX_BONDS slots were enough. */
static bool join_widening(const Collector *collector, Graph *graph, Team *team, bool *fits,
                          GError **error)
{
    assert(collector->end_count % 2 == 0);
    const size_t count = collector->end_count / 2;
    for (size_t done = 0;;) {
        done += graph_merge_edges(graph, collector->ends + 2 * done, count - done, team) / 2;
        *fits = done == count;
        if (*fits || graph->width >= MAX_BONDS)
            return true;
        if (!graph_resize(graph, 2 * graph->width, error))
            return false;
    }
}

/* Which edges overflow depends on their order, so one thread joins them all anew. */
static bool join_overflowing(const Collector *collector, Network *network, GError **error)
{
    Graph *graph = &network->graph;
    assert(graph->width == MAX_BONDS && network->overflow.count == 0);
    memset(graph->slots, 0, array_bytes(graph->slots));
    const Vertex *const last = collector->ends + collector->end_count;
    for (const Vertex *ends = collector->ends; ends < last;) {
        const size_t stop = graph_merge_edges(graph, ends, (size_t)(last - ends) / 2, NULL);
        if (ends + stop == last)
            break;
        /* The first end may have taken the edge already, into its last slot. */
        if (stop % 2)
            graph_slots(graph, ends[stop - 1])[graph_degree(graph, ends[stop - 1]) - 1] = NO_VERTEX;
        if (!edges_add(&network->overflow, ends[stop], ends[stop ^ 1], error))
            return false;
        ends += (stop | 1) + 1;
    }
    edges_sort(&network->overflow);
    return true;
}

static void note_loops(const Collector *collector, const Monitor *monitor)
{
    uint64_t loops = 0;
    for (size_t i = 0; i < collector->end_count; i += 2)
        loops += collector->ends[i] == collector->ends[i + 1];
    loops -= collector->lone_vertices;
    if (loops)
        monitor_note(monitor, "ignored %" PRIu64 " self-loop%s", loops, plural(loops));
}

bool collector_finish(Collector *collector, Network *network, const Monitor *monitor,
                      GError **error)
{
    size_t order = 0;
    if (!collector_flush(collector, error))
        return false;
    names_seal(&collector->names);
    if (!number_vertices(collector, network, &order, error) ||
        !graph_init(&network->graph, order, DIRECTIONS, error))
        return false;
    note_loops(collector, monitor);

    bool fits = false;
    team_populate(monitor->team, network->graph.slots, array_bytes(network->graph.slots));
    if (!join_widening(collector, &network->graph, monitor->team, &fits, error) ||
        (!fits && !join_overflowing(collector, network, error)))
        return false;
    network->names = collector->names;
    collector->names = (Names){0};
    collector_clear(collector);
    return true;
}

bool network_of_edges(Network *network, const uint32_t *edges, size_t edge_count,
                      size_t vertex_count, const Monitor *monitor, GError **error)
{
    if (!check_count(vertex_count, "vertices", 0, MAX_VERTICES, error) ||
        !check_count(edge_count, "edges", !vertex_count, MAX_EDGES, error) ||
        (edge_count && !check_given(edges, "edges", error)))
        return false;
    for (size_t i = 0; vertex_count && i < 2 * edge_count; i++)
        if (edges[i] >= vertex_count)
            return fail(error, GRIDREC_ERROR_INVALID,
                        "found vertex %u in edge %zu, expected one below %zu", edges[i], i / 2,
                        vertex_count);
    g_auto(Collector) collector = {0};
    return collector_init(&collector, error) &&
           collect_rows(&collector, edges, edge_count, 2, error) &&
           collect_range(&collector, 0, vertex_count, error) &&
           collector_finish(&collector, network, monitor, error);
}

bool network_rename(Network *network, const char *const *names, GError **error)
{
    auto_array NameBatch *batch = array_new(NameBatch, 1, error);
    if (!batch)
        return false;
    const uint32_t order = network->graph.order;
    for (uint32_t done = 0; done < order; done++) {
        if (!names[done] || !g_utf8_validate(names[done], -1, NULL))
            return fail(error, GRIDREC_ERROR_INVALID, "expected a name in UTF-8 for vertex %u",
                        done);
        if (!name_batch_add_word(batch, text_of(names[done]), error) ||
            ((batch->count == NAME_BATCH || done + 1 == order) &&
             !names_add_batch(&network->names, batch, network->name_of + done + 2 - batch->count,
                              error)))
            return false;
    }
    return true;
}
