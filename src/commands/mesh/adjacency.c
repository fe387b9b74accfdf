/* A cell is a jigsaw piece whose labels are the nodes of its sides. Sides are sorted by their
 * lowest node, so that equal ones meet without hashing, and the core pairs the labels. */
#include "core/pairing.h"
#include "mesh/mesh.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FEW_SIDES = 16, NODES_PER_TASK = 1 << 14 };

/* A side's nodes, ascending; a quadrilateral's has the last two 0. */
typedef struct {
    uint32_t nodes[4];
} Key;

static inline void order_pair(uint32_t *nodes, size_t a, size_t b)
{
    const uint32_t low = MIN(nodes[a], nodes[b]);
    nodes[b] = MAX(nodes[a], nodes[b]);
    nodes[a] = low;
}

static inline Key key_of(const Mesh *mesh, size_t cell, uint32_t side)
{
    static const uint8_t corners_of[6][4] = {{0, 2, 4, 6}, {1, 3, 5, 7}, {0, 1, 4, 5},
                                             {2, 3, 6, 7}, {0, 1, 2, 3}, {4, 5, 6, 7}};
    const uint32_t *nodes = mesh_corners(mesh, cell);
    const uint8_t *corners = corners_of[side];
    Key key = {{nodes[corners[0]], nodes[corners[1]]}};
    order_pair(key.nodes, 0, 1);
    if (mesh->dimensions == 3) {
        key.nodes[2] = nodes[corners[2]];
        key.nodes[3] = nodes[corners[3]];
        order_pair(key.nodes, 2, 3);
        order_pair(key.nodes, 0, 2);
        order_pair(key.nodes, 1, 3);
        order_pair(key.nodes, 1, 2);
    }
    return key;
}

/* A bucket implies the lowest node. A record is the other nodes and then the side's index. */
typedef struct {
    const Mesh *mesh;
    size_t words;   /* of a record */
    uint32_t *ends; /* by lowest node */
    uint32_t *records;
    uint32_t *labels; /* by side */
} Buckets;

static bool fill_buckets(const Buckets *buckets, const Monitor *monitor, GError **error)
{
    const Mesh *mesh = buckets->mesh;
    const uint32_t sides = 2 * mesh->dimensions;
    for (size_t cell = 0; cell < mesh->cell_count; cell++)
        for (uint32_t side = 0; side < sides; side++)
            buckets->ends[key_of(mesh, cell, side).nodes[0] + 1]++;
    for (size_t node = 0; node < mesh->node_count; node++)
        buckets->ends[node + 1] += buckets->ends[node];
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        if (!monitor_pass(monitor, "joining", cell, mesh->cell_count, error))
            return false;
        for (uint32_t corner = 0;
             cell + FETCH_DISTANCE / 4 < mesh->cell_count && corner < 1U << mesh->dimensions;
             corner++)
            prefetch(&buckets->ends[mesh_corners(mesh, cell + FETCH_DISTANCE / 4)[corner]]);
        for (uint32_t side = 0; cell + FETCH_DISTANCE / 8 < mesh->cell_count && side < sides;
             side++)
            prefetch(buckets->records +
                     buckets->words *
                         buckets->ends[key_of(mesh, cell + FETCH_DISTANCE / 8, side).nodes[0]]);
        for (uint32_t side = 0; side < sides; side++) {
            const Key key = key_of(mesh, cell, side);
            uint32_t *record = buckets->records + buckets->words * buckets->ends[key.nodes[0]]++;
            for (size_t i = 1; i < buckets->words; i++)
                record[i - 1] = key.nodes[i];
            record[buckets->words - 1] = (uint32_t)(cell << mesh->dimensions) + side;
        }
    }
    return true;
}

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint32_t));
}

static int compare_faces(const void *a, const void *b)
{
    return memcmp(a, b, 3 * sizeof(uint32_t));
}

/* A side's label is one more than the position of the first record that equals its own. */
static void label_sides(const void *data, size_t first_node, size_t last_node)
{
    const Buckets *buckets = data;
    const size_t words = buckets->words;
    const size_t last = last_node ? buckets->ends[last_node - 1] : 0;
    for (size_t node = first_node, begin = node ? buckets->ends[node - 1] : 0; node < last_node;
         begin = buckets->ends[node++]) {
        const size_t end = buckets->ends[node];
        const bool is_sorted = end - begin > FEW_SIDES;
        if (is_sorted)
            qsort(buckets->records + begin * words, end - begin, words * sizeof(uint32_t),
                  words == 2 ? compare_edges : compare_faces);
        for (size_t i = begin, first = begin; i < end; i++) {
            const uint32_t *record = buckets->records + i * words;
            for (first = is_sorted ? first : begin;
                 words == 2 ? compare_edges(buckets->records + first * words, record)
                            : compare_faces(buckets->records + first * words, record);)
                first++;
            if (i + FETCH_DISTANCE < last)
                prefetch(&buckets->labels[record[(FETCH_DISTANCE + 1) * words - 1]]);
            buckets->labels[record[words - 1]] = (uint32_t)first + 1;
            assert(first <= i);
        }
    }
}

static uint32_t *make_labels(const Mesh *mesh, const Monitor *monitor, GError **error)
{
    const size_t words = mesh->dimensions == 2 ? 2 : 4;
    auto_array uint32_t *ends = array_new(uint32_t, mesh->node_count + 1, error);
    auto_array uint32_t *records =
        ends ? array_new(uint32_t, mesh->cell_count * 2 * mesh->dimensions * words, error) : NULL;
    auto_array uint32_t *labels =
        records ? array_new(uint32_t, mesh->cell_count << mesh->dimensions, error) : NULL;
    const Buckets buckets = {mesh, words, ends, records, labels};
    if (!labels || !fill_buckets(&buckets, monitor, error))
        return NULL;
    team_run_ranges(monitor->team, mesh->node_count, NODES_PER_TASK, label_sides, &buckets);
    return g_steal_pointer(&labels);
}

bool mesh_count_sides(const Mesh *mesh, size_t *count, const Monitor *monitor, GError **error)
{
    const size_t slots = mesh->cell_count << mesh->dimensions;
    auto_array uint32_t *labels = make_labels(mesh, monitor, error);
    auto_array uint64_t *seen = labels ? bits_new(slots + 1, error) : NULL;
    if (!seen)
        return false;
    *count = 0;
    for (size_t i = 0; i < slots; i++) {
        *count += labels[i] && !bits_has(seen, labels[i]);
        bits_add(seen, labels[i]);
    }
    return true;
}

/* Fails if the cells have the same nodes. */
static bool check_distinct(const Mesh *mesh, size_t earlier, size_t later, GError **error)
{
    uint32_t shared = 0;
    for (uint32_t i = 0; i < 1U << 2 * mesh->dimensions; i++)
        shared += mesh_corners(mesh, earlier)[i >> mesh->dimensions] ==
                  mesh_corners(mesh, later)[i & ((1U << mesh->dimensions) - 1)];
    if (shared < 1U << mesh->dimensions)
        return true;
    g_autofree char *place = mesh->locate ? mesh->locate(earlier, mesh->locate_data)
                                          : g_strdup_printf("cell %zu", earlier);
    return mesh_fail_at(mesh, later, GRIDREC_ERROR_NO_SOLUTION, error,
                        "found a repeated cell; the first is at %s", place);
}

static bool refuse_third_use(const Mesh *mesh, const uint32_t *labels, size_t third, GError **error)
{
    size_t cells[3] = {0};
    for (size_t side = 0, count = 0; side <= third; side++)
        if (labels[side] == labels[third])
            cells[count++ % 3] = side >> mesh->dimensions;
    assert(cells[0] < cells[1] && cells[1] < cells[2]);
    if (!check_distinct(mesh, cells[0], cells[1], error) ||
        !check_distinct(mesh, cells[0], cells[2], error) ||
        !check_distinct(mesh, cells[1], cells[2], error))
        return false;
    const Key key = key_of(mesh, cells[2], (uint32_t)(third - (cells[2] << mesh->dimensions)));
    return mesh_fail_at(mesh, cells[2], GRIDREC_ERROR_NO_SOLUTION, error,
                        "found a third %s with nodes %" PRIu64 " and %" PRIu64
                        ", expected two at most",
                        mesh->dimensions == 2 ? "face on the edge" : "cell on the face",
                        mesh_tag(mesh, key.nodes[0]), mesh_tag(mesh, key.nodes[1]));
}

/* Whether each side that meets one is met by it in turn, in another cell and with the same nodes.
 */
G_GNUC_UNUSED static bool joins_equal_sides(const Mesh *mesh, const Graph *graph)
{
    for (Vertex cell = 1; cell <= graph->order; cell++) {
        for (uint32_t side = 0; side < 2 * mesh->dimensions; side++) {
            const Port met = graph_slots(graph, cell)[side];
            const Vertex other = graph_neighbour(graph, cell, side);
            if (other == NO_VERTEX)
                continue;
            const Key own = key_of(mesh, cell - 1, side);
            const Key theirs = key_of(mesh, other - 1, met % graph->width);
            if (other == cell || graph->slots[met] != cell * graph->width + side ||
                memcmp(&own, &theirs, sizeof own) != 0)
                return false;
        }
    }
    return true;
}

bool mesh_join_cells(const Mesh *mesh, Graph *graph, const Monitor *monitor, GError **error)
{
    assert(mesh->dimensions == 2 || mesh->dimensions == 3);
    assert(mesh_is_sound(mesh));
    const size_t sides = mesh->cell_count << mesh->dimensions;
    auto_array uint32_t *labels = make_labels(mesh, monitor, error);
    g_auto(Pairing) pairing = {0};
    if (!labels || !graph_init_sided(graph, mesh->cell_count, mesh->dimensions, error) ||
        !pairing_init(&pairing, graph, sides + 1, monitor->team, error))
        return false;
    for (size_t done = 0; done < sides; done += ITEMS_A_REPORT) {
        if (!monitor_pass(monitor, "pairing", done, sides, error))
            return false;
        const size_t count = MIN(sides - done, ITEMS_A_REPORT);
        const size_t taken = pairing_add(&pairing, labels + done, count);
        if (taken < count)
            return refuse_third_use(mesh, labels, done + taken, error);
    }
    pairing_link(&pairing);
    assert(joins_equal_sides(mesh, graph));

    /* A repeated cell with no other neighbour meets its twin on every side. */
    for (Vertex cell = 1; cell <= graph->order; cell++) {
        const Vertex other = graph_neighbour(graph, cell, 0);
        if (other && other < cell && other == graph_neighbour(graph, cell, 1) &&
            !check_distinct(mesh, other - 1, cell - 1, error))
            return false;
    }
    return true;
}
