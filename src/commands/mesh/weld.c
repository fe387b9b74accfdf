/* Finds nodes that coincide, by hashing space in boxes a few tolerances wide. */
#include "mesh/mesh.h"

#include "base/random.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TOLERANCES_A_BOX = 4 };

/* Keeps round coordinates, which meshes are full of, away from the walls of the boxes. */
static const double WALL_OFFSET = 0.4142;

/* How close nodes must be for a note: a share of the mesh's extent, or of its shortest edge. */
static const double SHARE_OF_EXTENT = 1e-10;
static const double SHARE_OF_EDGE = 1e-3;

typedef struct {
    uint32_t node, next;
} Entry;

/* The nodes that stay, in chains of entries from 1. */
typedef struct {
    const Mesh *mesh;
    double tolerance;
    uint32_t *chains;
    size_t chain_mask;
    Entry *entries;
} Boxes;

static const double *point_of(const Mesh *mesh, uint32_t node)
{
    return mesh->points + 3 * (size_t)node;
}

/* Each value is its own box if doubles are coarser than the boxes, or the tolerance is 0. */
static uint64_t box_along(const Boxes *boxes, double coordinate)
{
    const double box =
        floor(coordinate / ((double)TOLERANCES_A_BOX * boxes->tolerance) + WALL_OFFSET);
    const double unsigned_zero = (fabs(box) < 0x1p53 ? box : coordinate) + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &unsigned_zero, sizeof bits);
    return bits;
}

static uint32_t *chain_of(const Boxes *boxes, uint64_t x, uint64_t y, uint64_t z)
{
    return &boxes->chains[scramble(x + scramble(y + scramble(z))) & boxes->chain_mask];
}

static bool are_near(const double *a, const double *b, double tolerance)
{
    const double gaps[3] = {fabs(a[0] - b[0]), fabs(a[1] - b[1]), fabs(a[2] - b[2])};
    return MAX(MAX(gaps[0], gaps[1]), gaps[2]) <= tolerance &&
           hypot(hypot(gaps[0], gaps[1]), gaps[2]) <= tolerance;
}

/* One more than a node that stays and lies near the point, or 0. */
static uint32_t find_near(const Boxes *boxes, const double *point)
{
    uint64_t reach[3][2];
    uint32_t straddled = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        reach[axis][0] = box_along(boxes, point[axis] - boxes->tolerance);
        reach[axis][1] = box_along(boxes, point[axis] + boxes->tolerance);
        straddled |= (uint32_t)(reach[axis][0] != reach[axis][1]) << axis;
    }
    for (uint32_t corner = 0; corner <= straddled; corner++) {
        if (corner & ~straddled)
            continue;
        for (uint32_t at = *chain_of(boxes, reach[0][corner & 1], reach[1][corner >> 1 & 1],
                                     reach[2][corner >> 2]);
             at; at = boxes->entries[at].next)
            if (are_near(point, point_of(boxes->mesh, boxes->entries[at].node), boxes->tolerance))
                return boxes->entries[at].node + 1;
    }
    return 0;
}

/* Whether each twin is earlier, near, and has none itself, so that one look-up welds a node. */
G_GNUC_UNUSED static bool are_twins_final(const Mesh *mesh, const uint32_t *twin, double tolerance)
{
    for (uint32_t node = 0; node < mesh->node_count; node++)
        if (twin[node] &&
            (twin[node] > node || twin[twin[node] - 1] ||
             !are_near(point_of(mesh, node), point_of(mesh, twin[node] - 1), tolerance)))
            return false;
    return true;
}

/* Sets `twin[node]` to one more than an earlier node that is near and stays, for each chosen node
 * that has one, and counts those. */
static bool find_twins(const Mesh *mesh, const uint64_t *chosen, double tolerance, uint32_t *twin,
                       size_t *twins, const Monitor *monitor, GError **error)
{
    assert(tolerance >= 0);
    size_t count = 0;
    for (uint32_t node = 0; node < mesh->node_count; node++)
        count += bits_has(chosen, node);
    const size_t chain_count = (size_t)1 << g_bit_storage(count);
    auto_array uint32_t *chains = array_new(uint32_t, chain_count, error);
    auto_array Entry *entries = chains ? array_new(Entry, count + 1, error) : NULL;
    if (!entries)
        return false;

    const Boxes boxes = {mesh, MIN(tolerance, G_MAXDOUBLE / (double)TOLERANCES_A_BOX), chains,
                         chain_count - 1, entries};
    uint32_t kept = 0;
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        const double *point = point_of(mesh, node);
        if (!monitor_pass(monitor, "comparing nodes", node, mesh->node_count, error))
            return false;
        if (!bits_has(chosen, node) || (twin[node] = find_near(&boxes, point)))
            continue;
        uint32_t *chain = chain_of(&boxes, box_along(&boxes, point[0]), box_along(&boxes, point[1]),
                                   box_along(&boxes, point[2]));
        entries[++kept] = (Entry){node, *chain};
        *chain = kept;
    }
    *twins = count - kept;
    assert(are_twins_final(mesh, twin, tolerance));
    return true;
}

/* Half the longest side of the box round the chosen nodes; the whole might overflow. */
static double half_extent(const Mesh *mesh, const uint64_t *chosen)
{
    double longest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (uint32_t node = 0; node < mesh->node_count; node++) {
            if (!bits_has(chosen, node))
                continue;
            least = MIN(least, point_of(mesh, node)[axis]);
            most = MAX(most, point_of(mesh, node)[axis]);
        }
        longest = MAX(longest, most / 2 - least / 2);
    }
    return longest;
}

bool mesh_weld(Mesh *mesh, double tolerance, uint32_t *twin, const Monitor *monitor, GError **error)
{
    assert(mesh_check_nodes(mesh, NULL));
    const size_t corners = mesh->cell_count << mesh->dimensions;
    auto_array uint64_t *used = bits_new(mesh->node_count, error);
    size_t twins = 0;
    for (size_t i = 0; used && i < corners; i++)
        bits_add(used, mesh->corners[i]);
    if (!used || !find_twins(mesh, used, tolerance, twin, &twins, monitor, error))
        return false;
    for (size_t i = 0; i < corners; i++)
        mesh->corners[i] = welded_node(twin, mesh->corners[i]);
    monitor_note(monitor, "welded %zu node%s to others, whose coordinates and data stand for them",
                 twins, plural(twins));
    return true;
}

static double distance(const Mesh *mesh, uint32_t from, uint32_t to)
{
    const double *a = point_of(mesh, from);
    const double *b = point_of(mesh, to);
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* Among the edges with a chosen end, or among all. */
static double shortest_edge(const Mesh *mesh, const uint64_t *chosen)
{
    double shortest = G_MAXDOUBLE;
    for (size_t i = 0; i < mesh->cell_count << mesh->dimensions; i++) {
        if (chosen && !bits_has(chosen, mesh->corners[i]))
            continue;
        for (uint32_t axis = 0; axis < mesh->dimensions; axis++)
            shortest =
                fmin(shortest, distance(mesh, mesh->corners[i], mesh->corners[i ^ 1U << axis]));
    }
    return shortest;
}

/* The tolerance is the power of ten above the widest gap. */
static void hint_at_welding(const Mesh *mesh, const uint32_t *twin, size_t twins,
                            const Monitor *monitor)
{
    assert(twins > 0);
    uint32_t first = 0;
    while (!twin[first])
        first++;
    double widest = 0;
    for (uint32_t node = first; node < mesh->node_count; node++)
        if (twin[node])
            widest = fmax(widest, distance(mesh, node, twin[node] - 1));
    const int exponent = widest > 0 ? (int)floor(log10(widest)) + 1 : 0;
    const double tolerance = widest > 0 ? pow(10, exponent) : 0;
    g_autofree char *spelled = widest > 0 ? g_strdup_printf("1e%d", exponent) : g_strdup("0");
    monitor_note(monitor,
                 "doubled vertices split the mesh: node %" PRIu64 " lies %s node %" PRIu64
                 " (%zu such); --weld %s joins them%s",
                 mesh_tag(mesh, first),
                 distance(mesh, first, twin[first] - 1) > 0 ? "almost on" : "on",
                 mesh_tag(mesh, twin[first] - 1), twins, spelled,
                 shortest_edge(mesh, NULL) > 2 * tolerance
                     ? ""
                     : ", but may collapse cells, which --partial leaves out");
}

bool mesh_note_doubles(const Mesh *mesh, const Graph *graph, const Monitor *monitor, GError **error)
{
    assert(mesh->points && graph->order == mesh->cell_count);
    auto_array uint64_t *open = bits_new(mesh->node_count, error);
    auto_array uint32_t *twin = open ? array_new(uint32_t, mesh->node_count, error) : NULL;
    size_t twins = 0;
    for (Vertex cell = 1; twin && cell <= graph->order; cell++)
        for (uint32_t side = 0; side < 2 * mesh->dimensions; side++)
            for (uint32_t corner = 0;
                 !graph_slots(graph, cell)[side] && corner < 1U << mesh->dimensions; corner++)
                if ((corner >> side / 2 & 1) == side % 2)
                    bits_add(open, mesh_corners(mesh, cell - 1)[corner]);
    if (!twin)
        return false;
    const double reach =
        fmax(SHARE_OF_EXTENT * half_extent(mesh, open), SHARE_OF_EDGE * shortest_edge(mesh, open));
    if (!find_twins(mesh, open, reach, twin, &twins, monitor, error))
        return false;
    if (twins)
        hint_at_welding(mesh, twin, twins, monitor);
    return true;
}
