/* FEniCS and deal.II list a cell's corners row by row, in tensor order. Taken as going round a
 * face, such a cell is a bow tie whose diagonals pass for sides, and the mesh falls into twisted
 * strips. A sound mesh may have tangled cells too, so shapes only propose: the reading in which
 * more sides meet wins. */
#include "mesh/mesh.h"

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Whether `a` and `b` point to opposite sides of `line`. */
static bool are_opposed(const double *a, const double *b, const double *line)
{
    return dot(a, b) * dot(line, line) < dot(a, line) * dot(b, line);
}

/* Of the first face. One that is merely concave is opposed across only one of its sides. */
static bool is_bow_tie(const Mesh *mesh, size_t cell)
{
    static const uint8_t ends[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    const uint32_t *nodes = mesh_corners(mesh, cell);
    double edges[4][3];
    for (size_t i = 0; i < 4; i++)
        for (size_t k = 0; k < 3; k++)
            edges[i][k] = mesh->points[3 * (size_t)nodes[ends[i][1]] + k] -
                          mesh->points[3 * (size_t)nodes[ends[i][0]] + k];
    return dot(edges[0], edges[1]) < 0 && are_opposed(edges[0], edges[1], edges[2]) &&
           are_opposed(edges[0], edges[1], edges[3]);
}

static size_t find_bow_ties(const Mesh *mesh, uint64_t *found)
{
    size_t count = 0;
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        const uint32_t *ahead =
            mesh_corners(mesh, MIN(cell + FETCH_DISTANCE / 4, mesh->cell_count - 1));
        for (size_t corner = 0; corner < 4; corner++)
            prefetch(mesh->points + 3 * (size_t)ahead[corner]);
        if (is_bow_tie(mesh, cell)) {
            bits_add(found, cell);
            count++;
        }
    }
    return count;
}

/* Whether another cell has a side of the first that tensor order would make a diagonal. It spares
 * most meshes without points the full comparison. */
static bool shows_round_order(const Mesh *mesh)
{
    const uint32_t corners = 1U << mesh->dimensions;
    for (size_t cell = 1; cell < mesh->cell_count; cell++) {
        uint32_t shared[2] = {0};
        for (uint32_t own = 0; own < corners; own++)
            for (uint32_t other = 0; other < corners; other++)
                shared[own % 2] += mesh->corners[own] == mesh_corners(mesh, cell)[other];
        if (MAX(shared[0], shared[1]) == corners / 2)
            return true;
    }
    return false;
}

/* Takes the chosen cells, or all, to the other order. It is its own inverse. */
static void reorder(const Mesh *mesh, const uint64_t *chosen)
{
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        if (chosen && !bits_has(chosen, cell))
            continue;
        uint32_t *nodes = mesh_corners(mesh, cell);
        for (uint32_t corner = 2; corner < 1U << mesh->dimensions; corner += 4) {
            const uint32_t node = nodes[corner];
            nodes[corner] = nodes[corner + 1];
            nodes[corner + 1] = node;
        }
    }
}

static bool count_reordered(const Mesh *mesh, const uint64_t *chosen, size_t *sides,
                            const Monitor *monitor, GError **error)
{
    reorder(mesh, chosen);
    const bool is_counted = mesh_count_sides(mesh, sides, monitor, error);
    reorder(mesh, chosen);
    return is_counted;
}

bool mesh_settle_corners(Mesh *mesh, const Monitor *monitor, GError **error)
{
    auto_array uint64_t *bow_ties = bits_new(mesh->cell_count, error);
    if (!bow_ties)
        return false;
    const size_t count = mesh->points ? find_bow_ties(mesh, bow_ties) : 0;
    if (mesh->points ? !count : shows_round_order(mesh))
        return true;

    /* The numbers of different sides. Concave cells make no bow ties, so all cells are tried too.
     */
    size_t as_given = 0;
    size_t with_all = 0;
    size_t with_some = SIZE_MAX;
    if (!mesh_count_sides(mesh, &as_given, monitor, error) ||
        !count_reordered(mesh, NULL, &with_all, monitor, error) ||
        (count && count < mesh->cell_count &&
         !count_reordered(mesh, bow_ties, &with_some, monitor, error)))
        return false;
    /* A strip or a lone cell meets as many either way, and then the shapes decide. */
    const size_t fewest = MIN(with_all, with_some);
    if (fewest > as_given || (fewest == as_given && 2 * count <= mesh->cell_count))
        return true;
    const bool is_all = with_all < with_some;
    reorder(mesh, is_all ? NULL : bow_ties);
    const size_t mended = is_all ? mesh->cell_count : count;
    monitor_note(monitor,
                 "took the corners of %zu cell%s in tensor order, row by row, as they do not go "
                 "round a face",
                 mended, plural(mended));
    return true;
}
