/* Finds nodes that coincide, by sorting them along a slanted line and comparing those close on it.
 */
#include "mesh/mesh.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A unit vector that no plane of a regular mesh is likely to be square to. */
static const double SLANT[3] = {0.7390851332, 0.5671432904, 0.3634576519};

/* How close, as a share of the mesh's extent, nodes must be for a note. */
static const double ALL_BUT_EQUAL = 1e-10;

typedef struct {
    double along;
    uint32_t node;
} Mark;

static int compare_marks(const void *first, const void *second)
{
    const Mark *a = first;
    const Mark *b = second;
    return a->along != b->along ? (a->along > b->along) - (a->along < b->along)
                                : (a->node > b->node) - (a->node < b->node);
}

static double distance(const double *a, const double *b)
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* Sets `twin[node]` to one more than an earlier node of the line that is near, for each chosen node
 * that has one, and counts those. A negative tolerance is a share of the extent. */
static bool find_twins(const Mesh *mesh, const uint64_t *chosen, double tolerance, uint32_t *twin,
                       size_t *twins, GError **error)
{
    auto_array Mark *marks = NULL;
    size_t count = 0;
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        const double *point = mesh->points + 3 * (size_t)node;
        if (!bits_has(chosen, node))
            continue;
        if (!array_reserve(&marks, count + 1, error))
            return false;
        marks[count++] =
            (Mark){(point[0] * SLANT[0] + point[1] * SLANT[1] + point[2] * SLANT[2]) / 2, node};
    }
    *twins = 0;
    if (count == 0)
        return true;
    qsort(marks, count, sizeof *marks, compare_marks);
    tolerance = tolerance < 0 ? -tolerance * (marks[count - 1].along - marks[0].along) : tolerance;

    /* The nodes that stay are moved to the front, and only they are compared with. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = marks[i].node;
        for (size_t k = kept;
             k-- > 0 && !twin[node] && marks[i].along - marks[k].along <= tolerance;)
            if (distance(mesh->points + 3 * (size_t)node,
                         mesh->points + 3 * (size_t)marks[k].node) <= tolerance)
                twin[node] = marks[k].node + 1;
        if (!twin[node])
            marks[kept++] = marks[i];
    }
    *twins = count - kept;
    return true;
}

bool mesh_weld(Mesh *mesh, double tolerance, const Watch *watch, GError **error)
{
    const size_t corners = mesh->cell_count << mesh->dimensions;
    auto_array uint64_t *used = bits_new(mesh->node_count, error);
    auto_array uint32_t *twin = used ? array_new(uint32_t, mesh->node_count, error) : NULL;
    size_t twins = 0;
    for (size_t i = 0; twin && i < corners; i++)
        bits_add(used, mesh->corners[i]);
    if (!twin || !find_twins(mesh, used, tolerance, twin, &twins, error))
        return false;
    for (size_t i = 0; i < corners; i++)
        mesh->corners[i] = twin[mesh->corners[i]] ? twin[mesh->corners[i]] - 1 : mesh->corners[i];
    watch_note(watch, "welded %zu node%s to others, whose coordinates and data stand for them",
               twins, plural(twins));
    return mesh_check_cells(mesh, error);
}

bool mesh_note_doubles(const Mesh *mesh, const Graph *graph, const Watch *watch, GError **error)
{
    auto_array uint64_t *open = bits_new(mesh->node_count, error);
    auto_array uint32_t *twin = open ? array_new(uint32_t, mesh->node_count, error) : NULL;
    size_t twins = 0;
    for (Vertex cell = 1; twin && cell <= graph->order; cell++)
        for (uint32_t side = 0; side < 2 * mesh->dimensions; side++)
            for (uint32_t corner = 0;
                 !graph_slots(graph, cell)[side] && corner < 1U << mesh->dimensions; corner++)
                if ((corner >> side / 2 & 1) == side % 2)
                    bits_add(open, mesh_corners(mesh, cell - 1)[corner]);
    if (!twin || !find_twins(mesh, open, -ALL_BUT_EQUAL, twin, &twins, error))
        return false;
    uint32_t node = 0;
    while (twins && !twin[node])
        node++;
    if (twins)
        watch_note(watch,
                   "doubled vertices split the mesh: node %" PRIu64 " lies on node %" PRIu64
                   " (%zu such); --weld TOLERANCE joins them",
                   mesh_tag(mesh, node), mesh_tag(mesh, twin[node] - 1), twins);
    return true;
}
