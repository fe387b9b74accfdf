/* The blocks in colour: a flat mesh from straight on, any other from above a corner. */
#include "formats/mesh/write.h"

#include "draw/svg.h"

#include <math.h>
#include <stdlib.h>

enum { PICTURE_SIDE = 760, SUBPIXELS = 100 };

typedef struct {
    double x[4], y[4];
    double depth;
    uint32_t block, order;
} Facet;

/* Right, down, and towards the viewer. */
typedef struct {
    double axes[3][3];
} Camera;

static Camera aim(const Mesh *mesh)
{
    double extent[3];
    for (size_t k = 0; k < 3; k++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < mesh->cell_count << mesh->dimensions; i++) {
            least = fmin(least, mesh->points[3 * (size_t)mesh->corners[i] + k]);
            most = fmax(most, mesh->points[3 * (size_t)mesh->corners[i] + k]);
        }
        extent[k] = most - least;
    }
    for (size_t flat = 3; flat-- > 0;) {
        Camera camera = {{{0}}};
        camera.axes[0][flat == 0] = 1;
        camera.axes[1][flat == 2 ? 1 : 2] = -1;
        if (extent[flat] <= 1e-9 * (extent[0] + extent[1] + extent[2]))
            return camera;
    }
    return (Camera){{{0.866, 0.5, 0}, {0.25, -0.433, -0.866}, {0.433, -0.75, 0.5}}};
}

/* The facets of one side of a block: the nodes where `normal` is `level`. */
static Facet *add_side(Facet *facet, MeshReport report, const Camera *camera, uint32_t index,
                       uint32_t normal, int32_t level)
{
    const MeshBlock *block = &report.blocks->items[index];
    Cell shape = block_cell_shape(block);
    Cell place = {0};
    shape.at[normal] = 1;
    for (size_t i = 0; i < cell_volume(shape); i++, facet++, cell_advance(&place, shape)) {
        *facet = (Facet){.block = index};
        for (uint32_t corner = 0; corner < 4; corner++) {
            Cell at = place;
            at.at[normal] = level;
            at.at[(normal + 1) % 3] += (int32_t)binary_corner(corner) & 1;
            at.at[(normal + 2) % 3] += (int32_t)binary_corner(corner) >> 1;
            const double *point =
                report.file->mesh.points + 3 * (size_t)block->nodes[cell_index(at, block->shape)];
            /* An eighth, so that no sum of finite coordinates overflows. */
            for (size_t k = 0; k < 3; k++) {
                facet->x[corner] += camera->axes[0][k] * point[k] / 8;
                facet->y[corner] += camera->axes[1][k] * point[k] / 8;
                facet->depth += camera->axes[2][k] * point[k] / 32;
            }
        }
    }
    return facet;
}

static int compare_facets(const void *first, const void *second)
{
    const Facet *a = first;
    const Facet *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->order > b->order) - (a->order < b->order);
}

static void draw_facets(MeshReport report, Facet *facets, size_t count)
{
    double least[2] = {INFINITY, INFINITY};
    double most[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 4 * count; i++) {
        const double at[2] = {facets[i / 4].x[i % 4], facets[i / 4].y[i % 4]};
        facets[i / 4].order = (uint32_t)i;
        for (size_t k = 0; k < 2; k++)
            least[k] = fmin(least[k], at[k]), most[k] = fmax(most[k], at[k]);
    }
    qsort(facets, count, sizeof *facets, compare_facets);
    const double span = fmax(fmax(most[0] - least[0], most[1] - least[1]), 1e-300);
    g_autofree char *caption =
        g_strdup_printf("%zu cells in %zu block%s", report.file->mesh.cell_count,
                        report.blocks->count, plural(report.blocks->count));
    svg_begin(report.output,
              (Point){(int)((most[0] - least[0]) / span * PICTURE_SIDE),
                      (int)((most[1] - least[1]) / span * PICTURE_SIDE)},
              caption);

    g_autoptr(GString) path = g_string_new(NULL);
    for (const Facet *facet = facets; facet < facets + count; facet++) {
        g_string_truncate(path, 0);
        for (size_t i = 0; i < 4; i++) {
            const int x = (int)((facet->x[i] - least[0]) / span * PICTURE_SIDE * SUBPIXELS);
            const int y = (int)((facet->y[i] - least[1]) / span * PICTURE_SIDE * SUBPIXELS);
            g_string_append_printf(path, "%c%d.%02d %d.%02d", i ? 'L' : 'M', x / SUBPIXELS,
                                   x % SUBPIXELS, y / SUBPIXELS, y % SUBPIXELS);
        }
        g_autofree char *style = g_strconcat("facet ", svg_tint(facet->block), NULL);
        svg_path(report.output, style, g_string_append_c(path, 'Z')->str);
    }
    svg_end(report.output);
}

bool write_mesh_svg(MeshReport report, GError **error)
{
    const bool is_solid = report.file->mesh.dimensions == 3;
    size_t count = 0;
    for (size_t i = 0; i < report.blocks->count; i++) {
        const Cell shape = block_cell_shape(&report.blocks->items[i]);
        for (uint32_t normal = is_solid ? 0 : 2; normal < MAX_AXES; normal++)
            count += (is_solid ? 2 : 1) * cell_volume(shape) / (size_t)shape.at[normal];
    }
    if (count > MAX_PICTURE_CELLS)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "a picture of %zu faces is too large to view; the limit is %d", count,
                    MAX_PICTURE_CELLS);
    auto_array Facet *facets = array_new(Facet, count, error);
    if (!facets)
        return false;

    const Camera camera = aim(&report.file->mesh);
    Facet *next = facets;
    for (uint32_t i = 0; i < report.blocks->count; i++)
        for (uint32_t side = is_solid ? 0 : 5; side < 2 * MAX_AXES; side++)
            next = add_side(next, report, &camera, i, side / 2,
                            side % 2 ? report.blocks->items[i].shape.at[side / 2] - 1 : 0);
    draw_facets(report, facets, count);
    return true;
}
